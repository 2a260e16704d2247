"""Round Trip's clue: the length of the section nearest to one end of a row or column."""

from collections.abc import Sequence

from loopdeck.errors import InputError, quoted
from loopdeck.genres.clues import as_list
from loopdeck.model import Clue, ClueKind, Grid, Placements, Symmetry, mask_of
from loopdeck.model.grid import column_name
from loopdeck.words import counted

_OPPOSITE = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}
_SWAPPED = {"top": "left", "bottom": "right", "left": "top", "right": "bottom"}


class Side(ClueKind):
    """The clues along one side of a chart."""

    form = "slots"

    def __init__(self, name: str) -> None:
        self.name = name
        self.of_rows = name in ("left", "right")
        self.backwards = name in ("right", "bottom")
        self.direction = "horizontal" if self.of_rows else "vertical"

    def lines(self, grid: Grid) -> list[tuple[int, ...]]:
        return grid.rows if self.of_rows else grid.columns

    def line(self, grid: Grid, place: int) -> tuple[int, ...]:
        """A line's links, the nearest to the clue first."""
        return self.lines(grid)[place][:: -1 if self.backwards else 1]

    def line_name(self, place: int) -> str:
        return f"row {place + 1}" if self.of_rows else f"column {column_name(place)}"

    def read(self, grid: Grid, value: object) -> list[Clue]:
        slots, lines = as_list(value), self.lines(grid)
        if slots and len(slots) != len(lines):
            needed = counted(len(lines), "row" if self.of_rows else "column")
            raise InputError(f"{counted(len(slots), 'slot')} for {needed}; give a clue or a blank for each")
        clues = []
        for place, slot in enumerate(slots):
            if slot is None:
                continue
            cells, where = len(lines[place]) + 1, f"{self.line_name(place)}'s {self.name} clue"
            if type(slot) is not int or slot < 0:
                raise InputError(f"{where} is {quoted(slot)}, which is not a number of cells")
            if slot == 1:
                raise InputError(f"{where} is 1, which is impossible: a section has at least 2 cells")
            if slot > cells:
                raise InputError(f"{where} is {quoted(slot)}, longer than its line of {cells} cells")
            clues.append(Clue(self.name, place, slot))
        return clues

    def write(self, grid: Grid, clues: Sequence[Clue]) -> list[int | None]:
        values = {clue.place: clue.value for clue in clues}
        return [values.get(place) for place in range(len(self.lines(grid)))]

    def nearest(self, grid: Grid, place: int, loop: int) -> list[int]:
        """The links of the section nearest to the clue."""
        section = []
        for link in self.line(grid, place):
            if loop >> link & 1:
                section.append(link)
            elif section:
                break
        return section

    def of_loop(self, grid: Grid, loop: int) -> list[Clue]:
        lengths = (len(self.nearest(grid, place, loop)) for place in range(len(self.lines(grid))))
        return [Clue(self.name, place, links and links + 1) for place, links in enumerate(lengths)]

    def constraint(self, grid: Grid, clue: Clue) -> Placements:
        line, links = self.line(grid, clue.place), clue.value - 1
        if clue.value == 0:
            return Placements(mask_of(line), ((0, mask_of(line)),))
        patterns = []
        for start in range(len(line) - links + 1):
            section = mask_of(line[start : start + links])
            patterns.append((section, mask_of(line[: start + links + 1]) ^ section))
        return Placements(mask_of(line), tuple(patterns))

    def moved(self, clue: Clue, symmetry: Symmetry) -> Clue:
        along, across = (symmetry.flip_x, symmetry.flip_y)[:: 1 if self.of_rows else -1]
        side = _OPPOSITE[self.name] if along else self.name
        place = len(self.lines(symmetry.source)) - 1 - clue.place if across else clue.place
        return Clue(_SWAPPED[side] if symmetry.swap else side, place, clue.value)

    def describe(self, grid: Grid, clue: Clue) -> str:
        return f"{self.line_name(clue.place)}'s {self.name} clue of {clue.value}"

    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        section = self.nearest(grid, clue.place, loop)
        start = f"{self.line_name(clue.place)}'s {self.name} clue is {clue.value}, but"
        if not section:
            return f"{start} that line has no {self.direction} link"
        return f"{start} the nearest section, {span(grid, mask_of(section))}, has {len(section) + 1} cells"


def span(grid: Grid, section: int) -> str:
    """A section by its end cells: 'B2 to E2'."""
    first, last = (section & -section).bit_length() - 1, section.bit_length() - 1
    return f"{grid.cell_names[grid.ends[first][0]]} to {grid.cell_names[grid.ends[last][1]]}"


SIDES = {name: Side(name) for name in ("top", "bottom", "left", "right")}
