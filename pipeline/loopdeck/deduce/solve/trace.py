"""A whole solve of one puzzle.

The puzzle is first stood upright, so that ties break the same way however it is turned or flipped. Steps are
turned back only when they are put into words.
"""

from collections.abc import Sequence
from copy import copy
from functools import cached_property, reduce
from itertools import takewhile
from operator import or_

from loopdeck.deduce.engine import UNLIMITED
from loopdeck.deduce.solve.careful import CarefulSolver
from loopdeck.deduce.solve.levels import level_of
from loopdeck.deduce.solve.steps import Step, every_step, steps_of
from loopdeck.deduce.techniques.closure import FINISHED_LOOP
from loopdeck.deduce.techniques.lookahead import NESTED_CASES
from loopdeck.deduce.techniques.technique import EASY, EXPERT, Case, Move, Technique, is_given
from loopdeck.model import Puzzle
from loopdeck.model.canon import upright


class Trace:
    """The careful solve of a puzzle that has a loop, as far as a level and a limit on look-ahead allow.
    It may start with some links `drawn`. Its `rounds` and `steps` are about the upright puzzle;
    see `turned_back`."""

    def __init__(
        self,
        puzzle: Puzzle,
        techniques: Sequence[Technique],
        level: int = EXPERT,
        deadline: float | None = None,
        lookahead: int = UNLIMITED,
        drawn: int = 0,
    ) -> None:
        self.puzzle, self.techniques, self.deadline = puzzle, techniques, deadline
        symmetry = upright(puzzle)
        self._upright, self._back = puzzle.moved(symmetry), symmetry.inverse
        self._drawn = symmetry.move(drawn)
        solver = CarefulSolver(self._upright, techniques, level, lookahead, deadline)
        self._unstarted = copy(solver)  # it shares the engine, and all that the patterns have found there
        solver.learn(self._drawn)
        self.rounds = list(solver.rounds())
        self._namer, self._known = solver.namer, solver.known
        #: The links of the upright puzzle, as facts: `step.facts & links` is what a step draws.
        self.links = self._upright.grid.all_links
        self.solved = not self._upright.grid.undecided(solver.known)

    @cached_property
    def level(self) -> int:
        """It may be lower than that of the hardest step."""
        return level_of(self.steps, self.techniques, self.puzzle.grid)

    @property
    def loop(self) -> int:
        """The links that were drawn, on the puzzle that was given."""
        return self._back.move(self._known & self.links)

    @cached_property
    def steps(self) -> list[Step]:
        return steps_of(self._namer, self.rounds, self._known, self._drawn)

    @property
    def opening(self) -> int:
        """How many links easy techniques draw, beyond those given, before anything harder is needed."""
        drawn = 0
        for round_ in takewhile(lambda round_: round_.technique.level == EASY, self.rounds):
            for facts, _ in () if is_given(round_.technique) else round_.found:
                drawn |= facts & self.links
        return drawn.bit_count()

    def ways_on(self, step: Step) -> int:
        """How many ways on there were at a step's level, by any technique."""
        known = self._drawn
        for round_ in self.rounds:
            facts = reduce(or_, (facts for facts, _ in round_.found))
            if round_.technique is step.technique and facts & step.facts:
                solver = copy(self._unstarted)
                solver.learn(known)
                return solver.ways_on(step.technique.level) or round_.options
            known |= facts
        return step.options

    def turned_back(self, step: Step) -> Step:
        """A step as it is on the puzzle that was given."""
        back, layout, kinds = self._back, self._namer.engine.layout, self.puzzle.rules.kinds

        def turned(move: Move) -> Move:
            cases = (
                Case(layout.moved(case.supposed, back), (*map(turned, case.moves),), case.fails)
                for case in move.cases
            )
            return Move(move.technique, move.deduction.moved(self._upright, back), tuple(cases))

        return step._replace(
            moves=tuple(map(turned, step.moves)),
            facts=layout.moved(step.facts, back),
            needs=layout.moved(step.needs, back),
            clues=tuple(kinds[clue.kind].moved(clue, back) for clue in step.clues),
        )


class PartialTrace(Trace):
    """As far as logic goes on a puzzle that it may not finish, such as an ambiguous one."""

    @cached_property
    def facts(self) -> int:
        """All that was settled, on the puzzle that was given."""
        return self._namer.engine.layout.moved(self._known, self._back)

    @cached_property
    def steps(self) -> list[Step]:
        return every_step(self._namer, self.rounds, self._known)


def known_techniques(techniques: Sequence[Technique]) -> list[Technique]:
    """A genre's list, with the two techniques that any solve may use."""
    names = {technique.name for technique in techniques}
    others = [technique for technique in (FINISHED_LOOP, NESTED_CASES) if technique.name not in names]
    return sorted([*techniques, *others], key=lambda each: each.level)
