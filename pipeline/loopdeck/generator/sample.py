"""Stage 1: a random loop that meets the designer's wishes."""

from random import Random

from loopdeck.generator.candidate import Rejected
from loopdeck.recipe.order import Order


def sample(order: Order, rng: Random, tried: int) -> int:
    sampler = order.genre.sampler
    loop = sampler.sample(order.grid, order.wishes, rng, tried)
    if loop is None:
        raise Rejected("sample", "no loop found")
    if flaw := sampler.flaw(order.grid, loop, order.wishes):
        raise Rejected("sample", flaw)
    return loop
