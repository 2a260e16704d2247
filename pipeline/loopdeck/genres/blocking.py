"""Which cells may be blocked, on a board whose loop visits all the others."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from loopdeck.model import Grid, checkerboard
from loopdeck.model.theme import Theme

_TRIES = 50


class Blocking(NamedTuple):
    grid: Grid
    sure: tuple[int, ...]  # the cells that are blocked in any case
    groups: tuple[tuple[int, ...], ...]  # the others that may be, each group only as a whole

    @classmethod
    @lru_cache(maxsize=4)
    def of(cls, grid: Grid, theme: Theme) -> "Blocking":
        sure = tuple(cell for cell in grid.cells if ("blocked", cell) in theme.needed)
        linked = {cell for kind, link in theme.needed if kind == "fixed" for cell in grid.ends[link]}
        linked.update(grid.used_cells(theme.path))
        free = {cell for cell in grid.cells if theme.allowed.get(("blocked", cell), True)} - linked - {*sure}
        groups = {tuple(place for _, place in theme.orbits.get(("blocked", c), [("", c)])) for c in free}
        return cls(grid, sure, tuple(sorted(group for group in groups if free.issuperset(group))))

    def surplus(self, cells: tuple[int, ...]) -> int:
        """Dark cells less light ones, on a board where a loop needs as many of each."""
        return checkerboard.surplus(self.grid, cells) if checkerboard.is_checkered(self.grid) else 0

    @property
    def to_cancel(self) -> int:
        """The surplus that the groups must have between them, for the open cells to have none."""
        return self.surplus(tuple(self.grid.cells)) - self.surplus(self.sure)

    def counts(self) -> list[int]:
        """How many cells can be blocked."""
        return _counts(self)

    def choose(self, count: int, rng: Random) -> set[int] | None:
        """So many cells, which leave every other with two ways out."""
        for _ in range(_TRIES):
            blocked, surplus = set(self.sure), -self.to_cancel
            for group in rng.sample(self.groups, len(self.groups)):
                if len(blocked) == count:
                    break
                more = blocked.union(group)
                if abs(surplus + self.surplus(group)) <= count - len(more) and self._roomy(more, group):
                    blocked, surplus = more, surplus + self.surplus(group)
            if len(blocked) == count:
                return blocked if self._roomy(blocked, self.sure) else None
        return None

    def _roomy(self, blocked: set[int], added: tuple[int, ...]) -> bool:
        neighbours = self.grid.neighbours
        beside = {other for cell in added for _, other in neighbours[cell]} - blocked
        return all(sum(other not in blocked for _, other in neighbours[cell]) >= 2 for cell in beside)


@lru_cache(maxsize=16)
def _counts(blocking: Blocking) -> list[int]:
    # For each surplus, the counts that give it, as a set.
    counts = {-blocking.to_cancel: 1 << len(blocking.sure)}
    for group in blocking.groups:
        for surplus, reached in list(counts.items()):
            after = surplus + blocking.surplus(group)
            counts[after] = counts.get(after, 0) | reached << len(group)
    return [count for count in range(len(blocking.grid.cells) - 2) if counts.get(0, 0) >> count & 1]
