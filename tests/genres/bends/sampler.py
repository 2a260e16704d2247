"""Any loop through every cell."""

from loopdeck.genres.borderless_walk.tour import tour
from loopdeck.genres.sampler import Sampler


class BendSampler(Sampler):
    default_size = (6, 5)

    def sample(self, grid, wishes, theme, rng, tried):
        return tour(grid, (), lambda links: 0, rng)


SAMPLER = BendSampler()
