"""The weekdays on which each puzzle of a deck may come, as its recipe's shelves name them."""

from loopdeck.deck import Deck, Entry
from loopdeck.model import LEVELS
from loopdeck.publish.daily.plan import ANY_DAY, Offer, Weekdays
from loopdeck.recipe import Recipe, names_weekdays, read_recipe


def offers_of(deck: Deck) -> list[Offer]:
    """For graded entries."""
    source = deck.origin.get("recipe", {})
    if not names_weekdays(source):
        return [Offer(entry) for entry in deck.entries]
    recipe = read_recipe(source)
    return [Offer(entry, _weekdays(entry, recipe)) for entry in deck.entries]


def _weekdays(entry: Entry, recipe: Recipe) -> Weekdays:
    """Those of the shelf that it was made for. A guest has none, and shelves may have moved in the recipe
    since, so a shelf of its size and level comes first, as it does when a deck is topped up."""
    assert entry.grade
    fits: list[tuple[bool, bool, Weekdays]] = []
    for number, shelf in enumerate(recipe.shelves, 1):
        for order, _ in shelf.demands:
            has_level = order.level is None or LEVELS[order.level] == entry.grade.level
            if order.grid is entry.puzzle.grid and (has_level or number == entry.shelf):
                fits.append((has_level, number == entry.shelf, shelf.weekdays))
    return max(fits, key=lambda fit: fit[:2])[2] if fits else ANY_DAY
