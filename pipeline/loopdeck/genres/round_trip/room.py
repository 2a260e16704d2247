"""Which loops a chart has room for, by counting their cells, crossings and turns.

These counts allow some loops that do not exist, but rule out none that does.
"""

import math
from collections.abc import Iterator

from loopdeck.genres.round_trip.sections import SIDES
from loopdeck.genres.turns import turn_counts, turns_obstacle
from loopdeck.model import Clue, Grid, Wish, Wishes
from loopdeck.model.theme import Theme


def lack_of_room(grid: Grid, wishes: Wishes, theme: Theme) -> str | None:
    """Why no chart can meet the wishes and the theme together."""
    inner = (grid.width - 2) * (grid.height - 2)
    crossings = wishes.get("crossings", Wish()).among(range(inner + 1))
    if not crossings:
        return f"a {grid.size} board has room for at most {inner} crossings"
    coverage = wishes.get("coverage", Wish())
    lengths = [used for used in range(len(grid.cells), 3, -1) if coverage.allows(used / len(grid.cells))]
    if not lengths:
        return f"coverage cannot be met, as a loop uses a whole number of cells, from 4 to {len(grid.cells)}"
    # The frame is the shortest loop that touches all four sides, and the longest rectangle.
    frame = 2 * (grid.width + grid.height - 2)
    fewest_links = frame if "sides" in wishes else 4
    covering = f"coverage of {coverage.low:g}" + (
        f" to {coverage.high:g}" if coverage.high < 1 else " or more"
    )

    if _has_only_zeros(grid, theme):
        rectangles = [used for used in lengths if fewest_links <= used <= frame and used % 2 == 0]
        why = "with no clue but 0 and no given link, only a plain rectangle can be the one answer"
        if 0 not in crossings:
            return f"{why}, and that has no crossing"
        if not rectangles:
            return f"{why}, and that cannot have a {covering}"
        if theme.turns and not any(theme.turns.allows(4 / used) for used in rectangles):
            return f"{why}, and that has only 4 turns"

    def loops() -> Iterator[tuple[int, range]]:
        for used in lengths:
            for crossed in crossings:
                links = used + crossed  # even, since each step changes the checkerboard's colour
                turns = turn_counts(grid, _fewest_turns(crossed), used - crossed)
                if links >= fewest_links and links % 2 == 0 and turns:
                    yield used, turns

    if not any(loops()):
        return (
            f"no loop with a {covering} has the crossings asked for. Its cells and crossings must add up "
            f"to an even number, at least {fewest_links}, and leave it cells to turn in"
        )
    what = f"a loop with {crossings[0]} or more crossings" if crossings[0] else "a loop"
    return turns_obstacle(theme.turns, loops(), f"{what} on this board") if theme.turns else None


def _fewest_turns(crossings: int) -> int:
    """A loop has n sections each way and 2n turns. The outermost two each way are never crossed."""
    return 2 * (math.ceil(math.sqrt(crossings)) + 2)


def _has_only_zeros(grid: Grid, theme: Theme) -> bool:
    """Zeros only empty lines. Any two rows and two columns that they leave make a loop that fits."""
    return not theme.fixed.most and not any(
        theme.allows(Clue(name, place, value))
        for name, side in SIDES.items()
        for place in side.places(grid)
        for value in side.values(grid)
        if value
    )
