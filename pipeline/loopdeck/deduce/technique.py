"""What a technique is, and what it finds. A finding is plain data; its English is made later, if at all."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple, Protocol

from loopdeck.deduce.facts import Facts
from loopdeck.deduce.units import Finding, Tally, Ways
from loopdeck.model import Clue, Constraint, Count, Grid, Puzzle
from loopdeck.model.loop import Track

EASY, MEDIUM, HARD, EXPERT, NESTED = range(5)
UNLIMITED = 1 << 30

Wording = Callable[[Puzzle, Finding], str]


@dataclass(frozen=True, eq=False)
class Technique:
    """A technique's name, level and words. Each subclass adds one way of deducing."""

    name: str
    level: int
    #: One sentence for the manual and the report.
    summary: str
    #: The gentle hint with no place in it.
    idea: str
    #: Wordings of the gentle hint; each has a {where}.
    nudges: tuple[str, ...]
    #: Why a finding holds, as a clause that ", so draw ..." can finish; or what is wrong, if it is BROKEN.
    say: Wording
    #: Where a player should look, naming no link: "row 2", "the area around C3".
    where: Wording


class Counted(Enum):
    CELL = auto()
    GIVEN = auto()  # a clue that settles its own links, all in one place
    TOTAL = auto()  # any other clue that counts links


@dataclass(frozen=True, eq=False, kw_only=True)
class Counting(Technique):
    """Counts the links of one cell or one clue."""

    subject: Counted
    draws: bool = True
    rules_out: bool = True


class Sight(IntEnum):
    """What a technique can see of where the loop turns."""

    LINKS = auto()  # nothing
    RIM = auto()  # the turns that links show along the board's edge
    TURNS = auto()  # all turns that links show
    NOTES = auto()  # also those that other clues imply


@dataclass(frozen=True, eq=False, kw_only=True)
class Placing(Technique):
    """Reasons from the places that are left for a clue, or for all the clues that share its links."""

    #: The facts that follow, given the set of places that have died.
    conclude: Callable[[Ways, int], int]
    together: bool = False
    sight: Sight = Sight.LINKS
    #: It applies only where it draws a link.
    must_draw: bool = False
    #: It finds all that the techniques before it find, so the quick solver may skip those.
    covers: bool = False


class Scene(Protocol):
    """What a search may know of the puzzle."""

    grid: Grid
    facts: Facts
    may_cross: bool
    darts: Track
    cell_rules: tuple[Count, ...]
    cells: list[Tally]
    constraints: Mapping[Clue, Constraint]


@dataclass(frozen=True, eq=False, kw_only=True)
class Search(Technique):
    """Looks over the whole board, given the facts so far."""

    find: Callable[[Scene, int], Iterable[Finding]]


@dataclass(frozen=True, eq=False, kw_only=True)
class Lookahead(Technique):
    """Follows suppositions, for at most so many moves in all."""

    most: int
    splits: bool = False


class Case(NamedTuple):
    supposed: int
    moves: tuple["Move", ...]
    fails: bool


class Move(NamedTuple):
    """One use of a technique."""

    technique: Technique
    finding: Finding
    cases: tuple[Case, ...] = ()

    def inner(self) -> Iterator["Move"]:
        """The moves of all its cases, nested ones included."""
        for case in self.cases:
            for move in case.moves:
                yield move
                yield from move.inner()

    @property
    def failed(self) -> list[tuple[Clue, int]]:
        """If it splits on a clue: the places that fail, as a later `Finding` recalls them."""
        return [(clue, case.supposed) for clue in self.finding.clues[:1] for case in self.cases if case.fails]

    @property
    def needs(self) -> int:
        """The facts from outside that it leans on."""
        needs = self.finding.needs
        for case in self.cases:
            needs |= needs_of(case.moves) & ~case.supposed
        return needs


def needs_of(moves: Iterable[Move]) -> int:
    needs = shown = 0
    for move in moves:
        needs |= move.needs & ~shown
        shown |= move.finding.facts
    return needs
