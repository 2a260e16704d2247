"""Checking users' tables with msgspec, in messages that name the key, the value and what was wanted."""

from collections.abc import Collection, Mapping
from datetime import date
from functools import cache
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct, inspect

from loopdeck.errors import InputError, quoted, suggestion

Table = TypeVar("Table", bound=Struct)

_PLAIN = {
    inspect.BoolType: "true or false",
    inspect.IntType: "a whole number",
    inspect.FloatType: "a number",
    inspect.StrType: "text",
    inspect.ListType: "a list",
    inspect.DictType: "a table",
}
_fields = cache(msgspec.structs.fields)


def whole(low: int, high: int) -> Meta:
    """For `Annotated[int, ...]`. Any `Meta`'s description finishes the message "KEY must be ..."."""
    return Meta(ge=low, le=high, description=f"a whole number from {low:,} to {high:,}")


def number(low: float, high: float) -> Meta:
    return Meta(ge=low, le=high, description=f"a number from {low:,} to {high:,}")


def line(limit: int) -> Meta:
    return Meta(
        max_length=limit,
        pattern=r"\A[^\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]*\Z",
        description=f"one line of text, with no control characters and a limit of {limit:,} characters",
    )


def checked(value: object, kind: Any, key: str) -> Any:
    """The value as a `kind`. A `Literal`'s words may be in any letter case."""
    literal = get_args(kind)[0] if get_origin(kind) is Union and value is not None else kind  # it is optional
    words = get_args(literal) if get_origin(literal) is Literal else ()
    word = value.lower() if isinstance(value, str) else ""
    try:
        return msgspec.convert(word if words else value, kind)
    except (msgspec.ValidationError, UnicodeError):
        if words:
            raise InputError(f"{key} cannot be {quoted(value)}; {suggestion(word, words)}") from None
        wanted = _wanted(inspect.type_info(kind))
        advice = "; put it in quotes" if _lacks_quotes(value, kind) else ""
        raise InputError(f"{key} must be {wanted}, not {quoted(value)}{advice}") from None


def _lacks_quotes(value: object, kind: Any) -> bool:
    try:
        msgspec.convert(str(value), kind)
    except (msgspec.ValidationError, UnicodeError):
        return False
    return isinstance(value, int | float | date)


def _wanted(kind: inspect.Type) -> str:
    if isinstance(kind, inspect.Metadata):
        return str((kind.extra_json_schema or {})["description"])
    if isinstance(kind, inspect.UnionType):
        return " or ".join(_wanted(each) for each in kind.types if not isinstance(each, inspect.NoneType))
    if isinstance(kind, inspect.ListType) and not isinstance(kind.item_type, inspect.AnyType):
        return f"a list in which each item is {_wanted(kind.item_type)}"
    return _PLAIN[type(kind)]


def known_keys(table: Mapping[str, Any], keys: Collection[str]) -> None:
    for key in table:
        if key not in keys:
            raise InputError(f"unknown key {quoted(key)}; {suggestion(key, keys)}")


def read_table(table: Mapping[str, Any], shape: type[Table]) -> Table:
    """The keys that `shape` has, each checked. Call `known_keys` first if any other is a mistake."""
    values = {}
    for field in _fields(shape):
        if field.name in table:
            values[field.name] = checked(table[field.name], field.type, field.name)
        elif field.required:
            raise InputError(f"{field.name} is missing")
    return shape(**values)
