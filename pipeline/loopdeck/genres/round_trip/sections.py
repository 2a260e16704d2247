"""Round Trip's rules: the loop may cross itself, and a clue is the length of its line's nearest section."""

from functools import cache

from loopdeck.genres.clues import Fixed
from loopdeck.model import Clue, Grid, InMargin, Placements, Rules, by_name, mask_of, view_of


class Side(InMargin):
    """The clues along one side of a chart."""

    def values(self, grid: Grid) -> list[int]:
        return [0, *range(2, len(self.line(grid, 0)) + 2)]

    def constraint(self, grid: Grid, clue: Clue) -> Placements:
        line = self.line(grid, clue.place)
        return Placements.along(line, _spellings(len(line), clue.value))

    def length(self, grid: Grid, place: int, loop: int) -> int:
        clue = self.clue_at(grid, place, loop)
        assert clue  # every drawing has one
        return clue.value

    def refusal(self, grid: Grid, value: object) -> str:
        if type(value) is not int or value < 0:
            return "which is not a number of cells"
        if value == 1:
            return "which is impossible: a section has at least 2 cells"
        return f"longer than its line of {self.values(grid)[-1]} cells"

    @property
    def direction(self) -> str:
        return "horizontal" if self.of_rows else "vertical"

    def nearest(self, grid: Grid, place: int, loop: int) -> list[int]:
        """The links of the section nearest to the clue."""
        section = []
        for link in self.line(grid, place):
            if loop >> link & 1:
                section.append(link)
            elif section:
                break
        return section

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


SIDES = {name: Side(name) for name in ("top", "bottom", "left", "right")}


class TripRules(Rules):
    name, title, kinds = "round-trip", "Round Trip", by_name(*SIDES.values(), Fixed(rare=True))
    may_cross = True
