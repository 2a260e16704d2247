"""The ways to meet a few touching clues, together with the cell rule round them.

This is for loops that never touch themselves, so a cell has no link or two. A way is one placement of each
clue, and a set of ways is an int. A way lives while every cell has a shape that fits both it and the board.
No pattern is listed anywhere: adjacent 3s, say, are simply what the live ways of two 3s agree on.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import combinations
from math import prod

from loopdeck.deduce.engine import BROKEN, Memo, layout_of, lowest
from loopdeck.model import Constraint, Count, Grid, bits, mask_of


class Group:
    """The constraints of some clues. Get one from `group_of`."""

    def __init__(self, grid: Grid, rules: tuple[Constraint, ...]) -> None:
        self.grid, self.rules = grid, rules
        self.own_links = self.links = 0
        touched: set[int] = set()
        for rule in rules:
            self.own_links |= rule.links
            touched.update(_cells(grid, rule))
        #: Those that have two of the clues' links or more. Their other links belong to the group too.
        self.cells = [cell for cell in touched if (grid.around[cell] & self.own_links).bit_count() > 1]
        for cell in self.cells:
            self.links |= grid.around[cell]
        self.scope = layout_of(grid).about(self.links)
        self._shift = lowest(self.links | self.own_links).bit_length() - 1

    @cached_property
    def _table(self) -> "_Table":
        grid, shift = self.grid, self._shift
        placements = tuple([_placements(grid, rule, shift) for rule in self.rules])
        cells = tuple([grid.around[cell] >> shift for cell in sorted(self.cells)])
        return _table_of(grid, self.own_links >> shift, placements, cells)

    @property
    def ring(self) -> int:
        """The links of a way that is a whole loop by itself, if there is one."""
        return self._table.ring << self._shift

    def forced(self, known: int, with_ring: bool = False) -> int:
        """The further facts on which all the live ways agree, which is BROKEN if there are none."""
        known = (known & self.scope) >> self._shift
        facts = self._table.agreed(known, True) if with_ring and self.ring else self._table.forced[known]
        return facts if facts == BROKEN else facts << self._shift

    def live(self, known: int, with_ring: bool = False) -> int:
        """The set of ways that the facts leave."""
        return self._table.live((known & self.scope) >> self._shift, with_ring)

    def ways(self, known: int, with_ring: bool = False) -> list[int]:
        """The same, each as its facts."""
        return [self._table.facts_of(way) << self._shift for way in bits(self.live(known, with_ring))]

    def needs(self, known: int, is_enough: Callable[[int], bool]) -> int:
        """Some of the known facts that are enough, with none to spare."""
        known &= self.scope
        for bit in reversed(bits(known)):
            if is_enough(known ^ 1 << bit):
                known ^= 1 << bit
        return known


class _Table:
    """A group with its links numbered from its first, so that the same clues elsewhere can share the work.
    It is given the clues' links, each clue's placements, and the links round each cell."""

    def __init__(
        self, grid: Grid, own_links: int, placements: tuple[tuple[int, ...], ...], cells: tuple[int, ...]
    ) -> None:
        self.grid, self.placements, sizes = grid, placements, tuple(map(len, placements))
        #: For each cell, its shapes, each with the ways that it fits.
        self.shapes: list[list[tuple[int, int]]] = []
        for around in cells:
            shapes = _choices(grid, around, (0, 2))
            ways = [(1 << prod(sizes)) - 1] * len(shapes)
            for index, options in enumerate(placements):
                for number, fitting in enumerate(_fitting(grid, options, around)):
                    ways[number] &= _ways_with(sizes, index, fitting)
            self.shapes.append([pair for pair in zip(shapes, ways, strict=True) if pair[1]])
        self.ring = self._ring_way = 0
        for way in bits(self.live(grid.facts(0, grid.all_links & ~own_links), with_ring=True)):
            links = self.facts_of(way) & grid.all_links
            if _is_ring(links, cells):
                self.ring, self._ring_way = links, 1 << way
                break
        self.forced = Memo(self.agreed)

    def facts_of(self, way: int) -> int:
        facts = 0
        for options in self.placements[::-1]:
            way, number = divmod(way, len(options))
            facts |= options[number]
        return facts

    def live(self, known: int, with_ring: bool) -> int:
        against, live = self.grid.opposite(known), -1 if with_ring else ~self._ring_way
        for shapes in self.shapes:
            fitting = 0
            for shape, ways in shapes:
                if not shape & against:
                    fitting |= ways
            live &= fitting
        return live

    def agreed(self, known: int, with_ring: bool = False) -> int:
        if not (live := self.live(known, with_ring)):
            return BROKEN
        against, facts = self.grid.opposite(known), 0
        for shapes in self.shapes:
            shared = -1
            for shape, ways in shapes:
                if ways & live and not shape & against:
                    shared &= shape
                    if not shared:
                        break
            facts |= shared
        return facts & ~known


group_of = lru_cache(maxsize=1 << 12)(Group)
_table_of = lru_cache(maxsize=1 << 12)(_Table)


def _is_ring(links: int, cells: tuple[int, ...]) -> bool:
    """Whether some links make one loop through cells, each of which is given as the links round it."""
    pairs = [pair for around in cells if (pair := links & around).bit_count() == 2]
    if not links or len(pairs) != links.bit_count():
        return False
    joined = pairs[0]
    for pair in pairs * len(pairs):
        if pair & joined:
            joined |= pair
    return joined == links


@lru_cache(maxsize=1 << 12)
def _cells(grid: Grid, rule: Constraint) -> list[int]:
    return bits(layout_of(grid).cells_of(rule.links))


@lru_cache(maxsize=1 << 14)
def _placements(grid: Grid, rule: Constraint, shift: int) -> tuple[int, ...]:
    """As facts, with the links numbered from `shift`."""
    if not isinstance(rule, Count):
        return tuple(grid.facts(on, off) >> shift for on, off in rule.patterns)
    return _choices(grid, rule.links >> shift, rule.allowed)


@lru_cache(maxsize=1 << 12)
def _choices(grid: Grid, links: int, counts: tuple[int, ...]) -> tuple[int, ...]:
    drawings = (mask_of(chosen) for count in counts for chosen in combinations(bits(links), count))
    return tuple(grid.facts(on, links ^ on) for on in drawings)


@lru_cache(maxsize=1 << 14)
def _fitting(grid: Grid, placements: tuple[int, ...], around: int) -> list[int]:
    """For each shape of a cell, the set of a clue's placements that fit it; none if all fit all."""
    fitting = [
        mask_of(number for number, facts in enumerate(placements) if not facts & against)
        for against in map(grid.opposite, _choices(grid, around, (0, 2)))
    ]
    return fitting if min(fitting).bit_count() < len(placements) else []


@lru_cache(maxsize=1 << 14)
def _ways_with(sizes: tuple[int, ...], index: int, placements: int) -> int:
    """The ways in which one of the clues has one of some placements. `sizes` counts each clue's."""
    # A way's number has a digit for each clue, so the same placement comes in runs, round after round.
    run, rounds = prod(sizes[index + 1 :]), range(prod(sizes[:index]))
    first_round = sum((1 << run) - 1 << run * number for number in bits(placements))
    return sum(first_round << run * sizes[index] * number for number in rounds)
