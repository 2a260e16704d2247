"""Random loops that wind over a flat board and never touch themselves."""

from random import Random
from types import MappingProxyType

from loopdeck.genres.flips import Taste, faces_at, faces_of, shake
from loopdeck.genres.sampler import Sampler
from loopdeck.model import Grid, Wishes, bits, mask_of
from loopdeck.model.theme import Theme

_SWEEPS = 12  # over every face, for the loop to forget that it began as the board's rim
_RESHAPE_TRIES = 40
_TWIST = 10  # how much likelier a twist is for each turn that it gains


class WindingSampler(Sampler):
    default_size = (7, 7)
    wishes = MappingProxyType({"coverage": "share"})
    may_show_all_clues = True
    #: Its liking for crossings must be 0.
    taste: Taste

    def sample(self, grid: Grid, wishes: Wishes, theme: Theme, rng: Random, tried: int) -> int:
        faces = faces_of(grid)
        rim = mask_of(grid.rows[0] + grid.rows[-1] + grid.columns[0] + grid.columns[-1])
        return shake(grid, rim, rng.choices(faces, k=_SWEEPS * len(faces)), self.taste, rng)

    def reshape(self, grid: Grid, loop: int, doubt: int, rng: Random) -> int:
        doubtful = bits(doubt)
        for _ in range(_RESHAPE_TRIES):
            row, column = divmod(grid.ends[rng.choice(doubtful)][0], grid.width)
            changed = shake(grid, loop, rng.choices(faces_at(grid, row, column), k=3), self.taste, rng)
            if changed != loop:
                return changed
        return loop

    def twist(self, grid: Grid, loop: int, more: bool, rng: Random) -> int:
        nearby = faces_at(grid, rng.randrange(grid.height), rng.randrange(grid.width))
        taste = Taste(1, _TWIST if more else 1 / _TWIST, 0)
        return shake(grid, loop, rng.choices(nearby, k=rng.randint(1, 3)), taste, rng)

    def charm(self, grid: Grid, loop: int) -> float:
        return self.measures(grid, loop)["coverage"]
