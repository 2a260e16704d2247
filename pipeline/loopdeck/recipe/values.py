"""Wishes as a recipe spells them, and values as `--set` does."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from loopdeck.errors import InputError, at, quoted
from loopdeck.model import MAX_SIDE, Wish
from loopdeck.recipe.toml import parse_toml
from loopdeck.schema import checked, known_keys, number, whole

_MOST = 2 * MAX_SIDE**2  # no board has more of anything than this, which is its links
_Count = Annotated[int, whole(0, _MOST)]
_Share = Annotated[float, number(0, 1)]
# Not a key, a number or part of a quoted text.
_BARE_WORD = re.compile(r"""(?<=[\[,=])\s*([\w-]*[^\W\d][\w-]*)\s*(?=[\],}])""")


def count_wish(key: str, value: object) -> Wish:
    """An exact number, a list of choices, or { min, max }."""
    if isinstance(value, dict):
        return _between(key, value, _Count, _MOST)
    choices = value if isinstance(value, list) and value else [value]
    return Wish(only=tuple(checked(choice, _Count, key) for choice in choices))


def least_wish(key: str, value: object, kind: Any = _Count, most: int = _MOST) -> Wish:
    """A least number, or { min, max }."""
    return _between(key, value, kind, most) if isinstance(value, dict) else Wish(checked(value, kind, key))


share_wish = partial(least_wish, kind=_Share, most=1)


def _between(key: str, table: dict[str, Any], kind: Any, most: int) -> Wish:
    with at(key):
        known_keys(table, ("min", "max"))
        low, high = checked(table.get("min", 0), kind, "min"), checked(table.get("max", most), kind, "max")
        if low > high:
            raise InputError("min is above max")
        return Wish(low, high)


def with_settings(options: Mapping[str, Any], settings: Iterable[str]) -> dict[str, Any]:
    """A command's own options, in which None means not given, and those of its `--set`s."""
    merged = dict(options)
    for key, value in map(_setting, settings):
        if merged.get(key) not in (None, ()):
            raise InputError(f"{key} is given twice")
        merged[key] = value
    return merged


def _setting(setting: str) -> tuple[str, Any]:
    """KEY=VALUE, with the value as in TOML, except that plain words need no quotes."""
    key, equals, text = (part.strip() for part in setting.partition("="))
    if not (key and equals and text):
        raise InputError(f"{quoted(setting)} is not KEY=VALUE, such as symmetry=half-turn")
    for spelling in (text, _BARE_WORD.sub(r'"\1"', text)):
        with suppress(ValueError):
            (value,) = parse_toml(f"value = {spelling}").values()
            return key, value
    if text[0] in "[{\"'":
        raise InputError(f"{key}: {quoted(text)} is not a TOML value, such as [3, 5] or {{ min = 2 }}")
    return key, text
