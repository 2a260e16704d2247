"""Stage 2: SAT, which owes nothing to the deduction that chose the clues, proves the answer unique."""

from loopdeck.model import Puzzle
from loopdeck.sat import Verdict, judge
from loopdeck.stages.order import Rejected


def prove(puzzle: Puzzle, loop: int) -> None:
    # No time limit: what reaches a deck must not depend on the machine's speed.
    judgement = judge(puzzle)
    if judgement.loops != (loop,):
        raise Rejected("prove", "not unique")
    if essential := puzzle.genre.essential:
        bare = puzzle.with_clues(clue for clue in puzzle.clues if clue.kind not in essential)
        if judge(bare).verdict is not Verdict.MULTIPLE:
            raise Rejected("prove", f"unique even without {' and '.join(map(str.upper, essential))}")
