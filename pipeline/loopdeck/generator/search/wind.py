"""Twisting a loop, a little at a time, for as long as its clues still settle it."""

from collections import Counter
from random import Random

from loopdeck.generator.candidate import Rejected
from loopdeck.generator.search.draft import Draft
from loopdeck.model import Wish
from loopdeck.recipe.order import Order

#: Published charts turn at about this share of their cells.
_HANDSOME = Wish(0.6)
# Solves are counted, not timed, so that the loop does not depend on the machine.
_USUAL_SOLVES, _SOLVES_PER_CELL, _SPELLS = 400, 2, 14
_TWISTS_PER_SOLVE = 40
_SECOND_CHANCE = 0.15  # a twist that has failed will very likely fail again


def is_wound(order: Order) -> bool:
    return not order.theme.loops and bool(order.theme.turns or order.genre.sampler.needs_winding(order.grid))


def wind(draft: Draft, rng: Random) -> None:
    grid, theme = draft.order.grid, draft.order.theme
    if not is_wound(draft.order) or draft.doubt.bit_count() > draft.slack:
        return
    if theme.turns:
        for _ in range(_SPELLS):
            if _twist(draft, theme.turns, _SOLVES_PER_CELL * len(grid.cells), rng):
                return
            draft.allow_harder()
        raise Rejected("wind", "wrong turns")
    _twist(draft, _HANDSOME, _USUAL_SOLVES, rng)


def _twist(draft: Draft, wish: Wish, solves: int, rng: Random) -> bool:
    """Bring the draft as near the wish as it gets, and say whether that meets it."""
    sampler, grid = draft.order.genre.sampler, draft.order.grid
    turns, failures = grid.turns(draft.loop), Counter[int]()
    least_gap, best = wish.gap(turns), draft.loop
    for _ in range(solves * _TWISTS_PER_SOLVE):
        if not solves or not least_gap:
            break
        if (loop := sampler.twist(grid, draft.loop, turns < wish.low, rng)) is None:
            break
        if (twist := loop ^ draft.loop) and rng.random() < _SECOND_CHANCE ** failures[twist]:
            solves -= 1
            if draft.revise(loop, draft.slack):
                turns = grid.turns(loop)
                least_gap, best = min((least_gap, best), (wish.gap(turns), loop))
            else:
                failures[twist] += 1
    draft.revise(best)
    return not least_gap
