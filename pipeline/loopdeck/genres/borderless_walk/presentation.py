"""Cards are played aloud, three to a game."""

from loopdeck.genres.genre import Presentation
from loopdeck.model import Puzzle

_STANDARD_GAMES = ((6, 10, 3), (11, 1, 5), (7, 9, 2), (8, 12, 4))
_GAME = 3


class WalkPresentation(Presentation):
    played_aloud = True

    def opening_rank(self, puzzle: Puzzle) -> int:
        return len(puzzle.grid.cells) - len(puzzle.of_kind("blocked"))

    def games(self, count: int) -> list[list[int]]:
        if count == _GAME * len(_STANDARD_GAMES):
            return [list(game) for game in _STANDARD_GAMES]
        return [list(range(first, first + _GAME)) for first in range(1, count - _GAME + 2, _GAME)]
