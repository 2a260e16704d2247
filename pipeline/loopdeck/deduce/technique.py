"""What a technique is, and the moves that it finds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from loopdeck.model import Clue, Count, Grid, Rules, bits
from loopdeck.words import listed

if TYPE_CHECKING:
    from loopdeck.deduce.board import Board

#: In place of facts: there is no loop. Being -1, it survives any `|`.
BROKEN = -1
EASY, MEDIUM, HARD, EXPERT, NESTED = range(5)


class Reason(NamedTuple):
    text: str
    #: The known facts that the argument leans on.
    needs: int
    clues: tuple[Clue, ...]
    #: Where a player should look, naming no link: "row 2", "the area around C3".
    where: str


class Move(NamedTuple):
    facts: int
    #: Argues for some of the facts, to a reader who already has some others. Words are made only on demand.
    why: Callable[[int, int], Reason]
    #: How far ahead a what-if must look.
    depth: int = 0


class Unit(dict[int, int]):
    """A local deduction as a table that fills itself in: facts within `scope` -> new facts, or BROKEN."""

    def __init__(self, grid: Grid, links: int, clues: tuple[Clue, ...], where: str) -> None:
        self.grid, self.clues, self.where = grid, clues, where
        self.scope = grid.facts(links, links)

    def force(self, on: int, off: int) -> tuple[int, int] | None:
        """The links that must be on and off, known ones allowed; None for a contradiction."""
        raise NotImplementedError

    def say(self, on: int, off: int, wanted: int) -> str:
        """Why the `wanted` facts follow: a sentence that `, so ...` will finish."""
        raise NotImplementedError

    def complain(self, on: int, off: int) -> str:
        """What has gone wrong, when `force` gives None."""
        raise NotImplementedError

    def __missing__(self, known: int) -> int:
        grid = self.grid
        forced = self.force(known & grid.all_links, known >> grid.link_count)
        if len(self) > _TABLE_LIMIT:
            self.clear()
        self[known] = facts = (
            BROKEN if forced is None else (forced[0] | forced[1] << grid.link_count) & ~known
        )
        return facts

    def why(self, known: int, wanted: int, given: int) -> Reason:
        needs = fewest(known & self.scope, given, lambda facts: self[facts] & wanted == wanted)
        on, off = self.grid.split((needs | given) & known & self.scope)
        if wanted == BROKEN:
            return Reason(f"But now {self.complain(on, off)}.", needs, self.clues, self.where)
        return Reason(
            f"{self.say(on, off, wanted)}, so {orders(self.grid, wanted)}.", needs, self.clues, self.where
        )


_TABLE_LIMIT = 600  # entries; keeps a long run's memory flat

CellUnits = Callable[[Grid, int, Count], Iterable[Unit]]
ClueUnits = Callable[[Rules, Grid, tuple[Clue, ...]], Iterable[Unit]]
Finder = Callable[["Board", int], Iterable[Move]]


@dataclass(frozen=True, eq=False)
class Technique:
    """Give one of `for_cell`, `for_clues` (the clues that share one set of links) or `find`."""

    name: str
    level: int
    #: One sentence for the manual and the report.
    summary: str
    #: Wordings of the gentle hint; each has a {where}.
    nudges: tuple[str, ...]
    for_cell: CellUnits | None = None
    for_clues: ClueUnits | None = None
    find: Finder | None = None
    #: It finds all that cheaper techniques find from the same clues, so a search may skip those.
    covers: bool = False
    #: It only copies out what is printed.
    given: bool = False


def fewest(facts: int, given: int, enough: Callable[[int], bool]) -> int:
    """Drop facts while they are still enough, starting with those that the reader does not have."""
    for bit in bits(facts & ~given) + bits(facts & given):
        if enough(facts ^ 1 << bit):
            facts ^= 1 << bit
    return facts


def _spoken(grid: Grid, facts: int, on: str, off: str) -> str:
    parts = [
        wording.format(links=listed(grid.names(links)), be="is" if links.bit_count() == 1 else "are")
        for wording, links in zip((on, off), grid.split(facts), strict=True)
        if links
    ]
    return (", and " if facts.bit_count() > 2 else " and ").join(parts)


def orders(grid: Grid, facts: int) -> str:
    return _spoken(grid, facts, "draw {links}", "rule out {links}")


def state(grid: Grid, facts: int) -> str:
    return _spoken(grid, facts, "{links} {be} drawn", "{links} {be} ruled out")


def near(grid: Grid, links: int) -> str:
    """A place to look that does not single out a link."""
    return f"the area around {grid.cell_names[grid.ends[bits(links)[0]][0]]}"
