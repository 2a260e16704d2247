"""Round Trip: one loop that may cross itself, with section lengths as outside clues."""

from collections.abc import Sequence
from random import Random
from typing import Any

from loopdeck.genres.round_trip.sections import SIDES
from loopdeck.model import Genre, Grid, Puzzle, Wish, Wishes, mask_of

_SMALL = 20  # cells; boards up to this have too few shapes to insist on dense ones
_EXAMPLE = {"coverage": Wish(0.85), "crossings": Wish(1, 2)}


class RoundTrip(Genre):
    name, title, prefix, noun = "round-trip", "Round Trip", "RT", "chart"
    kinds = SIDES
    may_cross = may_show_all_clues = True
    default_size = (6, 5)
    example = _EXAMPLE
    wishes = ("coverage", "crossings")

    def degrees(self, puzzle: Puzzle) -> tuple[tuple[int, ...], ...]:
        return ((0, 2, 4),) * len(puzzle.grid.cells)

    def techniques(self) -> Sequence[Any]:
        from loopdeck.genres.round_trip.techniques import TECHNIQUES

        return TECHNIQUES

    def sample(self, grid: Grid, wishes: Wishes, rng: Random, tried: int) -> int:
        from loopdeck.genres.round_trip.sampler import sample

        return sample(self, grid, wishes, rng, tried)

    def reshape(self, grid: Grid, loop: int, doubt: int, rng: Random) -> int | None:
        from loopdeck.genres.round_trip.sampler import reshape

        return reshape(grid, loop, doubt, rng)

    def default_wishes(self, grid: Grid) -> Wishes:
        return {"coverage": Wish(0.8)} if len(grid.cells) > _SMALL else {}

    def obstacle(self, grid: Grid, wishes: Wishes) -> str | None:
        inner = (grid.width - 2) * (grid.height - 2)
        if not wishes.get("crossings", Wish()).among(range(inner + 1)):
            return f"a {grid.size} board has room for at most {inner} crossings"
        return None

    def measures(self, grid: Grid, loop: int) -> dict[str, float]:
        used = len(grid.used_cells(loop))
        return {"coverage": used / len(grid.cells), "crossings": loop.bit_count() - used}

    def flaw(self, grid: Grid, loop: int, wishes: Wishes) -> str | None:
        edges = (grid.rows[0], grid.rows[-1], grid.columns[0], grid.columns[-1])
        if not all(loop & mask_of(edge) for edge in edges):
            return "misses a side"
        return super().flaw(grid, loop, wishes)

    def charm(self, grid: Grid, loop: int) -> float:
        measures = self.measures(grid, loop)
        return 0.8 * measures["coverage"] + 0.2 * (measures["crossings"] > 0)
