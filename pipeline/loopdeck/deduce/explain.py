"""A trace in a player's words."""

from typing import Any, NamedTuple

from loopdeck.deduce.score import level_name, score
from loopdeck.deduce.technique import Reason
from loopdeck.deduce.trace import Trace


class Explained(NamedTuple):
    """One step of an explanation."""

    technique: str
    on: list[str]
    off: list[str]
    text: str
    clues: list[str]


class Explanation(NamedTuple):
    level: str
    score: float
    steps: list[Explained]

    def to_json(self) -> dict[str, Any]:
        return {"level": self.level, "score": self.score, "steps": [step._asdict() for step in self.steps]}


def explanation(trace: Trace, in_words: bool = True) -> Explanation:
    puzzle, steps = trace.puzzle, []
    for step in trace.steps():
        reason = step.reason() if in_words else Reason("", 0, (), "")
        on, off = map(puzzle.grid.names, puzzle.grid.split(step.move.facts))
        steps.append(
            Explained(step.technique.name, on, off, reason.text, [*map(puzzle.describe, reason.clues)])
        )
    return Explanation(level_name(trace.level), score(trace), steps)
