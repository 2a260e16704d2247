"""Round Trip as puzz.link spells it: the clue slots round the edge, in a URL or a pzprv3 file."""

import re
from functools import cache
from itertools import islice
from typing import Any

from loopdeck.errors import InputError, quoted
from loopdeck.genres.puzzlink import PuzzLink
from loopdeck.genres.round_trip.sections import SIDES
from loopdeck.model import Grid, Puzzle

_LONGEST_RUN = 20  # of blank slots, in one letter
_TOKEN = re.compile(r"-[0-9a-f]{2}|[0-9a-z.]")


class TripLink(PuzzLink):
    name, kinds = "roundtrip", tuple(SIDES)

    def read_url(self, grid: Grid, body: str) -> dict[str, Any]:
        # A full stop is a "?" clue, but after the last slot it only ends the sentence.
        spelt = body.rstrip(".")
        slots = [slot for token in _TOKEN.findall(spelt) for slot in _meaning(token)]
        needed = 2 * (grid.width + grid.height)
        whole = f"the {needed} clue slots of a {grid.size} chart"
        if len(slots) < needed and "+" not in body:
            maybe = ' (or it ends in a "?" clue, which these rules lack)' * body.endswith(".")
            raise InputError(f"the link looks cut off: it fills {len(slots)} of {whole}{maybe}")
        if len(slots) > needed or _TOKEN.sub("", spelt):
            raise InputError(f"the link is damaged: {quoted(body)} does not spell {whole}")
        if "?" in slots:
            raise InputError('the link has a "?" clue, which these rules lack')
        rest = iter(slots)
        return {name: list(islice(rest, len(side.places(grid)))) for name, side in SIDES.items()}

    def write_url(self, puzzle: Puzzle) -> str:
        fields = puzzle.fields()
        slots = (slot for side in SIDES for slot in fields[side])
        body = "".join(" " if slot is None else f"{slot:x}" if slot < 16 else f"-{slot:x}" for slot in slots)
        return re.sub(f" {{1,{_LONGEST_RUN}}}", lambda blanks: chr(ord("f") + len(blanks[0])), body)

    def file_lines(self, grid: Grid) -> int:
        return grid.height + 2

    def read_file(self, grid: Grid, lines: list[tuple[int, list[int | str]]]) -> dict[str, Any]:
        frame = []
        for row, (number, words) in enumerate(lines):
            if len(words) != grid.width + 2:
                raise InputError(
                    f"line {number}: {len(words)} entries, but {grid.width} columns need {grid.width + 2}"
                )
            unused = words[1:-1] if 0 < row <= grid.height else [words[0], words[-1]]
            if set(unused) != {"."}:
                raise InputError(f"line {number}: a clue stands where Round Trip has none")
            frame.append([None if word == "." else word for word in words])
        top, *rows, bottom = frame
        left, right = [row[0] for row in rows], [row[-1] for row in rows]
        return {"top": top[1:-1], "bottom": bottom[1:-1], "left": left, "right": right}

    def write_file(self, puzzle: Puzzle) -> list[list[int | None]]:
        clues, inside = puzzle.fields(), [None] * puzzle.grid.width
        rows = ([left, *inside, right] for left, right in zip(clues["left"], clues["right"], strict=True))
        return [[None, *clues["top"], None], *rows, [None, *clues["bottom"], None]]


@cache
def _meaning(token: str) -> tuple[int | str | None, ...]:
    if token == ".":
        return ("?",)
    return (None,) * (ord(token) - ord("f")) if token >= "g" else (int(token.lstrip("-"), 16),)
