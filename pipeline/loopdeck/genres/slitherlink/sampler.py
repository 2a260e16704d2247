"""Loops that fill the board and turn often, with fewer 2s than chance gives."""

from types import MappingProxyType

from loopdeck.genres.flips import Taste
from loopdeck.genres.slitherlink.numbers import NUMBERS
from loopdeck.genres.winding import WindingSampler


class SlitherSampler(WindingSampler):
    symmetry = "half-turn"
    kind = NUMBERS
    taste = Taste(cell=1.2, turn=1.12, crossing=0, misfit=0.5)
    dislikes = MappingProxyType({2: 0.35, 3: -0.45})
    least_coverage = 0.72


SAMPLER = SlitherSampler()
