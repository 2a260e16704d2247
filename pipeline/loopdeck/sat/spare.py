"""The clues that a unique puzzle could do without."""

from loopdeck.model import Clue, Puzzle
from loopdeck.sat.prover import has_one_loop


def spare_clues(puzzle: Puzzle, seconds: float) -> list[Clue]:
    """Any one of these can go and leave it unique. Raises Undecided if a clue takes more than `seconds`."""
    optional = (clue for clue in puzzle.clues if puzzle.rules.kinds[clue.kind].optional)
    return [clue for clue in optional if has_one_loop(puzzle.with_clues({*puzzle.clues} - {clue}), seconds)]
