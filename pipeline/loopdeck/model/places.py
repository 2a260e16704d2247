"""Where a clue can stand: in a square, in the margin, on a link, or under the board."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from loopdeck.errors import InputError, at, quoted
from loopdeck.model.clue import Clue, ClueKind, Ink, clue_of
from loopdeck.model.grid import Grid, column_name, mask_of
from loopdeck.model.symmetry import Symmetry
from loopdeck.model.view import view_of
from loopdeck.words import capital, counted, listed

#: As they are typed: a square with no clue, and a blocked cell with nothing in it.
BLANK, WALL = ".", "X"
_OPPOSITE = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}
_SWAPPED = {"top": "left", "bottom": "right", "left": "top", "right": "bottom"}


def _as_list(value: object) -> list[object]:
    if value is None or isinstance(value, list):
        return value or []
    raise InputError(f"expected a list, not {quoted(value)}")


class InSquares(ClueKind):
    """One to a square. A deck has a text for each row."""

    #: All that may be typed for each value, in any letter case. The first is the one that is written.
    typed: Mapping[int, Sequence[str]]
    #: What else its players type for a square with no clue.
    blanks = ""

    def turned(self, value: int, symmetry: Symmetry) -> int:
        """A value on the board turned or flipped. Only one that points somewhere changes."""
        return value

    def noun(self, value: int) -> str:
        return self.glyph(value)

    def values(self, grid: Grid) -> Sequence[int]:
        return list(self.typed)

    def text(self, value: int) -> str:
        return self.typed[value][0]

    @cached_property
    def readings(self) -> dict[str, int]:
        """The value of each text, in capitals."""
        return {text.upper(): value for value, texts in self.typed.items() for text in texts}

    @cached_property
    def is_wide(self) -> bool:
        """Whether a clue can take several characters, so that spaces must stand between squares."""
        return max(map(len, self.readings)) > 1

    def places(self, grid: Grid) -> range:
        return view_of(grid).squares

    def place_name(self, grid: Grid, place: int) -> str:
        return view_of(grid).square_names[place]

    def refusal(self, grid: Grid, text: str) -> str:
        """What is wrong with a text that is no clue."""
        known = [*map(self.text, self.values(grid))]
        known = known if len(known) < 10 else [f"a clue such as {known[1]}", known[-1]]
        return f"expected {listed([*known, f'{BLANK} for no clue'], 'or')}"

    def read_squares(self, grid: Grid, texts: Sequence[str], start: int = 0) -> list[Clue]:
        """From a text for each square, from the `start` on."""
        clues = []
        for square, text in enumerate(texts, start):
            if text.upper() in self.readings:
                clues.append(clue_of(self.name, square, self.readings[text.upper()]))
            elif text != BLANK:
                name = self.place_name(grid, square)
                raise InputError(f"{name} is {quoted(text)}; {self.refusal(grid, text.upper())}")
        return clues

    def write_squares(self, grid: Grid, clues: Sequence[Clue]) -> list[str]:
        texts = {clue.place: self.text(clue.value) for clue in clues}
        return [texts.get(square, BLANK) for square in self.places(grid)]

    def read(self, grid: Grid, value: object) -> list[Clue]:
        view, rows, texts = view_of(grid), _as_list(value), list[str]()
        if rows and len(rows) != view.height:
            raise InputError(f"{counted(len(rows), 'row')}, but a {view.size} board has {view.height}")
        for number, row in enumerate(rows, 1):
            squares = (row.split() if self.is_wide else row) if isinstance(row, str) else ()
            if len(squares) != view.width:
                parts = "cells with spaces between them" if self.is_wide else "characters"
                raise InputError(f"row {number} is {quoted(row)}, not a text of {view.width} {parts}")
            texts += squares
        return self.read_squares(grid, texts)

    def write(self, grid: Grid, clues: Sequence[Clue]) -> list[str]:
        texts, gap = self.write_squares(grid, clues), " " if self.is_wide else ""
        return [gap.join(texts[row.start : row.stop]) for row in view_of(grid).rows]

    def moved(self, clue: Clue, symmetry: Symmetry) -> Clue:
        square = view_of(symmetry.source).moved(clue.place, symmetry)
        return clue_of(self.name, square, self.turned(clue.value, symmetry))

    def draw(self, grid: Grid, clue: Clue, ink: Ink) -> None:
        if self.blocks and self.text(clue.value) == WALL:
            ink.walls.append(clue.place)
        else:
            ink.within[clue.place] = self.glyph(clue.value)

    def describe(self, grid: Grid, clue: Clue) -> str:
        return f"the {self.noun(clue.value)} in {self.place_name(grid, clue.place)}"

    def say(self, grid: Grid, clues: Sequence[Clue]) -> str:
        said = (f"{self.noun(clue.value)} in {self.place_name(grid, clue.place)}" for clue in clues)
        return f"{capital(self.name)}: {listed(said) or 'none'}."


class ListedSquares(InSquares):
    """For clues with few values. A deck has a list of squares for each."""

    #: The key of each value's list.
    lists: Mapping[int, str]

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(self.lists.values())

    def read_keys(self, grid: Grid, fields: Mapping[str, object]) -> list[Clue]:
        values: dict[int, int] = {}
        for value, key in self.lists.items():
            with at(key):
                for square in map(view_of(grid).square, _as_list(fields.get(key))):
                    if (first := values.setdefault(square, value)) != value:
                        raise InputError(f"{self.place_name(grid, square)} has a {self.noun(first)} too")
        return [clue_of(self.name, square, value) for square, value in values.items()]

    def write_keys(self, grid: Grid, clues: Sequence[Clue]) -> dict[str, Any]:
        return {
            key: [self.place_name(grid, clue.place) for clue in clues if clue.value == value]
            for value, key in self.lists.items()
        }

    def say(self, grid: Grid, clues: Sequence[Clue]) -> str:
        lists = zip(self.lists, self.write_keys(grid, clues).values(), strict=True)
        return " ".join(f"{capital(self.noun(value))}s: {listed(names) or 'none'}." for value, names in lists)


class InMargin(ClueKind):
    """A number at one end of a row or column. It is named after its side, and a deck has a slot for each."""

    is_number = True

    def __init__(self, side: str) -> None:
        self.name = side
        self.of_rows, self.backwards = side in ("left", "right"), side in ("right", "bottom")

    def refusal(self, grid: Grid, value: object) -> str:
        """Why something is not among its values."""
        return "which is not one of its values"

    def line(self, grid: Grid, place: int) -> tuple[int, ...]:
        """A line's links, the nearest to the clue first."""
        return (grid.rows if self.of_rows else grid.columns)[place][:: -1 if self.backwards else 1]

    def line_name(self, place: int) -> str:
        return f"row {place + 1}" if self.of_rows else f"column {column_name(place)}"

    def places(self, grid: Grid) -> range:
        return range(grid.height if self.of_rows else grid.width)

    def place_name(self, grid: Grid, place: int) -> str:
        return f"{self.name}:{place + 1 if self.of_rows else column_name(place)}"

    def read(self, grid: Grid, value: object) -> list[Clue]:
        slots, count, values = _as_list(value), len(self.places(grid)), self.values(grid)
        if slots and len(slots) != count:
            needed = counted(count, "row" if self.of_rows else "column")
            raise InputError(f"{counted(len(slots), 'slot')} for {needed}; give a clue or a blank for each")
        for place, slot in enumerate(slots):
            if slot is not None and (type(slot) is not int or slot not in values):
                clue = f"{self.line_name(place)}'s {self.name} clue"
                raise InputError(f"{clue} is {quoted(slot)}, {self.refusal(grid, slot)}")
        return [clue_of(self.name, place, slot) for place, slot in enumerate(slots) if slot is not None]

    def write(self, grid: Grid, clues: Sequence[Clue]) -> list[int | None]:
        values = {clue.place: clue.value for clue in clues}
        return [values.get(place) for place in self.places(grid)]

    def moved(self, clue: Clue, symmetry: Symmetry) -> Clue:
        along, across = (symmetry.flip_x, symmetry.flip_y)[:: 1 if self.of_rows else -1]
        side = _OPPOSITE[self.name] if along else self.name
        place = self.places(symmetry.source)[-1] - clue.place if across else clue.place
        return Clue(_SWAPPED[side] if symmetry.swap else side, place, clue.value)

    def draw(self, grid: Grid, clue: Clue, ink: Ink) -> None:
        ink.beside[self.name, clue.place] = self.glyph(clue.value)

    def describe(self, grid: Grid, clue: Clue) -> str:
        return f"{self.line_name(clue.place)}'s {self.name} clue of {clue.value}"

    def say(self, grid: Grid, clues: Sequence[Clue]) -> str:
        return capital(f"{listed(self.describe(grid, clue) for clue in clues)}.") if clues else ""


class OnLinks(ClueKind):
    """A link that is drawn for the player. A deck has a list of them."""

    is_counted = False

    def places(self, grid: Grid) -> range:
        return range(grid.link_count)

    def place_name(self, grid: Grid, place: int) -> str:
        return grid.link_names[place]

    def read(self, grid: Grid, value: object) -> list[Clue]:
        return [Clue(self.name, grid.link(name)) for name in _as_list(value)]

    def write(self, grid: Grid, clues: Sequence[Clue]) -> list[str]:
        return [grid.link_names[clue.place] for clue in clues]

    def moved(self, clue: Clue, symmetry: Symmetry) -> Clue:
        return Clue(self.name, symmetry.links[clue.place])

    def draw(self, grid: Grid, clue: Clue, ink: Ink) -> None:
        ink.givens |= 1 << clue.place

    def describe(self, grid: Grid, clue: Clue) -> str:
        return f"the {self.name} link {grid.link_names[clue.place]}"

    def say(self, grid: Grid, clues: Sequence[Clue]) -> str:
        links = grid.labelled(mask_of(clue.place for clue in clues))
        return f"{capital(self.name)} links: {listed(links) or 'none'}."


class UnderBoard(ClueKind):
    """A total, which every puzzle has once. A deck has the number."""

    optional = False

    def places(self, grid: Grid) -> range:
        return range(1)

    def place_name(self, grid: Grid, place: int) -> str:
        return self.name

    def write(self, grid: Grid, clues: Sequence[Clue]) -> int | None:
        return clues[0].value if clues else None

    def draw(self, grid: Grid, clue: Clue, ink: Ink) -> None:
        ink.captions.append(f"{self.name.upper()} = {clue.value}")

    def describe(self, grid: Grid, clue: Clue) -> str:
        return f"the total {self.name.upper()} = {clue.value}"
