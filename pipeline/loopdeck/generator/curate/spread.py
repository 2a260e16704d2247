"""With no grade asked for, each level gets an even share of a shelf, as far as the size and theme allow."""

import math
from collections.abc import Callable, Iterator

from loopdeck.deduce.solve.insights import is_roomy, wants_variety
from loopdeck.deduce.techniques.glance import is_tiny
from loopdeck.errors import InputError
from loopdeck.generator.candidate import Candidate
from loopdeck.generator.curate.curator import Curator
from loopdeck.generator.curate.pool import Pool, relaxation
from loopdeck.model import LEVELS
from loopdeck.recipe.order import Order
from loopdeck.workers.context import Context


def even_shares(
    order: Order,
    count: int,
    choices: Callable[[Order, int], int],
    seed: str,
    curator: Curator,
    context: Context,
    varied: bool,
) -> Iterator[tuple[list[Candidate], Pool]]:
    """The picks of each level, the hardest first. What a level lacks is shared among those below it, and what
    the easiest lacks is left to the caller. `choices` says how large a pool to pick so many from."""
    orders = _at_each_level(order)
    for left in range(len(orders), 0, -1) if count >= len(orders) > 1 else ():
        own, share = orders[left - 1], count // left
        is_varied = varied and wants_variety(own.grid, own.limits.top_level)
        pool = _gathered(own, share, choices(own, share), f"{seed}/{own.level}", curator, context, is_varied)
        chosen = curator.choose(pool, share, is_varied)
        count -= len(chosen)
        yield chosen, pool


def _at_each_level(order: Order) -> list[Order]:
    """Those that its keys leave open, easiest first."""
    if order.level is not None or is_tiny(order.grid):
        return []
    orders = []
    for own in map(order.at_level, range(len(LEVELS))):
        try:
            own.limits.check(order.genre.techniques)
        except InputError:
            continue
        orders.append(own)
    return orders


def _gathered(
    order: Order, share: int, choices: int, seed: str, curator: Curator, context: Context, varied: bool
) -> Pool:
    # The pool soon gives up on a level that it is not owed. It is owed one that has proved possible, on a
    # board with loops to spare.
    pool, sieve = curator.pool(order, 0, math.ceil(share / 2) if varied else 0), curator.sieve(order.grid)

    def admit(candidate: Candidate) -> bool:
        if len(pool.fresh) >= choices and candidate.variety < 1:
            return pool.reject("curate: insights of one technique")
        if not sieve.admit(candidate):
            return pool.reject("dedupe: a slid twin")
        pool.add(candidate)
        pool.count = share if is_roomy(order.grid) else 0
        return True

    pool.gather(order, seed + curator.salt, choices, admit, context, sieve)
    if order.may_scatter and (found := len(pool.fresh)) < share:  # the level matters more than the pattern
        pool.gather(order.scattered(), f"{seed}{curator.salt}/scattered", share, admit, context, sieve)
        if relaxed := len(pool.fresh) - found:
            pool.relaxed = relaxed
            context.progress.note(relaxation(order, relaxed, next(iter(order.fallbacks()))))
    return pool
