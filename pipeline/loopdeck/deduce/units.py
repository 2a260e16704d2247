"""The local rules of a puzzle, each able to say what it forces and which facts that rests on."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from loopdeck.deduce.facts import BROKEN, Facts, facts_of, lowest, moved_cells
from loopdeck.model import Clue, Count, Grid, Placements, Puzzle, Rules, Symmetry, bits
from loopdeck.model.clue import constraint_of

_MEMO_LIMIT = 500  # entries; keeps a long run's memory flat


class Finding(NamedTuple):
    """Some facts, or BROKEN, and all that its technique needs in order to say why."""

    facts: int
    needs: int = 0
    clues: tuple[Clue, ...] = ()
    #: Sets of cells, in roles that the technique chooses; a player should look at the first.
    cells: tuple[int, ...] = ()
    #: Links that the argument is about: a loop, say, or a border.
    links: int = 0
    #: Places that an earlier split showed to fail, each as its clue and its facts.
    recalled: tuple[tuple[Clue, int], ...] = ()

    def moved(self, puzzle: Puzzle, symmetry: Symmetry) -> "Finding":
        facts, kinds = facts_of(puzzle.grid), puzzle.rules.kinds
        return Finding(
            facts.moved(self.facts, symmetry),
            facts.moved(self.needs, symmetry),
            tuple(kinds[clue.kind].moved(clue, symmetry) for clue in self.clues),
            tuple(moved_cells(cells, symmetry) for cells in self.cells),
            symmetry.move(self.links),
            tuple(
                (kinds[clue.kind].moved(clue, symmetry), facts.moved(place, symmetry))
                for clue, place in self.recalled
            ),
        )


class Memo(dict[int, int]):
    """A function as a table that fills itself in."""

    def __init__(self, function: Callable[[int], int]) -> None:
        self.function = function

    def __missing__(self, key: int) -> int:
        if len(self) > _MEMO_LIMIT:
            self.clear()
        self[key] = value = self.function(key)
        return value


class Tally:
    """A count of links: the cell rule, or a clue. `table` maps the facts in `scope` to those they force."""

    def __init__(self, facts: Facts, rule: Count, cell: int | None, clues: tuple[Clue, ...] = ()) -> None:
        self.facts, self.rule, self.cell, self.clues = facts, rule, cell, clues
        self.cells = (facts.cells_of(rule.links) if cell is None else 1 << cell,)
        self.scope, self.table = facts.about(rule.links), Memo(self._forced)

    def _forced(self, known: int) -> int:
        on, off = self.facts.split_links(known)
        forced = None if on & off else self.rule.narrow(on, off)
        return BROKEN if forced is None else self.facts.grid.facts(*forced)

    def gives(self, known: int, dead: int) -> int:
        return self.table[known & self.scope]

    def reason(self, known: int, dead: int, wanted: int, cheap: Sequence[int]) -> Finding:
        """Why the `wanted` facts follow. It leans on facts from the earliest of the `cheap` sets it can."""
        table, needs = self.table, known & self.scope
        rest = needs
        for tier in (*reversed(cheap), 0):
            dear, rest = rest & ~tier, rest & tier
            while dear:
                fact = 1 << dear.bit_length() - 1
                dear ^= fact
                if table[needs ^ fact] & wanted == wanted:
                    needs ^= fact
        return Finding(wanted, needs, self.clues, self.cells)


class TurningCell(Tally):
    """The cell rule, along with whether the loop turns in the cell."""

    def __init__(self, facts: Facts, rule: Count, cell: int) -> None:
        super().__init__(facts, rule, cell)
        self.scope |= facts.turns(1 << cell, 1 << cell)
        subsets = [0]
        for link in bits(rule.links):
            subsets += [on | 1 << link for on in subsets]
        ways = (
            facts.grid.facts(on, rule.links ^ on) | facts.turn_shown(cell, on, rule.links ^ on)
            for on in subsets
            if rule.holds(on)
        )
        self._ways = list(ways)

    def _forced(self, known: int) -> int:
        shared = BROKEN
        for way in self._ways:
            if way & known == known:
                shared &= way
        return shared if shared == BROKEN else shared ^ known


@lru_cache(maxsize=1 << 12)
def cell_tally(grid: Grid, cell: int, rule: Count, turns: bool) -> Tally:
    return (TurningCell if turns else Tally)(facts_of(grid), rule, cell)


@lru_cache(maxsize=1 << 12)
def clue_tally(grid: Grid, clue: Clue, rule: Count) -> Tally:
    return Tally(facts_of(grid), rule, None, (clue,))


class Way(NamedTuple):
    """A place for a clue, or one place for each of several clues."""

    places: int  # as a set
    on: int
    off: int
    facts: int  # with the turns that it implies
    against: int  # any one of these facts kills it


class Ways:
    """The ways to meet some clues that cover the same links. Their places are numbered one after another,
    and a set of those that have died is all that need be known of the board."""

    def __init__(self, grid: Grid, clues: tuple[Clue, ...], links: int, ways: list[Way], width: int) -> None:
        self.grid, self.facts, self.clues, self.links, self.all = grid, facts_of(grid), clues, links, ways
        self.width, self.mask = width, (1 << width) - 1
        self.cells, self.scope, self.on_rim = _extent(grid, links)
        #: Each clue alone, with the number of its first place.
        self.parts: list[tuple[int, Ways]] = [(0, self)]
        self._tables: dict[Hashable, Memo] = {}

    @cached_property
    def kills(self) -> list[tuple[int, int]]:
        """For each fact, by its bit length, the places of a lone clue that it kills."""
        kills: dict[int, int] = {}
        for way in self.all:
            for bit in bits(way.against):
                kills[bit + 1] = kills.get(bit + 1, 0) | way.places
        return list(kills.items())

    def table(self, conclude: Callable[["Ways", int], int]) -> Memo:
        if (table := self._tables.get(conclude)) is None:
            table = self._tables[conclude] = Memo(partial(conclude, self))
        return table

    def live(self, dead: int) -> list[Way]:
        return [way for way in self.all if not way.places & dead]

    def shared(self, dead: int) -> int:
        """What all the live ways agree on, which is BROKEN if there are none."""
        shared = BROKEN
        for places, _, _, facts, _ in self.all:
            if not places & dead:
                shared &= facts
        return shared

    def crowded_out(self, dead: int) -> int:
        """The dead places, and those that leave another clue none."""
        alive = 0
        for way in self.live(dead):
            alive |= way.places
        return self.mask ^ alive

    def dead_in(self, finding: Finding) -> int:
        """The places that a finding's own facts rule out."""
        return sum(
            way.places << shift
            for shift, part in self.parts
            for way in part.all
            if way.against & finding.needs or (part.clues[0], way.facts) in finding.recalled
        )

    def reason(self, known: int, dead: int, wanted: int, cheap: Sequence[int]) -> Finding:
        """Why the `wanted` facts follow, from one clue if that is enough."""
        if len(self.parts) > 1:
            for shift, part in self.parts:
                if part.shared(dead >> shift) & wanted == wanted:
                    return part.reason(known, dead >> shift, wanted, cheap)
        return self.why_not(
            [way for way in self.all if way.facts & wanted != wanted], known, dead, wanted, cheap
        )

    def why_not(self, ways: list[Way], known: int, dead: int, wanted: int, cheap: Sequence[int]) -> Finding:
        """A few facts that between them kill all of `ways`."""
        choices, failed = [], 0
        for places, _, _, _, against in ways:
            if killers := against & known:
                rank = 0
                for tier in cheap:
                    if killers & tier:
                        break
                    rank -= 1
                else:
                    tier = known
                choices.append((rank, (killers & tier).bit_count(), killers & tier, killers))
            else:
                failed |= places & dead
        choices.sort()  # the dearest first, since what must be paid for may do for the others too
        needs = 0
        for _, _, pick, killers in choices:
            if not killers & needs:
                for _, _, _, others in choices:
                    if pick & others and not others & needs:
                        pick &= others
                needs |= lowest(pick)
        return Finding(wanted, needs, self.clues, self.cells, 0, self.named(failed) if failed else ())

    def named(self, places: int) -> tuple[tuple[Clue, int], ...]:
        return tuple(
            (part.clues[0], way.facts)
            for shift, part in self.parts
            for way in part.all
            if way.places << shift & places
        )


@lru_cache(maxsize=1 << 12)
def ways_of(rules: Rules, grid: Grid, clues: tuple[Clue, ...]) -> Ways:
    """For one or more clues whose constraints are `Placements` over the same links."""
    if len(clues) == 1:
        rule = constraint_of(rules.kinds[clues[0].kind], grid, clues[0])
        assert isinstance(rule, Placements)
        places = [Way(1 << n, *_place(grid, *pattern)) for n, pattern in enumerate(rule.patterns)]
        return Ways(grid, clues, rule.links, places, len(places))
    first, last = ways_of(rules, grid, clues[:-1]), ways_of(rules, grid, clues[-1:])
    ways = [
        Way(
            a.places | b.places << first.width,
            a.on | b.on,
            a.off | b.off,
            a.facts | b.facts,
            a.against | b.against,
        )
        for a in first.all
        for b in last.all
        if not a.facts & b.against
    ]
    both = Ways(grid, clues, first.links, ways, first.width + last.width)
    both.parts = [*first.parts, (first.width, last)]
    return both


@lru_cache(maxsize=1 << 10)
def _extent(grid: Grid, links: int) -> tuple[tuple[int], int, bool]:
    """The cells that some links touch, the facts about both, and whether all lie on the board's edge."""
    facts = facts_of(grid)
    cells = facts.cells_of(links)
    on_rim = all(grid.around[cell].bit_count() < 4 for cell in bits(cells))
    return (cells,), facts.about(links) | facts.turns(cells, cells), on_rim


def _place(grid: Grid, on: int, off: int) -> tuple[int, int, int, int]:
    facts, implied = facts_of(grid), grid.facts(on, off)
    for cell in bits(facts.cells_of(on | off)):
        implied |= facts.turn_shown(cell, on, off)
    return on, off, implied, facts.opposite(implied)


class Line(NamedTuple):
    """Some `Ways` in a puzzle, whose places start at `shift` in the puzzle's set of dead places."""

    shift: int
    mask: int
    table: Memo
    ways: Ways

    def gives(self, known: int, dead: int) -> int:
        return self.table[dead >> self.shift & self.mask]

    def reason(self, known: int, dead: int, wanted: int, cheap: Sequence[int]) -> Finding:
        return self.ways.reason(known, dead >> self.shift & self.mask, wanted, cheap)


Unit = Tally | Line
