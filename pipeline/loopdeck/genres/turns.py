"""How often a loop can turn, by counting alone."""

from collections.abc import Iterable

from loopdeck.model import Grid, Wish


def turn_counts(grid: Grid, fewest: int, most: int) -> range:
    """Each section has a turn at both ends, so every row and every column holds an even number of them."""
    by_rows = grid.height * (grid.width - grid.width % 2)
    by_columns = grid.width * (grid.height - grid.height % 2)
    return range(fewest, min(most, by_rows, by_columns) + 1, 2)


def turns_obstacle(wish: Wish, loops: Iterable[tuple[int, range]], what: str) -> str | None:
    """Why no loop turns as wished. `loops` gives each number of cells with its possible turns."""
    lowest, highest = 1.0, 0.0
    for used, counts in loops:
        if not counts:
            continue
        low, high = counts[0] / used, counts[-1] / used
        if low <= wish.high and high >= wish.low and any(wish.allows(count / used) for count in counts):
            return None
        lowest, highest = min(lowest, low), max(highest, high)
    if highest < wish.low:
        return f"turns cannot be met, as {what} turns at no more than {highest:.3g} of its cells"
    if lowest > wish.high:
        return f"turns cannot be met, as {what} turns at no less than {lowest:.3g} of its cells"
    return f"turns cannot be met, as {what} has an even number of turns, and none gives that share"
