"""SAT, which owes nothing to the deduction that chose the clues, proves the answer unique."""

from loopdeck.deck import Entry
from loopdeck.errors import Fault
from loopdeck.formats.board_text import write_board
from loopdeck.generator.candidate import Rejected
from loopdeck.model import Puzzle
from loopdeck.sat import Verdict, judge


def disagreement(puzzle: Puzzle, loop: int, how: str) -> Fault:
    return Fault(
        f"the provers disagree: {how}. Nothing was written. Please report this fault in Loopdeck:\n"
        f"{write_board(Entry('', puzzle))}# the loop: {' '.join(puzzle.grid.names(loop))}"
    )


def prove(puzzle: Puzzle, loop: int, essential: tuple[str, ...]) -> None:
    # No time limit: what reaches a deck must not depend on the machine's speed.
    judgement = judge(puzzle)
    if judgement.loops != (loop,):
        raise disagreement(
            puzzle, loop, f"deduction solves this board, but SAT's verdict is {judgement.verdict}"
        )
    if essential:
        bare = puzzle.with_clues(clue for clue in puzzle.clues if clue.kind not in essential)
        if judge(bare).verdict is not Verdict.MULTIPLE:
            raise Rejected(f"prove: unique even without {' and '.join(map(str.upper, essential))}")
