"""A board's shape is its only clue, so a change moves some blocked cells, and mends the loop round them."""

from random import Random
from types import MappingProxyType

from loopdeck.genres.blocking import Blocking
from loopdeck.genres.covering import covered, reblocked
from loopdeck.genres.sampler import Sampler, Statistic
from loopdeck.model import Grid, Puzzle, Wish, Wishes
from loopdeck.model.theme import Theme

_USUAL = 0.15  # the share of cells that are blocked
#: How many groups of cells a change opens, and how many it blocks.
_GROWTH = (0, 1), (0, 2)
_MOVES = *[(1, 1)] * 12, (2, 2), (1, 0), (2, 0), *_GROWTH


class SimpleSampler(Sampler):
    default_size, most_squares = (10, 10), 400
    needs_searches, stamina, paced = True, 3, False
    wishes = MappingProxyType({"blocked": "count"})
    statistics = (Statistic("Blocked cells", {"blocked": "blocked cells"}),)

    def sample(self, grid: Grid, wishes: Wishes, theme: Theme, rng: Random, tried: int) -> int | None:
        """Many cells that are blocked at once seldom leave a loop, so it adds them a few at a time."""
        blocking = Blocking.of(grid, theme)
        allowed = wishes.get("blocked", Wish()).among(blocking.counts())
        count = rng.choice(sorted(allowed, key=lambda n: abs(n - _USUAL * len(grid.cells)))[:2])
        first = blocking.choose(rng.choice([n for n in blocking.counts()[:3] if n <= count]), rng)
        loop = None if first is None else covered(grid, theme.path, first, theme.path)
        for _ in grid.cells:
            if loop and len(grid.cells) - loop.bit_count() < count:
                loop = reblocked(blocking, loop, grid.all_links, rng.choice(_GROWTH), theme.path, rng)
        return loop

    def reshape(self, grid: Grid, loop: int, near: int, theme: Theme, rng: Random, lean: int) -> int:
        return reblocked(Blocking.of(grid, theme), loop, near, rng.choice(_MOVES), theme.path, rng)

    def default_wishes(self, grid: Grid, theme: Theme) -> Wishes:
        if theme.loops:
            return {}
        return {"blocked": Wish(high=len(theme.needed) + max(5, len(grid.cells) // 6))}

    def wishes_like(self, puzzle: Puzzle) -> Wishes:
        return {"blocked": Wish(only=(len(puzzle.clues),))}

    def obstacle(self, grid: Grid, wishes: Wishes, theme: Theme) -> str | None:
        if wishes.get("blocked", Wish()).among(Blocking.of(grid, theme).counts()):
            return None
        return "blocked cannot be met, as a loop needs as many dark cells as light ones on a checkerboard"

    def measures(self, grid: Grid, loop: int) -> dict[str, float]:
        return {**super().measures(grid, loop), "blocked": len(grid.cells) - loop.bit_count()}


SAMPLER = SimpleSampler()
