"""Which tables watch which facts, and how facts spread through them."""

from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from loopdeck.deduce.engine.counts import Corollaries, Corollary, Counted, CountTable, cell_tables, clue_table
from loopdeck.deduce.engine.facts import BROKEN, Memo, layout_of
from loopdeck.deduce.engine.ways import Conclude, Ways, WayTable, ways_of
from loopdeck.model import Clue, Count, Grid, Puzzle, bits
from loopdeck.model.loop import track

#: The facts that are known, and the placements that are dead.
State = tuple[int, int]
Table = CountTable | WayTable
#: Each with its scope and its memo beside it, which saves the inner loop two look-ups.
Watchers = tuple[tuple[int, Memo, CountTable], ...]

UNLIMITED = 1 << 30
_NOTHING = Memo(int)


class TurnsSeen(IntEnum):
    """How much a technique can see of where the loop turns."""

    NONE = auto()
    AT_EDGE = auto()  # the turns that links show along the board's edge
    SHOWN = auto()  # all turns that links show
    IMPLIED = auto()  # also those that other clues imply


class Reach(NamedTuple):
    """What the engine may use: these counts, this way of reading placements, and these turns; and whether it
    gains by reading clues that share their links `together`."""

    counted: tuple[Counted | Corollaries, ...]
    conclude: Conclude | None
    turns_seen: TurnsSeen
    together: bool

    def corollaries(self, puzzle: Puzzle) -> list[Corollary]:
        return [table for find in self.counted if not isinstance(find, Counted) for table in find(puzzle)]


@lru_cache(maxsize=16)
def _cells(grid: Grid, rules: tuple[Count, ...], turns: bool) -> tuple[list[CountTable], list[Watchers], int]:
    """The cells' tables, those that watch each fact, and what they say of an empty board."""
    cells = cell_tables(grid, rules, turns)
    watch: list[Watchers] = [()] * len(layout_of(grid).single)
    first_facts = 0
    for table in cells:
        first_facts |= table.forced[0]
        for bit in bits(table.scope):
            watch[bit + 1] += ((table.scope, table.forced, table),)
    return cells, watch, first_facts


class Engine:
    """One puzzle's tables."""

    def __init__(self, puzzle: Puzzle, reach: Reach) -> None:
        self.rules, self.grid, self.layout = puzzle.rules, puzzle.grid, layout_of(puzzle.grid)
        self.cell_rules, self.may_cross, self._reach = puzzle.cell_rules, puzzle.rules.may_cross, reach
        self.darts = track(self.grid, self.may_cross)
        sees_turns = reach.turns_seen > TurnsSeen.NONE
        self.cells, watch, self._cell_facts = _cells(self.grid, self.cell_rules, sees_turns)
        #: By a fact's bit length: the count tables that watch it, and the placements that it kills.
        self.watch, self._kills = list(watch), [0] * len(watch)
        self.puzzle, self.constraints = puzzle, puzzle.constraints
        self.count_tables: list[CountTable] = []
        #: By the links that a table covers.
        self.way_tables: dict[int, WayTable] = {}
        #: By a placement's bit length: its table's shift, mask and memo, and all earlier placements.
        self._table_at: list[tuple[int, int, Memo, int]] = [(0, 0, _NOTHING, 0)]
        self._ways_about: dict[int, list[WayTable]] = {}
        sharing: dict[int, list[Clue]] = {}
        for clue, rule in self.constraints.items():
            if not isinstance(rule, Count):
                sharing.setdefault(rule.links, []).append(clue)
            elif reach.counted and (table := clue_table(self.grid, clue, rule)).subject in reach.counted:
                self._add_count(table)
        for cell, clue in puzzle.walls.items() if Counted.GIVEN in reach.counted else ():
            if self.constraints[clue].links != self.grid.around[cell]:  # it says more than that it blocks
                self._add_count(clue_table(self.grid, clue, self.cell_rules[cell]))
        for corollary in reach.corollaries(puzzle):
            self._add_count(corollary)
        if reach.conclude:
            for clues in sharing.values():
                self._add_ways(ways_of(self.rules, self.grid, tuple(sorted(clues))), reach.conclude)

    def _add_count(self, table: CountTable) -> None:
        self.count_tables.append(table)
        for bit in bits(table.scope):
            self.watch[bit + 1] += ((table.scope, table.forced, table),)

    def _add_ways(self, ways: Ways, conclude: Conclude) -> None:
        """Its placements are numbered on from the last table's."""
        start, forced = len(self._table_at) - 1, ways.forced(conclude)
        self.way_tables[ways.links] = WayTable(start, ways.mask, forced, ways)
        self._table_at += [(start, ways.mask, forced, (1 << start) - 1)] * ways.width
        kills = self._kills
        sees_turns = self._reach.turns_seen >= (TurnsSeen.AT_EDGE if ways.on_edge else TurnsSeen.SHOWN)
        last = len(kills) if sees_turns else 2 * self.grid.link_count
        for shift, part in ways.parts:
            shift += start
            for index, placements in part.kills:
                if index <= last:
                    kills[index] |= placements << shift

    def tables_under(self, conclude: Conclude, together: bool) -> list[WayTable]:
        """The way tables as one technique reads them: a table for each clue, unless clues go `together`."""
        return [
            WayTable(table.shift + shift, ways.mask, ways.forced(conclude), ways)
            for table in self.way_tables.values()
            for shift, ways in ([(0, table.ways)] if together else table.ways.parts)
        ]

    def ways_about(self, fact: int) -> list[WayTable]:
        """The way tables that could give a fact."""
        if (tables := self._ways_about.get(index := fact.bit_length())) is None:
            tables = self._ways_about[index] = [t for t in self.way_tables.values() if t.ways.scope & fact]
        return tables

    def placement(self, clue: Clue, facts: int) -> int:
        """The bit of the clue's placement that has these facts."""
        table = self.way_tables[self.constraints[clue].links]
        shift, part = table.ways.parts[table.ways.clues.index(clue)]
        return sum(way.placements for way in part.all if way.facts == facts) << table.shift + shift

    def first_facts(self, dead: int = 0) -> int:
        """What the tables say of an empty board."""
        facts = self._cell_facts
        for shift, mask, forced, _ in self.way_tables.values():
            facts |= forced[dead >> shift & mask]
        for table in self.count_tables:
            facts |= table.forced[0]
        return facts

    def spread(
        self, known: int, dead: int, new: int, history: list[State], waves: int = UNLIMITED, found: int = 0
    ) -> int:
        """Add `new` facts and what follows, wave by wave, noting each state in `history`. Gives the facts
        that the next wave would add: none if all is settled, or BROKEN if the last state breaks a rule."""
        watch, kills, single, table_at = self.watch, self._kills, self.layout.single, self._table_at
        while True:
            known |= new
            before = dead
            while new:
                index = new.bit_length()
                new ^= single[index]
                dead |= kills[index]
                for scope, forced, _ in watch[index]:
                    if facts := forced[known & scope]:
                        found |= facts
            died = dead ^ before
            while died:
                shift, mask, forced, earlier = table_at[died.bit_length()]
                died &= earlier
                found |= forced[dead >> shift & mask]
            history.append((known, dead))
            if found < 0:
                return BROKEN
            new, found = (found | known) ^ known, 0
            waves -= 1
            if not (new and waves):
                return new

    def settle(self, known: int, dead: int, new: int) -> State:
        """The state in which `new` facts come to rest, on a board that has a loop."""
        history: list[State] = []
        if self.spread(known, dead, new, history) == BROKEN:
            raise ValueError("the puzzle has no loop")
        return history[-1]

    def killed_by(self, facts: int) -> int:
        dead, kills, single = 0, self._kills, self.layout.single
        while facts:
            index = facts.bit_length()
            facts ^= single[index]
            dead |= kills[index]
        return dead

    def in_sight(self, known: int, seen: int = 0) -> int:
        """The known links, and the turns that they show. It adds to what was `seen` with fewer links."""
        links, turns = known & self.layout.of_links, seen | self._cell_facts
        if self._reach.turns_seen > TurnsSeen.NONE:
            new = links & ~seen
            for table in self.cells:
                if new & table.scope:
                    turns |= table.forced[links & table.scope]
        return links | turns & self.layout.of_turns
