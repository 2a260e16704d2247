"""Stage 5: the level, score and hints, from a solve that does not know the answer."""

from loopdeck.deck import Grade, Hints
from loopdeck.deduce.hints import hints
from loopdeck.deduce.score import level_name, score
from loopdeck.deduce.technique import EXPERT
from loopdeck.deduce.trace import Trace, trace
from loopdeck.generator.candidate import Rejected
from loopdeck.genres import genre_of
from loopdeck.model import Puzzle


def grade(puzzle: Puzzle, level: int | None) -> tuple[Grade, Hints]:
    path = trace(puzzle, genre_of(puzzle).techniques, EXPERT if level is None else level)
    if not path.solved:
        raise Rejected("grade", "too hard")
    if level is not None and path.level < level:
        raise Rejected("grade", "too easy")
    return grade_of(path), Hints(*hints(path))


def grade_of(path: Trace) -> Grade:
    return Grade(level_name(path.level), score(path))
