"""Random loops that fill the board, wind and cross."""

from random import Random

from loopdeck.genres.flips import Taste, pull, sheet_for
from loopdeck.genres.round_trip.room import lack_of_room
from loopdeck.genres.round_trip.sections import SIDES, TripRules, line_links
from loopdeck.genres.sampler import Sampler, Statistic
from loopdeck.model import Grid, Wish, Wishes, bits, mask_of
from loopdeck.model.theme import Theme

_RULES = TripRules()
_SMALL = 20  # cells; boards up to this have too few shapes to insist on dense ones
_WINDS_FREELY = 100  # cells; up to this, settling leaves most of a loop's turns
# After two sweeps a winding loop has forgotten its start. The straighter ones of large boards take longer.
_FEWEST_FLIPS, _SLOW_SWEEPS = 40, 7
_EXTRA_SWEEPS = 60  # while the loop misses a wish
_COOLING_SWEEPS, _COLDEST = 300, 10  # towards a theme's clues, until a misfit counts this many times
_MISFIT = 0.8
_RESHAPE_TRIES = 40
_RESHAPE_TASTE = Taste(2.5, 1.3, 0.9)
_BLIND_CHANCE = 0.1  # of trying a change that the clues see less of, which seldom settles anything
_TWIST = 10  # how much likelier a twist is for each turn that it gains
_HANDSOME = Wish(0.6)  # published charts turn at about this share of their cells


def _taste(grid: Grid, rng: Random, tried: int) -> Taste:
    """Varied around the look of published charts: over 90% of cells used, and turns in more than half.

    A small board runs out of such loops, so as tries go by the taste fades and rarer shapes get a turn.
    """
    strength = 1 / (1 + tried / 2 ** (len(grid.cells) / 3))
    ranges = ((1.7, 3.7), (1.1, 1.7), (0.8, 1.5))
    return _for_size(grid, Taste(*(rng.uniform(low, high) ** strength for low, high in ranges)))


def _for_size(grid: Grid, taste: Taste) -> Taste:
    """Clues see only the nearest sections, so a large board that turns as often as a small one is never
    unique. The climb would straighten it anyway; starting nearer that is several times as quick."""
    side = min(grid.width, grid.height)
    huge = max(1, side / 16)
    turn = taste.turn * min(1, (9 / side) ** (side / 15)) / huge**2
    return taste._replace(turn=turn, crossing=taste.crossing * huge**2)


def _sight_gained(grid: Grid, loop: int, changed: int) -> int:
    """How many more cells the clues count."""
    return sum(
        side.length(grid, place, changed) - side.length(grid, place, loop)
        for side in SIDES.values()
        for place, links in enumerate(line_links(grid, side.of_rows))
        if links & (loop ^ changed)
    )


class TripSampler(Sampler):
    default_size = (6, 5)
    statistics = (Statistic("Crossings", {"crossings": "crossings in the answer"}),)
    wishes = {"coverage": "share", "crossings": "count"}
    may_show_all_clues = True

    def sample(self, grid: Grid, wishes: Wishes, theme: Theme, rng: Random, tried: int) -> int:
        sheet, sweep, taste = sheet_for(_RULES, grid, theme), len(grid.sides), _taste(grid, rng, tried)
        loop = mask_of(grid.rows[0] + grid.rows[-1] + grid.columns[0] + grid.columns[-1])
        flips = max(_FEWEST_FLIPS, sweep * (_SLOW_SWEEPS if self.usual_turns(grid) else 2))
        loop = sheet.shake(loop, sweep + flips, taste, rng)
        if theme.needed or theme.allowed or theme.path:
            taste = taste._replace(misfit=_MISFIT)
            loop = sheet.shake(loop, _COOLING_SWEEPS * sweep, taste, rng, cold=(1, _COLDEST))
            taste = taste._replace(misfit=_MISFIT**_COLDEST)
        for _ in range(_EXTRA_SWEEPS):
            if not self.flaw(grid, loop, wishes):
                break
            measures = self.measures(grid, loop)
            cell, crossing = (pull(wishes.get(key), measures[key]) for key in ("coverage", "crossings"))
            taste = taste._replace(cell=taste.cell * cell, crossing=taste.crossing * crossing)
            loop = sheet.shake(loop, sweep, taste, rng)
        return loop

    def reshape(self, grid: Grid, loop: int, near: int, theme: Theme, rng: Random, lean: int) -> int:
        """Flip a few faces beside a link, or in its row or column, where clues can see them."""
        sheet, links = sheet_for(_RULES, grid, theme), bits(near)
        taste = Taste(1, _TWIST**lean, 3) if lean else _for_size(grid, _RESHAPE_TASTE)
        taste = taste._replace(misfit=0.5)
        for _ in range(_RESHAPE_TRIES):
            row, column = divmod(grid.ends[rng.choice(links)][0], grid.width)
            if (choice := rng.random()) < 0.2:
                row = rng.randrange(grid.height)
            elif choice < 0.4:
                column = rng.randrange(grid.width)
            changed = sheet.shake(loop, 3, taste, rng, row * grid.width + column)
            if changed != loop and (
                lean or _sight_gained(grid, loop, changed) >= 0 or rng.random() < _BLIND_CHANCE
            ):
                return changed
        return loop

    def usual_turns(self, grid: Grid) -> Wish | None:
        return _HANDSOME if len(grid.cells) > _WINDS_FREELY else None

    def default_wishes(self, grid: Grid, theme: Theme) -> Wishes:
        if theme.loops or theme.starts:
            return {}
        # A long spell of twisting would buy its turns with empty cells.
        coverage = Wish(0.9 if theme.turns and len(grid.cells) >= _WINDS_FREELY else 0.8)
        return {"sides": Wish(4)} | ({"coverage": coverage} if len(grid.cells) > _SMALL else {})

    def obstacle(self, grid: Grid, wishes: Wishes, theme: Theme) -> str | None:
        return lack_of_room(grid, wishes, theme)

    def measures(self, grid: Grid, loop: int) -> dict[str, float]:
        used = len(grid.used_cells(loop))
        return {"coverage": used / len(grid.cells), "crossings": loop.bit_count() - used}

    def charm(self, grid: Grid, loop: int) -> float:
        measures = self.measures(grid, loop)
        return 1.2 * measures["coverage"] + 0.2 * (measures["crossings"] > 0)


SAMPLER = TripSampler()
