"""The rivals that need no search: the loop with the outline of a small rectangle flipped.

Most clues that a puzzle needs are needed against one of these. A set of rectangles is an int.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, product

from loopdeck.model import Clue, Constraint, Grid, Puzzle, bits, mask_of
from loopdeck.model.loop import is_one_loop

_HALF_OUTLINE = 10  # links; larger rectangles seldom get past the clues
_ANY_EVEN = (0, 2, 4)


class Flips:
    def __init__(self, puzzle: Puzzle, loop: int) -> None:
        self.grid, self.loop, self.outlines = puzzle.grid, loop, _outlines(puzzle.grid)
        self._barred_by = {clue: self._barred(rule) for clue, rule in puzzle.constraints.items()}
        #: Those that may yet give a rival.
        self._open = (1 << len(self.outlines)) - 1
        for rule in puzzle.cell_rules:
            if rule.allowed != _ANY_EVEN:
                self._open &= ~self._barred(rule)

    def _barred(self, rule: Constraint) -> int:
        return _barred(self.grid, rule, self.loop & rule.links)

    def fit(self, clues: Iterable[Clue]) -> bool:
        """Whether one of them is a single loop that meets these clues."""
        barred = 0
        for clue in clues:
            barred |= self._barred_by[clue]
        for number in bits(self._open & ~barred):
            if is_one_loop(self.grid, self.loop ^ self.outlines[number]):
                return True
            self._open ^= 1 << number
        return False


@lru_cache(maxsize=16)
def _outlines(grid: Grid) -> list[int]:
    rows, columns = grid.rows, grid.columns
    spans = (combinations(range(side), 2) for side in (grid.height, grid.width))
    return [
        mask_of(rows[top][left:right] + rows[bottom][left:right])
        | mask_of(columns[left][top:bottom] + columns[right][top:bottom])
        for (top, bottom), (left, right) in product(*spans)
        if bottom - top + right - left <= _HALF_OUTLINE
    ]


@lru_cache(maxsize=16)
def _through(grid: Grid) -> list[int]:
    """For each link, the rectangles whose outlines have it."""
    through = [0] * grid.link_count
    for number, outline in enumerate(_outlines(grid)):
        for link in bits(outline):
            through[link] |= 1 << number
    return through


@lru_cache(maxsize=1 << 8)
def _by_flip(grid: Grid, links: int) -> dict[int, int]:
    """The rectangles that flip some of these links, by which they flip."""
    groups = {0: (1 << len(_outlines(grid))) - 1}
    for link in bits(links):
        through = _through(grid)[link]
        for flip, group in list(groups.items()):
            if inside := group & through:
                groups[flip | 1 << link], groups[flip] = inside, group ^ inside
    return {flip: group for flip, group in groups.items() if flip and group}


@lru_cache(maxsize=1 << 12)
def _barred(grid: Grid, rule: Constraint, drawn: int) -> int:
    return sum(group for flip, group in _by_flip(grid, rule.links).items() if not rule.holds(drawn ^ flip))
