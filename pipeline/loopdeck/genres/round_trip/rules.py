"""One loop that may cross itself, with section lengths as outside clues, and now and then a given link."""

from types import MappingProxyType

from loopdeck.genres.clues import Fixed
from loopdeck.genres.round_trip.sections import SIDES
from loopdeck.model import Puzzle, Rules


class TripRules(Rules):
    name, title = "round-trip", "Round Trip"
    kinds = MappingProxyType({**SIDES, "fixed": Fixed(rare=True)})
    may_cross = True

    def degrees(self, puzzle: Puzzle) -> tuple[tuple[int, ...], ...]:
        return ((0, 2, 4),) * len(puzzle.grid.cells)


RULES = TripRules()
