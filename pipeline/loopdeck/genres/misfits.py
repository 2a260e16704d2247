"""How far the pearls or numbers of a loop are from those that a genre likes and a theme asks for."""

from collections.abc import Mapping

from loopdeck.genres.flips import Face, Misfit
from loopdeck.genres.squares import InSquares
from loopdeck.model import Clue, Grid, view_of
from loopdeck.model.theme import Place, Theme

# In the units of a genre's dislikes, where one more halves a loop's chance.
_UNUSABLE = 2  # a clue that the theme will not let be shown
_MISSING = 4  # no fitting clue where the theme needs one

#: For each value of a clue, and None for a square that can have no clue.
Dislikes = Mapping[int | None, float]


class SquareMisfits:
    """A misfit for each square, or for each set of squares that a symmetry ties. They are made as needed."""

    def __init__(self, grid: Grid, kind: InSquares, theme: Theme, dislikes: Dislikes) -> None:
        self.grid, self.kind, self.theme, self.dislikes = grid, kind, theme, dislikes
        self._by_orbit: dict[tuple[Place, ...], _Orbit] = {}
        self._by_face: dict[int, list[_Orbit]] = {}

    def __call__(self, face: Face) -> list["_Orbit"]:
        if face.sides not in self._by_face:
            self._by_face[face.sides] = [each for each in self._near(face) if each.links & face.sides]
        return self._by_face[face.sides]

    def _near(self, face: Face) -> list["_Orbit"]:
        """No clue sees further than two links."""
        rows = view_of(self.grid).rows[max(0, face.row - 1) : face.row + 3]
        places = ((self.kind.name, s) for row in rows for s in row[max(0, face.column - 1) : face.column + 3])
        orbits = dict.fromkeys(self.theme.orbits.get(place, (place,)) for place in places)
        for orbit in orbits:
            if orbit not in self._by_orbit:
                self._by_orbit[orbit] = _Orbit(self, orbit)
        return [self._by_orbit[orbit] for orbit in orbits]

    def misfit(self, orbit: tuple[Place, ...], drawn: int) -> float:
        theme, total, unfit = self.theme, 0.0, 0
        for name, square in orbit:
            value = self.kind.value_at(self.grid, square, drawn)
            total += self.dislikes.get(value, 0)
            unfit += value is None or not theme.allows(Clue(name, square, value))
        if orbit[0] in theme.needed:
            return total + _MISSING * unfit
        return total + _UNUSABLE * unfit if self._is_limited(orbit) else total

    def _is_limited(self, orbit: tuple[Place, ...]) -> bool:
        """Whether the theme keeps out some of the clues that these places could have, but not all."""
        allowed = self.theme.allowed.get(orbit[0])
        return len(orbit) > 1 if allowed is None else bool(allowed)


class _Orbit(Misfit):
    def __init__(self, owner: SquareMisfits, orbit: tuple[Place, ...]) -> None:
        self.owner, self.orbit, self.links = owner, orbit, 0
        for _, square in orbit:
            self.links |= owner.kind.seen_from(owner.grid, square)

    def __missing__(self, drawn: int) -> float:
        self[drawn] = misfit = self.owner.misfit(self.orbit, drawn)
        return misfit
