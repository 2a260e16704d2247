"""Changing a loop one face at a time, towards a taste in loops and the clues that a theme asks for."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from loopdeck.model import Count, Grid, Rules, Wish, bits, clue_of
from loopdeck.model.clue import constraint_of
from loopdeck.model.theme import Place, Theme

if TYPE_CHECKING:
    from loopdeck.deduce.quick.sheet import Sheet, Spot

_PULL = 1.3
# What a place costs if it has no fitting clue, and what each link costs that is wrong for the nearest one.
_NEEDED = 2.5, 1.0  # where a clue must stand
_WASTED = 2.0, 0.0  # where one may, but the theme keeps out this one or its partners
_UNPAIRED = 0.5, 0.0  # the latter, where it must not outweigh the clues that are needed


class Taste(NamedTuple):
    """How much likelier a loop is for one more used cell, turn or crossing, or one more misfit."""

    cell: float
    turn: float
    crossing: float
    misfit: float = 1


def pull(wish: Wish | None, value: float) -> float:
    """The factor on a taste that moves a measure towards what is wished for."""
    if wish is None or wish.allows(value):
        return 1
    goal = min(wish.only, key=lambda number: abs(number - value)) if wish.only else wish.low
    return _PULL if value < goal else 1 / _PULL


@lru_cache(maxsize=4)
def sheet_for(
    rules: Rules, grid: Grid, theme: Theme, dislikes: tuple[tuple[int, float], ...] = ()
) -> "Sheet":
    """The board on which loops are shaken."""
    from loopdeck.deduce.quick.sheet import Sheet  # late, since only making loops is worth its time

    return Sheet(grid, _spots(rules, grid, theme, dict(dislikes)))


def _spots(rules: Rules, grid: Grid, theme: Theme, dislikes: Mapping[int, float]) -> Iterator["Spot"]:
    for link in bits(theme.path):
        yield ((Count(1 << link, (1,)), 0.0),), *_NEEDED
    for kind in rules.kinds.values():
        for place in kind.places(grid):
            costs = _costs(theme, (kind.name, place))
            if not (any(costs) or (dislikes and theme.allowed.get((kind.name, place), True))):
                continue
            clues = (clue_of(kind.name, place, value) for value in kind.values(grid))
            misfits = {clue: dislikes.get(clue.value, 0.0) for clue in clues if theme.allows(clue)}
            choices = (
                (constraint_of(kind, grid, clue), cost) for clue, cost in misfits.items() if cost < inf
            )
            yield tuple(choices), *costs


def _costs(theme: Theme, place: Place) -> tuple[float, float]:
    if place in theme.needed:
        return _NEEDED
    allowed = theme.allowed.get(place)
    if allowed is None and len(theme.orbits.get(place, ())) > 1:
        return _UNPAIRED if theme.needed else _WASTED
    return _WASTED if allowed else (0.0, 0.0)
