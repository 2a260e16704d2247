"""Facts and places in a player's words."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from loopdeck.deduce.engine import Deduction, layout_of
from loopdeck.model import Clue, Grid, Puzzle, bits, view_of


def _spoken(
    grid: Grid, facts: int, wordings: Sequence[str], near: Sequence[Clue], before_turns: str = ""
) -> str:
    """The wordings are for links on and off, and for cells shaded and not. An edge is named as a side of one
    of the `near` clues if it can be."""
    layout, view, parts = layout_of(grid), view_of(grid), []
    links = [
        (each, view.links_words(each, [clue.place for clue in near])) for each in layout.split_links(facts)
    ]
    cells = [(each, view.cells_words(each)) for each in grid.split_shading(facts)]
    for wording, (members, names) in zip(wordings, links + cells, strict=True):
        if members:
            parts.append(wording.format(names, "is" if members.bit_count() == 1 else "are"))
    if facts > layout.of_links:
        turning, not_turning = layout.split_turns(facts)
        turns = [f"turns at {view.cells_words(turning)}"] if turning else []
        if not_turning:
            turns.append(f"does not turn at {view.cells_words(not_turning, 'or')}")
        parts.append(f"{before_turns if parts else ''}the loop {' but '.join(turns)}")
    return (", and " if facts.bit_count() > 2 else " and ").join(parts)


def orders(grid: Grid, facts: int, near: Sequence[Clue] = ()) -> str:
    wordings = "draw {}", "rule out {}", "shade {}", "dot {} as on the loop"
    return _spoken(grid, facts, wordings, near, before_turns="note that ")


def stated(grid: Grid, facts: int, near: Sequence[Clue] = ()) -> str:
    return _spoken(grid, facts, ("{} {} drawn", "{} {} ruled out", "{} {} shaded", "{} {} on the loop"), near)


def nearby(puzzle: Puzzle, deduction: Deduction) -> int:
    """A cell to look around, which does not single out a link."""
    layout = layout_of(puzzle.grid)
    cells = deduction.cells[0] if deduction.cells else layout.cells_of(layout.links_in(deduction.facts))
    return bits(cells)[0]


def its_clue(puzzle: Puzzle, deduction: Deduction) -> str:
    return puzzle.describe(deduction.clues[0])


def is_straight(grid: Grid, links: int) -> bool:
    """Whether some links make one unbroken straight run."""
    cells = bits(layout_of(grid).cells_of(links))
    steps = {b - a for a, b in pairwise(cells)}
    wraps = links & (grid.row_wraps | grid.column_wraps)
    return len(steps) == 1 and len(cells) == links.bit_count() + 1 and not wraps


def way_words(grid: Grid, facts: int, near: Sequence[Clue] = ()) -> str:
    """A way to meet clues, as a noun: 'B2 to E2', 'B2 to D2 to D4', or 'the top and left sides of B2'."""
    view, on = view_of(grid), facts & grid.all_links
    if not on:
        return f"no {view.link_noun} at all"
    if on.bit_count() > 1 and is_straight(grid, on):
        return view.run_words(on)
    if grid.on_dots or grid.wrap:
        return view.links_words(on, [clue.place for clue in near])
    straight = {
        name
        for cell, name in enumerate(grid.cell_names)
        if any((on & axis).bit_count() == 2 for axis in grid.axes[cell])
    }
    corners = (
        [name for name in route.split("-") if name not in straight] for route in routes(grid, bits(on))
    )
    return " with ".join(map(" to ".join, corners)) if on.bit_count() > 1 else view.links_words(on)


def routes(grid: Grid, drawn: Sequence[int]) -> list[str]:
    """Links joined end to end, such as A1-B1-B2. A route is not carried through a crossing."""
    links = [grid.link_names[link] for link in drawn]
    uses = Counter(cell for link in links for cell in link.split("-"))
    found: list[list[str]] = []
    for link in links:
        route = link.split("-")
        for _ in range(2):
            route.reverse()
            other = next((each for each in found if route[-1] in (each[0], each[-1])), None)
            if other and uses[route[-1]] == 2:
                found.remove(other)
                route += other[1:] if other[0] == route[-1] else other[-2::-1]
        found.append(route)
    return sorted("-".join(min(route, route[::-1])) for route in found)
