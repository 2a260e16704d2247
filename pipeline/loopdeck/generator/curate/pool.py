"""The candidates found for one order, and the record of what was rejected."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from loopdeck.errors import InputError, Refused
from loopdeck.generator.candidate import Candidate
from loopdeck.generator.curate.dedupe import Sieve
from loopdeck.generator.search.attempt import outcomes_of
from loopdeck.generator.search.grade import NO_OPENING
from loopdeck.model import LEVELS, view_of
from loopdeck.recipe.order import Order
from loopdeck.words import counted
from loopdeck.workers.context import Context

_LEAST_TRIES, _MOST_UNOPENED = 8, 30
_PACED_TRIES = 400  # as few as one try in ten has the insights that the defaults ask for
_TRIES_OF_ONE_LOOP = 60  # they soon show what it can do


@dataclass
class Pool:
    order: Order
    #: How many will be picked from it.
    count: int
    #: How many with insights of two techniques to wait for. No more are needed than those without.
    least_varied: int = 0
    fresh: list[Candidate] = field(default_factory=list)
    #: Slid twins of fresh candidates or of earlier picks, for when nothing else is left.
    twins: list[Candidate] = field(default_factory=list)
    varieties: Counter[int] = field(default_factory=Counter)  # of the fresh, by `Candidate.variety`
    sampled: int = 0
    #: How many of the picks owe their place to relaxed defaults.
    relaxed: int = 0
    rejected: Counter[str] = field(default_factory=Counter)

    def gather(
        self,
        order: Order,
        seed: str,
        wanted: int,
        admit: Callable[[Candidate], bool],
        context: Context,
        sieve: Sieve | None = None,
    ) -> None:
        """Make tries until there are enough, or it runs dry. `admit` says whether one was of any use."""
        idle = 0
        with closing(outcomes_of(order, seed, context, sieve)) as outcomes:
            while self.lacks(wanted) and idle < self._patience(order) and not self.never_opens(order):
                context.progress.update(f"candidates for {order}s", len(self.fresh), wanted, self.rejected)
                outcome = next(outcomes)
                self.sampled += 1
                if isinstance(outcome, dict):
                    is_useful = self._passes(sieve, outcome["loop"]) and self.reject(outcome["reason"])
                else:
                    candidate = Candidate.unpack(order, outcome)
                    is_useful = self._passes(sieve, candidate.loop) and admit(candidate)
                idle = 0 if is_useful else idle + 1

    def _passes(self, sieve: Sieve | None, loop: int) -> bool:
        """A repeat counts as one whatever else became of it, since a worker may have known and stopped."""
        fault = sieve.fault(self.order.grid, loop) if sieve and loop else None
        return self.reject(f"dedupe: {fault}") if fault else True

    def _patience(self, order: Order) -> float:
        """Spares are not worth a long wait."""
        return patience(order) if self.lacks(self.count) else max(_LEAST_TRIES, patience(order) / 8)

    def add(self, candidate: Candidate) -> None:
        self.fresh.append(candidate)
        self.varieties[candidate.variety] += 1

    def lacks(self, wanted: int) -> bool:
        return len(self.fresh) < wanted or self.varieties[1] < min(self.least_varied, self.varieties[-1])

    def reject(self, reason: str) -> bool:
        self.rejected[reason] += 1
        return False

    def never_opens(self, order: Order) -> bool:
        """Whether waiting for an easy opening is hopeless, as it is with only 2s and 3s on a wide board."""
        return (
            order.limits.soft and not self.fresh and self.rejected[f"grade: {NO_OPENING}"] >= _MOST_UNOPENED
        )

    def reasons(self) -> str:
        return "".join(f"\n  {number:>7,}  {reason}" for reason, number in self.rejected.most_common())

    def refusal(self, found: int, wanted: int) -> Refused:
        return Refused(
            f"found only {found:,} of the {counted(wanted, str(self.order))} asked for: "
            "the pool has run dry, "
            f"with nothing new in the last {patience(self.order):,} of {self.sampled:,} tries. "
            f"Ask for fewer, a larger size or looser limits. What rejected the rest:{self.reasons()}"
        )

    def funnel(self, kept: int) -> dict[str, Any]:
        """The record of what each stage rejected."""
        rejected = self.rejected + Counter(
            {"curate: not chosen": self.sampled - self.rejected.total() - kept}
        )
        level = "any" if self.order.level is None else LEVELS[self.order.level]
        counts = {"sampled": self.sampled, "kept": kept, "rejected": dict(sorted(rejected.items()))}
        relaxed = {"relaxed": self.relaxed} if self.relaxed else {}
        return {"size": self.order.grid.size, "level": level, **counts, **relaxed}


def patience(order: Order) -> int:
    """How many fruitless tries in a row mean that nothing is left. Tries take longer on large boards."""
    cells = len(order.grid.cells)
    tries = max(_LEAST_TRIES, min(80 * cells, 600_000 // cells**2), len(LEVELS) * len(order.theme.loops))
    if order.limits.is_paced(order.grid):
        tries = max(tries, min(_PACED_TRIES, 4 * tries))
    return min(tries, _TRIES_OF_ONE_LOOP) if len(order.theme.loops) == 1 else tries


def check_size(order: Order) -> None:
    most, squares = order.genre.sampler.most_squares, len(view_of(order.grid).squares)
    if most is not None and squares > most:
        raise InputError(
            f"size {order.grid.size} is past the limits: Loopdeck makes {order.genre.title} boards of up to "
            f"{most:,} cells, and that is {squares:,}. It can still solve, import and print a larger one"
        )


def check_possible(order: Order) -> None:
    check_size(order)
    if obstacle := order.genre.sampler.obstacle(order.grid, order.wishes, order.theme):
        raise Refused(f"no such {order} exists: {obstacle}")
