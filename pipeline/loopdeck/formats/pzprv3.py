"""The files that puzz.link saves. They give rows before columns."""

import re
from collections.abc import Iterator
from functools import partial

from loopdeck.deck import Entry
from loopdeck.errors import InputError, at, quoted
from loopdeck.formats.fields import whole_number
from loopdeck.formats.tidy import Found, caught, lines, plain
from loopdeck.genres import find_genre
from loopdeck.genres.round_trip import GENRE as ROUND_TRIP

START = re.compile(r"^[^\S\n]*\ufeff?pzprv3(?:\.[0-9])?[^\S\n]*$", re.I | re.M)


def read(text: str) -> Iterator[Found]:
    """Several files may stand one after another. Any line that a player has drawn is ignored."""
    blocks: list[list[tuple[int, str]]] = []
    for number, line in lines(text):
        if START.match(line):
            blocks.append([])
        if blocks:
            blocks[-1].append((number, plain(line)))
    return (caught(partial(_entry, block)) for block in blocks)


def _entry(block: list[tuple[int, str]]) -> Entry:
    cut_off = InputError(f"line {block[-1][0]}: the pzprv3 text looks cut off")
    if len(block) < 4:
        raise cut_off
    if find_genre(block[1][1]) != ROUND_TRIP:
        raise InputError(
            f"line {block[1][0]}: the genre is {quoted(block[1][1])}; Loopdeck reads only 'roundtrip'"
        )
    with at(f"line {block[2][0]}"):
        grid = ROUND_TRIP.rules.grid(whole_number(block[3][1]), whole_number(block[2][1]))
    if len(block) < grid.height + 6:
        raise cut_off
    frame = []
    for row, (number, line) in enumerate(block[4 : grid.height + 6]):
        words = line.split()
        if len(words) != grid.width + 2:
            raise InputError(
                f"line {number}: {len(words)} entries, but {grid.width} columns need {grid.width + 2}"
            )
        unused = words[1:-1] if 0 < row <= grid.height else [words[0], words[-1]]
        if set(unused) != {"."}:
            raise InputError(f"line {number}: a clue stands where Round Trip has none")
        frame.append([None if word == "." else whole_number(word) for word in words])
    sides = {"top": frame[0][1:-1], "bottom": frame[-1][1:-1]}
    sides |= {"left": [row[0] for row in frame[1:-1]], "right": [row[-1] for row in frame[1:-1]]}
    with at(f"line {block[4][0]}"):
        return Entry("", ROUND_TRIP.rules.read(grid, sides))


def write(entry: Entry) -> str:
    clues, width, height = entry.puzzle.fields(), entry.puzzle.grid.width, entry.puzzle.grid.height
    rows: list[list[int | None]] = [[None, *clues["top"], None]]
    rows += [
        [left, *[None] * width, right] for left, right in zip(clues["left"], clues["right"], strict=True)
    ]
    rows += [
        [None, *clues["bottom"], None],
    ]
    rows += [[0] * (width - 1) for _ in range(height)]
    rows += [[0] * width for _ in range(height - 1)]
    body = "".join("".join(f"{'.' if slot is None else slot} " for slot in row) + "\n" for row in rows)
    return f"pzprv3\nroundtrip\n{height}\n{width}\n{body}"
