"""Filling a pool of candidates from an endless, seeded stream of attempts."""

from collections import Counter
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from loopdeck.errors import Refused
from loopdeck.model import LEVELS, Wish
from loopdeck.run.context import Context
from loopdeck.stages.attempt import Outcome, attempts
from loopdeck.stages.dedupe import Gallery, Seen
from loopdeck.stages.order import Candidate, Order
from loopdeck.words import counted

_ANY_SCORE = Wish()


@dataclass
class Pool:
    order: Order
    fresh: list[Candidate] = field(default_factory=list)
    #: Slid twins of fresh candidates or of earlier picks, for when nothing else is left.
    twins: list[Candidate] = field(default_factory=list)
    sampled: int = 0
    rejected: Counter[str] = field(default_factory=Counter)

    def shortfall(self, found: int, wanted: int) -> Refused:
        reasons = "".join(f"\n  {number:>7,}  {reason}" for reason, number in self.rejected.most_common())
        return Refused(
            f"found only {found:,} of the {counted(wanted, kind_words(self.order))} asked for: "
            "the pool has run dry, "
            f"with nothing new in the last {patience(self.order):,} of {self.sampled:,} tries. "
            f"Ask for fewer, a larger size or looser limits. What rejected the rest:{reasons}"
        )

    def funnel(self, kept: int) -> dict[str, Any]:
        """The record of what each stage rejected."""
        rejected = self.rejected + Counter(
            {"curate: not chosen": self.sampled - self.rejected.total() - kept}
        )
        level = "any" if self.order.level is None else LEVELS[self.order.level]
        counts = {"sampled": self.sampled, "kept": kept, "rejected": dict(sorted(rejected.items()))}
        return {"size": self.order.grid.size, "level": level, **counts}


def kind_words(order: Order) -> str:
    level = "" if order.level is None else f"{LEVELS[order.level]} "
    return f"{level}{order.grid.size} {order.genre.noun}"


def patience(order: Order) -> int:
    """How many fruitless tries in a row mean that nothing is left. Tries are dearer on large boards."""
    cells = len(order.grid.cells)
    return max(8, min(80 * cells, 600_000 // cells**2))


def check_possible(order: Order) -> None:
    if obstacle := order.genre.obstacle(order.grid, order.wishes):
        raise Refused(f"no such {kind_words(order)} exists: {obstacle}")


def gather(
    order: Order,
    seed: str,
    wanted: int,
    seen: Seen,
    context: Context,
    apart: tuple[Gallery, float] | None = None,
    scores: Wish = _ANY_SCORE,
) -> Pool:
    """Up to `wanted` candidates with shapes not `seen`; with `apart`, unlike a gallery and each other."""
    check_possible(order)
    pool, here, idle = Pool(order), Seen(order.grid.wrap), 0
    with closing(_outcomes(order, seed, context)) as outcomes:
        while len(pool.fresh) < wanted and idle < patience(order):
            context.progress.update(f"{kind_words(order)}s", len(pool.fresh), wanted)
            outcome = next(outcomes)
            pool.sampled += 1
            idle += 1
            if isinstance(outcome, str):
                pool.rejected[outcome] += 1
                continue
            candidate = Candidate.unpack(order, outcome)
            if repeat := seen.shapes.get(candidate.shape) or here.shapes.get(candidate.shape):
                pool.rejected[f"dedupe: {repeat}"] += 1
                continue
            if not scores.allows(candidate.grade.score):
                pool.rejected["curate: its score does not fit the place"] += 1
                continue
            if apart and apart[0].closest(candidate.loop) > apart[1]:
                pool.rejected["dedupe: looks like another"] += 1
                continue
            twin = candidate.family in seen.families or candidate.family in here.families
            (pool.twins if twin else pool.fresh).append(candidate)
            here.add(candidate.shape, candidate.family)
            if apart and not twin:
                apart[0].add(candidate.loop)
            if not twin or len(pool.fresh) + len(pool.twins) <= wanted:
                idle = 0
    return pool


def _outcomes(order: Order, seed: str, context: Context) -> Generator[Outcome, None, None]:
    # A task is a few hundredths of a second: enough to be worth sending, little to lose or to overshoot.
    size = max(1, 10_000 // len(order.grid.cells) ** 2 if len(order.grid.cells) > 20 else 24)
    first = 0
    while (saved := context.checkpoint.take(f"{seed}/{first}")) is not None:
        yield from saved
        first += size
    tasks = ((order, seed, range(start, start + size)) for start in count(first, size))
    with closing(context.workers.map(attempts, tasks)) as results:
        for start, outcomes in zip(count(first, size), results):
            context.checkpoint.put(f"{seed}/{start}", outcomes)
            yield from outcomes
