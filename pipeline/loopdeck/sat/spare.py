"""The clues that a unique puzzle could do without."""

from loopdeck.errors import Undecided
from loopdeck.model import Clue, Puzzle
from loopdeck.sat.prover import Verdict, judge


def spare_clues(puzzle: Puzzle, seconds: float) -> list[Clue]:
    """Any one of these can go and leave it unique. Raises Undecided if a clue takes more than `seconds`."""
    spare = []
    for clue in puzzle.clues:
        if puzzle.rules.kinds[clue.kind].optional:
            verdict = judge(puzzle.with_clues(set(puzzle.clues) - {clue}), timeout=seconds).verdict
            if verdict is Verdict.UNDECIDED:
                raise Undecided("the time limit ran out")
            if verdict is Verdict.UNIQUE:
                spare.append(clue)
    return spare
