"""Simple Loop as puzz.link spells it: five cells to a digit of base 32, and a set bit for a blocked one."""

from typing import Any

from loopdeck.errors import InputError, quoted
from loopdeck.genres.puzzlink import SquaresLink
from loopdeck.model import Grid, Puzzle

_DIGITS = "0123456789abcdefghijklmnopqrstuv"


class SimpleLink(SquaresLink):
    name = "simpleloop"

    def read_url(self, grid: Grid, body: str) -> dict[str, Any]:
        flags = ""
        for digit in body.rstrip("."):  # a full stop only ends the sentence
            if digit not in _DIGITS:
                raise InputError(f"the link is damaged: {quoted(digit)} spells no cells")
            flags += f"{_DIGITS.index(digit):05b}"
        self.check_length(grid, len(flags), 0 if "1" in flags[len(grid.cells) :] else 4)
        return self.fields_of(grid, [0 if flag == "1" else None for flag in flags])

    def read_entry(self, grid: Grid, word: int | str) -> int:
        if word != "*":
            raise InputError(f"{quoted(word)} is neither * for a blocked cell nor . for an open one")
        return 0

    def write_entry(self, value: int) -> str:
        return "*"

    def write_url(self, puzzle: Puzzle) -> str:
        flags = "".join("1" if cell in puzzle.walls else "0" for cell in puzzle.grid.cells)
        return "".join(_DIGITS[int(flags[at : at + 5].ljust(5, "0"), 2)] for at in range(0, len(flags), 5))
