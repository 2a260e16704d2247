"""A link that would leave a nearby cell short of exits, where every open cell must be visited."""

from collections.abc import Iterator
from functools import partial

from loopdeck.deduce.board import Board
from loopdeck.deduce.cells import FULL_CELL, TWO_EXITS
from loopdeck.deduce.chain import Case, why_not
from loopdeck.deduce.technique import MEDIUM, Move, Technique
from loopdeck.model import bits

# The link fills its cells; their neighbours take their last exits; two of those want the same cell.
_WAVES = 3


def _starved(board: Board, known: int) -> Iterator[Move]:
    grid = board.grid
    for link in bits(grid.undecided(known)):
        if board.spread(known, 1 << link, _WAVES, board.cell_watch) < 0:
            why = partial(why_not, board, known, Case(1 << link, closes=False), (FULL_CELL, TWO_EXITS))
            yield Move(1 << link + grid.link_count, why)


STARVED_NEIGHBOUR = Technique(
    "starved-neighbour",
    MEDIUM,
    "A link is ruled out if it fills cells that its neighbours need, "
    "so that one of them cannot get two exits.",
    (
        "Some cells in {where} have few exits and rely on the same neighbours. Which link would starve one?",
        "Before you finish a cell in {where}, ask who else was counting on it.",
    ),
    find=_starved,
)
