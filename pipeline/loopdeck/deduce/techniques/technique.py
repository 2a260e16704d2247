"""What a technique is, and a move: one use of it. A move is plain data, put into words later if at all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from typing import NamedTuple

from loopdeck.deduce.engine import Corollaries, Counted, Deduction, Engine, Reach, TurnsSeen, Ways
from loopdeck.model import Clue, Grid, Puzzle

EASY, MEDIUM, HARD, EXPERT, NESTED = range(5)


class Shade(Enum):
    """What a picture says of a whole square."""

    DARK = "dark"
    #: Of the loop. Where neither is known, these are its two sides.
    INSIDE = "inside"
    OUTSIDE = "outside"


#: Each shade with its set of squares.
Shading = tuple[tuple[Shade, int], ...]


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
    #: Why a deduction holds, as a clause that ", so draw ..." can finish; or what is wrong, if it is BROKEN.
    say: Callable[[Puzzle, Deduction], str]
    #: Where a player should look, naming no link: words such as "row 2", or a cell to look around.
    where: Callable[[Puzzle, Deduction], str | int]
    #: The `steps`, `glance` and `typical` of its rung, if its genre has a ladder.
    quota: int = field(default=1, kw_only=True)
    glance: int = field(default=0, kw_only=True)
    typical: float = field(default=0, kw_only=True)


@dataclass(frozen=True, eq=False, kw_only=True)
class Counting(Technique):
    """Counts the links of one cell or one clue, or reads one sort of corollary."""

    subject: Counted | Corollaries
    draws: bool = True
    rules_out: bool = True
    #: Whether it shades cells, and marks them as on the loop, in a game that has shading.
    shades: bool = True
    unshades: bool = True

    def gives(self, grid: Grid) -> int:
        """All the facts of the sorts that it may conclude."""
        links, cells = grid.all_links, grid.shading(grid.cells) if grid.shades else 0
        return grid.facts(
            links * self.draws | cells * self.shades, links * self.rules_out | cells * self.unshades
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class Placing(Technique):
    """Reasons from the placements that are left for a clue, or for all the clues that share its links."""

    #: The facts that follow, given the set of placements that are dead.
    conclude: Callable[[Ways, int], int]
    together: bool = False
    turns_seen: TurnsSeen = TurnsSeen.NONE
    #: It applies only where it draws a link.
    must_draw: bool = False
    #: It finds all that the techniques before it find, so the engine may skip those.
    covers: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Search(Technique):
    """Looks over the whole board, given the facts so far."""

    find: Callable[[Engine, int], Iterable[Deduction]]
    #: The name of a shared search that finds the same facts, which lets compiled code stand in for it.
    same_as: str = ""
    #: At any level, a player stops at its plainest use: the others are mostly the same, from further off.
    singly: bool = False
    #: If its reason is how squares are shaded, that shading.
    shading: Callable[[Puzzle, Deduction], Shading] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Lookahead(Technique):
    """Follows suppositions, for at most so many moves in all."""

    most: int
    splits: bool = False


def reach_of(techniques: Sequence[Technique]) -> Reach:
    """What an engine may use, to conclude just what the counting and placing techniques among these do."""
    counted = tuple(dict.fromkeys(t.subject for t in techniques if isinstance(t, Counting)))
    placing = tuple(t for t in techniques if isinstance(t, Placing))
    turns_seen = max((t.turns_seen for t in placing), default=TurnsSeen.NONE)
    return Reach(counted, _merged(placing) if placing else None, turns_seen, any(t.together for t in placing))


@cache
def _merged(techniques: tuple[Placing, ...]) -> Callable[[Ways, int], int]:
    if techniques[-1].covers:
        return techniques[-1].conclude

    def conclude(ways: Ways, dead: int) -> int:
        facts = 0
        for technique in techniques:
            for shift, part in [(0, ways)] if technique.together else ways.parts:
                facts |= part.forced(technique.conclude)[dead >> shift & part.mask]
        return facts

    return conclude


def is_cell_rule(technique: Technique) -> bool:
    return isinstance(technique, Counting) and technique.subject is Counted.CELL


def is_given(technique: Technique) -> bool:
    return isinstance(technique, Counting) and technique.subject is Counted.GIVEN


class Case(NamedTuple):
    supposed: int
    moves: tuple["Move", ...]
    fails: bool


class Move(NamedTuple):
    """One use of a technique."""

    technique: Technique
    deduction: Deduction
    cases: tuple[Case, ...] = ()

    def inner(self) -> Iterator["Move"]:
        """The moves of all its cases, nested ones included."""
        for case in self.cases:
            for move in case.moves:
                yield move
                yield from move.inner()

    @property
    def failed(self) -> list[tuple[Clue, int]]:
        """If it splits on a clue: the placements that fail, as a later `Deduction` recalls them."""
        split_on = self.deduction.clues[:1]
        return [(clue, case.supposed) for clue in split_on for case in self.cases if case.fails]

    @property
    def needs(self) -> int:
        """The facts from outside that it leans on."""
        needs = self.deduction.needs
        for case in self.cases:
            needs |= needs_of(case.moves) & ~case.supposed
        return needs


def needs_of(moves: Iterable[Move]) -> int:
    needs = shown = 0
    for move in moves:
        needs |= move.needs & ~shown
        shown |= move.deduction.facts
    return needs
