"""Shading: each open cell that the loop misses is shaded, and no two shaded cells share a side."""

from functools import lru_cache
from itertools import combinations

from loopdeck.model.constraint import Count, Placements
from loopdeck.model.grid import Grid, bits, mask_of


@lru_cache(maxsize=16)
def shade_rules(grid: Grid, cell_rules: tuple[Count, ...]) -> dict[int, Placements]:
    """The rule of each open cell, over its links and the shading on and beside it."""
    cells = {cell for cell, rule in enumerate(cell_rules) if any(rule.allowed)} if grid.shades else set()
    beside = {cell: [other for _, other in grid.neighbours[cell] if other in cells] for cell in sorted(cells)}
    return {cell: _shade_rule(grid, cell, grid.shading(others)) for cell, others in beside.items()}


@lru_cache(maxsize=1 << 12)
def _shade_rule(grid: Grid, cell: int, beside: int) -> Placements:
    own, around = grid.shading([cell]), grid.around[cell]
    visited = [(pair, around ^ pair | own) for pair in map(mask_of, combinations(bits(around), 2))]
    return Placements(around | own | beside, ((own, around | beside), *visited))
