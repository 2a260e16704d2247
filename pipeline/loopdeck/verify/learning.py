"""A complete search that learns from its clashes, for a loop that never touches itself.

On a large board, a plain search meets the same clash under every choice that it has made elsewhere. This one
traces each clash back to a few facts that cannot all hold, a *nogood*, and never tries those together again.
A loop that closes is either an answer or part of none, so its links are a nogood too.

Here a fact is the position of its bit, and `fact ^ 1` is its opposite.
"""

import time
from collections import defaultdict
from collections.abc import Iterator
from heapq import heapify, heappop, heappush

from .grid import Grid
from .rule import Clash, Rule
from .search import OutOfTime, Search, members

Nogood = list[int]
_RESTART = 100  # clashes, after which it chooses afresh with all that it has learnt
_FADE = 1.05  # how much more each clash counts than the one before
_HUGE = 1e100


class Learner(Search):
    """The rules must give each cell two links or none."""

    def answers(self, like: int = 0) -> Iterator[int]:
        """Every answer, once. Its first guesses follow the drawing `like`."""
        trail, guesses = _Trail(self.rules), _Guesses(self.grid, like)
        clashes = 0
        while True:
            if time.monotonic() > self.deadline:
                raise OutOfTime
            if (nogood := trail.propagate()) is None:
                if (guess := guesses.pick(trail.held)) is not None:
                    trail.suppose(guess)
                    continue
                # The drawing is finished first, as its small loops rule out far more than a long one does.
                loops = self._loops(trail.mask & self.grid.everything)
                yield from (loop for loop in loops if not self._breaks_a_rule(loop))
                nogood = trail.forbid(loops) if loops else trail.facts[:]
            if not (lesson := trail.lesson(nogood)):
                return
            clashes += 1
            guesses.blame(lesson)
            guesses.free(trail.learn(lesson))
            if clashes % _RESTART == 0:
                guesses.free(trail.back_to(0))

    def rival(self, answer: int) -> int | None:
        return next((other for other in self.answers(answer) if other != answer), None)

    def _loops(self, drawing: int) -> list[int]:
        loops = []
        while drawing:
            loops.append(self.grid.closed_loop(drawing & -drawing, drawing, 0))
            drawing ^= loops[-1]
        return loops

    def _breaks_a_rule(self, loop: int) -> bool:
        return any(rule.faults(loop) for rule in reversed(self.rules))  # the clues come last, and fail first


class _Trail:
    """The facts that hold, in the order that they were found, each with its depth and its cause."""

    def __init__(self, rules: list[Rule]) -> None:
        self.facts, self.held = list[int](), set[int]()
        self.mask = 0  # the same facts, as the rules read them
        self._followed = 0  # how many have had their consequences drawn
        self._guessed: list[int] = []  # where each guess stands among the facts
        self._depth: dict[int, int] = {}
        #: A nogood that has the fact's opposite, or the rule that gave the fact and what it saw.
        self._cause: dict[int, Nogood | tuple[Rule, int]] = {}
        #: A nogood is looked at only when one of its first two facts comes to hold.
        self._watching: dict[int, list[Nogood]] = defaultdict(list)
        self._unread = rules[:]
        self._rules_of: dict[int, list[Rule]] = defaultdict(list)
        for rule in rules:
            for link in _positions(rule.links):
                self._rules_of[link].append(rule)

    def suppose(self, fact: int) -> None:
        self._guessed.append(len(self.facts))
        self._add(fact, [])

    def _add(self, fact: int, cause: Nogood | tuple[Rule, int]) -> None:
        self.facts.append(fact)
        self.held.add(fact)
        self.mask |= 1 << fact
        self._depth[fact], self._cause[fact] = len(self._guessed), cause

    def propagate(self) -> Nogood | None:
        """Follow the facts until they give no more, or a nogood holds."""
        unread, self._unread = self._unread, []
        nogood = self._ask(unread)
        while nogood is None and self._followed < len(self.facts):
            fact = self.facts[self._followed]
            self._followed += 1
            nogood = self._ask(self._rules_of[fact & ~1]) or self._wake(fact)
        return nogood

    def _ask(self, rules: list[Rule]) -> Nogood | None:
        for rule in rules:
            seen = self.mask & rule.scope
            try:
                news = rule.implied(seen) & ~seen
            except Clash:
                return _fewest(rule, seen)
            for fact in _positions(news) if news else ():
                self._add(fact, (rule, seen))
        return None

    def _wake(self, fact: int) -> Nogood | None:
        held, waiting = self.held, self._watching.pop(fact, [])
        while waiting:
            nogood = waiting.pop()
            if nogood[0] == fact:
                nogood[0], nogood[1] = nogood[1], fact
            spare = 1
            if nogood[0] ^ 1 not in held:
                spare = next((place for place in range(2, len(nogood)) if nogood[place] not in held), 1)
                nogood[1], nogood[spare] = nogood[spare], nogood[1]
            self._watching[nogood[1]].append(nogood)
            if spare == 1 and nogood[0] in held:
                self._watching[fact] += waiting
                return nogood
            if spare == 1 and nogood[0] ^ 1 not in held:
                self._add(nogood[0] ^ 1, nogood)
        return None

    def lesson(self, nogood: Nogood) -> Nogood:
        """A nogood that follows from this one, has just one fact of its greatest depth, and lists the deepest
        first. It is empty if no guess is to blame, and then the search is over."""
        blamed = {fact for fact in nogood if self._depth[fact]}
        deepest = max(map(self._depth.__getitem__, blamed), default=0)
        latest = {fact for fact in blamed if self._depth[fact] == deepest}
        for fact in reversed(self.facts):
            if len(latest) <= 1:
                break
            if fact in latest:  # put its causes in its place
                causes = [each for each in self._causes(fact) if self._depth[each]]
                blamed.update(causes)
                latest.update(each for each in causes if self._depth[each] == deepest)
                blamed.remove(fact)
                latest.remove(fact)
        return sorted(blamed, key=self._depth.__getitem__, reverse=True)

    def _causes(self, fact: int) -> list[int]:
        if isinstance(cause := self._cause[fact], tuple):
            rule, seen = cause
            cause = self._cause[fact] = _fewest(rule, seen | 1 << (fact ^ 1))
        return [each for each in cause if each != fact ^ 1]

    def learn(self, lesson: Nogood) -> list[int]:
        """Go back to where the lesson rules out its first fact, and do so. Gives the facts taken back."""
        undone = self.back_to(self._depth[lesson[1]] if len(lesson) > 1 else 0)
        if len(lesson) > 1:
            self._watch(lesson)
        self._add(lesson[0] ^ 1, lesson)
        return undone

    def forbid(self, loops: list[int]) -> Nogood:
        """Keep these drawn loops from closing again. Gives the nogood of the one that closed first."""
        nogoods = [sorted(_positions(loop), key=self._depth.__getitem__, reverse=True) for loop in loops]
        for nogood in nogoods:
            self._watch(nogood)
        return min(nogoods, key=lambda nogood: self._depth[nogood[0]])

    def _watch(self, nogood: Nogood) -> None:
        for fact in nogood[:2]:
            self._watching[fact].append(nogood)

    def back_to(self, depth: int) -> list[int]:
        kept = self._guessed[depth] if depth < len(self._guessed) else len(self.facts)
        undone = self.facts[kept:]
        for fact in undone:
            self.mask ^= 1 << fact
        self.held.difference_update(undone)
        del self.facts[kept:], self._guessed[depth:]
        self._followed = min(self._followed, kept)
        return undone


class _Guesses:
    """What to suppose next: the link most blamed of late, as it last stood."""

    def __init__(self, grid: Grid, like: int) -> None:
        self._blame = dict.fromkeys(_positions(grid.everything), 0.0)
        self._last = {link: link if like >> link & 1 else link ^ 1 for link in self._blame}
        self._weight = 1.0
        self._queue = [(0.0, link) for link in self._blame]

    def pick(self, held: set[int]) -> int | None:
        while self._queue:
            _, link = heappop(self._queue)
            if link not in held and link ^ 1 not in held:
                return self._last[link]
        return None

    def free(self, facts: list[int]) -> None:
        for fact in facts:
            self._last[fact & ~1] = fact
            heappush(self._queue, (-self._blame[fact & ~1], fact & ~1))

    def blame(self, nogood: Nogood) -> None:
        for fact in nogood:
            self._blame[fact & ~1] += self._weight
        self._weight *= _FADE
        if self._weight > _HUGE:
            self._blame = {link: blame / self._weight for link, blame in self._blame.items()}
            self._queue = [(-blame, link) for link, blame in self._blame.items()]
            self._weight = 1.0
            heapify(self._queue)


def _positions(facts: int) -> list[int]:
    return [member.bit_length() - 1 for member in members(facts)]


def _fewest(rule: Rule, facts: int) -> Nogood:
    """Some facts that break a rule, without those that it clashes without."""
    for member in members(facts):
        try:
            rule.implied(facts ^ member)
        except Clash:
            facts ^= member
    return _positions(facts)
