"""A puzzle wired up for deduction: which tables watch which links."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial

from loopdeck.deduce.technique import BROKEN, MEDIUM, Move, Technique, Unit
from loopdeck.model import Clue, Constraint, Count, Grid, Puzzle, Rules, bits
from loopdeck.model.canon import upright
from loopdeck.model.loop import track

Watchers = tuple[tuple[int, Unit], ...]
UNLIMITED = 1 << 30


class _Merged(Unit):
    """Several techniques on the same links, as one table."""

    def __init__(self, grid: Grid, links: int, parts: Sequence[Unit]) -> None:
        super().__init__(grid, links, (), "")
        self.parts = parts

    def force(self, on: int, off: int) -> tuple[int, int] | None:
        all_on = all_off = 0
        for part in self.parts:
            if (forced := part.force(on, off)) is None:
                return None
            all_on, all_off = all_on | forced[0], all_off | forced[1]
        return all_on, all_off


@lru_cache(maxsize=1 << 13)
def _clue_units(technique: Technique, rules: Rules, grid: Grid, clues: tuple[Clue, ...]) -> tuple[Unit, ...]:
    return tuple(technique.for_clues(rules, grid, clues)) if technique.for_clues else ()


@lru_cache(maxsize=1 << 12)
def _cell_units(technique: Technique, grid: Grid, cell: int, rule: Count) -> tuple[Unit, ...]:
    return tuple(technique.for_cell(grid, cell, rule)) if technique.for_cell else ()


def _table(grid: Grid, links: int, units: Sequence[Unit]) -> Watchers:
    if not units:
        return ()
    table = units[0] if len(units) == 1 else _Merged(grid, links, units)
    return ((table.scope, table),)


@lru_cache(maxsize=1 << 12)
def _clue_table(
    rules: Rules,
    techniques: tuple[Technique, ...],
    grid: Grid,
    links: int,
    clues: tuple[Clue, ...],
    level: int,
) -> Watchers:
    units: list[Unit] = []
    for technique in reversed(techniques):
        if technique.for_clues and technique.level <= level:
            units += _clue_units(technique, rules, grid, clues)
            if technique.covers:
                break
    return _table(grid, links, units)


@lru_cache(maxsize=1 << 12)
def _cell_table(techniques: tuple[Technique, ...], grid: Grid, cell: int, rule: Count) -> Watchers:
    units = [unit for technique in techniques for unit in _cell_units(technique, grid, cell, rule)]
    return _table(grid, rule.links, units)


@lru_cache(maxsize=16)
def _cell_watchers(
    techniques: tuple[Technique, ...], grid: Grid, rules: tuple[Count, ...]
) -> tuple[list[Watchers], int]:
    """The cell tables that watch each link, and what they say of an empty board."""
    tables = [_cell_table(techniques, grid, cell, rule) for cell, rule in enumerate(rules)]
    return [tables[a] + tables[b] for a, b in grid.ends], _opening(tables)


def _opening(tables: Iterable[Watchers]) -> int:
    facts = 0
    for watchers in tables:
        for _, table in watchers:
            facts |= table[0]
    return facts


def _by_bit_length(per_link: list[Watchers]) -> list[Watchers]:
    """Index by `fact.bit_length()`, which is the quickest way to take a fact from a set."""
    return [(), *per_link, *per_link]


class Board:
    """Spreads the local techniques up to `level`. Clues can be taken out and put back."""

    def __init__(self, puzzle: Puzzle, techniques: tuple[Technique, ...], level: int = MEDIUM) -> None:
        self.puzzle, self.techniques, self.grid = puzzle, techniques, puzzle.grid
        self.level = min(level, MEDIUM)
        self.darts = track(self.grid, puzzle.rules.may_cross)
        self.nothing_drawn = self.grid.facts(0, self.grid.all_links)
        self.rules: dict[Clue, Constraint] = dict(puzzle.constraints)
        self.groups: dict[int, tuple[Clue, ...]] = {}
        for clue, rule in self.rules.items():
            self.groups[rule.links] = (*self.groups.get(rule.links, ()), clue)
        self._single = _single_facts(self.grid)
        self._by_cell, self._cell_opening = _cell_watchers(techniques, self.grid, puzzle.cell_rules)
        self._watch = _by_bit_length(self._by_cell)
        self._tables: dict[int, Watchers] = {}
        self._units: dict[Technique, list[tuple[int, Unit]]] = {}
        for links in self.groups:
            self._wire(links)

    def _wire(self, links: int) -> None:
        old = self._tables.get(links, ())
        new = self._tables[links] = _clue_table(
            self.puzzle.rules, self.techniques, self.grid, links, self.groups[links], self.level
        )
        watch, offset = self._watch, self.grid.link_count
        for index in _bit_lengths(links):
            others = watch[index]
            if old:
                others = tuple([pair for pair in others if pair is not old[0]])
            watch[index] = watch[index + offset] = new + others
        self._units.clear()

    def remove(self, clue: Clue) -> None:
        links = self.rules.pop(clue).links
        self.groups[links] = tuple(other for other in self.groups[links] if other != clue)
        self._wire(links)

    def restore(self, clue: Clue) -> None:
        self.rules[clue] = rule = self.puzzle.constraints[clue]
        self.groups[rule.links] = tuple(sorted((*self.groups[rule.links], clue)))
        self._wire(rule.links)

    def opening(self) -> int:
        """What the tables say of an empty board."""
        return self._cell_opening | _opening(self._tables.values())

    @cached_property
    def cell_watch(self) -> list[Watchers]:
        """For `spread`, to follow the cell rule alone."""
        return _by_bit_length(self._by_cell)

    def spread(
        self, known: int, new: int, waves: int = UNLIMITED, watch: list[Watchers] | None = None
    ) -> int:
        """Add `new` facts and what follows, or BROKEN. All tables in a wave read the same facts, so the
        result does not depend on how the board is turned."""
        watch, offset, single = watch or self._watch, self.grid.link_count, self._single
        known |= new
        while new and waves:
            found = 0
            while new:
                index = new.bit_length()
                new ^= single[index]
                for scope, table in watch[index]:
                    found |= table[known & scope]
            known |= found
            if found < 0 or known & known >> offset:
                return BROKEN
            new = found
            waves -= 1
        return known

    def moves(self, technique: Technique, known: int) -> Iterator[Move]:
        """Every move that one technique sees."""
        if technique.find:
            yield from technique.find(self, known)
            return
        if technique not in self._units:
            self._units[technique] = [(unit.scope, unit) for unit in self._make_units(technique)]
        for scope, unit in self._units[technique]:
            if facts := unit[known & scope]:
                yield Move(facts, partial(unit.why, known))

    def _make_units(self, technique: Technique) -> Iterator[Unit]:
        if technique.for_cell:
            for cell, rule in enumerate(self.puzzle.cell_rules):
                yield from _cell_units(technique, self.grid, cell, rule)
        else:
            for clues in self.groups.values():
                yield from _clue_units(technique, self.puzzle.rules, self.grid, clues)

    @cached_property
    def rank(self) -> list[int]:
        """Each fact's place when the puzzle stands upright: a tie-break that turns with the board."""
        links = upright(self.puzzle).links
        return links + [link + self.grid.link_count for link in links]


@lru_cache(maxsize=1 << 12)
def _bit_lengths(links: int) -> list[int]:
    return [link + 1 for link in bits(links)]


@lru_cache(maxsize=16)
def _single_facts(grid: Grid) -> list[int]:
    return [0] + [1 << bit for bit in range(2 * grid.link_count)]
