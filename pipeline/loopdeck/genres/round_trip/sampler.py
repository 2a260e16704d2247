"""Random loops that fill the board, wind and cross.

Every drawing is the outline of a set of the squares between cell centres. The sampler flips one square
at a time, keeps only flips that leave a single loop, and prefers (by the Metropolis rule) those that use
more cells, or that add a turn or a crossing.
"""

from functools import lru_cache
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from loopdeck.genres.sampler import Sampler
from loopdeck.model import Grid, Wish, Wishes, bits, mask_of
from loopdeck.model.loop import is_one_loop

_SMALL = 20  # cells; boards up to this have too few shapes to insist on dense ones
_SWEEPS = 16
_EXTRA_SWEEPS = 60  # while the loop misses a wish
_PULL = 1.3
_RESHAPE_TRIES = 40


class Taste(NamedTuple):
    """How much likelier one more used cell, turn or crossing makes a loop."""

    cell: float
    turn: float
    crossing: float


_RESHAPE_TASTE = Taste(2.5, 1.3, 0.9)


class _Flips(dict[int, tuple[int, int, int, bool] | None]):
    """For the links near one square: the change that flipping it makes to used cells, turns and
    crossings, and whether the loop is sure to stay whole; None if it is sure not to."""

    def __init__(self, grid: Grid, corner: int) -> None:
        cells = (corner, corner + 1, corner + 1 + grid.width, corner + grid.width)
        self.square = mask_of(grid.between[cells[i - 1], cells[i]] for i in range(4))
        self.cells = [
            (grid.around[cell], mask_of(x for x in grid.exits[cell][:2] if x >= 0)) for cell in cells
        ]
        self.scope = mask_of(link for around, _ in self.cells for link in bits(around))

    def _tally(self, links: int) -> tuple[int, int, int]:
        degrees = [(links & around).bit_count() for around, _ in self.cells]
        turns = sum((links & across).bit_count() == 1 for _, across in self.cells)
        return 4 - degrees.count(0), turns, degrees.count(4)

    def __missing__(self, links: int) -> tuple[int, int, int, bool] | None:
        before, after = self._tally(links), self._tally(links ^ self.square)
        sides, ends = (links & self.square).bit_count(), (links & ~self.square).bit_count()
        plain = not before[2] and not after[2]
        change = (after[0] - before[0], after[1] - before[1], after[2] - before[2], plain and ends == 2)
        self[links] = result = None if plain and sides in (0, 4) and ends == 0 else change
        return result


@lru_cache(maxsize=16)
def _squares(grid: Grid) -> list[tuple[int, int, _Flips]]:
    flips = (_Flips(grid, cell) for row in grid.row_cells[:-1] for cell in row[:-1])
    return [(flip.square, flip.scope, flip) for flip in flips]


def _shake(grid: Grid, loop: int, squares: list[tuple[int, int, _Flips]], taste: Taste, rng: Random) -> int:
    random, (cell, turn, crossing) = rng.random, taste
    for square, scope, flips in squares:
        if change := flips[loop & scope]:
            cells, turns, crossings, safe = change
            if random() < cell**cells * turn**turns * crossing**crossings and (
                safe or is_one_loop(grid, loop ^ square)
            ):
                loop ^= square
    return loop


def _taste(grid: Grid, rng: Random, tried: int) -> Taste:
    """Varied around the look of published charts: over 90% of cells used, and turns in more than half.

    A small board runs out of such loops, so as tries go by the taste fades and rarer shapes get a turn.
    """
    strength = 1 / (1 + tried / 2 ** (len(grid.cells) / 3))
    ranges = ((1.7, 3.7), (1.1, 1.7), (0.8, 1.5))
    return _for_size(grid, Taste(*(rng.uniform(low, high) ** strength for low, high in ranges)))


def _for_size(grid: Grid, taste: Taste) -> Taste:
    """Clues see only the nearest sections, so a large board that turns as often as a small one is never
    unique. Repair would straighten it anyway; starting nearer that is several times as quick."""
    side = min(grid.width, grid.height)
    huge = max(1, side / 16)
    return Taste(
        taste.cell, taste.turn * min(1, (9 / side) ** (side / 15)) / huge**2, taste.crossing * huge**2
    )


def _pull(wish: Wish | None, value: float) -> float:
    """The factor on a taste that moves a measure towards what is wished for."""
    if wish is None or wish.allows(value):
        return 1
    goal = min(wish.only, key=lambda number: abs(number - value)) if wish.only else wish.low
    return _PULL if value < goal else 1 / _PULL


class TripSampler(Sampler):
    default_size = (6, 5)
    wishes = MappingProxyType({"coverage": "share", "crossings": "count"})
    may_show_all_clues = True

    def sample(self, grid: Grid, wishes: Wishes, rng: Random, tried: int) -> int:
        squares, taste = _squares(grid), _taste(grid, rng, tried)
        loop = mask_of(grid.rows[0] + grid.rows[-1] + grid.columns[0] + grid.columns[-1])
        loop = _shake(grid, loop, rng.choices(squares, k=_SWEEPS * len(squares)), taste, rng)
        for _ in range(_EXTRA_SWEEPS):
            if not self.flaw(grid, loop, wishes):
                break
            pulls = {key: _pull(wishes.get(key), value) for key, value in self.measures(grid, loop).items()}
            taste = Taste(taste.cell * pulls["coverage"], taste.turn, taste.crossing * pulls["crossings"])
            loop = _shake(grid, loop, rng.choices(squares, k=len(squares)), taste, rng)
        return loop

    def reshape(self, grid: Grid, loop: int, doubt: int, rng: Random) -> int:
        """Flip a few squares beside a doubtful link, or in its row or column, where clues can see them."""
        squares, across, taste = _squares(grid), grid.width - 1, _for_size(grid, _RESHAPE_TASTE)
        for _ in range(_RESHAPE_TRIES):
            row, column = divmod(grid.ends[rng.choice(bits(doubt))][0], grid.width)
            if (choice := rng.random()) < 0.2:
                row = rng.randrange(grid.height)
            elif choice < 0.4:
                column = rng.randrange(grid.width)
            rows, columns = (
                range(max(row - 1, 0), min(row + 1, grid.height - 1)),
                range(max(column - 1, 0), min(column + 1, across)),
            )
            nearby = [squares[y * across + x] for y in rows for x in columns]
            if (changed := _shake(grid, loop, rng.choices(nearby, k=3), taste, rng)) != loop:
                return changed
        return loop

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
