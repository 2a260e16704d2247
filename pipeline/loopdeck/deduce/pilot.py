"""The generator's quick question: do these techniques still finish the puzzle?

It makes no words and no steps. Knowing the answer, it tries only the suppositions that could fail, and it
remembers each argument with the facts and clues that it leaned on, so that few are found twice. That steers
the choice of clues; the grade always comes from `trace`.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from loopdeck.deduce.limits import Limits
from loopdeck.deduce.rival import has_rival
from loopdeck.deduce.technique import HARD, Lookahead, Search, Technique
from loopdeck.deduce.trial import Position
from loopdeck.deduce.what_if import Argument, Scout
from loopdeck.deduce.wiring import State, Wiring
from loopdeck.model import Clue, Placements, Puzzle

_MOST_LEMMAS = 200


class Lemma(NamedTuple):
    facts: int
    needs: int
    clues: frozenset[Clue]


class Pilot:
    """It holds one puzzle and its loop at a time: those last given to `take_up` or `doubt`."""

    wiring: Wiring

    def __init__(self, techniques: Sequence[Technique], limits: Limits) -> None:
        self.techniques, self.most = limits.allowed(techniques), limits.most_moves
        searches = [technique for technique in self.techniques if isinstance(technique, Search)]
        # Searches of the whole board seldom find anything, so they come last.
        self._near = [search.find for search in searches if search.level < HARD]
        self._far = [search.find for search in searches if search.level >= HARD]
        ahead = [technique for technique in self.techniques if isinstance(technique, Lookahead)]
        self._what_ifs, self._splits = (
            min(self.most, max((t.most for t in ahead if t.splits == splits), default=0))
            for splits in (False, True)
        )
        self._lemmas: list[Lemma] = []
        self._board: object = None
        self._loop = self._answer = self._untried = 0

    def take_up(self, puzzle: Puzzle, loop: int) -> None:
        """Turn to a puzzle whose clues are all true of a loop."""
        if self._board == (board := (puzzle.grid, puzzle.cell_rules)):
            old, new = self.wiring.constraints.keys(), set(puzzle.clues)
            self.wiring.change(sorted(old - new), sorted(new - old))
        else:
            self._board, self.wiring, self._lemmas = board, Wiring(puzzle, self.techniques), []
        self._loop, self._answer = loop, puzzle.grid.facts(loop, puzzle.grid.all_links ^ loop)

    def doubt(self, puzzle: Puzzle, loop: int) -> int:
        """The links that a puzzle's clues, all true of the loop, leave undecided."""
        self.take_up(puzzle, loop)
        return puzzle.grid.undecided(self._carry_on(self._start(), self._answer))

    def try_without(self, clues: Collection[Clue], *, patient: bool = True) -> bool | None:
        """Take some clues out of a puzzle with no doubt, if the rest do their work. Unless it is `patient`,
        it leaves them in, and gives None, where only a dear search could tell."""
        wiring, goal = self.wiring, 0
        # Once a clue is known to be met it has nothing to add, so the rest goes as it did before.
        for rule in map(wiring.constraints.__getitem__, clues):
            links = rule.links
            if isinstance(rule, Placements):
                links = next(on | off for on, off in rule.patterns if self._loop & (on | off) == on)
            goal |= self._answer & wiring.facts.about(links)
        wiring.change(clues, ())
        state = self._start()
        done: bool | None = state[0] & goal == goal
        if not done and not (patient and self.most and has_rival(wiring, state, self._answer, goal)):
            done = self._carry_on(state, goal, patient) & goal == goal or (False if patient else None)
        if not done:
            self.put_back(clues)
        return done

    def put_back(self, clues: Collection[Clue]) -> None:
        self.wiring.change((), clues)

    def _start(self) -> State:
        return self.wiring.settle(0, 0, self.wiring.opening())

    def _carry_on(self, state: State, goal: int, patient: bool = True) -> int:
        while state[0] & goal != goal and (new := self._next(state, patient)):
            state = self.wiring.settle(*state, new)
        return state[0]

    def _next(self, state: State, patient: bool) -> int:
        wiring, known, new = self.wiring, state[0], 0
        for facts, needs, clues in self._lemmas:
            if needs & known == needs and facts & known != facts and clues <= wiring.constraints.keys():
                new |= facts
        if new:
            return new & ~known
        links = known & wiring.facts.of_links
        for find in self._near:
            for finding in find(wiring, links):
                new |= finding.facts
            if new:
                return new
        if not patient:
            return 0
        if argument := next(self._arguments(state), None):
            self._learn(argument)
            return argument.facts
        for find in self._far:
            for finding in find(wiring, links):
                new |= finding.facts
        return new

    def _arguments(self, state: State) -> Iterator[Argument]:
        position = Position(self.wiring, *state)
        if self._what_ifs:
            scout = Scout(position, self._what_ifs, self._answer)
            for argument in scout.what_ifs(first=self._untried):
                self._untried = scout.untried  # the next search carries on from here
                yield argument
        if self._splits:
            yield from Scout(position, self._splits, self._answer).splits()

    def _learn(self, argument: Argument) -> None:
        reason = argument.reason() if argument.reason else None
        needs, clues = (reason.needs, set(reason.clues)) if reason else (0, set())
        for trial, uses in argument.cases:
            shown = trial.supposed
            for use in uses:
                needs |= use[1].needs & ~shown
                shown |= use[1].facts
                clues.update(use[1].clues)
        self._lemmas = [*self._lemmas[-_MOST_LEMMAS:], Lemma(argument.facts, needs, frozenset(clues))]
