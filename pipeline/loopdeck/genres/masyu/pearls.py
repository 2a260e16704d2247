"""Masyu's clue: a white or a black pearl in a cell."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from types import MappingProxyType

from loopdeck.errors import InputError, at
from loopdeck.genres.clues import as_list
from loopdeck.genres.squares import InSquares
from loopdeck.model import HOLLOW, SOLID, Clue, Form, Grid, Placements, clue_of
from loopdeck.model.grid import DOWN, LEFT, NO_LINK, RIGHT, UP
from loopdeck.words import capital, listed

WHITE, BLACK = 1, 2  # as puzz.link numbers them
COLOURS = {BLACK: "black", WHITE: "white"}


@lru_cache(maxsize=1 << 13)
def arms(grid: Grid, cell: int) -> tuple[tuple[int, int], ...]:
    """For each way out of a cell: its link and the next one straight on, as sets; 0 beyond the board."""
    found = []
    for way, link in enumerate(grid.exits[cell]):
        if link == NO_LINK:
            found.append((0, 0))
        else:
            onward = grid.exits[sum(grid.ends[link]) - cell][way]
            found.append((1 << link, 0 if onward == NO_LINK else 1 << onward))
    return tuple(found)


def _patterns(grid: Grid, cell: int, value: int) -> Iterator[tuple[int, int]]:
    """Each way through a pearl, as the links on and the links off. No drawing fits two."""
    ways, around = arms(grid, cell), grid.around[cell]
    if value == BLACK:
        for across, upright in product((LEFT, RIGHT), (UP, DOWN)):
            if all(legs := (*ways[across], *ways[upright])):
                yield sum(legs), around & ~sum(legs)
        return
    for (near, beyond), (other, other_beyond) in (ways[LEFT : RIGHT + 1], ways[UP : DOWN + 1]):
        if near and other:
            through, onward = near | other, beyond | other_beyond
            # It goes straight on past neither neighbour, or past just one.
            for straight in dict.fromkeys((0, beyond, other_beyond)):
                yield through | straight, around & ~through | onward & ~straight


class Pearl(InSquares):
    name, form = "pearl", Form.CELLS
    letters = MappingProxyType(
        {**dict.fromkeys(f"W{HOLLOW}◯〇⚪O", WHITE), **dict.fromkeys(f"B{SOLID}⬤⚫", BLACK)}
    )

    def glyph(self, value: int) -> str:
        return SOLID if value == BLACK else HOLLOW

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(COLOURS.values())

    def read_keys(self, grid: Grid, fields: Mapping[str, object]) -> list[Clue]:
        values: dict[int, int] = {}
        for value, colour in COLOURS.items():
            with at(colour):
                for cell in map(grid.cell, as_list(fields.get(colour))):
                    if values.setdefault(cell, value) != value:
                        raise InputError(f"{grid.cell_names[cell]} has a black pearl too")
        return [clue_of(self.name, cell, value) for cell, value in values.items()]

    def write_keys(self, grid: Grid, clues: Sequence[Clue]) -> dict[str, list[str]]:
        return {
            colour: [grid.cell_names[clue.place] for clue in clues if clue.value == value]
            for value, colour in COLOURS.items()
        }

    def value_at(self, grid: Grid, square: int, loop: int) -> int | None:
        ways = arms(grid, square)
        used = [way for way, (near, _) in enumerate(ways) if loop & near]
        if len(used) != 2:
            return None
        straight_on = all(loop & ways[way][1] for way in used)
        if used[0] ^ 1 == used[1]:
            return None if straight_on else WHITE
        return BLACK if straight_on else None

    def seen_from(self, grid: Grid, square: int) -> int:
        return sum(map(sum, arms(grid, square)))

    def constraint(self, grid: Grid, clue: Clue) -> Placements:
        patterns, links = tuple(_patterns(grid, clue.place, clue.value)), grid.around[clue.place]
        for on, off in patterns:
            links |= on | off
        return Placements(links, patterns)

    def say(self, grid: Grid, clues: Sequence[Clue]) -> str:
        cells = self.write_keys(grid, clues)
        return " ".join(f"{capital(colour)} pearls: {listed(cells[colour]) or 'none'}." for colour in cells)

    def describe(self, grid: Grid, clue: Clue) -> str:
        return f"the {COLOURS[clue.value]} pearl at {grid.cell_names[clue.place]}"

    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        pearl = self.describe(grid, clue)
        used = [way for way, (near, _) in enumerate(arms(grid, clue.place)) if loop & near]
        if len(used) != 2:
            return f"the loop must pass once through {pearl}" if used else f"the loop misses {pearl}"
        turns = used[0] ^ 1 != used[1]
        if clue.value == WHITE and turns:
            return f"the loop turns at {pearl}, where it must go straight"
        if clue.value == WHITE:
            return f"the loop must turn in a cell beside {pearl}"
        if turns:
            return f"the loop must go straight through both cells beside {pearl}"
        return f"the loop goes straight through {pearl}, where it must turn"


PEARL = Pearl()
