"""The engine's tables, as records for compiled code."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from loopdeck.deduce.engine import (
    Corollary,
    CountTable,
    Reach,
    TurnsSeen,
    Ways,
    cell_tables,
    clue_table,
    layout_of,
    ways_of,
)
from loopdeck.deduce.quick.compiled.board import (
    COUNT,
    DART,
    DRAWS,
    MOST_CLUES,
    MOST_VARIABLES,
    NONE,
    RULES_OUT,
    SHOWS_WAYS,
    TABLE,
    WAY,
)
from loopdeck.deduce.techniques.arrangements import matches
from loopdeck.deduce.techniques.patterns import Pattern, Sees
from loopdeck.model import Clue, Constraint, Count, Grid, Puzzle, Rules, bits, mask_of
from loopdeck.model.grid import NO_LINK

_MOST_LISTED = 4  # links; a count of more is not spelt out as ways
_SEES = {Sees.NOTHING: 0, Sees.RULED_OUT: RULES_OUT, Sees.ALL: DRAWS | RULES_OUT}
_NO_CLUES = (NONE,) * MOST_CLUES


class Packed(NamedTuple):
    """The bytes of some tables' records. Joining these is far quicker than joining arrays."""

    tables: bytes
    ways: bytes
    counts: bytes


def _joined(parts: Iterable[Packed]) -> Packed:
    return Packed(*map(b"".join, zip(*parts, strict=True)))


def numbered(grid: Grid, facts: int) -> list[int]:
    """The engine's facts about links and shading, as compiled code numbers them."""
    on, off = grid.marks(facts & layout_of(grid).of_links)
    return [2 * link for link in bits(on)] + [2 * link + 1 for link in bits(off)]


def flags_of(mask: int, count: int) -> NDArray[Any]:
    """A set that is held as an int, as so many 0s and 1s."""
    packed = np.frombuffer(mask.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little")


def mask_of_flags(flags: NDArray[Any]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _packed(
    grid: Grid, scope: int, ways: Sequence[tuple[int, int, int]], count: Count | None = None, **fields: int
) -> Packed:
    """A way is three sets of facts, as in `WAY`."""
    layout = layout_of(grid)
    links, cells = bits(layout.split_links(scope)[0]), bits(layout.split_turns(scope)[0])
    variables = links + [grid.link_count + cell for cell in cells]
    count_links, count_cells = grid.link_count, len(grid.cells)
    yes = links + [2 * count_links + cell for cell in cells]
    no = [count_links + link for link in links] + [2 * count_links + count_cells + cell for cell in cells]
    #: Each fact's variable as a set, with those that say yes above those that say no.
    slot_of = {1 << fact: 1 << slot for slot, fact in enumerate(no + yes)}

    def slots(facts: int) -> tuple[int, int]:
        both, facts = 0, facts & scope
        while facts:
            both, facts = both | slot_of[facts & -facts], facts & facts - 1
        return divmod(both, 1 << len(variables))

    table = np.zeros(1, TABLE)
    table["variables"][0, : len(variables)] = variables
    fields |= {"size": len(variables), "link_count": len(links), "partner": NONE}
    for name, value in (fields | {"way_count": len(ways), "count_count": bool(count)}).items():
        table[name] = value
    known = {facts: slots(facts) for way in ways for facts in set(way)}
    rows = [(*known[needs], *known[agrees], *known[last]) for needs, agrees, last in ways]
    counts = [((1 << len(variables)) - 1, mask_of(count.allowed))] if count else []
    return Packed(table.tobytes(), np.array(rows, WAY).tobytes(), np.array(counts, COUNT).tobytes())


@lru_cache(maxsize=1 << 13)
def _of_count(table: CountTable, is_split: bool = False) -> Packed:
    grid, links = table.layout.grid, table.rule.links
    if links.bit_count() > _MOST_LISTED:
        return _packed(grid, table.scope, [(0, 0, 0)], table.rule)
    shapes = [grid.facts(on, off) for on, off in table.rule.patterns]
    ways = [(facts, facts, facts) for facts in (shape | table.forced[shape] for shape in shapes)]
    return _packed(grid, table.scope, ways, allowed=mask_of(table.rule.allowed), is_split=is_split)


@lru_cache(maxsize=1 << 13)
def _of_corollary(table: Corollary) -> Packed | None:
    if table.layout.links_in(table.scope).bit_count() > MOST_VARIABLES or not (ways := table.ways()):
        return None
    return _packed(table.layout.grid, table.scope, [(needs, gives, gives) for needs, gives in ways])


def _of_ways(ways: Ways, reach: Reach) -> Packed:
    """What the techniques conclude is found by asking them: of each way alone, and of each two."""
    assert reach.conclude
    forced = ways.forced(reach.conclude)
    last = [forced[ways.mask ^ way.placements] for way in ways.all]
    agrees = last
    if not reach.together:
        agrees = [0] * len(last)
        for (index, way), (_, other) in permutations(enumerate(ways.all), 2):
            agrees[index] |= forced[ways.mask ^ way.placements ^ other.placements]
    sees_turns = reach.turns_seen >= (TurnsSeen.AT_EDGE if ways.on_edge else TurnsSeen.SHOWN)
    scope = ways.scope if sees_turns else ways.scope & ways.layout.of_links
    rows = list(zip((way.facts for way in ways.all), agrees, last, strict=True))
    return _packed(ways.grid, scope, rows, is_split=len(ways.clues) == 1)


@lru_cache(maxsize=16)
def _of_cells(grid: Grid, cell_rules: tuple[Count, ...], turns: bool, may_cross: bool) -> Packed:
    tables = cell_tables(grid, cell_rules, turns)
    return _joined(_of_count(table, not may_cross) for table in tables)


@lru_cache(maxsize=16)
def _packer(
    rules: Rules, grid: Grid, reach: Reach
) -> Callable[[tuple[Clue, ...], Constraint], Packed | None]:
    """It gives the table of one clue, or of those that share their links; None if no technique reads it."""

    @lru_cache(maxsize=1 << 12)
    def packed(clues: tuple[Clue, ...], rule: Constraint) -> Packed | None:
        if not isinstance(rule, Count):
            return _of_ways(ways_of(rules, grid, clues), reach) if reach.conclude else None
        table = clue_table(grid, clues[0], rule)
        return _of_count(table) if table.subject in reach.counted else None

    return packed


def _sources(tables: Iterable[tuple[tuple[int, ...], int]]) -> NDArray[Any]:
    """A row for each table: the marks that it reads, then the indexes of its clues, filled up with NONE."""
    numbers: list[int] = []
    for clues, sees in tables:
        numbers += (sees, *clues, *_NO_CLUES[len(clues) :])
    return np.array(numbers, np.int64).reshape(-1, 1 + MOST_CLUES)


@lru_cache(maxsize=8)  # a try lays out one puzzle several times
def of_puzzle(puzzle: Puzzle, reach: Reach) -> tuple[Packed, NDArray[Any]]:
    """The tables of the cells, each clue alone, clues that are read together, and corollaries; and the
    sources of all but the cells."""
    grid, rules, pack = puzzle.grid, puzzle.rules, _packer(puzzle.rules, puzzle.grid, reach)
    packed: list[tuple[tuple[int, ...], Packed | None]] = []
    sharing: dict[int, tuple[Clue, ...]] = {}
    for index, (clue, rule) in enumerate(puzzle.constraints.items()):
        packed.append(((index,), pack((clue,), rule)))
        if reach.together and not isinstance(rule, Count):
            sharing[rule.links] = (*sharing.get(rule.links, ()), clue)
    shared = [(each, pack(each, puzzle.constraints[each[0]])) for each in sharing.values() if len(each) > 1]
    shared += [(each.clues, _of_corollary(each)) for each in reach.corollaries(puzzle)]
    index_of = {clue: index for index, clue in enumerate(puzzle.clues)}
    packed += [(tuple([index_of[clue] for clue in clues]), table) for clues, table in shared]
    cells = _of_cells(grid, puzzle.cell_rules, reach.turns_seen > TurnsSeen.NONE, rules.may_cross)
    tables = _joined([cells, *(table for _, table in packed if table)])
    return tables, _sources([(clues, _SEES[Sees.ALL]) for clues, table in packed if table])


@lru_cache(maxsize=8)
def joints_of(puzzle: Puzzle, patterns: tuple[Pattern, ...]) -> NDArray[Any]:
    """The sources of the joints: the clues that stand in some pattern."""
    joints: dict[tuple[tuple[int, ...], bool], int] = {}
    for pattern in patterns:
        sees = _SEES[pattern.sees] | SHOWS_WAYS * pattern.shows_ways
        for clues in matches(puzzle, pattern.pictures):
            joints[clues, pattern.shows_ways] = joints.get((clues, pattern.shows_ways), 0) | sees
    return _sources([(clues, sees) for (clues, _), sees in joints.items()])


@lru_cache(maxsize=16)
def darts_of(grid: Grid, beyond: int) -> NDArray[Any]:
    """`beyond` stands for any dart off the board."""
    darts = []
    for link, ends in enumerate(grid.ends):
        for cell in ends:
            back = grid.exits[cell].index(link)
            exits = (grid.exits[cell][back ^ turn] for turn in (1, 2, 3))
            darts.append(
                (cell, [beyond if x == NO_LINK else 2 * x + (grid.ends[x][0] == cell) for x in exits])
            )
    return np.array(darts, DART)
