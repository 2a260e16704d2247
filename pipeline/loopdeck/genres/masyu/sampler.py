"""Loops that fill the board, with the straight runs and square corners that pearls need."""

from loopdeck.genres.flips import Taste
from loopdeck.genres.masyu.pearls import BLACK, WHITE, MasyuRules
from loopdeck.genres.winding import WindingSampler
from loopdeck.model import Grid, Wishes
from loopdeck.model.theme import Theme


class MasyuSampler(WindingSampler):
    taste = Taste(cell=1.1, turn=1.1, crossing=0, misfit=0.5)
    dislikes = {BLACK: -2.3, WHITE: -0.6}
    usual_coverage = 0.85
    densities = (0.24, 0.22, 0.14, 0.12)  # a hard one needs more freedom to choose its pearls
    motifs_suffice = False
    largest_motif, widest_gap = 3, 3

    def obstacle(self, grid: Grid, wishes: Wishes, theme: Theme) -> str | None:
        if obstacle := super().obstacle(grid, wishes, theme):
            return obstacle
        if theme.turns and theme.turns.low >= 1 and len(grid.cells) > 4 and not theme.loops:
            return "turns cannot be met, as a loop that turns in every cell has no place for a pearl"
        return None


SAMPLER = MasyuSampler(MasyuRules())
