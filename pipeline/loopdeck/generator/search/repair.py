"""Reshaping a loop until its full set of clues is enough. Few large loops start out that way."""

from random import Random

from loopdeck.generator.search.draft import Draft

_REPAIRS_PER_CELL = 8
_MOST_REPAIRS = 3000
_STUMBLE = 0.02  # the chance of keeping a repair that makes things a little worse


def repair(draft: Draft, rng: Random) -> None:
    sampler, grid, theme = draft.order.genre.sampler, draft.order.grid, draft.order.theme
    for _ in range(0 if theme.loops else min(_REPAIRS_PER_CELL * len(grid.cells), _MOST_REPAIRS)):
        doubtful = draft.doubt.bit_count()
        if doubtful <= draft.slack:
            return
        if (loop := sampler.reshape(grid, draft.loop, draft.doubt, theme, rng)) is None:
            return
        if loop != draft.loop:
            draft.revise(loop, doubtful + (grid.width if rng.random() < _STUMBLE else 0))
