"""Masyu as puzz.link spells it: three cells to a digit of base 27."""

from typing import Any

from loopdeck.errors import InputError, quoted
from loopdeck.genres.puzzlink import SquaresLink
from loopdeck.model import Grid, Puzzle

_DIGITS = "0123456789abcdefghijklmnopq"
_WEIGHTS = (9, 3, 1)


class MasyuLink(SquaresLink):
    name, other_names = "mashu", ("masyu", "pearl")

    def read_url(self, grid: Grid, body: str) -> dict[str, Any]:
        values = []
        for digit in body.rstrip("."):  # a full stop only ends the sentence
            if digit not in _DIGITS:
                raise InputError(f"the link is damaged: {quoted(digit)} spells no pearls")
            values += [_DIGITS.index(digit) // weight % 3 or None for weight in _WEIGHTS]
        padding = values[len(grid.cells) :]
        self.check_length(grid, len(values), 0 if any(padding) else 2)
        return self.fields_of(grid, values)

    def write_url(self, puzzle: Puzzle) -> str:
        values = [value or 0 for value in self.values_of(puzzle)]
        groups = (zip(values[start:], _WEIGHTS, strict=False) for start in range(0, len(values), 3))
        return "".join(_DIGITS[sum(value * weight for value, weight in group)] for group in groups)
