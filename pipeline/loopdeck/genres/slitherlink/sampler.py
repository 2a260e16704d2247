"""Loops that fill the board and turn often."""

from loopdeck.genres.flips import Taste
from loopdeck.genres.winding import WindingSampler


class SlitherSampler(WindingSampler):
    symmetry = "half-turn"
    taste = Taste(cell=1.3, turn=1.5, crossing=0)


SAMPLER = SlitherSampler()
