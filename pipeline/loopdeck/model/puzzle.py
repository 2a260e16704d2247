"""A puzzle, and the rules that it is played by."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from loopdeck.errors import InputError, quoted, suggestion
from loopdeck.model.clue import Clue, ClueKind, Ink, constraint_of
from loopdeck.model.constraint import Constraint, Count, Placements
from loopdeck.model.grid import MAX_SIDE, Grid, grid_of
from loopdeck.model.places import InMargin, InSquares, OnLinks, UnderBoard
from loopdeck.model.shading import shade_rules
from loopdeck.model.symmetry import Symmetry
from loopdeck.model.view import View, view_of


def by_name(*kinds: ClueKind) -> Mapping[str, ClueKind]:
    return {kind.name: kind for kind in kinds}


class Rules:
    """What makes a loop an answer: a kind of board, a cell rule and kinds of clue."""

    name: str
    title: str
    kinds: Mapping[str, ClueKind]
    wrap = False
    may_cross = False
    #: Whether the loop must pass through every cell that is not blocked.
    visits_all = False
    #: Whether the open cells that it misses are shaded, as in shading.py.
    shades = False
    #: Whether the loop runs round the squares, from dot to dot, and not through them.
    on_dots = False
    min_side, max_side = 2, MAX_SIDE

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and (type(other), other.name) == (type(self), self.name)

    def __hash__(self) -> int:
        return hash(self.name)

    def grid(self, width: object, height: object) -> Grid:
        """For a board of so many squares."""
        if type(width) is not int or type(height) is not int:
            raise InputError(
                f"width and height must be whole numbers, not {quoted(width)} and {quoted(height)}"
            )
        if not self.min_side <= min(width, height) <= max(width, height) <= self.max_side:
            raise InputError(
                f"size {quoted(width)}x{quoted(height)} is past the limits: "
                f"the sides of a {self.title} board run from {self.min_side} to {self.max_side}"
            )
        has_margin = self.wrap or any(isinstance(kind, InMargin) for kind in self.kinds.values())
        return grid_of(
            width + self.on_dots, height + self.on_dots, self.wrap, self.on_dots, has_margin, self.shades
        )

    @cached_property
    def keys(self) -> dict[str, ClueKind]:
        """The keys of a deck's "clues", each with the kind that it belongs to."""
        return {key: kind for kind in self.kinds.values() for key in kind.keys}

    @cached_property
    def square_kind(self) -> InSquares | None:
        """Its only kind of clue, if that stands in squares. Then a board is typed as a grid."""
        kind, *others = self.kinds.values()
        return kind if isinstance(kind, InSquares) and not others else None

    @cached_property
    def link_kind(self) -> OnLinks | None:
        """Its kind of given link, if a puzzle may show some links of its loop."""
        return next((kind for kind in self.kinds.values() if isinstance(kind, OnLinks)), None)

    @cached_property
    def totals(self) -> list[str]:
        """The kinds of clue that stand under the board."""
        return [name for name, kind in self.kinds.items() if isinstance(kind, UnderBoard)]

    @property
    def clues_are_local(self) -> bool:
        """Whether its clues stand all over the board, so that each settles only a small part."""
        return self.square_kind is not None

    def kind(self, name: str) -> ClueKind:
        if name not in self.kinds:
            raise InputError(f"{self.title} has no clue {quoted(name)}; {suggestion(name, self.kinds)}")
        return self.kinds[name]

    def read(self, grid: Grid, fields: object) -> "Puzzle":
        """A puzzle from the "clues" of a deck entry."""
        if not isinstance(fields, dict):
            raise InputError(f"clues must be an object with the keys {', '.join(self.keys)}")
        for key in fields:
            if key not in self.keys:
                raise InputError(f"{self.title} has no clue {quoted(key)}; {suggestion(key, self.keys)}")
        clues = [clue for kind in self.kinds.values() for clue in kind.read_keys(grid, fields)]
        puzzle = Puzzle.of(self, grid, clues)
        self.validate(puzzle)
        return puzzle

    def fully_clued(self, grid: Grid, loop: int) -> "Puzzle":
        usual = (kind for kind in self.kinds.values() if not kind.rare)
        return Puzzle.of(self, grid, (clue for kind in usual for clue in kind.of_loop(grid, loop)))

    def validate(self, puzzle: "Puzzle") -> None:
        """Raise InputError for clues that make no sense together."""

    def confirm(self, puzzle: "Puzzle", loop: int, deadline: float | None) -> None:
        """Raise if a loop that SAT finds to be the only answer may not be, for a rule that is in doubt."""

    def impossible(self, puzzle: "Puzzle") -> str | None:
        """A counting argument that there is no loop; SAT takes exponential time over these."""
        return None


@dataclass(frozen=True)
class Puzzle:
    rules: Rules
    grid: Grid
    clues: tuple[Clue, ...]

    @classmethod
    def of(cls, rules: Rules, grid: Grid, clues: Iterable[Clue]) -> "Puzzle":
        ordered = tuple(sorted(set(clues)))
        for name in dict.fromkeys([clue.kind for clue in ordered]):
            rules.kind(name)
        return cls(rules, grid, ordered)

    @property
    def view(self) -> View:
        return view_of(self.grid)

    def with_clues(self, clues: Iterable[Clue]) -> "Puzzle":
        return Puzzle.of(self.rules, self.grid, clues)

    def of_kind(self, kind: str) -> list[Clue]:
        return [clue for clue in self.clues if clue.kind == kind]

    def givens(self) -> list[Clue]:
        """The links that are drawn for the player."""
        return self.of_kind(kind.name) if (kind := self.rules.link_kind) else []

    def totals(self) -> list[Clue]:
        return [clue for clue in self.clues if clue.kind in self.rules.totals]

    def counted(self) -> list[Clue]:
        """The clues that `clue_count` counts."""
        return [clue for clue in self.clues if self.rules.kinds[clue.kind].is_counted]

    def fields(self) -> dict[str, Any]:
        """The "clues" of a deck entry."""
        fields: dict[str, Any] = {}
        for kind, clues in self._by_kind():
            fields |= kind.write_keys(self.grid, clues)
        return fields

    def _by_kind(self) -> list[tuple[ClueKind, list[Clue]]]:
        kinds = ((kind, self.of_kind(name)) for name, kind in self.rules.kinds.items())
        return [(kind, clues) for kind, clues in kinds if clues or not kind.rare]

    def describe(self, clue: Clue) -> str:
        return self.rules.kinds[clue.kind].describe(self.grid, clue)

    def spoken(self) -> list[str]:
        """The board in sentences, for reading aloud and for screen readers."""
        view = self.view
        said = (kind.say(self.grid, clues) for kind, clues in self._by_kind())
        size = f"The board has columns A to {view.column_names[-1]} and rows 1 to {view.height}."
        return [size, *filter(None, said)]

    def ink(self) -> Ink:
        ink = Ink()
        for clue in self.clues:
            self.rules.kinds[clue.kind].draw(self.grid, clue, ink)
        return ink

    def moved(self, symmetry: Symmetry) -> "Puzzle":
        kinds = self.rules.kinds
        clues = [_moved(kinds[clue.kind], clue, symmetry) for clue in self.clues]
        return Puzzle(self.rules, symmetry.target, tuple(sorted(clues)))

    @cached_property
    def walls(self) -> dict[int, Clue]:
        """The cells that are no part of the board, each with the clue that blocks it."""
        blocking = {name for name, kind in self.rules.kinds.items() if kind.blocks}
        return {clue.place: clue for clue in self.clues if clue.kind in blocking} if blocking else {}

    @property
    def degrees(self) -> tuple[tuple[int, ...], ...]:
        """The cell rule: how many links each cell may have."""
        usual = (2,) if self.rules.visits_all else (0, 2, 4) if self.rules.may_cross else (0, 2)
        degrees: list[tuple[int, ...]] = [usual] * len(self.grid.cells)
        for cell in self.walls:
            degrees[cell] = (0,)
        return tuple(degrees)

    @cached_property
    def cell_rules(self) -> tuple[Count, ...]:
        return _cell_rules(self.grid, self.degrees)

    @cached_property
    def shade_rules(self) -> dict[int, Placements]:
        return shade_rules(self.grid, self.cell_rules) if self.grid.shades else {}

    @cached_property
    def constraints(self) -> dict[Clue, Constraint]:
        rules = {clue: constraint_of(self.rules.kinds[clue.kind], self.grid, clue) for clue in self.clues}
        never_shaded = self.grid.shading(self.walls)
        for clue, rule in rules.items() if self.grid.shades else ():
            if isinstance(rule, Count):
                rules[clue] = _count(rule.links & ~never_shaded, rule.allowed)
        return rules

    def marked(self, loop: int) -> int:
        """A finished drawing with its shading, if the game has any."""
        return loop | self.grid.shading(
            cell for cell in self.shade_rules if not loop & self.grid.around[cell]
        )

    def unmet(self, loop: int) -> Iterator[Clue]:
        """The clues that a finished drawing breaks."""
        marks = self.marked(loop)
        return (clue for clue, rule in self.constraints.items() if not rule.holds(marks))

    def faulty_cells(self, loop: int) -> Iterator[int]:
        """The cells whose own rule a finished drawing breaks."""
        rules: Iterable[tuple[int, Constraint]] = chain(enumerate(self.cell_rules), self.shade_rules.items())
        marks = self.marked(loop)
        return (cell for cell, rule in rules if not rule.holds(marks))

    def accepts(self, loop: int) -> bool:
        """Whether a drawing already known to be one loop obeys every clue and cell."""
        return not any(self.unmet(loop)) and next(self.faulty_cells(loop), None) is None


@lru_cache(maxsize=1 << 14)
def _moved(kind: ClueKind, clue: Clue, symmetry: Symmetry) -> Clue:
    return kind.moved(clue, symmetry)


@lru_cache(maxsize=64)
def _cell_rules(grid: Grid, degrees: tuple[tuple[int, ...], ...]) -> tuple[Count, ...]:
    return tuple(map(_count, grid.around, degrees))


# Equal rules are one object, so that whatever is derived from a rule can be cached on it.
_count = lru_cache(maxsize=1 << 14)(Count)
