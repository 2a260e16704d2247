"""Stage 1: a loop, and clues for it that the wanted level's techniques can just finish."""

from random import Random

from loopdeck.deduce.steer import Pilot
from loopdeck.model import Puzzle
from loopdeck.stages.order import Order, Rejected

_REPAIRS_PER_CELL = 8
_MOST_REPAIRS = 3000
_STUMBLE = 0.02  # the chance of keeping a repair that makes things a little worse


def sample(order: Order, level: int, rng: Random, tried: int = 0) -> tuple[Puzzle, int]:
    genre, grid = order.genre, order.grid
    loop = genre.sample(grid, order.wishes, rng, tried)
    if loop is None:
        raise Rejected("sample", "no loop found")
    if flaw := genre.flaw(grid, loop, order.wishes):
        raise Rejected("sample", flaw)
    loop = _repair(order, loop, level, rng)
    puzzle = genre.fully_clued(grid, loop)
    return puzzle if order.all_clues else _thin(puzzle, loop, level, rng), loop


def _repair(order: Order, loop: int, level: int, rng: Random) -> int:
    """Reshape a loop until its full set of clues is enough. Few large loops start out that way."""
    genre, grid = order.genre, order.grid

    def doubt_of(loop: int) -> int:
        return Pilot(genre.fully_clued(grid, loop), loop, level).doubt()

    doubt = doubt_of(loop)
    for _ in range(min(_REPAIRS_PER_CELL * len(grid.cells), _MOST_REPAIRS)):
        if not doubt or (changed := genre.reshape(grid, loop, doubt, rng)) is None:
            break
        if changed != loop and not genre.flaw(grid, changed, order.wishes):
            left = doubt_of(changed)
            if left.bit_count() <= doubt.bit_count() + (grid.width if rng.random() < _STUMBLE else 0):
                loop, doubt = changed, left
    if doubt:
        raise Rejected("sample", "not solvable with every clue")
    return loop


def _thin(puzzle: Puzzle, loop: int, level: int, rng: Random) -> Puzzle:
    """Take out clues, in random order, for as long as the level's techniques finish without them."""
    pilot = Pilot(puzzle, loop, level)
    optional = [clue for clue in puzzle.clues if puzzle.genre.kinds[clue.kind].optional]
    rng.shuffle(optional)
    dropped = {clue for clue in optional if pilot.try_without(clue)}
    return puzzle.with_clues(clue for clue in puzzle.clues if clue not in dropped)
