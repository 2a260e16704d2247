"""The verifier's own geometry.

A set of links is an int. Each cell has six bits, in reading order: its link to the east, its link to the
south and its turn, each followed by a spare bit. Facts use both: the first says "on", the spare one "off".

The links settle the turns, so turns change no answer; they let a row tell a column what it knows before any
link is certain.
"""

from collections.abc import Iterator
from functools import cache
from string import ascii_uppercase

Cell = tuple[int, int]
EAST, SOUTH, WEST, NORTH = WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1))
EAST_BIT, SOUTH_BIT, TURN_BIT, CELL_BITS = 0, 2, 4, 6
_COLUMNS = [first + second for first in ("", "A", "B") for second in ascii_uppercase]


def name(cell: Cell) -> str:
    return f"{_COLUMNS[cell[0]]}{cell[1] + 1}"


def off(links: int) -> int:
    """The facts that these are off. That they are on is `links` itself."""
    return links << 1


def members(links: int) -> Iterator[int]:
    while links:
        yield (link := links & -links)
        links ^= link


class _Step:
    """A link, walked towards one of its cells."""

    def __init__(self, link: int, around: int) -> None:
        self.link, self.around = link, around
        #: The link straight ahead, and the step along each way out.
        self.ahead = 0
        self.onward: dict[int, _Step] = {}


class Grid:
    def __init__(self, width: int, height: int, torus: bool) -> None:
        self.width, self.height, self.torus = width, height, torus
        self.cells = [(x, y) for y in range(height) for x in range(width)]
        self._cells = {name(cell): cell for cell in self.cells}
        self.turn = {cell: 1 << CELL_BITS * place + TURN_BIT for place, cell in enumerate(self.cells)}
        #: A game that shades cells has no use for turns, and keeps the shading in their bits.
        self.shade = self.turn
        #: The link that leaves a cell in a direction.
        self.exit: dict[tuple[Cell, Cell], int] = {}
        #: A link's first cell, the direction to its second, and its second.
        self.links: dict[int, tuple[Cell, Cell, Cell]] = {}
        self._named: dict[str, int] = {}
        for place, here in enumerate(self.cells):
            for (dx, dy), bit in ((EAST, EAST_BIT), (SOUTH, SOUTH_BIT)):
                x, y = here[0] + dx, here[1] + dy
                if torus or (x < width and y < height):
                    there, link = (x % width, y % height), 1 << CELL_BITS * place + bit
                    self.links[link] = here, (dx, dy), there
                    self.exit[here, (dx, dy)] = self.exit[there, (-dx, -dy)] = link
                    a, b = name(here), name(there)
                    self._named[f"{a}-{b}"] = self._named[f"{b}-{a}"] = link
        self.everything = sum(self.links)
        self.at = {cell: sum(self.exit.get((cell, way), 0) for way in WAYS) for cell in self.cells}
        self._across = [
            (turn, self.exit.get((cell, EAST), 0) | self.exit.get((cell, WEST), 0))
            for cell, turn in self.turn.items()
        ]
        self._steps = self._first_steps()

    def _first_steps(self) -> dict[int, _Step]:
        leaving: dict[Cell, dict[int, _Step]] = {cell: {} for cell in self.cells}
        for link, (a, (dx, dy), b) in self.links.items():
            for start, way, end in ((a, (dx, dy), b), (b, (-dx, -dy), a)):
                step = leaving[start][link] = _Step(link, self.at[end] ^ link)
                step.ahead, step.onward = self.exit.get((end, way), 0), leaving[end]
        return {link: leaving[a][link] for link, (a, _, _) in self.links.items()}

    def cell(self, text: str) -> Cell:
        if text.upper() not in self._cells:
            raise ValueError(f"{text!r} is not a cell")
        return self._cells[text.upper()]

    def link(self, text: str) -> int:
        if not (link := self._named.get(text.upper())):
            raise ValueError(f"{text!r} is not a link")
        return link

    def names(self, links: int) -> list[str]:
        return [f"{name(a)}-{name(b)}" for link, (a, _, b) in self.links.items() if links & link]

    def turns(self, drawing: int) -> int:
        return sum([turn for turn, across in self._across if (drawing & across).bit_count() == 1])

    def closed_loop(self, starts: int, on: int, undecided: int) -> int:
        """The links of a loop through any of `starts` that is certain to be closed; 0 if there is none."""
        unseen = on  # a walk that meets an earlier one is on the same open strand
        while starts := starts & unseen:
            first = self._steps[starts & -starts]
            step, before = first, unseen
            while unseen & step.link:
                unseen ^= step.link
                if on & step.ahead:
                    step = step.onward[step.ahead]
                elif not undecided & step.around and (turned := step.onward.get(on & step.around)):
                    step = turned
                else:
                    break
                if step is first:
                    return before ^ unseen
        return 0


grid_of = cache(Grid)
