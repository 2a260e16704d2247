"""The climb: change a draft a little, keep the change if it gets nearer an aim, and hold what is met.

It knows no game. The genre's sampler makes each change, and `aims.py` has the aims.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from math import exp
from random import Random
from typing import NamedTuple

from loopdeck.generator.search.draft import Draft

_SECOND_CHANCE = 0.15  # a change that has failed will very likely fail again


class Aim(NamedTuple):
    #: How far a draft is from it: 0 once it is met.
    gap: Callable[[Draft], float]
    #: The links near which a change may help.
    near: Callable[[Draft], int]
    #: How many changes in a row may bring no new best. They are counted, not timed, so that the result does
    #: not depend on the machine.
    patience: int
    #: A change that widens the gap by this much is still kept one time in three, to get out of dead ends.
    heat: float = 0
    #: Whether a draft needs more turns (1) or fewer (-1).
    lean: Callable[[Draft], int] = lambda _: 0


def climb(draft: Draft, aim: Aim, held: Sequence[Aim], rng: Random) -> Draft:
    """The draft that comes nearest the aim, of those that are no further from the `held` ones."""
    best, idle, failures = draft, 0, Counter[int]()
    least = gap = aim.gap(draft)
    limits = [each.gap(draft) for each in held] if gap else []
    while least and idle < aim.patience:
        idle += 1
        changed = draft.changed(aim.near(draft), rng, aim.lean(draft))
        if not changed or rng.random() >= _SECOND_CHANCE ** failures[change := changed.loop ^ draft.loop]:
            continue
        holds = all(each.gap(changed) <= limit for each, limit in zip(held, limits, strict=True))
        if holds and _is_kept((new_gap := aim.gap(changed)) - gap, aim.heat, rng):
            draft, gap = changed, new_gap
            if gap < least:
                best, least, idle = draft, gap, 0
        elif change:
            failures[change] += 1
    return best


def _is_kept(loss: float, heat: float, rng: Random) -> bool:
    return loss <= 0 or (heat > 0 and rng.random() < exp(-loss / heat))
