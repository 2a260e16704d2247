"""What a designer asks of a puzzle's look: where its clues stand, what they say, and how its loop winds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from loopdeck.model.clue import Clue, ClueKind, constraint_of
from loopdeck.model.grid import Grid
from loopdeck.model.puzzle import Puzzle, Rules
from loopdeck.model.wish import Wish

#: Where a clue may stand: its kind, and its row, column, cell, face or link.
Place = tuple[str, int]


def blocking_places(rules: Rules, grid: Grid) -> list[Place]:
    """Those of the clues that shape the board."""
    kinds = (kind for kind in rules.kinds.values() if kind.blocks)
    return [(kind.name, place) for kind in kinds for place in kind.places(grid)]


def counted_places(rules: Rules, grid: Grid) -> list[Place]:
    """Those of the clues that `clue_count` counts."""
    kinds = (kind for kind in rules.kinds.values() if kind.is_counted)
    return [(kind.name, place) for kind in kinds for place in kind.places(grid)]


@dataclass(frozen=True)
class Theme:
    #: With a symmetry: for each place, those that hold a clue exactly when it does, itself among them.
    orbits: Mapping[Place, tuple[Place, ...]] = field(default_factory=dict, hash=False)
    #: The values that a clue may have, for the places that limit them. With none, the place stays empty.
    allowed: Mapping[Place, frozenset[int]] = field(default_factory=dict, hash=False)
    #: The places that hold a clue.
    needed: frozenset[Place] = frozenset()
    clue_count: Wish = field(default_factory=Wish)
    fixed: Wish = field(default_factory=Wish)
    turns: Wish | None = None
    #: If there are any, the only loops that will do.
    loops: tuple[int, ...] = ()
    #: If there are any, the loops to begin from, since the sampler cannot meet the clues that are needed.
    starts: tuple[int, ...] = ()
    #: Links that the loop must have.
    path: int = 0

    @property
    def is_sketched(self) -> bool:
        return bool(self.loops or self.needed or self.path)

    def allows(self, clue: Clue) -> bool:
        return clue.value in self.allowed.get(clue[:2], (clue.value,))

    def confined(self, rules: Rules, grid: Grid, places: Iterable[Place]) -> "Theme":
        """With counted clues only in these places."""
        empty = dict.fromkeys(set(counted_places(rules, grid)).difference(places), frozenset[int]())
        return replace(self, allowed={**self.allowed, **empty})

    def fullest(self, rules: Rules, grid: Grid, loop: int) -> Puzzle | None:
        """A loop with every clue that may be shown, but only the given links that must be; None if it
        cannot have the clues that are needed, or leaves the path."""
        shown, lacking = self.sifted(rules, self.true_clues(rules, grid, loop))
        return None if lacking or self.path & ~loop else Puzzle.of(rules, grid, shown)

    def true_clues(self, rules: Rules, grid: Grid, loop: int) -> list[Clue]:
        """All of a loop's clues, but only the given links that are needed."""
        return [
            self._in_place_of(clue, kind, grid, loop) if kind.overlaps and not self.allows(clue) else clue
            for kind in rules.kinds.values()
            if kind is not rules.link_kind or self.needed
            for clue in kind.of_loop(grid, loop)
            if kind is not rules.link_kind or clue[:2] in self.needed
        ]

    def _in_place_of(self, clue: Clue, kind: ClueKind, grid: Grid, loop: int) -> Clue:
        """A later value that is true there too, and is allowed, if there is one."""
        others = (clue._replace(value=value) for value in sorted(self.allowed[clue[:2]]))
        return next((other for other in others if constraint_of(kind, grid, other).holds(loop)), clue)

    def sifted(self, rules: Rules, clues: list[Clue]) -> tuple[list[Clue], frozenset[Place]]:
        """The clues that may be shown, and the places that lack one which the theme or the rules need."""
        if not (self.allowed or self.orbits or self.needed):
            return list(clues), frozenset()
        shown = {clue[:2]: clue for clue in (filter(self.allows, clues) if self.allowed else clues)}
        lacking = self.needed.difference(shown)
        for empty in self.orbits.keys() - shown.keys() - lacking:
            for place in self.orbits[empty]:
                shown.pop(place, None)
        dropped = (clue[:2] for clue in clues if not rules.kinds[clue.kind].optional)
        return list(shown.values()), lacking.union(place for place in dropped if place not in shown)

    def flaw(self, puzzle: Puzzle, loop: int) -> str | None:
        """What a finished puzzle misses, in a few words."""
        places = {clue[:2] for clue in puzzle.clues}
        checks = {
            "wrong clue values": all(map(self.allows, puzzle.clues)) and self.needed <= places,
            "not symmetric": all(places.issuperset(self.orbits.get(place, ())) for place in places),
            "wrong clue_count": self.clue_count.allows(len(puzzle.counted())),
            "wrong number of given links": self.fixed.allows(len(puzzle.givens())),
            "wrong turns": not self.turns or self.turns.allows(puzzle.grid.turns(loop)),
        }
        return next((flaw for flaw, met in checks.items() if not met), None)
