"""A complete search for loops: propagate the rules, then branch where they have clashed most."""

import time
from collections.abc import Callable, Iterator
from functools import reduce
from operator import or_

from .grid import Grid, members, off
from .rule import Clash, Rule

_GROUP = 20  # rules


class OutOfTime(Exception):
    pass


class Search:
    def __init__(self, grid: Grid, rules: list[Rule], seconds: float) -> None:
        self.grid, self.rules = grid, rules
        self.deadline = time.monotonic() + seconds
        order = rules[::-1]  # a rule file lists the cells first, but they have most to say after the clues
        #: The rules in groups, each with all its scopes, so that news can pass over a whole group.
        self._groups = [_group(order[start : start + _GROUP]) for start in range(0, len(rules), _GROUP)]
        #: The links, and the turns that some rule speaks of.
        self.unknowns = reduce(or_, [rule.links for rule in rules], grid.everything)
        #: What each clash has blamed, until `_explore` counts it.
        self._blamed: list[int] = []

    def faults(self, drawing: int) -> list[str]:
        return [fault for rule in self.rules for fault in rule.faults(drawing)]

    def is_one_loop(self, drawing: int) -> bool:
        return drawing > 0 and self.grid.closed_loop(drawing & -drawing, drawing, 0) == drawing

    def answers(self) -> Iterator[int]:
        """Every answer, once."""
        return self._explore(self._settle(0, self.unknowns))

    def rival(self, answer: int) -> int | None:
        """An answer other than this one, which must be right; None once there is sure to be no other."""
        facts = self._propagate(0, self.unknowns)
        turns = self.unknowns ^ self.grid.everything
        truth = answer | self.grid.turns(answer) & turns
        wrong = off(truth) | self.unknowns ^ truth
        idle, guess = 0, 1
        while not facts & wrong:
            # `facts` hold in every answer. Once they close this loop, there is no room for another.
            undecided = self._undecided(facts)
            if not undecided or (
                facts & answer == answer and self.grid.closed_loop(answer, answer, undecided)
            ):
                return None
            if not (untried := wrong & (undecided | off(undecided)) & ~idle):
                return next((other for other in self._explore(facts) if other != answer), None)
            # Most guesses that go against the answer lead straight to a clash.
            untried = untried & turns or untried  # a false turn clashes soonest
            later = untried & -guess or untried
            guess = later & -later
            if (tried := self._settle(facts | guess, guess)) is not None:
                idle |= tried  # a guess that follows from this one cannot clash either
            else:
                opposite = off(guess) if guess & undecided else guess >> 1
                facts, idle = self._propagate(facts | opposite, opposite), 0
        raise AssertionError("the search ruled out an answer that the rules accept")

    def _undecided(self, facts: int) -> int:
        return self.unknowns & ~(facts | facts >> 1)

    def _explore(self, start: int | None) -> Iterator[int]:
        clashes = dict.fromkeys(members(self.unknowns), 0)
        stack = [start]
        while stack:
            if (facts := stack.pop()) is None:
                continue
            if undecided := self._undecided(facts):
                while self._blamed:
                    for link in members(self._blamed.pop()):
                        clashes[link] += 1
                link = max((link for link in clashes if link & undecided), key=clashes.__getitem__)
                stack += [self._settle(facts | fact, fact) for fact in (off(link), link)]
            elif self.is_one_loop(drawing := facts & self.grid.everything) and not self.faults(drawing):
                yield drawing

    def _settle(self, facts: int, news: int) -> int | None:
        """Everything that follows once `news` has joined the facts; None on a clash."""
        try:
            found = self._propagate(facts, news)
            # A loop that has closed is the whole drawing. One that this misses is caught by `_explore`.
            drawn, undecided = found & self.grid.everything, self._undecided(found)
            if loop := self.grid.closed_loop(news | found ^ facts, drawn, undecided):
                rest = off(undecided & self.grid.everything)
                return self._propagate(found | rest, rest) if loop == drawn else None
        except Clash as clash:
            self._blamed += clash.args
            return None
        return found

    def _propagate(self, facts: int, news: int) -> int:
        """What the rules alone make of the facts. Raises Clash."""
        if time.monotonic() > self.deadline:
            raise OutOfTime
        while news:
            before = facts
            for scopes, group in self._groups:
                if news & scopes:
                    for scope, implied in group:
                        if news & scope:
                            facts |= implied(facts)
            news = facts ^ before
        return facts


def _group(rules: list[Rule]) -> tuple[int, list[tuple[int, Callable[[int], int]]]]:
    return reduce(or_, [rule.scope for rule in rules]), [(rule.scope, rule.implied) for rule in rules]
