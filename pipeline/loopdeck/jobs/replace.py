"""Swapping some of a deck's puzzles for fresh ones that fit their places."""

import codecs
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from pathlib import Path

from loopdeck.deck import Deck, Entry, read_deck
from loopdeck.deck.splice import splice
from loopdeck.errors import InputError, Refused, at, quoted
from loopdeck.files.reading import decode
from loopdeck.files.writing import write_files
from loopdeck.generator.curate import choose
from loopdeck.generator.dedupe import Gallery, Seen
from loopdeck.generator.driver import EXCLUDED, gather
from loopdeck.jobs.edition import refreshed_exports
from loopdeck.jobs.explain import graded
from loopdeck.jobs.verify import verified_bytes
from loopdeck.model import BEYOND, LEVELS, Wish
from loopdeck.recipe import Recipe, read_recipe
from loopdeck.recipe.order import Order
from loopdeck.sat import Verdict, judge
from loopdeck.verify import DEFAULT_TIMEOUT
from loopdeck.workers.context import Context

_CHOICES = 4


def replace_puzzles(
    path: Path, names: Sequence[str], context: Context, *, seed: int | None = None, loose: bool = False
) -> list[tuple[Entry, Entry]]:
    """Each old entry with its replacement. Files exported beside the deck are brought up to date."""
    deck, content, _ = read_deck(path)
    with at(str(path)):
        places = dict.fromkeys(_position(deck, name) for name in names)
        with at("recipe"):
            recipe = read_recipe(deck.origin["recipe"]) if "recipe" in deck.origin else None
    rejected, swaps = list(deck.origin.get("rejected", ())), {}
    for index in places:
        old = deck.entries[index]
        stream = f"{deck.origin.get('seed', 0) if seed is None else seed}/replace/{index}/{len(rejected)}"
        new = _replacement(deck, old, recipe, rejected, stream, loose, context)
        rejected += replace(deck, entries=(old,)).shapes()
        deck = replace(deck, entries=(*deck.entries[:index], new, *deck.entries[index + 1 :]))
        swaps[index] = old, new
    text = splice(decode(content), {index: new for index, (_, new) in swaps.items()}, rejected)
    content = verified_bytes(
        deck, context, text.encode("utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8")
    )
    write_files({path: content, **refreshed_exports(path, deck, content, recipe, context)})
    return list(swaps.values())


def _position(deck: Deck, name: str) -> int:
    for fold in (str, str.casefold):
        for index, entry in enumerate(deck.entries):
            if fold(entry.id) == fold(name):
                return index
    raise InputError(
        f"no puzzle has the ID {quoted(name)}; they run from {deck.entries[0].id} to {deck.entries[-1].id}"
    )


def _replacement(
    deck: Deck,
    old: Entry,
    recipe: Recipe | None,
    rejected: list[str],
    stream: str,
    loose: bool,
    context: Context,
) -> Entry:
    grid, genre = old.puzzle.grid, deck.genre
    seen = Seen(genre.rules.wrap)
    seen.bar(deck.shapes(), "repeats a shape")
    seen.bar(rejected, "rejected by the editor")
    seen.bar(deck.origin.get("excluded", ()), EXCLUDED)
    others = [entry for entry in deck.entries if entry is not old and entry.solution]
    loops = [entry.solution for entry in others if entry.puzzle.grid is grid]
    likeness = recipe.likeness if recipe and not loose else None
    scores = Wish() if loose else _window(deck, old)
    apart = None if likeness is None else (Gallery(grid, loops), likeness)
    pool = gather(_order(deck, old, recipe), stream, _CHOICES, seen, context, apart, scores)
    if not (candidates := pool.fresh or pool.twins):
        advice = (
            ""
            if loose
            else "\nWith --loose, it need not fit between its neighbours' scores or look unlike them."
        )
        raise Refused(
            f"{old.id} cannot be replaced, so the deck is unchanged: {pool.shortfall(0, 1)}{advice}"
        )
    flavours = Counter(
        flavour for entry in others if (flavour := genre.sampler.flavour(entry.puzzle)) is not None
    )
    return choose(candidates, 1, Gallery(grid, [*loops, old.solution]), flavours)[0].entry(old.id, old.shelf)


def _order(deck: Deck, old: Entry, recipe: Recipe | None) -> Order:
    """The same size and level, under the limits of the recipe's shelf."""
    grid, genre = old.puzzle.grid, deck.genre
    if not old.grade and judge(old.puzzle, timeout=DEFAULT_TIMEOUT).verdict is not Verdict.UNIQUE:
        level = None  # a broken puzzle has no level to keep
    else:
        grade = old.grade or graded(old).grade
        assert grade
        if grade.level == BEYOND:
            raise Refused(
                f"{old.id} is beyond expert, and Loopdeck makes no such puzzle; delete its entry instead"
            )
        level = LEVELS.index(grade.level)
    order = Order(genre, grid, genre.sampler.default_wishes(grid), level)
    if recipe and old.shelf and 0 < old.shelf <= len(recipe.shelves):
        asked = recipe.shelves[old.shelf - 1].demands[0][0]
        order = asked._replace(level=level) if (asked.genre, asked.grid) == (genre, grid) else order
    return order._replace(wishes={**order.wishes, **genre.sampler.wishes_like(old.puzzle)})


def _window(deck: Deck, old: Entry) -> Wish:
    """The scores that keep its shelf or game rising, as far as it rises now."""
    if not old.grade:
        return Wish()
    run = next(run for run in deck.runs().values() if any(entry.id == old.id for entry in run))
    place = [entry.id for entry in run].index(old.id)
    low = next((entry.grade.score for entry in reversed(run[:place]) if entry.grade), 0)
    high = next((entry.grade.score for entry in run[place + 1 :] if entry.grade), inf)
    # A neighbour that the level cannot get past sets no bound.
    floor = int(old.grade.score)
    low, high = low if low < floor + 1 else 0, high if high >= floor else inf
    return Wish(low, high) if low <= high else Wish()
