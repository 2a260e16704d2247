"""Facts and places in a player's words."""

from itertools import pairwise

from loopdeck.deduce.facts import facts_of, lowest
from loopdeck.deduce.units import Finding
from loopdeck.model import Grid, Puzzle, bits
from loopdeck.words import listed

_NAMED_CELLS = 8


def cell_names(grid: Grid, cells: int) -> list[str]:
    return [grid.cell_names[cell] for cell in bits(cells)]


def cells_words(grid: Grid, cells: int) -> str:
    return listed(cell_names(grid, cells))


def _spoken(grid: Grid, facts: int, on: str, off: str) -> str:
    layout, parts = facts_of(grid), []
    for wording, links in zip((on, off), layout.split_links(facts), strict=True):
        if links:
            parts.append(wording.format(listed(grid.names(links)), "is" if links.bit_count() == 1 else "are"))
    if facts > layout.of_links:
        turning, not_turning = layout.split_turns(facts)
        turns = [f"turns at {cells_words(grid, turning)}"] * bool(turning)
        turns += [f"does not turn at {listed(cell_names(grid, not_turning), 'or')}"] * bool(not_turning)
        parts.append(f"the loop {' but '.join(turns)}")
    return (", and " if facts.bit_count() > 2 else " and ").join(parts)


def orders(grid: Grid, facts: int) -> str:
    return _spoken(grid, facts, "draw {}", "rule out {}")


def state(grid: Grid, facts: int) -> str:
    return _spoken(grid, facts, "{} {} drawn", "{} {} ruled out")


def nearby(puzzle: Puzzle, finding: Finding) -> str:
    """A place to look that does not single out a link."""
    grid, facts = puzzle.grid, facts_of(puzzle.grid)
    cells = finding.cells[0] if finding.cells else facts.cells_of(facts.links_in(finding.facts))
    return f"the area around {cells_words(grid, lowest(cells))}"


def region_words(grid: Grid, cells: int) -> str:
    if cells.bit_count() <= _NAMED_CELLS:
        return f"the region {' '.join(cell_names(grid, cells))}"
    runs: list[list[int]] = []
    for cell in bits(cells):
        if runs and runs[-1][-1] == cell - 1 and cell % grid.width:
            runs[-1].append(cell)
        else:
            runs.append([cell])
    spans = (" to ".join(dict.fromkeys((grid.cell_names[run[0]], grid.cell_names[run[-1]]))) for run in runs)
    return f"the region made of {listed(spans)}"


def is_straight(grid: Grid, links: int) -> bool:
    """Whether some links make one unbroken straight run."""
    cells = bits(facts_of(grid).cells_of(links))
    steps = {b - a for a, b in pairwise(cells)}
    return (
        len(steps) == 1
        and len(cells) == links.bit_count() + 1
        and not links & (grid.row_wraps | grid.column_wraps)
    )


def span(grid: Grid, links: int) -> str:
    """A straight run by its end cells: 'B2 to E2'."""
    first, last = lowest(links).bit_length() - 1, links.bit_length() - 1
    return f"{grid.cell_names[grid.ends[first][0]]} to {grid.cell_names[grid.ends[last][1]]}"
