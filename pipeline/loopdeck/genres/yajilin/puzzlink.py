"""Yajilin as puzz.link spells it: a digit for the direction and then the number, or a letter for blanks."""

import re
from collections.abc import Sequence
from itertools import groupby
from string import ascii_lowercase
from typing import Any

from loopdeck.errors import InputError, at, quoted
from loopdeck.genres.puzzlink import SquaresLink
from loopdeck.genres.yajilin.arrows import BARE, MOST, arrow
from loopdeck.model import Grid, Puzzle
from loopdeck.model.grid import DOWN, LEFT, RIGHT, UP

_WAYS = (UP, DOWN, LEFT, RIGHT)  # directions 1 to 4; 0 is none
_LONG = 5  # added to the direction of a number that has two hex digits
_SPELLING = re.compile(r"[0-4][0-9a-f.]|[5-9][0-9a-f]{2}|.")


def _value(direction: int, number: int) -> int:
    if not direction:
        raise InputError(f"the number {number} has no arrow, so it counts nothing")
    if number > MOST:
        raise InputError(f"the number is {number}, but an arrow's runs from 0 to {MOST}")
    return arrow(number, _WAYS[direction - 1])


def _parts(value: int) -> tuple[int, int]:
    return _WAYS.index(value % 4) + 1, value // 4


class YajilinLink(SquaresLink):
    name, other_names = "yajilin", ("yajirin",)
    harmless_flags = "b"  # greys the clue cells

    def read_url(self, grid: Grid, body: str) -> dict[str, Any]:
        values: list[int | None] = []
        # A full stop that follows no direction only ends the sentence.
        for text in _SPELLING.findall(body):
            if text in ascii_lowercase and len(text) == 1:
                values += [None] * (ascii_lowercase.index(text) + 1)
            elif text == "+" or text[1:] == ".":
                values.append(BARE)
            elif len(values) >= len(grid.cells):
                values += [None] * (text != ".")
            elif len(text) > 1:
                with at(grid.cell_names[len(values)]):
                    values.append(_value(int(text[0]) % _LONG, int(text[1:], 16)))
            else:
                raise InputError(f"the link looks cut off or damaged: {quoted(text)} spells no clue")
        self.check_length(grid, len(values), 0)
        return self.fields_of(grid, values)

    def write_url(self, puzzle: Puzzle) -> str:
        body = ""
        for value, run in groupby(self.values_of(puzzle)):
            count = len(list(run))
            if value is None:
                full, rest = divmod(count - 1, len(ascii_lowercase))
                body += "z" * full + ascii_lowercase[rest]
            elif value == BARE:
                body += "0." * count
            else:
                direction, number = _parts(value)
                body += f"{direction + _LONG * (number > 0xF)}{number:x}" * count
        return body

    def file_lines(self, grid: Grid) -> int:
        return 2 * grid.height  # the clues, and then the player's shading

    def read_file(self, grid: Grid, lines: list[tuple[int, list[int | str]]]) -> dict[str, Any]:
        return super().read_file(grid, lines[: grid.height])

    def read_entry(self, grid: Grid, word: int | str) -> int:
        if word == "#" or re.fullmatch(r"[0-4],-", str(word)):
            return BARE
        if not (match := re.fullmatch(r"([0-4]),([0-9]{1,3})", str(word))):
            raise InputError(f"{quoted(word)} is not a clue: expected a direction and a number, as in 4,2")
        return _value(int(match[1]), int(match[2]))

    def write_entry(self, value: int) -> str:
        return "0,-" if value == BARE else "{},{}".format(*_parts(value))

    def write_file(self, puzzle: Puzzle) -> Sequence[Sequence[int | str | None]]:
        return [*super().write_file(puzzle), *[[None] * puzzle.grid.width] * puzzle.grid.height]
