"""The verifier's own geometry. A set of links is an int, with one bit for each link.

A rule may also speak of turns, which have a bit for each cell, above the links. The links settle them, so
they change no answer; they let a row tell a column what it knows before any link is certain.
"""

from functools import cache
from string import ascii_uppercase

Cell = tuple[int, int]
EAST, SOUTH, WEST, NORTH = WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def name(cell: Cell) -> str:
    return f"{ascii_uppercase[cell[0]]}{cell[1] + 1}"


class Grid:
    def __init__(self, width: int, height: int, torus: bool) -> None:
        self.width, self.height, self.torus = width, height, torus
        self.cells = [(x, y) for y in range(height) for x in range(width)]
        #: The link that leaves a cell in a direction.
        self.exit: dict[tuple[Cell, Cell], int] = {}
        #: A link's first cell, the direction to its second, and its second.
        self.links: dict[int, tuple[Cell, Cell, Cell]] = {}
        self._named: dict[str, int] = {}
        for x, y in self.cells:
            for dx, dy in (EAST, SOUTH):
                if torus or (x + dx < width and y + dy < height):
                    here, there, link = (x, y), ((x + dx) % width, (y + dy) % height), 1 << len(self.links)
                    self.links[link] = here, (dx, dy), there
                    self.exit[here, (dx, dy)] = self.exit[there, (-dx, -dy)] = link
                    self._named[f"{name(here)}-{name(there)}"] = self._named[
                        f"{name(there)}-{name(here)}"
                    ] = link
        self.everything = sum(self.links)
        self.at = {cell: sum(self.exit.get((cell, way), 0) for way in WAYS) for cell in self.cells}
        self.turn = {cell: 1 << place for place, cell in enumerate(self.cells, len(self.links))}
        self._across = {c: self.exit.get((c, EAST), 0) | self.exit.get((c, WEST), 0) for c in self.cells}
        self._cells = {name(cell): cell for cell in self.cells}

        # For each link and the cell that it leads into: that cell's links, the link straight ahead,
        # and for each way out, the cell beyond.
        self._arrivals: dict[tuple[int, Cell], tuple[int, int, dict[int, Cell]]] = {}
        for cell in self.cells:
            ways = {way: self.exit[cell, way] for way in WAYS if (cell, way) in self.exit}
            beyond = {
                link: ((cell[0] + dx) % width, (cell[1] + dy) % height) for (dx, dy), link in ways.items()
            }
            for (dx, dy), link in ways.items():
                self._arrivals[link, cell] = self.at[cell], ways.get((-dx, -dy), 0), beyond

    def cell(self, text: str) -> Cell:
        if text.upper() not in self._cells:
            raise ValueError(f"{text!r} is not a cell")
        return self._cells[text.upper()]

    def link(self, text: str) -> int:
        if text.upper() not in self._named:
            raise ValueError(f"{text!r} is not a link")
        return self._named[text.upper()]

    def names(self, links: int) -> list[str]:
        return [f"{name(a)}-{name(b)}" for link, (a, _, b) in self.links.items() if links & link]

    def turns(self, drawing: int, cells: list[Cell]) -> int:
        return sum(self.turn[cell] for cell in cells if (drawing & self._across[cell]).bit_count() == 1)

    def walk(self, first: int, on: int, undecided: int) -> tuple[int, bool]:
        """Follow a link for as long as the way is certain. Gives the links met, and whether they closed."""
        link, cell, met = first, self.links[first][2], first
        while True:
            around, ahead, beyond = self._arrivals[link, cell]
            if on & ahead:
                link = ahead
            else:
                link = on & around & ~link
                if undecided & around or link not in beyond:
                    return met, False
            if link == first:
                return met, True
            met |= link
            cell = beyond[link]


grid_of = cache(Grid)
