"""How far the pearls or numbers of a loop are from those that a genre likes and a theme asks for."""

from collections.abc import Mapping

from loopdeck.genres.flips import Misfit, Misfits, faces_of
from loopdeck.model import Grid, InSquares, bits, view_of
from loopdeck.model.theme import Place, Theme

# In the units of a genre's dislikes, where one more halves a loop's chance.
_UNUSABLE = 2  # a clue that the theme will not let be shown
_MISSING = 4  # no fitting clue where the theme needs one

#: For each value of a clue, and None for a square that can have no clue.
Dislikes = Mapping[int | None, float]


def square_misfits(grid: Grid, kind: InSquares, theme: Theme, dislikes: Dislikes) -> Misfits:
    squares = {square: _Square(grid, kind, theme, dislikes, square) for square in view_of(grid).squares}
    seeing: list[set[int]] = [set() for _ in grid.ends]
    for square, misfit in squares.items():
        for link in bits(misfit.links):
            seeing[link].add(square)
    near = ({square for link in bits(face.sides) for square in seeing[link]} for face in faces_of(grid))
    return [[squares[square] for square in sorted(each)] for each in near]


class _Square(Misfit):
    def __init__(self, grid: Grid, kind: InSquares, theme: Theme, dislikes: Dislikes, square: int) -> None:
        self.grid, self.kind, self.theme, self.dislikes, self.square = grid, kind, theme, dislikes, square
        self.links, self.weight = kind.seen_from(grid, square), _weight(theme, (kind.name, square))

    def __missing__(self, drawn: int) -> float:
        clue = self.kind.clue_at(self.grid, self.square, drawn)
        unfit = clue is None or not self.theme.allows(clue)
        self[drawn] = misfit = self.dislikes.get(clue.value if clue else None, 0.0) + self.weight * unfit
        return misfit


def _weight(theme: Theme, place: Place) -> int:
    """What it costs to have no fitting clue here. The places that a symmetry ties are alike."""
    orbit = theme.orbits.get(place, (place,))
    if orbit[0] in theme.needed:
        return _MISSING
    # Whether the theme keeps out some of the clues that these places could have, but not all.
    allowed = theme.allowed.get(orbit[0])
    is_limited = len(orbit) > 1 if allowed is None else bool(allowed)
    return _UNUSABLE if is_limited else 0
