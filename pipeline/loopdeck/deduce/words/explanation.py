"""A whole solve in a player's words, as plain data that a worker can send."""

from collections.abc import Iterator
from typing import NamedTuple

from loopdeck.deduce.solve.effort import effort
from loopdeck.deduce.solve.insights import Insights, insights_of
from loopdeck.deduce.solve.score import level_name, score
from loopdeck.deduce.solve.steps import Step
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import Shading
from loopdeck.deduce.words.hints import ToldHints, hints
from loopdeck.deduce.words.lines import STEP_WORDS, Line, cells_of, fullest, nudge, where
from loopdeck.errors import check_time
from loopdeck.model import Clue, Puzzle


class ToldStep(NamedTuple):
    technique: str
    level: int
    facts: int
    #: With the rules and these clues, these earlier facts are enough.
    needs: int
    clues: tuple[Clue, ...]
    lookahead: int
    lines: list[Line]
    #: Where to look, as cells and in words; and a sentence that adds which idea to use, naming no link.
    cells: int
    where: str
    nudge: str

    @property
    def has_cases(self) -> bool:
        """Whether it is a trial, or shows a pattern's ways."""
        return any(line.case for line in self.lines)

    @property
    def shading(self) -> Shading:
        """That of its reason, outside any case."""
        return next((line.shading for line in self.lines if line.shading and not line.case), ())


class Explanation(NamedTuple):
    level: str
    score: float
    effort: float
    opening: int
    insights: Insights
    steps: list[ToldStep]
    hints: ToldHints


def explanation(trace: Trace) -> Explanation:
    level, steps = level_name(trace.level), [*told_steps(trace)]
    return Explanation(
        level, score(trace), effort(trace.steps), trace.opening, insights_of(trace), steps, hints(trace)
    )


def told_steps(trace: Trace) -> Iterator[ToldStep]:
    for number, step in enumerate(trace.steps):
        check_time(trace.deadline)
        yield told_step(trace.puzzle, trace.turned_back(step), number)


def told_step(puzzle: Puzzle, step: Step, number: int) -> ToldStep:
    _, (lines,) = fullest(puzzle, [step.moves], STEP_WORDS)
    cells, technique, main = 0, step.technique, step.main_move
    for move in step.moves:
        cells |= cells_of(puzzle, move)
    data = step.facts, step.needs, step.clues, step.lookahead, lines, cells
    return ToldStep(technique.name, technique.level, *data, where(puzzle, main), nudge(puzzle, main, number))
