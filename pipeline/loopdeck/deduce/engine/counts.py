"""Tables for the rules that count links: the cell rule, and some clues."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import cached_property, lru_cache

from loopdeck.deduce.engine.facts import BROKEN, Deduction, Layout, Memo, layout_of
from loopdeck.model import Clue, Count, Grid, Placements, Puzzle, bits
from loopdeck.model.shading import shade_rules


class Counted(Enum):
    CELL = auto()
    GIVEN = auto()  # a clue that settles its own links, which all meet in one cell
    TOTAL = auto()  # any other clue


class CountTable:
    """`forced` maps what is known of the facts in `scope` to the facts that follow."""

    def __init__(self, layout: Layout, rule: Count, cell: int | None, clues: tuple[Clue, ...] = ()) -> None:
        self.layout, self.rule, self.clues = layout, rule, clues
        self.cells = (layout.cells_of(rule.links) if cell is None else 1 << cell,)
        self.scope, self.forced = layout.about(rule.links), Memo(self._forced)

    def _forced(self, known: int) -> int:
        on, off = self.layout.grid.marks(known)
        forced = None if on & off else self.rule.narrow(on, off)
        return BROKEN if forced is None else self.layout.grid.facts(*forced)

    @cached_property
    def subject(self) -> "Counted | Corollaries":
        if not self.clues:
            return Counted.CELL
        grid, links = self.layout.grid, self.rule.links
        in_one_cell = any(not links & ~grid.around[cell] for cell in bits(self.cells[0]))
        is_settled = self.layout.links_in(self.forced[0]) == links
        return Counted.GIVEN if in_one_cell and is_settled else Counted.TOTAL

    def gives(self, known: int, dead: int = 0) -> int:
        return self.forced[known & self.scope]

    def reason(self, known: int, dead: int, wanted: int, preferred: Sequence[int]) -> Deduction:
        """Why the `wanted` facts follow. It leans on facts from the earliest `preferred` set that it can."""
        needs = rest = known & self.scope
        for tier in (*reversed(preferred), 0):
            unwelcome, rest = rest & ~tier, rest & tier
            while unwelcome:
                fact = 1 << unwelcome.bit_length() - 1
                unwelcome ^= fact
                if self.forced[needs ^ fact] & wanted == wanted:
                    needs ^= fact
        return Deduction(wanted, needs, self.clues, self.cells)


class ShapeTable(CountTable):
    """The cell rule, with turns or shading. Each of its `shapes` is the facts of one way to meet it."""

    def __init__(self, layout: Layout, rule: Count, cell: int, scope: int, shapes: list[int]) -> None:
        super().__init__(layout, rule, cell)
        self.scope |= scope
        self._shapes = [(shape, layout.opposite(shape)) for shape in shapes]

    def _forced(self, known: int) -> int:
        shared = BROKEN
        for shape, against in self._shapes:
            if not against & known:
                shared &= shape
        return shared if shared == BROKEN else shared & ~known


class Corollary(CountTable):
    """A rule that adds nothing to the puzzle's own, but says at once what would take them a trial.
    It has a `_forced` of its own, and its `subject` is the function that finds it."""

    def ways(self) -> list[tuple[int, int]] | None:
        """For the quick solver: what each way to meet it needs and gives. None if they are many."""
        raise NotImplementedError


#: Finds all of one sort in a puzzle. A technique that has this as its subject reads them.
Corollaries = Callable[[Puzzle], Iterable[Corollary]]


def cell_tables(grid: Grid, rules: tuple[Count, ...], turns: bool) -> list[CountTable]:
    shading = shade_rules(grid, rules)
    return [_cell_table(grid, cell, rule, turns, shading.get(cell)) for cell, rule in enumerate(rules)]


@lru_cache(maxsize=1 << 12)
def _cell_table(grid: Grid, cell: int, rule: Count, turns: bool, shading: Placements | None) -> CountTable:
    layout = layout_of(grid)
    if shading:
        shapes = [grid.facts(on, off) for on, off in shading.patterns]
        return ShapeTable(layout, rule, cell, layout.about(shading.links), shapes)
    if not turns:
        return CountTable(layout, rule, cell)
    shapes = [grid.facts(on, off) | layout.turn_shown(cell, on, off) for on, off in rule.patterns]
    return ShapeTable(layout, rule, cell, layout.turns(1 << cell, 1 << cell), shapes)


@lru_cache(maxsize=1 << 12)
def clue_table(grid: Grid, clue: Clue, rule: Count) -> CountTable:
    return CountTable(layout_of(grid), rule, None, (clue,))
