"""JSON that diffs well: a line for each item of a top-level list, and for each field of a puzzle."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

one_line = json.JSONEncoder(ensure_ascii=False).encode


def indent(depth: int) -> str:
    return "\n" + "  " * depth


def _block(brackets: str, items: Iterable[str], depth: int) -> str:
    return (
        f"{brackets[0]}{indent(depth + 1)}{f',{indent(depth + 1)}'.join(items)}{indent(depth)}{brackets[1]}"
    )


def heading_value(value: Any) -> str:
    return _block("[]", map(one_line, value), 1) if isinstance(value, list) and value else one_line(value)


def puzzle_text(puzzle: Mapping[str, Any]) -> str:
    return _block("{}", (f"{one_line(key)}: {one_line(value)}" for key, value in puzzle.items()), 2)


def lay_out(heading: Mapping[str, Any], puzzles: Iterable[Mapping[str, Any]]) -> str:
    members = [f"{one_line(key)}: {heading_value(value)}" for key, value in heading.items()]
    members.append(f'"puzzles": {_block("[]", map(puzzle_text, puzzles), 1)}')
    return encodable(_block("{}", members, 0) + "\n")


def encodable(text: str) -> str:
    """JSON can hold half of a surrogate pair, but only as an escape."""
    return text.encode(errors="backslashreplace").decode()
