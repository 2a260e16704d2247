"""Cards are played aloud, three to a game."""

from loopdeck.genres.genre import Lesson, Presentation
from loopdeck.model import Puzzle

_STANDARD_GAMES = ((6, 10, 3), (11, 1, 5), (7, 9, 2), (8, 12, 4))
_GAME = 3


class WalkPresentation(Presentation):
    played_aloud = True
    words = {
        "panel_rules": "Draw one loop through every cell but ×, using the given links. It wraps round "
        "from side to side H times, and from top to bottom V times.",
        "lesson_h": "H is {value}: that many links leave by the left edge and come back at the right. "
        "Two stubs with the same label are one link.",
        "lesson_v": "V is {value}: it counts the links over the top and bottom edges in the same way. "
        "Lines outside the grid never meet.",
    }

    def lessons(self, puzzle: Puzzle, loop: int) -> list[Lesson]:
        seams = {"h": puzzle.grid.row_wraps, "v": puzzle.grid.column_wraps}
        return [
            Lesson(f"lesson_{kind}", {"value": clue.value}, (clue,), loop & wraps)
            for kind, wraps in seams.items()
            for clue in puzzle.of_kind(kind)
        ]

    def opening_rank(self, puzzle: Puzzle) -> int:
        return len(puzzle.grid.cells) - len(puzzle.of_kind("blocked"))

    def games(self, count: int) -> list[list[int]]:
        if count == _GAME * len(_STANDARD_GAMES):
            return [list(game) for game in _STANDARD_GAMES]
        return [list(range(first, first + _GAME)) for first in range(1, count - _GAME + 2, _GAME)]
