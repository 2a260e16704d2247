"""What the report holds a puzzle to. `replace` holds a new one to the same."""

from collections.abc import Sequence
from statistics import quantiles

from loopdeck.deck import Deck, Entry
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.techniques.lookahead import FAIR
from loopdeck.errors import InputError
from loopdeck.model import BEYOND, LEVELS
from loopdeck.model.canon import LOOK_ALIKE
from loopdeck.publish.report import Review
from loopdeck.recipe import Recipe, read_recipe

DIP = 0.1  # in score
#: Among this many loops of one size, some are bound to look alike.
CROWD = 50


def recipe_of(deck: Deck) -> Recipe | None:
    """The one that the deck records. A deck whose record is damaged can still be reported on."""
    try:
        return read_recipe(deck.origin["recipe"]) if "recipe" in deck.origin else None
    except InputError:
        return None


def shelf_limits(recipe: Recipe | None, shelf: int | None) -> Limits:
    """What a shelf, numbered from 1, asks of its solves at any level. The defaults, if it is unknown."""
    shelves = recipe.shelves[shelf - 1 : shelf] if recipe and shelf else ()
    return next((order.at_level(None).limits for each in shelves for order, _ in each.demands), Limits())


def is_relaxed(deck: Deck, entry: Entry) -> bool:
    """Whether the generator found too few of its kind that meet its defaults. It is then
    no use to ask for another."""
    kinds = [
        (each.get("size"), each.get("level")) for each in deck.origin.get("funnel", ()) if each.get("relaxed")
    ]
    levels = ("any", entry.grade and entry.grade.level)
    return bool(entry.shelf) and any((entry.puzzle.grid.size, level) in kinds for level in levels)


def lacks_opening(review: Review) -> bool:
    return review.level not in ("", LEVELS[0]) and not review.opening


def looks_too_far(review: Review, recipe: Recipe | None, shelf: int | None) -> bool:
    """Further than is fair, and than its shelf asks for."""
    asked = shelf_limits(recipe, shelf).lookahead or 0
    return review.level != BEYOND and review.lookahead > max(FAIR, asked)


def likeness_bar(nearest: Sequence[float]) -> float:
    """Given how like its nearest each loop of one size is: the likeness past which a pair stands out.
    In a crowd, that is Tukey's fence."""
    if len(nearest) < CROWD:
        return LOOK_ALIKE
    low, _, high = quantiles(nearest)
    return max(LOOK_ALIKE, high + 1.5 * (high - low))
