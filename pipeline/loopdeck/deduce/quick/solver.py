"""The generator's quick question: do these techniques still finish the puzzle?

It makes no words and no steps. Knowing the answer, it tries only the suppositions that could fail, and it
remembers each argument as a lemma, with the facts and clues that it leaned on, so that few are found twice.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from loopdeck.deduce.engine import Argument, ArgumentSearch, Engine, Position, State
from loopdeck.deduce.quick.rival import has_rival
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.techniques.technique import HARD, Lookahead, Search, Technique, reach_of
from loopdeck.model import Clue, Placements, Puzzle

_MOST_LEMMAS = 200


class Lemma(NamedTuple):
    facts: int
    needs: int
    clues: frozenset[Clue]


class QuickSolver:
    """It holds one puzzle and its loop at a time: those last given to `take_up` or `doubt`."""

    engine: Engine

    def __init__(self, techniques: Sequence[Technique], limits: Limits) -> None:
        self.techniques, self.most = limits.allowed(techniques), limits.most_moves
        searches = [technique for technique in self.techniques if isinstance(technique, Search)]
        # Searches of the whole board seldom find anything, so they come last.
        self._local = [search for search in searches if search.level < HARD or search.sweep]
        self._global = [search for search in searches if search not in self._local]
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
            old, new = self.engine.constraints.keys(), set(puzzle.clues)
            self.engine.change(sorted(old - new), sorted(new - old))
        else:
            self._board, self.engine, self._lemmas = board, Engine(puzzle, reach_of(self.techniques)), []
        self._loop, self._answer = loop, puzzle.grid.facts(loop, puzzle.grid.all_links ^ loop)

    def doubt(self, puzzle: Puzzle, loop: int) -> int:
        """The links that a puzzle's clues, all true of the loop, leave undecided."""
        self.take_up(puzzle, loop)
        return puzzle.grid.undecided(self._carry_on(self.engine.start(), self._answer))

    def try_without(self, clues: Collection[Clue], *, patient: bool = True) -> bool | None:
        """Take some clues out of a puzzle with no doubt, if the rest do their work. Unless it is `patient`,
        it leaves them in, and gives None, where only a slow search could tell."""
        engine, goal = self.engine, 0
        # Once a clue is known to be met it has nothing to add, so the rest goes as it did before.
        for rule in map(engine.constraints.__getitem__, clues):
            links = rule.links
            if isinstance(rule, Placements):
                links = next(on | off for on, off in rule.patterns if self._loop & (on | off) == on)
            goal |= self._answer & engine.layout.about(links)
        engine.change(clues, ())
        done = self._reaches(goal, patient)
        if not done:
            self.put_back(clues)
        return done

    def _reaches(self, goal: int, patient: bool) -> bool | None:
        state = self.engine.start()
        if state[0] & goal == goal:
            return True
        if patient and self.most and has_rival(self.engine, state, self._answer, goal):
            return False
        if self._carry_on(state, goal, patient) & goal == goal:
            return True
        return False if patient else None

    def put_back(self, clues: Collection[Clue]) -> None:
        self.engine.change((), clues)

    def _carry_on(self, state: State, goal: int, patient: bool = True) -> int:
        while state[0] & goal != goal and (new := self._next(state, patient)):
            state = self.engine.settle(*state, new)
        return state[0]

    def _next(self, state: State, patient: bool) -> int:
        engine, known, new = self.engine, state[0], 0
        for facts, needs, clues in self._lemmas:
            if needs & known == needs and facts & known != facts and clues <= engine.constraints.keys():
                new |= facts
        if new:
            return new & ~known
        links = known & engine.layout.of_links
        for search in self._local:
            if new := search.facts(engine, links):
                return new
        if not patient:
            return 0
        if argument := next(self._arguments(state), None):
            self._learn(argument)
            return argument.facts
        for search in self._global:
            new |= search.facts(engine, links)
        return new

    def _arguments(self, state: State) -> Iterator[Argument]:
        position = Position(self.engine, *state)
        if self._what_ifs:
            search = ArgumentSearch(position, self._what_ifs, self._answer)
            for argument in search.what_ifs(first=self._untried):
                self._untried = search.untried  # the next search carries on from here
                yield argument
        if self._splits:
            yield from ArgumentSearch(position, self._splits, self._answer).splits()

    def _learn(self, argument: Argument) -> None:
        reason = argument.reason() if argument.reason else None
        needs, clues = (reason.needs, set(reason.clues)) if reason else (0, set())
        for trial, uses in argument.cases:
            shown = trial.supposed
            for _, deduction in uses:
                needs |= deduction.needs & ~shown
                shown |= deduction.facts
                clues.update(deduction.clues)
        self._lemmas = [*self._lemmas[-_MOST_LEMMAS:], Lemma(argument.facts, needs, frozenset(clues))]
