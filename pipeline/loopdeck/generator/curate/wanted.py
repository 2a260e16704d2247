"""What a recipe still wants, given the puzzles that a deck already has."""

from collections.abc import Sequence
from typing import NamedTuple

from loopdeck.deck import Entry
from loopdeck.deduce.solve.insights import VARIED_SHELF
from loopdeck.deduce.techniques.technique import HARD, MEDIUM
from loopdeck.generator.candidate import Rejected
from loopdeck.generator.search.grade import grade
from loopdeck.model import LEVELS
from loopdeck.recipe import Recipe
from loopdeck.recipe.order import Order

_VARIED = (None, MEDIUM, HARD)


class Demand(NamedTuple):
    shelf: int  # of the recipe, from 1
    order: Order
    wanted: int


def unmet(recipe: Recipe, entries: Sequence[Entry]) -> list[Demand]:
    """Shelf by shelf, the hardest first: fewer loops can carry a hard puzzle than an easy one."""
    demands = [
        Demand(number, order, count)
        for number, shelf in enumerate(recipe.shelves, 1)
        for order, count in reversed(shelf.demands)
    ]
    # A puzzle counts once: for the shelf that it was made for if it can, else for the choosiest that it fits.
    choosiest = sorted(range(len(demands)), key=lambda index: demands[index].order.level is None)
    left = [demand.wanted for demand in demands]
    for own_shelf_only in (True, False):
        uncounted = []
        for entry in entries:
            for index in choosiest:
                shelf, order, _ = demands[index]
                if left[index] and (entry.shelf == shelf or not own_shelf_only) and _fills(entry, order):
                    left[index] -= 1
                    break
            else:
                uncounted.append(entry)
        entries = uncounted
    return [demand._replace(wanted=count) for demand, count in zip(demands, left, strict=True) if count]


def wants_varied(recipe: Recipe, order: Order) -> bool:
    """Whether it is among enough medium and hard puzzles of one size for a player to notice a single trick,
    and its own keys allow a second."""
    demands = (demand for shelf in recipe.shelves for demand in shelf.demands)
    alike = sum(count for other, count in demands if other.grid is order.grid and other.level in _VARIED)
    limits = order.limits
    allows_two = limits.allows_variety(order.genre.techniques)
    return alike >= VARIED_SHELF and order.level in _VARIED and limits.is_paced(order.grid) and allows_two


def _keeps_limits(entry: Entry, order: Order) -> bool:
    """Whether a deck's puzzle meets the limits that the recipe names. The defaults are for new ones."""
    limits = order.relaxed().at_level(None).limits
    try:
        return not limits.are_asked or bool(grade(entry.puzzle, limits))
    except Rejected:
        return False


def _fills(entry: Entry, order: Order) -> bool:
    return (
        entry.puzzle.grid is order.grid
        and (order.level is None or (entry.grade is not None and entry.grade.level == LEVELS[order.level]))
        and not order.genre.sampler.flaw(order.grid, entry.solution, order.wishes)
        and not order.theme.flaw(entry.puzzle, entry.solution)
        and _keeps_limits(entry, order)
    )
