"""Random loops that fill the board, wind and cross."""

from random import Random
from types import MappingProxyType

from loopdeck.genres.flips import Taste, faces_at, faces_of, pull, shake
from loopdeck.genres.round_trip.misfits import by_face, misfits
from loopdeck.genres.round_trip.room import lack_of_room
from loopdeck.genres.round_trip.sections import SIDES, line_links
from loopdeck.genres.sampler import Sampler, Statistic
from loopdeck.model import Grid, Wish, Wishes, bits, mask_of
from loopdeck.model.theme import Theme

_SMALL = 20  # cells; boards up to this have too few shapes to insist on dense ones
_WINDS_FREELY = 100  # cells; up to this, repair leaves most of a loop's turns
# After two sweeps a winding loop has forgotten its start. The straighter ones of large boards take longer.
_FEWEST_FLIPS, _SLOW_SWEEPS = 40, 7
_EXTRA_SWEEPS = 60  # while the loop misses a wish
_COOLING_SWEEPS = 150  # towards a theme's clues
_RESHAPE_TRIES = 40
_RESHAPE_TASTE = Taste(2.5, 1.3, 0.9)
_BLIND_CHANCE = 0.1  # of trying a change that the clues see less of, which seldom settles anything
_TWIST_TASTE = Taste(1, 10, 3)


def _taste(grid: Grid, rng: Random, tried: int) -> Taste:
    """Varied around the look of published charts: over 90% of cells used, and turns in more than half.

    A small board runs out of such loops, so as tries go by the taste fades and rarer shapes get a turn.
    """
    strength = 1 / (1 + tried / 2 ** (len(grid.cells) / 3))
    ranges = ((1.7, 3.7), (1.1, 1.7), (0.8, 1.5))
    return _for_size(grid, Taste(*(rng.uniform(low, high) ** strength for low, high in ranges)))


def _for_size(grid: Grid, taste: Taste) -> Taste:
    """Clues see only the nearest sections, so a large board that turns as often as a small one is never
    unique. Repair would straighten it anyway; starting nearer that is several times as quick."""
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
    wishes = MappingProxyType({"coverage": "share", "crossings": "count"})
    may_show_all_clues = True

    def sample(self, grid: Grid, wishes: Wishes, theme: Theme, rng: Random, tried: int) -> int:
        faces, taste, lines = faces_of(grid), _taste(grid, rng, tried), misfits(grid, theme)
        loop = mask_of(grid.rows[0] + grid.rows[-1] + grid.columns[0] + grid.columns[-1])
        nearby = by_face(grid, lines)
        flips = max(_FEWEST_FLIPS, len(faces) * (_SLOW_SWEEPS if self.needs_winding(grid) else 1))
        first_sweep = rng.sample(faces, len(faces))
        loop = shake(grid, loop, first_sweep + rng.choices(faces, k=flips), taste, rng)
        for sweep in range(_COOLING_SWEEPS if any(line.ends or line.given for line in lines) else 0):
            taste = taste._replace(misfit=0.8 - 0.7 * sweep / _COOLING_SWEEPS)
            loop = shake(grid, loop, rng.choices(faces, k=len(faces)), taste, rng, nearby)
        for _ in range(_EXTRA_SWEEPS):
            if not self.flaw(grid, loop, wishes):
                break
            measures = self.measures(grid, loop)
            cell, crossing = (pull(wishes.get(key), measures[key]) for key in ("coverage", "crossings"))
            taste = taste._replace(cell=taste.cell * cell, crossing=taste.crossing * crossing)
            loop = shake(grid, loop, rng.choices(faces, k=len(faces)), taste, rng, nearby)
        return loop

    def reshape(self, grid: Grid, loop: int, doubt: int, theme: Theme, rng: Random) -> int:
        """Flip a few faces beside a doubtful link, or in its row or column, where clues can see them."""
        taste, doubtful = _for_size(grid, _RESHAPE_TASTE), bits(doubt)
        for _ in range(_RESHAPE_TRIES):
            row, column = divmod(grid.ends[rng.choice(doubtful)][0], grid.width)
            if (choice := rng.random()) < 0.2:
                row = rng.randrange(grid.height)
            elif choice < 0.4:
                column = rng.randrange(grid.width)
            changed = shake(grid, loop, rng.choices(faces_at(grid, row, column), k=3), taste, rng)
            if changed != loop and (_sight_gained(grid, loop, changed) >= 0 or rng.random() < _BLIND_CHANCE):
                return changed
        return loop

    def twist(self, grid: Grid, loop: int, more: bool, rng: Random) -> int:
        nearby = faces_at(grid, rng.randrange(grid.height), rng.randrange(grid.width))
        taste = _TWIST_TASTE if more else _TWIST_TASTE._replace(turn=1 / _TWIST_TASTE.turn)
        return shake(grid, loop, rng.choices(nearby, k=rng.randint(1, 3)), taste, rng)

    def needs_winding(self, grid: Grid) -> bool:
        return len(grid.cells) > _WINDS_FREELY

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
