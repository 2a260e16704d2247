"""How far a loop's lines are from the clues that a theme asks for, which steers the sampler."""

from loopdeck.genres.flips import Misfit, Misfits, faces_of
from loopdeck.genres.round_trip.sections import SIDES, line_links
from loopdeck.model import Grid, mask_of
from loopdeck.model.theme import Theme

_NEEDED = 4  # how much worse a wrong clue is where one must stand than where one may


class LineMisfit(Misfit):
    """For the links drawn in one row or column: how far its two clues are from what a theme allows."""

    def __init__(self, grid: Grid, theme: Theme, is_row: bool, place: int) -> None:
        self.grid, self.place, self.links = grid, place, line_links(grid, is_row)[place]
        self.ends = [
            (side, values, _NEEDED if (name, place) in theme.needed else 1)
            for name, side in SIDES.items()
            if side.of_rows == is_row and (values := theme.allowed.get((name, place)))
        ]
        self.given = self.links & mask_of(link for kind, link in theme.needed if kind not in SIDES)

    def __missing__(self, drawn: int) -> float:
        misfit = float(_NEEDED * (self.given & ~drawn).bit_count())
        for side, values, weight in self.ends:
            value = side.length(self.grid, self.place, drawn)
            if value not in values:
                misfit += weight * (0.8 + 0.2 * min(abs(value - other) for other in values))
        self[drawn] = misfit
        return misfit


def misfits(grid: Grid, theme: Theme) -> list[LineMisfit]:
    """One for each row, then each column; none if the theme minds no value."""
    if not (theme.needed or theme.allowed):
        return []
    rows = [LineMisfit(grid, theme, True, row) for row in range(grid.height)]
    return rows + [LineMisfit(grid, theme, False, column) for column in range(grid.width)]


def by_face(grid: Grid, lines: list[LineMisfit]) -> Misfits:
    rows, columns = lines[: grid.height], lines[grid.height :]
    faces = faces_of(grid) if lines else []
    return [rows[face.row : face.row + 2] + columns[face.column : face.column + 2] for face in faces]
