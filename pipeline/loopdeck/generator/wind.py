"""Stage 3: twisting a loop, a little at a time, for as long as its clues still settle it."""

from random import Random

from loopdeck.generator.candidate import Rejected
from loopdeck.generator.draft import Draft
from loopdeck.model import Wish

#: Published charts turn at about this share of their cells.
_HANDSOME = Wish(0.6)
# Trial solves. They are counted, not timed, so that the loop does not depend on the machine.
_USUAL_TRIALS, _TRIALS_PER_CELL = 500, 30
_TWISTS_PER_TRIAL = 40


def wind(draft: Draft, rng: Random) -> None:
    sampler, grid, theme = draft.order.genre.sampler, draft.order.grid, draft.order.theme
    if (
        theme.loops
        or not (theme.turns or sampler.needs_winding(grid))
        or draft.doubt.bit_count() > draft.slack
    ):
        return
    wish, trials = (
        (theme.turns, _TRIALS_PER_CELL * len(grid.cells)) if theme.turns else (_HANDSOME, _USUAL_TRIALS)
    )
    turns = grid.turns(draft.loop)
    for _ in range(trials * _TWISTS_PER_TRIAL):
        if not (trials and wish.gap(turns)):
            break
        if (loop := sampler.twist(grid, draft.loop, turns < wish.low, rng)) is None:
            break
        if loop != draft.loop and wish.gap(after := grid.turns(loop)) <= wish.gap(turns):
            trials -= 1
            turns = after if draft.revise(loop, draft.slack) else turns
    if theme.turns and wish.gap(turns):
        raise Rejected("wind", "wrong turns")
