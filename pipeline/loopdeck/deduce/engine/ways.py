"""Tables for the clues that are met by one of a list of placements."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from loopdeck.deduce.engine.facts import BROKEN, Deduction, Memo, layout_of, lowest
from loopdeck.model import Clue, Grid, Placements, Rules, bits
from loopdeck.model.clue import constraint_of

#: The facts that follow from some ways, given the set of their placements that are dead.
Conclude = Callable[["Ways", int], int]


class Way(NamedTuple):
    """A placement of a clue, or one of each of several clues."""

    placements: int  # as a set
    on: int
    off: int
    facts: int  # with the turns that it implies
    against: int  # any one of these facts kills it


class Ways:
    """The ways to meet some clues that cover the same links. Their placements are numbered one after
    another, and the set of those that are dead is all that need be known of the board."""

    def __init__(self, grid: Grid, clues: tuple[Clue, ...], links: int, ways: list[Way], width: int) -> None:
        self.grid, self.layout, self.clues, self.links, self.all = grid, layout_of(grid), clues, links, ways
        self.width, self.mask = width, (1 << width) - 1
        self.cells, self.scope, self.on_edge = _extent(grid, links)
        #: Each clue alone, with the number of its first placement.
        self.parts: list[tuple[int, Ways]] = [(0, self)]
        self._memos: dict[Conclude, Memo] = {}

    @cached_property
    def kills(self) -> list[tuple[int, int]]:
        """For each fact, by its bit length, the placements of a lone clue that it kills."""
        kills: dict[int, int] = {}
        for way in self.all:
            for bit in bits(way.against):
                kills[bit + 1] = kills.get(bit + 1, 0) | way.placements
        return list(kills.items())

    def forced(self, conclude: Conclude) -> Memo:
        if (memo := self._memos.get(conclude)) is None:
            memo = self._memos[conclude] = Memo(partial(conclude, self))
        return memo

    def live(self, dead: int) -> list[Way]:
        return [way for way in self.all if not way.placements & dead]

    def shared(self, dead: int) -> int:
        """What all the live ways agree on, which is BROKEN if there are none."""
        shared = BROKEN
        for placements, _, _, facts, _ in self.all:
            if not placements & dead:
                shared &= facts
        return shared

    def shared_links(self, dead: int) -> int:
        shared = self.shared(dead)
        return shared if shared == BROKEN else shared & self.layout.of_links

    def crowded_out(self, dead: int) -> int:
        """The dead placements, and those that leave another clue none."""
        alive = 0
        for way in self.live(dead):
            alive |= way.placements
        return self.mask ^ alive

    def dead_in(self, deduction: Deduction) -> int:
        """The placements that a deduction's own facts rule out."""
        return sum(
            way.placements << shift
            for shift, part in self.parts
            for way in part.all
            if way.against & deduction.needs or (part.clues[0], way.facts) in deduction.recalled
        )

    def reason(self, known: int, dead: int, wanted: int, preferred: Sequence[int]) -> Deduction:
        """Why the `wanted` facts follow, from one clue if that is enough."""
        if len(self.parts) > 1:
            for shift, part in self.parts:
                if part.shared(dead >> shift) & wanted == wanted:
                    return part.reason(known, dead >> shift, wanted, preferred)
        others = [way for way in self.all if way.facts & wanted != wanted]
        return self.why_not(others, known, dead, wanted, preferred)

    def why_not(
        self, ways: list[Way], known: int, dead: int, wanted: int, preferred: Sequence[int]
    ) -> Deduction:
        """A few facts that between them kill all of `ways`."""
        choices, failed = [], 0
        for placements, _, _, _, against in ways:
            if killers := against & known:
                rank = 0
                for tier in preferred:
                    if killers & tier:
                        break
                    rank -= 1
                else:
                    tier = known
                choices.append((rank, (killers & tier).bit_count(), killers & tier, killers))
            else:
                failed |= placements & dead
        choices.sort()  # a way that needs an unwelcome fact comes first, since that fact may kill others too
        needs = 0
        for _, _, pick, killers in choices:
            if not killers & needs:
                for _, _, _, others in choices:
                    if pick & others and not others & needs:
                        pick &= others
                needs |= lowest(pick)
        return Deduction(wanted, needs, self.clues, self.cells, 0, self._listed(failed) if failed else ())

    def _listed(self, placements: int) -> tuple[tuple[Clue, int], ...]:
        return tuple(
            (part.clues[0], way.facts)
            for shift, part in self.parts
            for way in part.all
            if way.placements << shift & placements
        )


@lru_cache(maxsize=1 << 12)
def ways_of(rules: Rules, grid: Grid, clues: tuple[Clue, ...]) -> Ways:
    """For one or more clues whose constraints are `Placements` over the same links."""
    if len(clues) == 1:
        rule = constraint_of(rules.kinds[clues[0].kind], grid, clues[0])
        assert isinstance(rule, Placements)
        ways = [_way(grid, n, on, off, bool(rule.line)) for n, (on, off) in enumerate(rule.patterns)]
        return Ways(grid, clues, rule.links, ways, len(ways))
    first, last = ways_of(rules, grid, clues[:-1]), ways_of(rules, grid, clues[-1:])
    ways = [_both(a, b, first.width) for a in first.all for b in last.all if not a.facts & b.against]
    both = Ways(grid, clues, first.links, ways, first.width + last.width)
    both.parts = [*first.parts, (first.width, last)]
    return both


def _both(a: Way, b: Way, shift: int) -> Way:
    placements = a.placements | b.placements << shift
    return Way(placements, a.on | b.on, a.off | b.off, a.facts | b.facts, a.against | b.against)


@lru_cache(maxsize=1 << 10)
def _extent(grid: Grid, links: int) -> tuple[tuple[int], int, bool]:
    """The cells that some links touch, the facts about both, and whether all lie on the board's edge."""
    layout = layout_of(grid)
    cells = layout.cells_of(links)
    on_edge = all(grid.around[cell].bit_count() < 4 for cell in bits(cells))
    return (cells,), layout.about(links) | layout.turns(cells, cells), on_edge


def _way(grid: Grid, number: int, on: int, off: int, along_line: bool) -> Way:
    """Turns are noted only for a clue along a row or column, whose links cannot show them to the others."""
    layout, implied = layout_of(grid), grid.facts(on, off)
    for cell in bits(layout.cells_of(on | off)) if along_line else ():
        implied |= layout.turn_shown(cell, on, off)
    return Way(1 << number, on, off, implied, layout.opposite(implied))


class WayTable(NamedTuple):
    """Some `Ways` in a puzzle, whose placements start at `shift` in the puzzle's set of dead ones."""

    shift: int
    mask: int
    forced: Memo
    ways: Ways

    def own(self, dead: int) -> int:
        return dead >> self.shift & self.mask

    def gives(self, known: int, dead: int) -> int:
        return self.forced[dead >> self.shift & self.mask]

    def reason(self, known: int, dead: int, wanted: int, preferred: Sequence[int]) -> Deduction:
        return self.ways.reason(known, self.own(dead), wanted, preferred)
