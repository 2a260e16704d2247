"""Loops that fill the board, with the straight runs and square corners that pearls need."""

from types import MappingProxyType

from loopdeck.genres.flips import Taste
from loopdeck.genres.masyu.pearls import BLACK, WHITE, MasyuRules
from loopdeck.genres.winding import WindingSampler


class MasyuSampler(WindingSampler):
    taste = Taste(cell=1.1, turn=1.1, crossing=0, misfit=0.5)
    dislikes = MappingProxyType({BLACK: -2.3, WHITE: -0.6})
    usual_coverage = 0.85
    densities = (0.26, 0.24, 0.22, 0.21)
    largest_motif, widest_gap = 3, 2


SAMPLER = MasyuSampler(MasyuRules())
