"""Loops that fill the board, with the straight runs and square corners that pearls need."""

from types import MappingProxyType

from loopdeck.genres.flips import Taste
from loopdeck.genres.masyu.pearls import BLACK, PEARL, WHITE
from loopdeck.genres.winding import WindingSampler


class MasyuSampler(WindingSampler):
    kind = PEARL
    taste = Taste(cell=1.1, turn=1.1, crossing=0, misfit=0.5)
    dislikes = MappingProxyType({BLACK: -1.9, WHITE: -0.6})
    least_coverage = 0.75


SAMPLER = MasyuSampler()
