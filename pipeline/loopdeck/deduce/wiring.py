"""A puzzle wired up for deduction: which units watch which facts, and how facts spread through them.

A state is two ints: the facts that are known, and the places of clues that have died.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache

from loopdeck.deduce.facts import BROKEN, facts_of
from loopdeck.deduce.technique import UNLIMITED, Counted, Counting, Move, Placing, Sight, Technique
from loopdeck.deduce.units import Finding, Line, Memo, Tally, Unit, Ways, cell_tally, clue_tally, ways_of
from loopdeck.model import Clue, Constraint, Count, Grid, Puzzle, bits
from loopdeck.model.clue import constraint_of
from loopdeck.model.loop import track

State = tuple[int, int]
Watchers = tuple[tuple[int, Memo, Tally], ...]

_SILENT = Memo(int)


def subject_of(tally: Tally) -> Counted:
    if tally.cell is not None:
        return Counted.CELL
    grid, links = tally.facts.grid, tally.rule.links
    local = any(not links & ~grid.around[cell] for cell in grid.ends[links.bit_length() - 1])
    return Counted.GIVEN if local and tally.facts.links_in(tally.table[0]) == links else Counted.TOTAL


@cache
def _merged(techniques: tuple[Placing, ...]) -> Callable[[Ways, int], int]:
    """Several techniques as one."""
    if techniques[-1].covers:
        return techniques[-1].conclude

    def conclude(ways: Ways, dead: int) -> int:
        facts = 0
        for technique in techniques:
            for shift, part in [(0, ways)] if technique.together else ways.parts:
                facts |= part.table(technique.conclude)[dead >> shift & part.mask]
        return facts

    return conclude


@lru_cache(maxsize=16)
def _wired_cells(
    grid: Grid, rules: tuple[Count, ...], turns: bool
) -> tuple[list[Tally], list[Watchers], int]:
    """The cells, those that watch each fact, and what they say of an empty board."""
    cells = [cell_tally(grid, cell, rule, turns) for cell, rule in enumerate(rules)]
    watch: list[Watchers] = [()] * len(facts_of(grid).single)
    opening = 0
    for tally in cells:
        opening |= tally.table[0]
        for bit in bits(tally.scope):
            watch[bit + 1] += ((tally.scope, tally.table, tally),)
    return cells, watch, opening


class Wiring:
    """Spreads facts by the local techniques among `techniques`. Its clues can be changed."""

    def __init__(self, puzzle: Puzzle, techniques: Sequence[Technique]) -> None:
        self.rules, self.grid, self.facts = puzzle.rules, puzzle.grid, facts_of(puzzle.grid)
        self.cell_rules, self.may_cross = puzzle.cell_rules, puzzle.rules.may_cross
        self.darts = track(self.grid, self.may_cross)
        self.techniques = techniques
        self._counting = [t for t in techniques if isinstance(t, Counting)]
        self._placing = tuple(t for t in techniques if isinstance(t, Placing))
        self._conclude = _merged(self._placing) if self._placing else None
        self._sight = max((t.sight for t in self._placing), default=Sight.LINKS)
        self.cells, watch, self._cell_opening = _wired_cells(
            self.grid, self.cell_rules, self._sight > Sight.LINKS
        )
        #: By a fact's bit length: the tallies that watch it, and the places that it kills.
        self.watch, self.kills = list(watch), [0] * len(watch)
        self.tallies: dict[Clue, Tally] = {}
        #: By the links that they cover.
        self.lines: dict[int, Line] = {}
        self._slots: dict[int, range] = {}
        self._wired: dict[int, Ways] = {}
        #: By a place's bit length: its line's shift, mask and table, and the places before the line's.
        self._line_at: list[tuple[int, int, Memo, int]] = [(0, 0, _SILENT, 0)]
        self._constraints: dict[Clue, Constraint] = {}
        self.constraints: Mapping[Clue, Constraint] = self._constraints
        self.change((), puzzle.clues)

    def change(self, removed: Iterable[Clue], added: Iterable[Clue]) -> None:
        groups: dict[int, set[Clue]] = {}
        for clue in (*removed, *added):
            if (rule := self._constraints.pop(clue, None)) is None:
                rule = self._constraints[clue] = constraint_of(self.rules.kinds[clue.kind], self.grid, clue)
            if isinstance(rule, Count):
                self._toggle_tally(clue, clue_tally(self.grid, clue, rule))
            else:
                groups.setdefault(rule.links, set()).add(clue)
        for links, clues in groups.items():
            if old := self.lines.pop(links, None):
                clues.symmetric_difference_update(old.ways.clues)
                self._route(self._slots[links], 0, 0, _SILENT)
            if clues and self._conclude:
                ways = ways_of(self.rules, self.grid, tuple(sorted(clues)))
                self.lines[links] = line = Line(self._wire(ways), ways.mask, ways.table(self._conclude), ways)
                self._route(self._slots[links], line.shift, line.mask, line.table)

    def _toggle_tally(self, clue: Clue, tally: Tally) -> None:
        if self.tallies.pop(clue, None):
            for bit in bits(tally.scope):
                self.watch[bit + 1] = tuple(w for w in self.watch[bit + 1] if w[2].clues != (clue,))
        elif any(technique.subject is subject_of(tally) for technique in self._counting):
            self.tallies[clue] = tally
            for bit in bits(tally.scope):
                self.watch[bit + 1] += ((tally.scope, tally.table, tally),)

    def _wire(self, ways: Ways) -> int:
        """Let facts kill these places, and give the number of the first. A clue that goes leaves its places
        wired until their slot is needed, since thinning puts half of them straight back."""
        slot = self._slots.get(ways.links, range(0))
        if old := self._wired.get(ways.links):
            for shift, part in ((0, old), *old.parts):
                if part.clues == ways.clues:
                    return slot.start + shift
            self._toggle_kills(old, slot.start)
        if len(slot) < ways.width:
            start = len(self._line_at) - 1
            slot = self._slots[ways.links] = range(start, start + max(ways.width, 2 * ways.links.bit_count()))
        self._wired[ways.links] = ways
        self._toggle_kills(ways, slot.start)
        return slot.start

    def _route(self, slot: range, shift: int, mask: int, table: Memo) -> None:
        entry = (shift, mask, table, (1 << slot.start) - 1)
        self._line_at[slot.start + 1 : slot.stop + 1] = [entry] * len(slot)

    def _toggle_kills(self, ways: Ways, start: int) -> None:
        kills, blind = self.kills, self._sight < (Sight.RIM if ways.on_rim else Sight.TURNS)
        last = 2 * self.grid.link_count if blind else len(kills)
        for shift, part in ways.parts:
            shift += start
            for index, places in part.kills:
                if index <= last:
                    kills[index] ^= places << shift

    def opening(self, dead: int = 0) -> int:
        """What the units say of an empty board."""
        facts = self._cell_opening
        for shift, mask, table, _ in self.lines.values():
            facts |= table[dead >> shift & mask]
        for tally in self.tallies.values():
            facts |= tally.table[0]
        return facts

    def spread(
        self, known: int, dead: int, new: int, history: list[State], waves: int = UNLIMITED, found: int = 0
    ) -> int:
        """Add `new` facts and what follows, wave by wave, noting each state in `history`. Gives the facts
        that the next wave would add: none if all is settled, or BROKEN if the last state breaks a rule."""
        watch, kills, single, line_at = self.watch, self.kills, self.facts.single, self._line_at
        while True:
            known |= new
            before = dead
            while new:
                index = new.bit_length()
                new ^= single[index]
                dead |= kills[index]
                for scope, table, _ in watch[index]:
                    if facts := table[known & scope]:
                        found |= facts
            died = dead ^ before
            while died:
                shift, mask, table, earlier = line_at[died.bit_length()]
                died &= earlier
                found |= table[dead >> shift & mask]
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
        dead, kills, single = 0, self.kills, self.facts.single
        while facts:
            index = facts.bit_length()
            facts ^= single[index]
            dead |= kills[index]
        return dead

    def in_sight(self, known: int, seen: int = 0) -> int:
        """The known links, and the turns that they show. It adds to what was `seen` with fewer links."""
        links, turns = known & self.facts.of_links, seen | self._cell_opening
        if self._sight > Sight.LINKS:
            new = links & ~seen
            for tally in self.cells:
                if new & tally.scope:
                    turns |= tally.table[links & tally.scope]
        return links | turns & self.facts.of_turns

    def move(self, unit: Unit, finding: Finding) -> Move:
        """A unit's finding, credited to the cheapest technique that makes it."""
        wanted = finding.facts
        if isinstance(unit, Tally):
            draws = bool(wanted & self.grid.all_links)
            able = [t for t in self._counting if t.subject is subject_of(unit)]
            return Move(next((t for t in able if (t.draws if draws else t.rules_out)), able[0]), finding)
        ways = ways_of(self.rules, self.grid, finding.clues)
        dead, turned = ways.dead_in(finding), finding.needs > self.facts.of_links
        sight = (Sight.RIM if ways.on_rim else Sight.TURNS) if turned else Sight.LINKS
        for technique in self._placing:
            if technique.sight >= sight and (technique.together or len(finding.clues) == 1):
                facts = ways.table(technique.conclude)[dead]
                if facts & wanted == wanted and (wanted & self.grid.all_links or not technique.must_draw):
                    break
        return Move(technique, finding)
