"""Shading: each open cell that the loop misses is shaded, and no two shaded cells share a side."""

from functools import lru_cache
from itertools import combinations

from loopdeck.model.constraint import Count, Placements
from loopdeck.model.grid import Grid, bits, mask_of


@lru_cache(maxsize=16)
def shade_rules(grid: Grid, cell_rules: tuple[Count, ...]) -> dict[int, Placements]:
    """The rule of each open cell, over its links and the shading on and beside it."""
    cells = [cell for cell, rule in enumerate(cell_rules) if rule.allowed != (0,)] if grid.shades else []
    may_shade = mask_of(cells)
    return {cell: _shade_rule(grid, cell, grid.beside[cell] & may_shade) for cell in cells}


@lru_cache(maxsize=1 << 12)
def _shade_rule(grid: Grid, cell: int, others: int) -> Placements:
    own, around, beside = grid.shading([cell]), grid.around[cell], grid.shading(bits(others))
    visited = [(pair, around ^ pair | own) for pair in map(mask_of, combinations(bits(around), 2))]
    return Placements(around | own | beside, ((own, around | beside), *visited))
