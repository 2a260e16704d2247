"""Boards so small that a player sees all of their loops at a glance."""

from collections.abc import Iterator

from loopdeck.deduce.engine import BROKEN, Deduction, Engine
from loopdeck.deduce.techniques.technique import EASY, Search
from loopdeck.model import Grid
from loopdeck.model.loop import outlines

_MOST_FACES = 4  # as on a 3x3 board, which has 15 loops


def is_tiny(grid: Grid) -> bool:
    return not grid.wrap and (grid.width - 1) * (grid.height - 1) <= _MOST_FACES


def _shared_by_all(engine: Engine, known: int) -> Iterator[Deduction]:
    grid, shared = engine.grid, BROKEN
    if not is_tiny(grid):
        return
    for loop in outlines(grid):
        if engine.puzzle.accepts(loop):
            shared &= grid.facts(loop, grid.all_links ^ loop)
    if facts := shared & ~known:
        yield Deduction(facts, 0, tuple(sorted(engine.constraints)), ((1 << len(grid.cells)) - 1,))


FEW_LOOPS = Search(
    "few-loops",
    EASY,
    "A tiny board has so few loops that each can be held against the clues.",
    "This board has very few loops. Picture each, and hold it against the clues.",
    ("There are very few loops on {where}. Picture each, and hold it against the clues.",),
    lambda *_: "of the few loops on so small a board, no other fits the clues",
    lambda *_: "so small a board",
    find=_shared_by_all,
)
