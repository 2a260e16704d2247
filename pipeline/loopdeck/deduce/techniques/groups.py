"""The ways to meet a few touching clues, together with the cell rule round them.

This is for loops that never touch themselves, so a cell has no link or two. A way is one placement of each
clue, and a set of ways is an int. A way lives while every cell has a shape that fits both it and the board.
No pattern is listed anywhere: adjacent 3s, say, are simply what the live ways of two 3s agree on.
"""

from functools import cached_property, lru_cache
from itertools import combinations
from math import prod

from loopdeck.deduce.engine import BROKEN, Memo, layout_of
from loopdeck.model import Constraint, Count, Grid, bits, mask_of
from loopdeck.model.loop import is_one_loop


class Group:
    """The constraints of some clues. Get one from `group_of`."""

    def __init__(self, grid: Grid, rules: tuple[Constraint, ...]) -> None:
        self.grid, self.rules = grid, rules
        self.own_links = self.links = 0
        for rule in rules:
            self.own_links |= rule.links
        touched = {cell for link in bits(self.own_links) for cell in grid.ends[link]}
        #: Those that have two of the clues' links or more. Their other links belong to the group too.
        self.cells = sorted(cell for cell in touched if (grid.around[cell] & self.own_links).bit_count() > 1)
        for cell in self.cells:
            self.links |= grid.around[cell]
        self.scope = layout_of(grid).about(self.links)
        #: From the facts in `scope` to those that follow, if the loop is more than the group's `ring`.
        self.forced = Memo(self.agreed)

    @cached_property
    def _sizes(self) -> tuple[int, ...]:
        return tuple(len(_placements(self.grid, rule)) for rule in self.rules)

    @cached_property
    def _shapes(self) -> list[list[tuple[int, int]]]:
        """For each cell, its shapes, each with the ways that it fits."""
        table, all_ways = [], (1 << prod(self._sizes)) - 1
        for cell in self.cells:
            shapes = _shapes_of(self.grid, cell)
            ways = [all_ways] * len(shapes)
            for index, rule in enumerate(self.rules):
                if rule.links & self.grid.around[cell]:
                    for number, placements in enumerate(_fitting(self.grid, rule, cell)):
                        ways[number] &= _ways_with(self._sizes, index, placements)
            table.append([(shape, fitting) for shape, fitting in zip(shapes, ways, strict=True) if fitting])
        return table

    @cached_property
    def ring(self) -> tuple[int, int]:
        """A way that is a whole loop by itself, and its links; or two zeros."""
        grid = self.grid
        for way in bits(self.live(grid.facts(0, self.links & ~self.own_links), with_ring=True)):
            links, rest = 0, way
            for rule, size in zip(self.rules[::-1], self._sizes[::-1], strict=True):
                rest, number = divmod(rest, size)
                links |= _placements(grid, rule)[number] & grid.all_links
            if is_one_loop(grid, links):
                return 1 << way, links
        return 0, 0

    def live(self, known: int, with_ring: bool = False) -> int:
        against, live = self.grid.opposite(known), -1 if with_ring else ~self.ring[0]
        for shapes in self._shapes:
            fitting = 0
            for shape, ways in shapes:
                if not shape & against:
                    fitting |= ways
            live &= fitting
        return live

    def agreed(self, known: int, with_ring: bool = False) -> int:
        """The further facts on which all the live ways agree, which is BROKEN if there are none."""
        if not (live := self.live(known, with_ring)):
            return BROKEN
        against, facts = self.grid.opposite(known), 0
        for shapes in self._shapes:
            shared = -1
            for shape, ways in shapes:
                if ways & live and not shape & against:
                    shared &= shape
            facts |= shared
        return facts & ~known

    def needs(self, known: int, facts: int) -> int:
        """Some of the known facts that are enough for others, with none to spare."""
        for bit in reversed(bits(known)):
            if self.agreed(known ^ 1 << bit) & facts == facts:
                known ^= 1 << bit
        return known


group_of = lru_cache(maxsize=1 << 12)(Group)


@lru_cache(maxsize=1 << 12)
def _placements(grid: Grid, rule: Constraint) -> list[int]:
    """As facts."""
    if not isinstance(rule, Count):
        return [grid.facts(on, off) for on, off in rule.patterns]
    return _choices(grid, rule.links, rule.allowed)


@lru_cache(maxsize=1 << 12)
def _shapes_of(grid: Grid, cell: int) -> list[int]:
    return _choices(grid, grid.around[cell], (0, 2))


def _choices(grid: Grid, links: int, counts: tuple[int, ...]) -> list[int]:
    drawings = (mask_of(chosen) for count in counts for chosen in combinations(bits(links), count))
    return [grid.facts(on, links ^ on) for on in drawings]


@lru_cache(maxsize=1 << 14)
def _fitting(grid: Grid, rule: Constraint, cell: int) -> list[int]:
    """For each shape of a cell, the set of a clue's placements that fit it."""
    placements = _placements(grid, rule)
    return [
        mask_of(number for number, facts in enumerate(placements) if not facts & against)
        for against in map(grid.opposite, _shapes_of(grid, cell))
    ]


@lru_cache(maxsize=1 << 14)
def _ways_with(sizes: tuple[int, ...], index: int, placements: int) -> int:
    """The ways in which one of the clues has one of some placements. `sizes` counts each clue's."""
    # A way's number has a digit for each clue, so the same placement comes in runs, round after round.
    run, rounds = prod(sizes[index + 1 :]), range(prod(sizes[:index]))
    first_round = sum((1 << run) - 1 << run * number for number in bits(placements))
    return sum(first_round << run * sizes[index] * number for number in rounds)
