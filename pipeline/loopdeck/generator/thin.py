"""Stage 3: taking out clues, in random order, for as long as the level's techniques finish without them."""

from random import Random

from loopdeck.deduce.steer import Pilot
from loopdeck.genres import genre_of
from loopdeck.model import Puzzle


def thin(puzzle: Puzzle, loop: int, level: int, rng: Random) -> Puzzle:
    pilot = Pilot(puzzle, genre_of(puzzle).techniques, loop, level)
    optional = [clue for clue in puzzle.clues if puzzle.rules.kinds[clue.kind].optional]
    rng.shuffle(optional)
    dropped = {clue for clue in optional if pilot.try_without(clue)}
    return puzzle.with_clues(clue for clue in puzzle.clues if clue not in dropped)
