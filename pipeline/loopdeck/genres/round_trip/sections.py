"""Round Trip's clue: the length of the section nearest to one end of a row or column."""

from collections.abc import Sequence
from functools import cache, lru_cache

from loopdeck.errors import InputError, quoted
from loopdeck.genres.clues import as_list
from loopdeck.model import Clue, ClueKind, Form, Grid, Ink, Placements, Symmetry, clue_of, mask_of, view_of
from loopdeck.model.grid import column_name
from loopdeck.words import capital, counted, listed

_OPPOSITE = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}
_SWAPPED = {"top": "left", "bottom": "right", "left": "top", "right": "bottom"}


class Side(ClueKind):
    """The clues along one side of a chart."""

    form, is_number = Form.SLOTS, True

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
        cells = len(lines[0]) + 1
        for place, slot in enumerate(slots):
            if slot is not None and (type(slot) is not int or not 0 <= slot <= cells or slot == 1):
                if type(slot) is not int or slot < 0:
                    fault = "which is not a number of cells"
                elif slot == 1:
                    fault = "which is impossible: a section has at least 2 cells"
                else:
                    fault = f"longer than its line of {cells} cells"
                raise InputError(f"{self.line_name(place)}'s {self.name} clue is {quoted(slot)}, {fault}")
        return [clue_of(self.name, place, slot) for place, slot in enumerate(slots) if slot is not None]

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
        return [
            self.clue_at(grid, place, loop & links)
            for place, links in enumerate(line_links(grid, self.of_rows))
        ]

    def clue_at(self, grid: Grid, place: int, drawn: int) -> Clue:
        """The clue that is true of the links drawn in one line."""
        return _clue_of_line(self, grid, place, drawn)

    def values(self, grid: Grid) -> list[int]:
        return [0, *range(2, len(self.lines(grid)[0]) + 2)]

    def constraint(self, grid: Grid, clue: Clue) -> Placements:
        line = self.line(grid, clue.place)
        return Placements.along(line, _spellings(len(line), clue.value))

    def moved(self, clue: Clue, symmetry: Symmetry) -> Clue:
        along, across = (symmetry.flip_x, symmetry.flip_y)[:: 1 if self.of_rows else -1]
        side = _OPPOSITE[self.name] if along else self.name
        place = len(self.lines(symmetry.source)) - 1 - clue.place if across else clue.place
        return Clue(_SWAPPED[side] if symmetry.swap else side, place, clue.value)

    def draw(self, grid: Grid, clue: Clue, ink: Ink) -> None:
        ink.beside[self.name, clue.place] = self.glyph(clue.value)

    def say(self, grid: Grid, clues: Sequence[Clue]) -> str:
        return capital(f"{listed(self.describe(grid, clue) for clue in clues)}.") if clues else ""

    def describe(self, grid: Grid, clue: Clue) -> str:
        return f"{self.line_name(clue.place)}'s {self.name} clue of {clue.value}"

    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        section = self.nearest(grid, clue.place, loop)
        start = f"{self.line_name(clue.place)}'s {self.name} clue is {clue.value}, but"
        if not section:
            return f"{start} that line has no {self.direction} link"
        span = view_of(grid).run_words(mask_of(section))
        return f"{start} the nearest section, {span}, has {len(section) + 1} cells"


@cache
def _spellings(links: int, value: int) -> tuple[str, ...]:
    """A gap, the section, and the missing link that ends it unless the line does. The nearest comes first."""
    if value == 0:
        return ("0" * links,)
    return tuple(("0" * gap + "1" * (value - 1) + "0")[:links] for gap in range(links - value + 2))


@cache
def line_links(grid: Grid, of_rows: bool) -> list[int]:
    return [mask_of(line) for line in (grid.rows if of_rows else grid.columns)]


@lru_cache(maxsize=1 << 14)
def _clue_of_line(side: Side, grid: Grid, place: int, drawn: int) -> Clue:
    links = len(side.nearest(grid, place, drawn))
    return clue_of(side.name, place, links and links + 1)


SIDES = {name: Side(name) for name in ("top", "bottom", "left", "right")}
