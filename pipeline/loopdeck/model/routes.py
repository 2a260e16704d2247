"""The ways to meet a clue, spelt as routes from its square.

A route is a word of steps. A capital L, R, U or D steps along a link that is drawn, a small one along a link
that is not, and < > ^ v along a link that may be either. A way is some routes with spaces between them, and
it counts however it is turned or flipped. So "LL UU" is a corner with two straight legs, and "RRr" a line
that runs straight for exactly two links.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from loopdeck.errors import InputError, quoted
from loopdeck.model.constraint import Placements
from loopdeck.model.grid import Grid
from loopdeck.model.view import view_of

_STEPS = {"Ll<": (-1, 0), "Rr>": (1, 0), "Uu^": (0, -1), "Ddv": (0, 1)}
#: The middles of some links, in squares across and down from the middle of a clue's square.
Middles = frozenset[tuple[float, float]]


def placements(grid: Grid, square: int, ways: Iterable[str]) -> Placements:
    """The ways that fit on the board. Beyond it, no link is drawn."""
    view, patterns = view_of(grid), dict[tuple[int, int], None]()
    x, y = view.square_at(square)
    links = around = grid.around[square]
    for drawn, empty in _every_way_round(tuple(ways)):
        if all((x + across, y + down) in view.link_at for across, down in drawn):
            on = sum(view.link_at[x + across, y + down] for across, down in drawn)
            off = sum(view.link_at.get((x + across, y + down), 0) for across, down in empty)
            if (on & around).bit_count() == 2:  # the clue's own cell is full
                off |= around & ~on
            patterns[on, off] = None
            links |= on | off
    return Placements(links, tuple(patterns))


@lru_cache(maxsize=256)
def _every_way_round(ways: tuple[str, ...]) -> list[tuple[Middles, ...]]:
    steps, found = [walked(way) for way in ways], dict[tuple[Middles, ...], None]()
    for swap, right, down, way in product((1, -1), (1, -1), (1, -1), steps):
        flipped = ([(x * right, y * down) for x, y in middles] for middles in way)
        found[tuple(frozenset(pair if swap > 0 else pair[::-1] for pair in each) for each in flipped)] = None
    return list(found)


def walked(way: str) -> tuple[Middles, Middles]:
    """The links that are drawn, and those that are not."""
    drawn, empty = set[tuple[float, float]](), set[tuple[float, float]]()
    for route in way.split():
        x = y = 0
        for step in route:
            if not (letters := next((letters for letters in _STEPS if step in letters), "")):
                raise InputError(f"the way {quoted(way)} has {quoted(step)}; a step is one of LRUD lrud <>^v")
            across, down = _STEPS[letters]
            if step in letters[:2]:
                (drawn if step.isupper() else empty).add((x + across / 2, y + down / 2))
            x, y = x + across, y + down
    if drawn & empty:
        raise InputError(f"the way {quoted(way)} has one link both drawn and not drawn")
    return frozenset(drawn), frozenset(empty)
