"""Loops that fill the board, with the straight runs that pearls need."""

from loopdeck.genres.flips import Taste
from loopdeck.genres.winding import WindingSampler


class MasyuSampler(WindingSampler):
    taste = Taste(cell=2.5, turn=0.8, crossing=0)


SAMPLER = MasyuSampler()
