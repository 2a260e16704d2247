"""Loops that miss over a quarter of the board, mostly in single cells. `placing.py` gives them clues."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from math import ceil
from random import Random
from typing import TYPE_CHECKING

from loopdeck.genres.flips import Taste
from loopdeck.genres.winding import WindingSampler
from loopdeck.genres.yajilin.arrows import ARROW, YajilinRules
from loopdeck.genres.yajilin.placing import placer_for
from loopdeck.model import Clue, Count, Grid, Placements, Puzzle, Wish, Wishes, bits
from loopdeck.model.theme import Theme

if TYPE_CHECKING:
    from loopdeck.deduce.quick.sheet import Sheet, Spot

_ZEROS = 1 / 3  # of the clues, at most
_SAME_LOOP = 0.3  # the chance that a change is to the clues alone
_FRONTIER = 0.7  # and that a change to the loop is where the solve has got to
_SHAKES = ((4, 1), (20, 1), (20, 1), (60, 2), (60, 2), (200, 3))  # so many flips, within so many cells
_TASTE = Taste(0.45, 1, 0, 0.6)
_MIRRORS = 0.6  # the chance that a new hole is made at its symmetric places too
_TRIES, _FEW, _TWIST = 30, 8, 4
_NEEDED, _PAIR = (2.5, 1.0), (2.0, 0.0)  # costs, as in a `Spot`


class YajilinSampler(WindingSampler):
    default_size = (8, 8)
    most_squares = 400
    may_show_all_clues = False
    taste = Taste(cell=0.6, turn=1, crossing=0, misfit=0.5)
    usual_coverage = 0.7
    stamina = 5

    def _sheet(self, grid: Grid, theme: Theme) -> "Sheet":
        return _sheet(grid, theme)

    def sample(self, grid: Grid, wishes: Wishes, theme: Theme, rng: Random, tried: int) -> int:
        if theme.orbits:  # a loop seldom misses a cell and all its partners by chance
            cells = placer_for(grid, theme).pattern(rng)
            theme = replace(theme, needed=frozenset((ARROW.name, cell) for cell in bits(cells)))
        return super().sample(grid, wishes, theme, rng, tried)

    def reshape(self, grid: Grid, loop: int, near: int, theme: Theme, rng: Random, lean: int) -> int:
        if rng.random() < _SAME_LOOP:
            return loop
        placer, cells = placer_for(grid, theme), grid.used_cells(near)
        if rng.random() < _FRONTIER:
            cells = [cell for cell in cells if grid.around[cell] & loop & ~near] or cells
        trouble, taste = placer.trouble(loop), _TASTE._replace(turn=_TWIST**lean)
        for _ in range(_TRIES):
            flips, reach = rng.choice(_SHAKES)
            changed = _sheet(grid, theme).shake(loop, flips, taste, rng, rng.choice(cells), reach)
            for cell in (
                placer.partners(loop, changed, rng) if theme.orbits and rng.random() < _MIRRORS else ()
            ):
                tries = (_sheet(grid, theme).shake(changed, _FEW, taste, rng, cell) for _ in range(_FEW))
                changed = next((each for each in tries if not each & grid.around[cell]), changed)
            if changed != loop and placer.trouble(changed) <= trouble:
                return changed
        return loop

    def choose_clues(
        self, grid: Grid, loop: int, before: Puzzle | None, near: int, theme: Theme, rng: Random
    ) -> list[Clue]:
        return placer_for(grid, theme).clues(loop, before, near, rng)

    def obstacle(self, grid: Grid, wishes: Wishes, theme: Theme) -> str | None:
        cells, coverage = len(grid.cells), wishes.get("coverage", Wish()).low
        room = sum(used / cells >= coverage for used in range(4, cells))
        if min(theme.clue_count.only, default=theme.clue_count.low) > room:
            return f"clue_count cannot be met, as a loop of coverage {coverage:g} leaves only {room} cells"
        return super().obstacle(grid, wishes, theme)

    def excess(self, puzzle: Puzzle, theme: Theme) -> float:
        count, wish = len(puzzle.clues), placer_for(puzzle.grid, theme).count
        free = [clue for clue in puzzle.clues if clue[:2] not in theme.allowed]
        zeros = sum(ARROW.number(clue.value) == 0 for clue in free)
        wrong = min((abs(count - each) for each in wish.only), default=wish.gap(count))
        return wrong + max(0, zeros - ceil(_ZEROS * len(free)))


@lru_cache(maxsize=4)
def _sheet(grid: Grid, theme: Theme) -> "Sheet":
    from loopdeck.deduce.quick.sheet import Sheet  # late, since only making loops is worth its time

    return Sheet(grid, _spots(grid, theme))


def _spots(grid: Grid, theme: Theme) -> Iterator["Spot"]:
    """The loop takes the sketch's path, keeps out of its clues, and seldom misses two cells side by side."""
    needed = placer_for(grid, theme).needed
    for link in bits(theme.path):
        yield ((Count(1 << link, (1,)), 0.0),), *_NEEDED
    for cell in bits(needed):
        yield ((Count(grid.around[cell], (0,)), 0.0),), *_NEEDED
    for a, b in grid.ends:
        if not needed & (1 << a | 1 << b):
            links = grid.around[a] | grid.around[b]
            yield ((Placements(links, tuple((1 << link, 0) for link in bits(links))), 0.0),), *_PAIR


SAMPLER = YajilinSampler(YajilinRules())
