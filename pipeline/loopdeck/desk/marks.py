"""What the setter's ! marks and symmetry allow. Symmetry is of places, not of values."""

from collections.abc import Iterable
from functools import lru_cache

from loopdeck.model import Clue
from loopdeck.model.sketch import Sheet
from loopdeck.model.theme import Place
from loopdeck.recipe.theme import orbits_of

NO_SYMMETRY = "none"
_orbits = lru_cache(maxsize=8)(orbits_of)


def orbit(sheet: Sheet, symmetry: str, place: Place) -> tuple[Place, ...]:
    """A place and its partners."""
    return _orbits(sheet.puzzle.rules, sheet.puzzle.grid, symmetry).get(place, (place,))


def allowed(sheet: Sheet, symmetry: str, true: list[Clue]) -> list[Clue]:
    """Of all the clues that one loop has, those that can be shown along with their partners."""
    usable = {clue[:2] for clue in true} - sheet.empty
    return [clue for clue in true if usable.issuperset(orbit(sheet, symmetry, clue[:2]))]


def partners(sheet: Sheet, symmetry: str, clue: Clue, among: Iterable[Clue]) -> list[Clue]:
    places = orbit(sheet, symmetry, clue[:2])
    return [other for other in among if other != clue and other[:2] in places]
