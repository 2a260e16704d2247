"""Loops that fill the board and turn often, with fewer 2s than chance gives."""

from math import inf

from loopdeck.genres.flips import Taste
from loopdeck.genres.slitherlink.numbers import NUMBERS, SlitherRules
from loopdeck.genres.winding import WindingSampler
from loopdeck.model import Clue, Grid, Wishes, view_of
from loopdeck.model.theme import Theme


class SlitherSampler(WindingSampler):
    symmetry = "half-turn"
    taste = Taste(cell=1.2, turn=1.12, crossing=0, misfit=0.5)
    dislikes = {2: 0.35, 3: -0.55, 4: inf}
    usual_coverage = 0.8
    melts = 0.03  # any flip leaves a number in every square
    densities = (0.46, 0.42, 0.40, 0.38)

    def obstacle(self, grid: Grid, wishes: Wishes, theme: Theme) -> str | None:
        squares = view_of(grid).squares
        usual = (Clue(NUMBERS.name, square, value) for square in squares for value in range(4))
        if len(squares) > 1 and not theme.loops and not any(map(theme.allows, usual)):
            return "the theme allows no number but 4, and a 4 is a whole loop by itself"
        return super().obstacle(grid, wishes, theme)


SAMPLER = SlitherSampler(SlitherRules())
