"""The refusal of a loop that no clues can single out. The desk draws it in its own way."""

from loopdeck.errors import Refused
from loopdeck.formats.terminal import draw_rivals
from loopdeck.model import Puzzle


class Rivalled(Refused):
    CAUSE = "with every clue that it may have, its loop has a rival"

    def __init__(self, puzzle: Puzzle, loop: int, rival: int, advice: str) -> None:
        super().__init__("\n".join([f"{self.CAUSE}:", *draw_rivals(puzzle, loop, rival), advice]))
        self.puzzle, self.loop, self.rival, self.advice = puzzle, loop, rival, advice
