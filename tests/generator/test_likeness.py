"""A gallery's nearest loop, against comparing sets of links one pair at a time."""

from random import Random

import pytest

from loopdeck.generator.curate.likeness import Gallery
from loopdeck.model import symmetries
from support import ROUND_TRIP, random_loop


@pytest.mark.parametrize("count", [2, 40, 400])
@pytest.mark.parametrize("size", [(4, 3), (7, 7)])
def test_few_loops_or_many_give_the_first_of_the_likest(count, size):
    rng, grid = Random(2), ROUND_TRIP.rules.grid(*size)
    loops = [random_loop(ROUND_TRIP, grid, rng) for _ in range(count)]
    gallery, turns = Gallery(grid, loops), [turn for turn in symmetries(grid) if turn.target is grid]
    for loop in loops[:8]:
        views = [set(grid.names(turn.move(loop))) for turn in turns]
        others = [(other, set(grid.names(other))) for other in loops if other != loop]
        pairs = [(max(len(v & links) / len(v | links) for v in views), other) for other, links in others]
        assert gallery.nearest(loop, other=True) == max(pairs, key=lambda pair: pair[0])
        assert gallery.closest(loop) == 1
