"""The fields of each form, made from the definitions that check a recipe. labels.toml only words them."""

import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any, NamedTuple, get_args

from msgspec import NODEFAULT, Struct, inspect, structs

from loopdeck.desk.edition.tables import KeyPath, Table
from loopdeck.genres import Genre
from loopdeck.recipe.shelf import ShelfKeys
from loopdeck.recipe.theme import SymmetryName, theme_keys
from loopdeck.recipe.toml import parse_toml

Field = dict[str, Any]

LABELS = parse_toml(files(__package__).joinpath("labels.toml").read_text("utf-8"))
_LONG = 500  # characters; a text that may be longer gets a box of several lines
_NUMBER = r"(\d{1,20}(?:\.\d{1,9})?|\.\d{1,9})"
_RANGES = {
    rf"{_NUMBER} *(?:to|-|–) *{_NUMBER}": ("min", "max"),
    rf"(?:at least|from) *{_NUMBER}": ("min",),
    rf"(?:at most|up to) *{_NUMBER}": ("max",),
}


class Key(NamedTuple):
    kind: Any = Any
    default: Any = None
    #: Where its type does not list them.
    choices: Sequence[str] = ()


def keys_of(shape: type[Struct]) -> dict[str, Key]:
    return {
        each.name: Key(each.type, None if each.default is NODEFAULT else each.default)
        for each in structs.fields(shape)
    }


def shelf_keys(genre: Genre) -> dict[str, Key]:
    keys = dict.fromkeys([*theme_keys(genre.rules), *genre.sampler.wishes], Key()) | keys_of(ShelfKeys)
    keys["size"] = keys["size"]._replace(default="{}x{}".format(*genre.sampler.default_size))
    keys["symmetry"] = Key(SymmetryName)
    return keys


def with_choices(key: Key, words: Any) -> Key:
    """`words` is a `Literal`, or a list."""
    return key._replace(choices=get_args(words) or words)


def fields(form: str, keys: Mapping[str, Key], path: KeyPath, table: Table) -> list[Field]:
    """Of the table at `path`, in the order of the form's labels."""
    labels = LABELS[form]
    names = [*(name for name in labels if name in keys), *(name for name in keys if name not in labels)]
    wordings = (
        labels.get(name, {"label": name.replace("_", " ").capitalize(), "more": True}) for name in names
    )
    return [
        field([*path, name], keys[name], table.get(name), wording)
        for name, wording in zip(names, wordings, strict=True)
    ]


def field(path: KeyPath, key: Key, value: Any, wording: Table) -> Field:
    kind, details = _control(key)
    if kind == "switch":
        value = (key.default if value is None else value) is True
    elif kind == "several":
        value = [word.strip().lower() for word in shown_value(value).split(",") if word]
    elif kind == "choice" and isinstance(value, bool):
        value = value if "yes" in details["choices"] else details["choices"][0 if value else -1]
    if kind == "choice":
        value = shown_value(value).lower()
        details["choices"] = [*dict.fromkeys([*details["choices"], *filter(None, [value])])]
    shown = value if kind in ("switch", "several") else shown_value(value)
    default = key.default is True if kind == "switch" else shown_value(key.default)
    return {"path": path, "kind": kind, "value": shown, "default": default, **details, **wording}


def _control(key: Key) -> tuple[str, Table]:
    whole = inspect.type_info(key.kind)
    options = whole.types if isinstance(whole, inspect.UnionType) else (whole,)
    kinds = [each.type if isinstance(each, inspect.Metadata) else each for each in options]
    first, takes_list = kinds[0], any(isinstance(each, inspect.ListType) for each in kinds)
    if choices := key.choices or (
        _in_written_order(key.kind) if isinstance(first, inspect.LiteralType) else ()
    ):
        return "several" if takes_list else "choice", {"choices": [*choices]}
    if isinstance(first, inspect.BoolType):
        return ("choice", {"choices": ["yes", "no"], "isBoolean": True}) if kinds[1:] else ("switch", {})
    if isinstance(first, inspect.IntType | inspect.FloatType):
        return "number", {"min": first.ge, "max": first.le, "isWhole": isinstance(first, inspect.IntType)}
    if takes_list:
        return "list", {}
    if isinstance(first, inspect.StrType):
        return "prose" if (first.max_length or 0) > _LONG else "text", {}
    return "range", {}


def _in_written_order(kind: Any) -> list[str]:
    """The words of a `Literal`, wherever it is in a type. msgspec would sort them."""
    words = (
        word
        for each in get_args(kind)
        for word in ([each] if isinstance(each, str) else _in_written_order(each))
    )
    return [*dict.fromkeys(words)]


def shown_value(value: Any) -> str:
    """As a person would type it. `typed_value` reads it back."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(shown_value, value))
    if isinstance(value, dict):
        if "min" in value and "max" in value:
            return f"{value['min']} to {value['max']}"
        return ", ".join(f"at {'least' if key == 'min' else 'most'} {each}" for key, each in value.items())
    return "" if value is None else str(value)


def typed_value(text: str) -> Any:
    """A number, a list of numbers or a range. Anything else stays as it is, for the recipe to judge."""
    text = text.strip().lower()
    for pattern, keys in _RANGES.items():
        if match := re.fullmatch(pattern, text):
            return dict(zip(keys, map(typed_value, match.groups()), strict=True))
    if re.fullmatch(_NUMBER, text):
        return float(text) if "." in text else int(text)
    # With no space after its comma, "0,8" may be a share and "1,000" a count.
    if re.fullmatch(r"\d{1,9}(, +\d{1,9})+", text):
        return [*map(int, text.split(","))]
    return text or None
