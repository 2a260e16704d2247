"""Stage 2: reshaping a loop until its full set of clues is enough. Few large loops start out that way."""

from random import Random

from loopdeck.deduce.limits import Limits
from loopdeck.deduce.pilot import Pilot
from loopdeck.generator.candidate import Rejected
from loopdeck.recipe.order import Order

_REPAIRS_PER_CELL = 8
_MOST_REPAIRS = 3000
_STUMBLE = 0.02  # the chance of keeping a repair that makes things a little worse


def repair(order: Order, loop: int, level: int, rng: Random) -> int:
    genre, grid = order.genre, order.grid
    pilot = Pilot(genre.techniques, Limits(level))

    def doubt_of(loop: int) -> int:
        return pilot.doubt(genre.rules.fully_clued(grid, loop), loop)

    doubt = doubt_of(loop)
    for _ in range(min(_REPAIRS_PER_CELL * len(grid.cells), _MOST_REPAIRS)):
        if not doubt or (changed := genre.sampler.reshape(grid, loop, doubt, rng)) is None:
            break
        if changed != loop and not genre.sampler.flaw(grid, changed, order.wishes):
            left = doubt_of(changed)
            if left.bit_count() <= doubt.bit_count() + (grid.width if rng.random() < _STUMBLE else 0):
                loop, doubt = changed, left
    if doubt:
        raise Rejected("sample", "not solvable with every clue")
    return loop
