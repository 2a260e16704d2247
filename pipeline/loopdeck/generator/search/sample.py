"""A random loop that meets the designer's wishes."""

from random import Random

from loopdeck.generator.candidate import NO_LOOP, Rejected
from loopdeck.model import LEVELS
from loopdeck.recipe.order import Order


def sample(order: Order, rng: Random, tried: int) -> int:
    genre, grid, theme = order.genre, order.grid, order.theme
    if loops := theme.loops or theme.starts:  # each in turn, at each level
        loop: int | None = loops[tried // len(LEVELS) % len(loops)]
    else:
        loop = genre.sampler.sample(grid, order.wishes, theme, rng, tried)
    if loop is None:
        raise Rejected(NO_LOOP)
    if flaw := genre.sampler.flaw(grid, loop, order.wishes):
        raise Rejected(f"sample: {flaw}")
    return loop
