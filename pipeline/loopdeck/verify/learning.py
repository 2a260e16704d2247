"""A complete search that learns from its clashes, for a loop that never touches itself.

On a large board, a plain search meets the same clash under every choice that it has made elsewhere. This one
traces each clash back to a few facts that cannot all hold, a *nogood*, and never tries those together again.
A loop that closes is either an answer or part of none, so its links are a nogood too.

Here a fact is the position of its bit, and `fact ^ 1` is its opposite.
"""

import time
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from .grid import CELL_BITS, Grid, members
from .rule import Clash, Rule
from .search import OutOfTime, Search

Nogood = list[int]
_RESTART = 100  # clashes, after which it chooses afresh with all that it has learnt
_NEARBY = 3  # clashes after each restart, for which it looks close to the known answer
_FADE = 1.05  # how much more each clash counts than the one before
_HUGE = 1e100
_REMEMBERED = 20_000  # states of one rule; a count along a whole row has no end of them


class Learner(Search):
    """The rules must give each cell two links or none."""

    def answers(self, known: int = 0) -> Iterator[int]:
        """Every answer, once. Its guesses mostly go against the `known` one, as those clash soonest."""
        trail = _Trail(self.grid, self.rules)
        guesses, clashes = _Guesses(trail), 0
        while True:
            if time.monotonic() > self.deadline:
                raise OutOfTime
            if (nogood := trail.propagate()) is None:
                if not trail.closers and (link := guesses.pick()) is not None:
                    agrees = clashes >= _RESTART and clashes % _RESTART < _NEARBY
                    trail.suppose(link if known >> link & 1 == agrees else link ^ 1)
                    continue
                drawing = sum([1 << fact for fact in trail.facts if not fact & 1]) & self.grid.everything
                loops = [self.grid.closed_loop(1 << link, drawing, 0) for link in trail.closers]
                if drawing and not loops:
                    raise AssertionError("a finished drawing has no loop")
                yield from (loop for loop in loops if not self._breaks_a_rule(loop))
                nogood = min(map(trail.forbid, loops), key=len) if loops else trail.facts[:]
            lesson, involved = trail.lesson(nogood)
            if not lesson:
                return
            clashes += 1
            trail.learn(lesson)
            guesses.blame(involved)
            if clashes % _RESTART == 0:
                trail.back_to(0)

    def rival(self, answer: int) -> int | None:
        return next((other for other in self.answers(answer) if other != answer), None)

    def _breaks_a_rule(self, loop: int) -> bool:
        return any(rule.faults(loop) for rule in reversed(self.rules))  # the clues come last, and fail first


class _Table(dict[int, list[tuple[int, list[int]]]]):
    """For the facts that a packed rule has seen: each that follows, with the few that it follows from."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule

    def __missing__(self, seen: int) -> list[tuple[int, list[int]]]:
        try:
            news = _positions(self.rule.implied(seen) & ~seen)
        except Clash:
            news = [0, 1]  # a fact and its opposite
        if len(self) > _REMEMBERED:
            self.clear()
        self[seen] = found = [(fact, self._causes(fact, seen)) for fact in news]
        return found

    def _causes(self, fact: int, seen: int) -> list[int]:
        for member in members(seen):
            try:
                self.rule.implied(seen ^ member | 1 << (fact ^ 1))
            except Clash:
                seen ^= member
        return _positions(seen)


_table = lru_cache(maxsize=256)(_Table)


@lru_cache(maxsize=8192)
def _reading(rule: Rule) -> tuple[_Table, list[int]]:
    """The table that all rules of its shape share, and the fact that each of the table's stands for."""
    return _table(rule.packed()), _positions(rule.scope)


@cache
def _ends(grid: Grid) -> dict[int, tuple[int, int]]:
    """The numbers of each link's two cells."""
    number = {cell: place for place, cell in enumerate(grid.cells)}
    return {link.bit_length() - 1: (number[a], number[b]) for link, (a, _, b) in grid.links.items()}


class _Trail:
    """The facts that hold, in the order that they were found, each with its depth and its cause."""

    def __init__(self, grid: Grid, rules: list[Rule]) -> None:
        start = CELL_BITS * len(grid.cells) + 1  # a fact of no link, which has every rule read once
        every = range(start + 1)
        self.facts, self.held = [start], [False] * len(every)
        #: The links that have closed a loop.
        self.closers: list[int] = []
        self._followed = 0  # how many facts have had their consequences drawn
        self._depth = [0] * len(every)
        #: Some facts, and the places among them of those that led to this one.
        self._cause: list[tuple[Sequence[int], Sequence[int]]] = [((), ())] * len(every)
        #: A nogood is looked at only when one of its first two facts comes to hold.
        self._watching: list[list[Nogood]] = [[] for _ in every]
        #: The rules that read each fact: their numbers, the fact's bit in their tables, and their readings.
        self.readers: list[list[tuple[int, int, _Table, list[int]]]] = [[] for _ in every]
        for number, (table, names) in enumerate(map(_reading, rules)):
            self.readers[start].append((number, 0, table, names))
            for place, fact in enumerate(names):
                self.readers[fact].append((number, 1 << place, table, names))
        self._seen = [0] * len(rules)
        #: For a cell at one end of a strand, the cell at the other.
        self._far_end, self._ends = list(range(len(grid.cells))), _ends(grid)
        #: Before each guess: the number of facts, `_seen` and `_far_end`.
        self._saved: list[tuple[int, list[int], list[int]]] = []

    def suppose(self, fact: int) -> None:
        self._saved.append((len(self.facts), self._seen[:], self._far_end[:]))
        self._add(fact, (), ())

    def _add(self, fact: int, names: Sequence[int], causes: Sequence[int]) -> None:
        self.facts.append(fact)
        self.held[fact], self._depth[fact], self._cause[fact] = True, len(self._saved), (names, causes)

    def propagate(self) -> Nogood | None:
        """Follow the facts until they give no more, or a nogood holds."""
        facts, held, seen, far_end = self.facts, self.held, self._seen, self._far_end
        while self._followed < len(facts):
            fact = facts[self._followed]
            self._followed += 1
            for number, bit, table, names in self.readers[fact]:
                seen[number] = state = seen[number] | bit
                for place, causes in table[state]:
                    if not held[new := names[place]]:
                        if held[new ^ 1]:
                            return [new ^ 1, *[names[cause] for cause in causes]]
                        self._add(new, names, causes)
            if self._watching[fact] and (nogood := self._wake(fact)):
                return nogood
            if fact in self._ends:
                a, b = self._ends[fact]
                first, last = far_end[a], far_end[b]
                far_end[first], far_end[last] = last, first
                if first == b:
                    self.closers.append(fact)
        return None

    def _wake(self, fact: int) -> Nogood | None:
        held, watching = self.held, self._watching
        waiting, watching[fact] = watching[fact], []
        while waiting:
            nogood = waiting.pop()
            if nogood[0] == fact:
                nogood[0], nogood[1] = nogood[1], fact
            if not held[nogood[0] ^ 1]:
                for place in range(2, len(nogood)):
                    if not held[nogood[place]]:
                        nogood[1], nogood[place] = nogood[place], fact
                        break
                else:
                    if held[nogood[0]]:
                        watching[fact] += [*waiting, nogood]
                        return nogood
                    self._deny(nogood)
            watching[nogood[1]].append(nogood)
        return None

    def _deny(self, nogood: Nogood) -> None:
        """All its facts but the first hold. While they do, `_wake` leaves that one first."""
        self._add(nogood[0] ^ 1, nogood, range(1, len(nogood)))

    def lesson(self, nogood: Nogood) -> tuple[Nogood, set[int]]:
        """A nogood that follows from this one, has just one fact of its greatest depth, and lists the deepest
        first; and every fact met on the way. It is empty if no guess is to blame, and the search is over."""
        depth = self._depth
        deepest = max(map(depth.__getitem__, nogood), default=0)
        involved, earlier, latest = set[int](), list[int](), 0
        newest_first = filter(involved.__contains__, reversed(self.facts))
        while deepest:
            for fact in nogood:
                if depth[fact] and fact not in involved:
                    involved.add(fact)
                    if depth[fact] == deepest:
                        latest += 1
                    else:
                        earlier.append(fact)
            fact = next(newest_first)
            if latest == 1:
                return [fact, *sorted(earlier, key=depth.__getitem__, reverse=True)], involved
            names, causes = self._cause[fact]  # put its causes in its place
            nogood, latest = [names[cause] for cause in causes], latest - 1
        return [], involved

    def learn(self, lesson: Nogood) -> None:
        """Go back to where the lesson rules out its first fact, and do so."""
        self.back_to(self._depth[lesson[1]] if len(lesson) > 1 else 0)
        if len(lesson) > 1:
            self._watch(lesson)
        self._deny(lesson)

    def forbid(self, loop: int) -> Nogood:
        """Keep this drawn loop from closing again."""
        nogood = sorted(_positions(loop), key=self._depth.__getitem__, reverse=True)
        self._watch(nogood)
        return nogood

    def _watch(self, nogood: Nogood) -> None:
        for fact in nogood[:2]:
            self._watching[fact].append(nogood)

    def back_to(self, depth: int) -> None:
        if depth < len(self._saved):
            self._followed, self._seen, self._far_end = self._saved[depth]
            for fact in self.facts[self._followed :]:
                self.held[fact] = False
            del self.facts[self._followed :], self._saved[depth:]
            self.closers.clear()  # it never guesses once a loop has closed


class _Guesses:
    """Which link or shading to guess next: the most blamed of late, and at first the most read by rules."""

    def __init__(self, trail: _Trail) -> None:
        self._held = trail.held
        self._links = [fact for fact in range(0, len(trail.held), 2) if trail.readers[fact]]
        self._blame = [float(len(readers)) for readers in trail.readers]
        self._weight = 100.0
        self.blame(set())

    def pick(self) -> int | None:
        for link in self._untried:
            if not self._held[link] and not self._held[link ^ 1]:
                return link
        return None

    def blame(self, facts: set[int]) -> None:
        """Count a clash against these, and begin again from the most blamed."""
        for fact in facts:
            self._blame[fact & ~1] += self._weight
        self._weight *= _FADE
        if self._weight > _HUGE:
            self._blame, self._weight = [blame / self._weight for blame in self._blame], 1.0
        self._links.sort(key=self._blame.__getitem__, reverse=True)
        self._untried = iter(self._links)


def _positions(facts: int) -> list[int]:
    return [member.bit_length() - 1 for member in members(facts)]
