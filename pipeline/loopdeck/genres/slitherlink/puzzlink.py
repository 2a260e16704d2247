"""Slitherlink as puzz.link spells it: a character is a number and up to two blanks, or just blanks."""

import re
from typing import Any

from loopdeck.errors import InputError, quoted
from loopdeck.genres.puzzlink import SquaresLink
from loopdeck.model import Grid, Puzzle

_NUMBERS = "0123456789abcde"  # five with no blank after them, five with one, five with two
_BLANKS = "ghijklmnopqrstuvwxyz"  # from 1 to 20


class SlitherLink(SquaresLink):
    name, other_names = "slither", ("slitherlink",)
    saves_shading = True

    def read_url(self, grid: Grid, body: str) -> dict[str, Any]:
        values: list[int | None] = []
        spare = 0
        # A full stop is a "?" clue, but after the last square it only ends the sentence.
        for letter in body:
            if letter in _NUMBERS:
                spare, number = divmod(_NUMBERS.index(letter), 5)
                values += [number, *[None] * spare]
            elif letter in _BLANKS:
                spare = 0
                values += [None] * (_BLANKS.index(letter) + 1)
            elif letter != ".":
                raise InputError(f"the link is damaged: {quoted(letter)} spells no clue")
            elif len(values) < len(grid.sides):
                raise InputError('the link has a "?" clue, which these rules lack, or it is cut off')
        self.check_length(grid, len(values), spare)
        return self.fields_of(grid, values)

    def write_url(self, puzzle: Puzzle) -> str:
        squares = "".join(" " if value is None else str(value) for value in self.values_of(puzzle))
        # puzz.link lets a last number take blanks from beyond the board.
        squares = re.sub(r"(?<=[0-9]) ?$", "  ", squares, count=1)
        return "".join(
            _NUMBERS[int(number) + 5 * len(after)] if number else _BLANKS[len(blanks) - 1]
            for number, after, blanks in re.findall(r"([0-9])( {0,2})|( {1,20})", squares)
        )
