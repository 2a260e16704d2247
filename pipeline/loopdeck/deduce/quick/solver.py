"""The generator's quick question: do these techniques still finish the puzzle?

It makes no words and no steps. Knowing the answer, it tries only the suppositions that could fail, and it
keeps whatever a search or an argument finds as a lemma, with the facts and clues that it leaned on, so that
little is found twice.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from loopdeck.deduce.engine import Argument, ArgumentSearch, Engine, Position, State
from loopdeck.deduce.quick.rival import has_rival
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.techniques.technique import HARD, Lookahead, Search, Technique, reach_of
from loopdeck.model import Clue, Placements, Puzzle

_LEMMAS_PER_CELL = 3  # older ones are forgotten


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
        self._local = [search for search in searches if search.level < HARD or search.is_local]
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
        return puzzle.grid.undecided(self._carry_on(self._recall(self.engine.start()), self._answer))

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
        if state[0] & goal != goal:
            state = self._recall(state)
        if state[0] & goal == goal:
            return True
        if patient and self.most and has_rival(self.engine, state, self._answer, goal):
            return False
        if self._carry_on(state, goal, patient) & goal == goal:
            return True
        return False if patient else None

    def put_back(self, clues: Collection[Clue]) -> None:
        self.engine.change((), clues)

    def _recall(self, state: State) -> State:
        """Apply the lemmas for as long as any adds something."""
        clues, layout = set(self.engine.constraints), self.engine.layout
        every_fact = layout.of_links | layout.of_turns
        unknown = every_fact ^ state[0]
        waiting = [lemma for lemma in self._lemmas if lemma.facts & unknown and lemma.clues <= clues]
        while True:
            new, later = 0, []
            for lemma in waiting:
                if lemma.needs & unknown:
                    later.append(lemma)
                else:
                    new |= lemma.facts
            if not new & unknown:
                return state
            state, waiting = self.engine.settle(*state, new & unknown), later
            unknown = every_fact ^ state[0]

    def _carry_on(self, state: State, goal: int, patient: bool = True) -> int:
        while state[0] & goal != goal and (lemmas := self._next(state, patient)):
            self._lemmas += lemmas
            del self._lemmas[: -_LEMMAS_PER_CELL * len(self.engine.grid.cells)]
            new = 0
            for lemma in lemmas:
                new |= lemma.facts
            state = self._recall(self.engine.settle(*state, new))
        return state[0]

    def _next(self, state: State, patient: bool) -> list[Lemma]:
        for search in self._local:
            if lemmas := self._search(search, state):
                return lemmas
        if not patient:
            return []
        if argument := next(self._arguments(state), None):
            return [_lemma_of(argument)]
        return [lemma for search in self._global for lemma in self._search(search, state)]

    def _search(self, search: Search, state: State) -> list[Lemma]:
        found = search.find(self.engine, state[0] & self.engine.layout.of_links)
        one_each = {deduction.facts: deduction for deduction in found}.values()
        return [Lemma(each.facts, each.needs, frozenset(each.clues)) for each in one_each]

    def _arguments(self, state: State) -> Iterator[Argument]:
        position = Position(self.engine, *state)
        if self._what_ifs:
            search = ArgumentSearch(position, self._what_ifs, self._answer)
            for argument in search.what_ifs(first=self._untried):
                self._untried = search.untried  # the next search carries on from here
                yield argument
        if self._splits:
            yield from ArgumentSearch(position, self._splits, self._answer).splits()


def _lemma_of(argument: Argument) -> Lemma:
    reason = argument.reason() if argument.reason else None
    needs, clues = (reason.needs, set(reason.clues)) if reason else (0, set())
    for trial, uses in argument.cases:
        shown = trial.supposed
        for _, deduction in uses:
            needs |= deduction.needs & ~shown
            shown |= deduction.facts
            clues.update(deduction.clues)
    return Lemma(argument.facts, needs, frozenset(clues))
