"""The candidates found for one order, and the record of what was rejected."""

from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from loopdeck.deduce.techniques.technique import MEDIUM
from loopdeck.errors import InputError, Refused
from loopdeck.generator.candidate import (
    FAR,
    NO_LOOP,
    NO_PATTERN,
    TOO_EASY,
    UNFIT,
    UNSETTLED,
    Candidate,
    Leftover,
)
from loopdeck.generator.curate.dedupe import Sieve
from loopdeck.generator.search.attempt import outcomes_of, second_looks
from loopdeck.generator.search.grade import NO_OPENING
from loopdeck.model import LEVELS, view_of
from loopdeck.model.theme import Place
from loopdeck.recipe.order import Order
from loopdeck.words import counted, listed
from loopdeck.workers.context import Context

_LEAST_TRIES, _MOST_UNOPENED = 8, 30
_PACED_TRIES = 400  # as few as one try in ten has the insights that the defaults ask for
_PATTERNED_TRIES, _UNFIT_PATTERNS = 200, 16  # the latter, if not one has got as far as its grade
_FAR_TRIES, _MOST_BLAMED = 8, 6
_MOST_LEFTOVERS = 1000
_EASY_CLIMBS = 250  # where each try is a long climb towards the level, so many that fall short are enough
_TRIES_OF_ONE_LOOP = 60  # they soon show what it can do
#: Of so many medium puzzles, at most this share of the choices have their hint for one technique.
_MANY, _ONE_HINT = 16, 0.42
SAME_HINT = "curate: its hint is like too many others"


@dataclass
class Pool:
    order: Order
    #: How many will be picked from it.
    count: int
    #: How many with insights of two techniques to wait for. No more are needed than those without.
    least_varied: int = 0
    #: The tries that were too easy for a higher level, and those that are too easy for this one.
    handed_down: list[Leftover] = field(default_factory=list)
    leftovers: list[Leftover] = field(default_factory=list)
    fresh: list[Candidate] = field(default_factory=list)
    #: Slid twins of fresh candidates or of earlier picks, for when nothing else is left.
    twins: list[Candidate] = field(default_factory=list)
    varieties: Counter[int] = field(default_factory=Counter)  # of the fresh, by `Candidate.variety`
    stalls: Counter[str] = field(default_factory=Counter)  # likewise, by `Candidate.stall`
    sampled: int = 0
    #: How many of the picks owe their place to relaxed defaults.
    relaxed: int = 0
    rejected: Counter[str] = field(default_factory=Counter)
    #: For each reason, how often each place was to blame.
    blamed: defaultdict[str, Counter[Place]] = field(default_factory=lambda: defaultdict(Counter))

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
        if self.handed_down:
            self._look_again(wanted, admit, context, sieve)
        idle = 0
        with closing(outcomes_of(order, seed, context, sieve)) as outcomes:
            while self.lacks(wanted) and idle < self._patience(order) and not self._is_hopeless(order):
                context.progress.update(f"candidates for {order}s", len(self.fresh), wanted, self.rejected)
                outcome = next(outcomes)
                self.sampled += 1
                if isinstance(outcome, dict):
                    is_useful = False
                    if self._passes(sieve, outcome["loop"]):
                        self.reject(outcome["reason"])
                        self._leave_over(outcome["leftover"] if order is self.order else None)
                    self.blamed[outcome["reason"]].update(map(tuple, outcome["places"]))
                else:
                    is_useful = self._offer(order, Candidate.unpack(order, outcome), admit, sieve)
                idle = 0 if is_useful else idle + 1

    def _look_again(
        self, wanted: int, admit: Callable[[Candidate], bool], context: Context, sieve: Sieve | None
    ) -> None:
        """Those that fail again are not counted, since they say nothing of this level's own tries."""

        def is_new(loop: int) -> bool:
            return not (sieve and sieve.fault(self.order.grid, loop))

        waiting, self.handed_down = (each for each in self.handed_down if is_new(each[0])), []
        with closing(second_looks(self.order, waiting, context)) as outcomes:
            while self.lacks(wanted) and (outcome := next(outcomes, None)):
                context.progress.update(
                    f"candidates for {self.order}s", len(self.fresh), wanted, self.rejected
                )
                # Workers run ahead, so a loop may have become a repeat since it was sent.
                if isinstance(outcome, dict):
                    self._leave_over(outcome["leftover"] if is_new(outcome["loop"]) else None)
                elif is_new((candidate := Candidate.unpack(self.order, outcome)).loop):
                    self.sampled += 1
                    self._offer(self.order, candidate, admit, sieve)

    def _leave_over(self, leftover: Leftover | None) -> None:
        if leftover and len(self.leftovers) < _MOST_LEFTOVERS:
            self.leftovers.append(leftover)

    def _offer(
        self, order: Order, candidate: Candidate, admit: Callable[[Candidate], bool], sieve: Sieve | None
    ) -> bool:
        if not self._passes(sieve, candidate.loop):
            return False
        if order.patterned and sieve and not sieve.takes_layout(candidate.puzzle):
            return self.reject("dedupe: repeats a layout")
        return admit(candidate)

    def _passes(self, sieve: Sieve | None, loop: int) -> bool:
        """A repeat counts as one whatever else became of it, since a worker may have known and stopped."""
        fault = sieve.fault(self.order.grid, loop) if sieve and loop else None
        return self.reject(f"dedupe: {fault}") if fault else True

    def _patience(self, order: Order) -> float:
        """Spares are not worth a long wait, nor is a pattern that nobody asked for."""
        tries = patience(order) if self.lacks(self.count) else max(_LEAST_TRIES, patience(order) / 8)
        return min(tries, _PATTERNED_TRIES) if order.may_scatter else tries

    def add(self, candidate: Candidate) -> None:
        self.fresh.append(candidate)
        self.varieties[candidate.variety] += 1
        self.stalls[candidate.stall] += 1

    def has_enough_like(self, candidate: Candidate, choices: int) -> bool:
        """Whether to wait for one with another kind of hint. It stops waiting if they are too rare."""
        is_waiting = self.order.level == MEDIUM and self.count >= _MANY and self.rejected[SAME_HINT] < choices
        return is_waiting and self.stalls[candidate.stall] >= int(_ONE_HINT * choices)

    def lacks(self, wanted: int) -> bool:
        return len(self.fresh) < wanted or self.varieties[1] < min(self.least_varied, self.varieties[-1])

    def reject(self, reason: str) -> bool:
        self.rejected[reason] += 1
        return False

    def _is_hopeless(self, order: Order) -> bool:
        """Whether it is plain that more tries are in vain. With only 2s and 3s, a wide board never opens."""
        never_opens = order.limits.soft and self.rejected[f"grade: {NO_OPENING}"] >= _MOST_UNOPENED
        if order.patterned:
            never_fits = self.rejected[NO_PATTERN] == self.sampled >= _UNFIT_PATTERNS and order.may_scatter
            return (never_opens or never_fits) and not self.fresh
        return (never_opens and not self.fresh) or self._falls_short() or bool(self._far_off())

    def _falls_short(self) -> bool:
        return (
            self.order.genre.sampler.stamina > 1
            and not self.fresh
            and self.rejected[TOO_EASY] >= _EASY_CLIMBS
        )

    def _far_off(self) -> str | None:
        """The reason, if enough tries have missed by far, and none by less."""
        reasons = [each for each in self.rejected.most_common() if each[0] not in (NO_PATTERN, NO_LOOP)]
        far = [(reason, count) for reason, count in reasons if reason in FAR]
        tries = sum(count for _, count in far)
        is_far = tries >= _FAR_TRIES and tries > 0.9 * sum(count for _, count in reasons)
        return FAR[far[0][0]] if is_far and not self.fresh else None

    def is_stuck(self) -> bool:
        """Whether the theme or the sketch is at fault, so that looser defaults would not help."""
        return bool(self._far_off() or (self._blame() and self._unmet() == self.sampled))

    def _unmet(self) -> int:
        return self.rejected[UNFIT] + self.rejected[UNSETTLED]

    def _blame(self) -> str | None:
        """The places of a sketch at which most tries failed."""
        if self.fresh or 2 * self._unmet() <= self.sampled:
            return None
        # A try that got as far as the solver shows that the marks can be met.
        reason = UNSETTLED if self.rejected[UNSETTLED] else UNFIT
        worst = self.blamed[reason].most_common(_MOST_BLAMED)
        kinds, grid = self.order.genre.rules.kinds, self.order.grid
        places = sorted(place for place, count in worst if 2 * count >= worst[0][1])
        names = listed(kinds[kind].place_name(grid, at) for kind, at in places)
        if not names:
            return None
        if reason == UNFIT:
            return f"no loop had all the clues asked for, and most often it lacked that of {names}"
        return f"its clues settle too little. The doubt lay most often round {names}; allow a clue there"

    def _too_easy(self) -> str | None:
        if self._falls_short() and not self.order.theme.needed:
            return "they came out easier. Ask for a lower grade or a larger size"
        if self.fresh or not (self.order.theme.needed and self.rejected[TOO_EASY]):
            return None
        advice = "Ask for a lower grade, or leave more of the sketch open."
        return f"some finishes came out easier. {advice} What rejected them:{self.reasons()}"

    def reasons(self) -> str:
        return "".join(f"\n  {number:>7,}  {reason}" for reason, number in self.rejected.most_common())

    def refusal(self, found: int, wanted: int) -> Refused:
        if why := self._far_off() or self._too_easy() or self._blame():
            return Refused(f"found no {self.order} in {self.sampled:,} tries: {why}")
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


def relaxation(order: Order, count: int, lack: str) -> str:
    return f"Too few {order}s meet the defaults, so they are relaxed for {count}: those may lack {lack}."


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
