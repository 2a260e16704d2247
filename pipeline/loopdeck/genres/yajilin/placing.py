"""From a loop to a board: which of the cells that it misses hold clues, and where their arrows point.

A set of cells is an int. Those that the loop misses are its holes.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, inf
from random import Random

from loopdeck.genres.yajilin.arrows import ARROW, BARE, arrow, ray
from loopdeck.model import Clue, Grid, Puzzle, Wish, bits, clue_of, mask_of
from loopdeck.model.theme import Theme

_CLUES, _MORE_CLUES = 0.13, 0.03  # to a cell, at most; and to each cell past the first hundred
_RESERVE, _LAST_PART = 0.15, 8  # the share of them that is kept back for the last eighth of the doubt
_TELLING = 4.0  # how much likelier an arrow is for each cell less that it has to spare
_BUSY = 0.1  # how much less likely a change is to what the solve already leans on
_DROPS = 0.3  # the chance that a clue goes, while there is room for more


class Placer:
    """For one size and theme. Get one from `placer_for`."""

    def __init__(self, grid: Grid, theme: Theme) -> None:
        self.grid, self.theme = grid, theme
        places = [(ARROW.name, cell) for cell in grid.cells]
        self.needed = mask_of(cell for _, cell in theme.needed)
        self.barred = mask_of(place[1] for place in places if not theme.allowed.get(place, True))
        self._orbits = [mask_of(cell for _, cell in theme.orbits.get(place, (place,))) for place in places]
        # Clues that are placed for their looks do less work, so there may be more.
        idle = len(theme.needed) // 2 + max(map(int.bit_count, self._orbits)) - 1
        most = ceil(_CLUES * len(grid.cells) + _MORE_CLUES * max(0, len(grid.cells) - 100))
        usual = Wish(high=inf if theme.loops else most + idle)
        #: How many clues there may be.
        self.count = usual if theme.clue_count == Wish() else theme.clue_count
        self._enough = int(max(self.count.low, min(self.count.most, most)))
        self._beside = grid.beside
        self._rays = [[mask_of(ray(grid, cell, way)) for way in range(4)] for cell in grid.cells]

    def holes(self, loop: int) -> int:
        return sum([1 << cell for cell, around in enumerate(self.grid.around) if not loop & around])

    def _usable(self, holes: int) -> int:
        """The holes that may hold a clue."""
        free = holes & ~self.barred
        return mask_of(c for c in bits(free) if not self._orbits[c] & ~free) if self.theme.orbits else free

    def _crowded(self, shaded: int) -> list[int]:
        return [cell for cell in bits(shaded) if self._beside[cell] & shaded]

    def trouble(self, loop: int) -> int:
        """In how many cells the loop is at odds with the theme, whatever clues it is given."""
        if not (self.needed or self.barred or self.theme.orbits):
            return 0
        holes = self.holes(loop)
        usable = self._usable(holes)
        scarcity = max(0, self._enough - usable.bit_count()) if self.theme.orbits else 0
        return (self.needed & ~holes).bit_count() + len(self._crowded(holes & ~usable)) + scarcity

    def partners(self, loop: int, changed: int, rng: Random) -> list[int]:
        """The cells that a changed loop must miss too, for one of its new holes to take a clue."""
        holes = self.holes(changed)
        new = bits(holes & ~self.holes(loop)) if self.theme.orbits else []
        return bits(self._orbits[rng.choice(new)] & ~holes) if new else []

    def pattern(self, rng: Random) -> int:
        """Some cells with the theme's symmetry, enough for all the clues."""
        cells = self.needed
        for orbit in rng.sample(self._orbits, len(self._orbits)):
            if not orbit & self.barred and (cells | orbit).bit_count() <= self._enough:
                cells |= orbit
        return cells

    def clues(self, loop: int, before: Puzzle | None, near: int, rng: Random) -> list[Clue]:
        """As like those `before` as the loop allows. If it allows them all, one arrow is changed or added."""
        holes, old = self.holes(loop), before.clues if before else ()
        ways, usable = {clue.place: clue.value % 4 for clue in old}, self._usable(holes)
        # With no doubt to settle, the climb wants a harder puzzle, and any arrow is as good as another.
        unknown = 0 if before and near == self.grid.all_links else self._unknown(loop, holes, ways, near)
        # A change had best spare the arrows that have done their work, and the cells known to be shaded.
        idle = unknown | mask_of(cell for cell, way in ways.items() if self._rays[cell][way] & unknown)
        cells = self._covering(holes, usable, (mask_of(ways) | self.needed) & usable, rng)
        if usable and tuple(self._aimed(holes, cells, ways, unknown, rng)) == old:
            cell, ways[cell] = self._new_arrow(holes, usable, ways, unknown, idle, rng)
            if rng.random() < _DROPS:
                cells = self._less_one(holes, cells, idle, rng)
            cells |= self._orbits[cell]
        spare = _RESERVE * min(1, _LAST_PART * near.bit_count() / self.grid.link_count)
        if cells.bit_count() > max(len(old), self.count.low, self.count.most * (1 - spare)):
            cells = self._less_one(holes, cells, idle, rng)
        return [*self._aimed(holes, self._covering(holes, usable, cells, rng), ways, unknown, rng)]

    def _new_arrow(
        self, holes: int, usable: int, ways: dict[int, int], unknown: int, idle: int, rng: Random
    ) -> tuple[int, int]:
        choices = [(cell, way) for cell in bits(usable) for way in range(4) if ways.get(cell) != way]
        weights = [
            self._worth(self._rays[cell][way] & unknown, holes) * (1 if idle >> cell & 1 else _BUSY)
            for cell, way in choices
        ]
        return rng.choices(choices, weights)[0]

    def _less_one(self, holes: int, cells: int, idle: int, rng: Random) -> int:
        """The clue cells, without one that could be shaded instead, if there is one."""
        spare = [cell for cell in bits(cells & ~self.needed) if not self._beside[cell] & holes & ~cells]
        weights = [1 if idle >> cell & 1 else _BUSY for cell in spare]
        return cells ^ self._orbits[rng.choices(spare, weights)[0]] if spare else cells

    def _unknown(self, loop: int, holes: int, ways: dict[int, int], doubt: int) -> int:
        """Roughly, the cells of which a solver with this `doubt` cannot tell whether they are shaded."""
        drawn = loop & ~doubt
        cells = sum(
            [1 << c for c, links in enumerate(self.grid.around) if links & doubt and not links & drawn]
        )
        cells &= ~mask_of(ways)
        for shaded in bits(holes & ~cells & ~mask_of(ways)):
            cells &= ~self._beside[shaded]
        for cell, way in ways.items():
            if not self._rays[cell][way] & cells & holes:
                cells &= ~self._rays[cell][way]
        return cells

    def _covering(self, holes: int, usable: int, cells: int, rng: Random) -> int:
        """Some clue cells, with as many more as keep the other holes apart."""
        while crowded := self._crowded(shaded := holes & ~cells):
            rng.shuffle(crowded)
            cell = max(crowded, key=lambda c: (usable >> c & 1, (self._beside[c] & shaded).bit_count()))
            cells |= self._orbits[cell] & holes
        return cells

    def _aimed(
        self, holes: int, cells: int, ways: dict[int, int], unknown: int, rng: Random
    ) -> Iterator[Clue]:
        """Each keeps its way if it can. One that the theme does not allow is left for the climb to mend."""
        for cell in bits(cells):
            allowed = self.theme.allowed.get((ARROW.name, cell))
            rays, shaded = self._rays[cell], holes & ~cells
            if cell in ways and not allowed and rays[way := ways[cell]] & ~cells:
                yield clue_of(ARROW.name, cell, arrow((rays[way] & shaded).bit_count(), way))
                continue
            true = [arrow((each & shaded).bit_count(), way) for way, each in enumerate(rays)]
            fitting = [way for way in range(4) if true[way] in (allowed or true)]
            choices = [way for way in fitting if rays[way] & ~cells] or fitting or [0]
            if (way := ways.get(cell, -1)) not in choices:
                (way,) = rng.choices(choices, [self._worth(rays[each] & unknown, shaded) for each in choices])
            yield clue_of(ARROW.name, cell, BARE if allowed == frozenset([BARE]) else true[way])

    def _worth(self, cells: int, holes: int) -> float:
        """Of an arrow at some unknown cells. It says most if none is shaded, or as many as fit."""
        shaded, room, rest = (cells & holes).bit_count(), 0, cells
        while rest:
            first = rest & -rest
            rest, room = rest & ~first & ~self._beside[first.bit_length() - 1], room + 1
        if not shaded:
            return room or _BUSY
        return _TELLING * shaded / _TELLING ** (room - shaded)


placer_for = lru_cache(maxsize=4)(Placer)
