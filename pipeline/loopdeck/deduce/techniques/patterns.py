"""Patterns: techniques that find clues standing in some arrangement, and take what their ways agree on.

The arrangement only gives the technique its name: what follows from it is worked out from the rules, in
`groups.py`.

A player must be able to check a pattern. So either it has a plain reason of its own, or it waits until few
enough ways are left to show each. What that leaves is found by a what-if, and graded as one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from weakref import WeakKeyDictionary

from loopdeck.deduce.engine import BROKEN, Deduction, Engine, State
from loopdeck.deduce.techniques.arrangements import matches
from loopdeck.deduce.techniques.groups import Group, group_of
from loopdeck.deduce.techniques.phrases import stated
from loopdeck.deduce.techniques.technique import Search
from loopdeck.model import Clue, Puzzle, mask_of
from loopdeck.words import listed

MOST_WAYS = 3  # as many as a split has cases
_PLAIN_WAVES = 4


class Sees(Enum):
    """Which of the marks on the board a pattern reads."""

    NOTHING = auto()
    RULED_OUT = auto()
    ALL = auto()


@dataclass(frozen=True, eq=False, kw_only=True)
class Pattern(Search):
    """Its deductions cite the clues that stand together, and then, if they have `links`, one that a loop of
    just those links would not meet."""

    pictures: Sequence[str]
    sees: Sees
    #: Its reason is the ways that are left, and `say` only names their purpose: "through the pearls at ...".
    shows_ways: bool = False
    find: Callable[[Engine, int], Iterator[Deduction]] = field(init=False)

    def __post_init__(self) -> None:
        scans = WeakKeyDictionary[Engine, _Scan]()

        def find(engine: Engine, known: int) -> Iterator[Deduction]:
            if engine not in scans:
                scans[engine] = _Scan(engine, self.pictures, self.sees, self.shows_ways)
            return scans[engine].deductions(engine, known)

        object.__setattr__(self, "find", find)


class _Scan:
    """One pattern's groups in one engine. It looks again only where facts have changed."""

    def __init__(self, engine: Engine, pictures: Sequence[str], sees: Sees, shows_ways: bool) -> None:
        self.sees, self.shows_ways, self.is_fresh = sees, shows_ways, True
        clues, rules = engine.puzzle.clues, list(engine.constraints.values())
        self.groups = {
            tuple([clues[n] for n in match]): group_of(engine.grid, tuple([rules[n] for n in match]))
            for match in matches(engine.puzzle, pictures)
        }
        #: What the groups make of the facts last `seen`, for those that make anything of them.
        self.found: dict[tuple[Clue, ...], int] = {}
        self.seen = 0

    def deductions(self, engine: Engine, known: int) -> Iterator[Deduction]:
        found, seen = sorted(self._look(engine, known)), self.seen
        for clues, facts in found:
            group = self.groups[clues]
            facts = facts if facts == BROKEN else _gist(engine, known, group, facts)
            needs, needs_ring_out = self._grounds(group, seen, facts)
            ring = group.ring if needs_ring_out else 0
            unmet = [next(_unmet(engine, ring))] if ring else []
            yield Deduction(facts, needs, (*clues, *unmet), (mask_of(group.cells),), ring)

    def _grounds(self, group: Group, seen: int, facts: int) -> tuple[int, bool]:
        """The facts that a deduction leans on, and whether the ring has to be ruled out too."""
        live = group.live(seen)

        def is_enough(fewer: int, with_ring: bool = False) -> bool:
            if self.shows_ways and group.live(fewer, with_ring) != live:
                return False  # it would show a way that the player can see to be dead
            return group.forced(fewer, with_ring) & facts == facts

        needs = group.needs(seen, is_enough)
        return needs, not is_enough(needs, with_ring=True)

    def _look(self, engine: Engine, known: int) -> Iterator[tuple[tuple[Clue, ...], int]]:
        grid, found = engine.grid, self.found
        visible = {Sees.NOTHING: 0, Sees.RULED_OUT: grid.facts(0, grid.all_links), Sees.ALL: -1}[self.sees]
        seen = known & visible
        changed = -1 if self.is_fresh else seen ^ self.seen
        self.seen, self.is_fresh = seen, False
        stale = [clues for clues, group in self.groups.items() if group.scope & changed] if changed else []
        unknown = grid.undecided(seen)
        for clues in stale:
            group = self.groups[clues]
            facts = group.forced(seen) if group.links & unknown else 0
            if facts and not (self.shows_ways and group.live(seen).bit_count() > MOST_WAYS):
                found[clues] = facts
            elif clues in found:
                del found[clues]
        open_facts = engine.layout.about(grid.undecided(known))
        for clues, facts in found.items():
            if facts & open_facts:
                ring = self.groups[clues].ring
                # On a board with hardly a clue, the ring may be the answer.
                if not ring or any(_unmet(engine, ring)):
                    yield clues, facts if facts == BROKEN else facts & open_facts


def _gist(engine: Engine, known: int, group: Group, facts: int) -> int:
    """The facts without their plain consequences, which are left to easier steps."""
    main = facts & group.own_links or facts & engine.layout.about(group.own_links) or facts
    history: list[State] = []
    engine.spread(known, 0, main | known & group.scope, history, _PLAIN_WAVES)
    return main | facts & ~history[-1][0]


def _unmet(engine: Engine, loop: int) -> Iterator[Clue]:
    return (clue for clue, rule in engine.constraints.items() if not rule.holds(loop))


def together(deduction: Deduction) -> list[Clue]:
    """The clues that make the pattern, in reading order."""
    return sorted(deduction.clues[:-1] if deduction.links else deduction.clues)


def named_together(puzzle: Puzzle, deduction: Deduction) -> str:
    return listed(map(puzzle.describe, together(deduction)))


def to_meet(puzzle: Puzzle, deduction: Deduction) -> str:
    return f"to meet {named_together(puzzle, deduction)}"


def since(puzzle: Puzzle, deduction: Deduction) -> str:
    """The start of a reason, which gives the facts that it leans on."""
    return f"as {stated(puzzle.grid, deduction.needs, together(deduction))}, " if deduction.needs else ""


def ways_left(puzzle: Puzzle, clues: Sequence[Clue], known: int) -> list[int]:
    """The ways to meet some clues that make no fork, dead end or ring. Each is its facts."""
    return group_of(puzzle.grid, tuple(puzzle.constraints[clue] for clue in clues)).ways(known)


def no_other_way(puzzle: Puzzle, deduction: Deduction, purpose: str) -> str:
    """The reason for a pattern of one clue: where its other ways go wrong."""
    grid, needs, facts = puzzle.grid, deduction.needs, deduction.facts
    group = group_of(grid, (puzzle.constraints[deduction.clues[0]],))
    live, forks, ends = group.ways(needs), 0, 0
    own = facts & grid.facts(group.own_links, group.own_links)
    for way in group.ways(0):
        if way not in live and not way & grid.opposite(needs) and (not own or way & own != own):
            on, off = grid.split(way | needs)
            for cell in group.cells:
                forks |= ((on & grid.around[cell]).bit_count() > 2) << cell
                ends |= (bool(on & grid.around[cell]) and (grid.around[cell] & ~off).bit_count() == 1) << cell
    faults = [
        f"{fault} at {puzzle.view.cells_words(cells, 'or')}"
        for fault, cells in (("a fork", forks), ("a dead end", ends))
        if cells
    ]
    others = "every way" if facts == BROKEN else "any other way"
    wrong = listed(faults, "or") or "a fork or a dead end"
    return f"{since(puzzle, deduction)}{others} {purpose} would make {wrong}"
