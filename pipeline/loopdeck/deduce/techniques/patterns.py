"""Patterns: techniques that find clues standing in some arrangement, and take what their ways agree on.

An arrangement is a small picture, with "/" between its rows, and counts however it is turned or flipped. It
holds clues' letters, "?" for any clue, "." for any square, and "#" for a square beyond the board. It only
gives the technique its name: what follows from it is worked out from the rules, in `groups.py`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product
from typing import TypeVar
from weakref import WeakKeyDictionary

from loopdeck.deduce.engine import BROKEN, Deduction, Engine, State
from loopdeck.deduce.techniques.groups import Group, group_of
from loopdeck.deduce.techniques.phrases import stated
from loopdeck.deduce.techniques.technique import Search
from loopdeck.model import Clue, Grid, Puzzle, Rules, bits, mask_of, view_of
from loopdeck.words import counted

Label = TypeVar("Label")

ANY_CLUE, ANY_SQUARE, BEYOND_BOARD = "?", ".", "#"
_PLAIN_WAVES = 4
_MARGIN = 8  # squares round the board; more than any picture is wide
#: Letters, each with how far right and down it lies from the first.
Arrangement = tuple[tuple[str, int, int], ...]


class Sees(Enum):
    """Which of the marks on the board a pattern reads."""

    NOTHING = auto()
    RULED_OUT = auto()
    ALL = auto()


@dataclass(frozen=True, eq=False, kw_only=True)
class Pattern(Search):
    """Get one from `pattern`."""

    arrangements: list[Arrangement]
    sees: Sees


def pattern(
    name: str,
    level: int,
    summary: str,
    idea: str,
    nudges: tuple[str, ...],
    say: Callable[[Puzzle, Deduction], str],
    where: Callable[[Puzzle, Deduction], str | int],
    *,
    pictures: Sequence[str],
    sees: Sees,
) -> Pattern:
    """Its deductions cite the clues that stand together, and then, if they have `links`, one that a loop of
    just those links would not meet."""
    scans, arrangements = WeakKeyDictionary[Engine, _Scan](), _arrangements(pictures)

    def find(engine: Engine, known: int) -> Iterator[Deduction]:
        if engine not in scans:
            scans[engine] = _Scan(engine, arrangements, sees)
        return scans[engine].deductions(engine, known)

    words = (summary, idea, nudges, say, where)
    return Pattern(name, level, *words, find=find, arrangements=arrangements, sees=sees)


def _arrangements(pictures: Sequence[str]) -> list[Arrangement]:
    """Every way round, and seen from each of the clues."""
    found = set()
    for picture, right, down, swap in product(pictures, (1, -1), (1, -1), (False, True)):
        marks = [
            (letter, y * down, x * right) if swap else (letter, x * right, y * down)
            for y, row in enumerate(picture.split("/"))
            for x, letter in enumerate(row)
            if letter != ANY_SQUARE
        ]
        for first, left, top in marks:
            if first != BEYOND_BOARD:
                seen = ((letter, x - left, y - top) for letter, x, y in marks if (x, y) != (left, top))
                found.add(((first, 0, 0), *sorted(seen)))
    return sorted(found)


class _Scan:
    """One pattern's groups in one engine. It looks again only where facts have changed."""

    def __init__(self, engine: Engine, arrangements: list[Arrangement], sees: Sees) -> None:
        self.sees, self.is_fresh = sees, True
        self.groups = {
            clues: group_of(engine.grid, tuple(map(engine.constraints.__getitem__, clues)))
            for clues in matches(engine.rules, engine.grid, {c: c for c in engine.constraints}, arrangements)
        }
        #: What the groups make of the facts last `seen`, for those that make anything of them.
        self.found: dict[tuple[Clue, ...], int] = {}
        self.seen = 0

    def deductions(self, engine: Engine, known: int) -> Iterator[Deduction]:
        found, seen = sorted(self._look(engine, known)), self.seen
        for clues, facts in found:
            group = self.groups[clues]
            facts = facts if facts == BROKEN else _gist(engine, known, group, facts)
            needs = group.needs(seen, facts)
            deduction = Deduction(facts, needs, clues, (mask_of(group.cells),))
            if group.forced(needs, with_ring=True) & facts != facts:
                ring = group.ring
                deduction = deduction._replace(clues=(*clues, next(_unmet(engine, ring))), links=ring)
            yield deduction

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
            if group.links & unknown and (facts := group.forced(seen)):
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


def matches(
    rules: Rules, grid: Grid, labels: Mapping[Clue, Label], arrangements: list[Arrangement]
) -> Iterator[tuple[Label, ...]]:
    """The labels of clues that stand in some arrangement. Each letter's squares slide over the others'."""
    view, letters = view_of(grid), rules.pictured.letters if rules.pictured else {}
    stride = view.width + _MARGIN
    clue_at = {
        (_MARGIN + clue.place // view.width) * stride + clue.place % view.width: clue for clue in labels
    }
    label_at = {at: labels[clue] for at, clue in clue_at.items()}
    board = sum((1 << view.width) - 1 << (_MARGIN + row) * stride for row in range(view.height))
    squares = {ANY_CLUE: mask_of(clue_at), BEYOND_BOARD: ~board}
    for arrangement in arrangements:
        offsets = sorted(y * stride + x for letter, x, y in arrangement if letter != BEYOND_BOARD)
        if offsets[0] < 0:  # the same clues are seen from each of them, and once is enough
            continue
        firsts = -1
        for letter, right, down in arrangement:
            if letter not in squares:
                squares[letter] = mask_of(at for at, clue in clue_at.items() if clue.value == letters[letter])
            offset = down * stride + right
            firsts &= squares[letter] >> offset if offset > 0 else squares[letter] << -offset
        for first in bits(firsts):
            yield tuple([label_at[first + offset] for offset in offsets])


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


def since(puzzle: Puzzle, deduction: Deduction) -> str:
    """The start of a reason, which gives the facts that it leans on."""
    return f"as {stated(puzzle.grid, deduction.needs, together(deduction))}, " if deduction.needs else ""


def ways_words(puzzle: Puzzle, deduction: Deduction, purpose: str) -> str:
    """A reason that fits any pattern. Its `purpose` is such as "to meet the 1 in A1 and the 3 in B1"."""
    group = group_of(puzzle.grid, tuple(puzzle.constraints[clue] for clue in together(deduction)))
    left = group.count(deduction.needs, with_ring=not deduction.links)
    start = since(puzzle, deduction)
    faults = "a dead end, a fork or a small loop" if deduction.links else "a dead end or a fork"
    if left < 2:
        return f"{start}there is {'only one' if left else 'no'} way {purpose} without {faults}"
    return f"{start}there are {counted(left, 'way')} {purpose} without {faults}. They agree"
