"""Finding the clues that stand in some arrangement.

It is drawn as a small picture, with "/" between its rows, and counts however it is turned or flipped. That
holds clues' letters, "?" for any clue, "." for any square, and "#" for a square beyond the board.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, product

from loopdeck.model import Puzzle, bits, mask_of

ANY_CLUE, ANY_SQUARE, BEYOND_BOARD = "?", ".", "#"
_MARGIN = 8  # squares round the board; more than any picture is wide
#: Letters, each with how far down and right it lies from the first clue.
Arrangement = tuple[tuple[int, int, str], ...]


def close_together(count: int) -> list[str]:
    """Pictures of so many clues, of which one is within two steps of each of the others."""
    near = [(x, y) for x, y in product(range(5), repeat=2) if 0 < abs(x - 2) + abs(y - 2) <= 2]
    return [
        "/".join("".join("?" if (x, y) in ((2, 2), *others) else "." for x in range(5)) for y in range(5))
        for others in combinations(near, count - 1)
    ]


def matches(puzzle: Puzzle, pictures: Sequence[str]) -> Iterator[tuple[int, ...]]:
    """The clues that stand as in some picture, by their indexes. Each letter's squares slide over the
    others'. A square may have several clues, as the quick solver's stock has."""
    stride = puzzle.view.width + _MARGIN
    squares, clues_at = _lettered(puzzle)
    for arrangement in _arrangements(tuple(pictures)):
        firsts, marks = -1, []
        for down, right, letter in arrangement:
            offset = down * stride + right
            firsts &= squares[letter] >> offset if offset > 0 else squares[letter] << -offset
            if letter != BEYOND_BOARD:
                marks.append((offset, clues_at[letter]))
        for first in bits(firsts):
            yield from product(*[clues[first + offset] for offset, clues in marks])


@cache
def _arrangements(pictures: tuple[str, ...]) -> list[Arrangement]:
    """Every way round, in reading order."""
    found = set()
    for picture, right, down, swap in product(pictures, (1, -1), (1, -1), (False, True)):
        marks = sorted(
            (x * right, y * down, letter) if swap else (y * down, x * right, letter)
            for y, row in enumerate(picture.split("/"))
            for x, letter in enumerate(row)
            if letter != ANY_SQUARE
        )
        top, left, _ = next(mark for mark in marks if mark[2] != BEYOND_BOARD)
        found.add(tuple((y - top, x - left, letter) for y, x, letter in marks))
    return sorted(found)


@lru_cache(maxsize=2)  # every pattern asks of the same puzzle
def _lettered(puzzle: Puzzle) -> tuple[dict[str, int], dict[str, dict[int, list[int]]]]:
    """For each letter: the set of squares that it fits, and the clues that it stands for in each."""
    view, kind = puzzle.view, puzzle.rules.square_kind
    stride, letters = view.width + _MARGIN, kind.readings if kind else {}
    anywhere: dict[int, list[int]] = {}
    by_value: dict[int, dict[int, list[int]]] = {}
    for index, clue in enumerate(puzzle.clues):
        row, column = divmod(clue.place, view.width)
        square = (_MARGIN + row) * stride + column
        anywhere.setdefault(square, []).append(index)
        by_value.setdefault(clue.value, {})[square] = [index]
    clues_at = {letter: by_value.get(value, {}) for letter, value in letters.items()} | {ANY_CLUE: anywhere}
    board = sum((1 << view.width) - 1 << (_MARGIN + row) * stride for row in range(view.height))
    return {letter: mask_of(clues) for letter, clues in clues_at.items()} | {BEYOND_BOARD: ~board}, clues_at
