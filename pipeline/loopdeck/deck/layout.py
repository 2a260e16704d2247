"""JSON that diffs well: a line for each item of a top-level list, and for each field of a puzzle."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

_one_line = json.JSONEncoder(ensure_ascii=False).encode


def lay_out(heading: Mapping[str, Any], puzzles: Iterable[Mapping[str, Any]]) -> str:
    members = [f"{_one_line(key)}: {_heading_value(value)}" for key, value in heading.items()]
    members.append(f'"puzzles": {_block("[]", map(_puzzle, puzzles), 1)}')
    # JSON can hold half of a surrogate pair, but only as an escape.
    return _block("{}", members, 0).encode(errors="backslashreplace").decode() + "\n"


def _heading_value(value: Any) -> str:
    return _block("[]", map(_one_line, value), 1) if isinstance(value, list) and value else _one_line(value)


def _puzzle(puzzle: Mapping[str, Any]) -> str:
    return _block("{}", (f"{_one_line(key)}: {_one_line(value)}" for key, value in puzzle.items()), 2)


def _block(brackets: str, items: Iterable[str], depth: int) -> str:
    inner, outer = "\n" + "  " * (depth + 1), "\n" + "  " * depth
    return brackets[0] + inner + f",{inner}".join(items) + outer + brackets[1]
