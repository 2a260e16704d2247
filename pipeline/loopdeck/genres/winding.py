"""Random loops that wind over a flat board and never touch themselves, for clues that stand in squares."""

from itertools import pairwise, product
from math import inf
from random import Random
from typing import TYPE_CHECKING

from loopdeck.genres.flips import Taste, pull, sheet_for
from loopdeck.genres.sampler import Sampler
from loopdeck.genres.turns import turn_counts, turns_obstacle
from loopdeck.model import Grid, Rules, Wish, Wishes, bits, mask_of, view_of
from loopdeck.model.theme import Theme

if TYPE_CHECKING:
    from loopdeck.deduce.quick.sheet import Sheet


_SMALL = 25  # cells; boards up to this have too few shapes to insist on full ones
_LEEWAY = 0.1  # how far below the usual coverage a loop may fall
_SWEEPS = 20  # over every face, for the loop to forget that it began round a tree
_COOLING_SWEEPS, _COLDEST = 200, 3  # towards a theme's clues, until a missing one counts so many times
_EXTRA_SWEEPS = 60  # while the loop misses a wish
_RESHAPE_TRIES = 40
_RESHAPE_TASTE = Taste(1.3, 1, 0, 0.75)  # mild, or a loop that has settled would never move
#: Flips, their reach, and how many times a missing clue counts at first and by the end.
_MELT, _NUDGE = (1000, 3, (0.5, 2.5)), (20, 2, (3, 3))
_TWIST = 10  # how much likelier a twist is for each turn that it gains


class WindingSampler(Sampler):
    default_size = (7, 7)
    most_squares = 1000
    wishes = {"coverage": "share"}
    may_show_all_clues = True

    #: These give the look of published puzzles; docs/benchmarks.md has the figures.
    taste = Taste(cell=1.1, turn=1, crossing=0, misfit=0.5)
    usual_coverage = 0.8
    #: The share of its changes that melt a patch, where clues are needed. The rest only nudge it.
    melts = 0.6

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def _sheet(self, grid: Grid, theme: Theme) -> "Sheet":
        # A climb over the values of a layout's clues leans towards the telling ones as it is.
        is_neutral = theme.needed and self.motifs_suffice
        dislikes = (each for each in self.dislikes.items() if not is_neutral or each[1] == inf)
        return sheet_for(self.rules, grid, theme, tuple(dislikes))

    def sample(self, grid: Grid, wishes: Wishes, theme: Theme, rng: Random, tried: int) -> int:
        sheet, sweep = self._sheet(grid, theme), len(grid.sides)
        # A small board runs out of handsome loops, so as tries go by the taste fades.
        strength = 1 / (1 + tried * 0.5 ** (len(grid.cells) / 3))
        taste = Taste(*(liking**strength for liking in self.taste))._replace(crossing=0)
        loop = sheet.shake(_round_a_tree(grid, rng), _SWEEPS * sweep, taste, rng)
        cold = _COLDEST if theme.needed or theme.path else 1
        if cold > 1:
            taste = taste._replace(misfit=self.taste.misfit)
            loop = sheet.shake(loop, _COOLING_SWEEPS * sweep, taste, rng, cold=(1, _COLDEST))
        for _ in range(_EXTRA_SWEEPS):
            cell = pull(wishes.get("coverage"), self.measures(grid, loop)["coverage"])
            turn = pull(theme.turns, grid.turns(loop))
            if turn == 1 and not self.flaw(grid, loop, wishes):
                break
            taste = taste._replace(cell=taste.cell * cell, turn=taste.turn * turn)
            loop = sheet.shake(loop, sweep, taste, rng, cold=(cold, cold))
        return loop

    def reshape(self, grid: Grid, loop: int, near: int, theme: Theme, rng: Random, lean: int) -> int:
        sheet, links = self._sheet(grid, theme), bits(near)
        for _ in range(_RESHAPE_TRIES):
            cell = rng.choice(grid.ends[rng.choice(links)])
            if not theme.needed:
                taste = Taste(1, _TWIST**lean, 0) if lean else _RESHAPE_TASTE
                changed = sheet.shake(loop, 3, taste, rng, cell)
            else:  # flips that keep the needed clues may be few, so it may melt a patch and let it set
                flips, reach, cold = _MELT if rng.random() < self.melts else _NUDGE
                taste = self.taste._replace(turn=self.taste.turn * 2**lean)
                changed = sheet.shake(loop, flips, taste, rng, cell, reach, cold)
            if changed != loop:
                return changed
        return loop

    def default_wishes(self, grid: Grid, theme: Theme) -> Wishes:
        if theme.loops or theme.starts:
            return {}
        wishes = {"sides": Wish(4)}
        if len(grid.cells) > _SMALL:
            wishes["coverage"] = Wish(round(self.usual_coverage - _LEEWAY, 2))
        return wishes

    def obstacle(self, grid: Grid, wishes: Wishes, theme: Theme) -> str | None:
        # Each step changes the checkerboard's colour, and the frame is the shortest way to all four sides.
        most, fewest = len(grid.cells), 2 * (grid.width + grid.height - 2) if "sides" in wishes else 4
        coverage = wishes.get("coverage", Wish())
        lengths = [used for used in range(fewest, most + 1, 2) if coverage.allows(used / most)]
        if not lengths:
            noun = view_of(grid).cell_noun
            return (
                f"coverage cannot be met, as a loop uses an even number of {noun}s, from {fewest} to {most}"
            )
        loops = ((used, turn_counts(grid, 4, used)) for used in lengths)
        return turns_obstacle(theme.turns, loops, "a loop on this board") if theme.turns else None

    def charm(self, grid: Grid, loop: int) -> float:
        """A loop is no handsomer for being fuller than a person would draw it."""
        return min(1, self.measures(grid, loop)["coverage"] / self.usual_coverage)


def _round_a_tree(grid: Grid, rng: Random) -> int:
    """The outline of a random tree of faces. Flips alone would take long to reach a large board's middle."""
    across = grid.width - 1
    rows, columns = _every_other(grid.height - 1, rng), _every_other(across, rng)
    # A branch is the faces from one knot of the tree to the next.
    branches = [range(y * across + a, y * across + b + 1) for y in rows for a, b in pairwise(columns)]
    branches += [
        range(a * across + x, b * across + x + 1, across) for x in columns for a, b in pairwise(rows)
    ]
    rng.shuffle(branches)
    part_of = {knot: {knot} for knot in (y * across + x for y, x in product(rows, columns))}
    inside = set(part_of)
    for branch in branches:
        first, last = part_of[branch[0]], part_of[branch[-1]]
        if first is not last:
            first |= last
            part_of |= dict.fromkeys(last, first)
            inside.update(branch)
    loop = 0
    for face in inside:
        loop ^= mask_of(grid.sides[face])
    return loop


def _every_other(count: int, rng: Random) -> list[int]:
    """Places from 0 to `count` - 1 that are two apart, but for one gap of three where the count is even."""
    places = list(range(0, count, 2))
    late = rng.randrange(len(places) + 1) if count % 2 == 0 else len(places)
    return places[:late] + [place + 1 for place in places[late:]]
