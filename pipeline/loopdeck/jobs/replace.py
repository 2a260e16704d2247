"""Swapping some of a deck's puzzles for fresh ones that fit their places."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from pathlib import Path

from loopdeck.deck import Deck, Entry
from loopdeck.deck.edits import rejecting, rename, unpinned
from loopdeck.deck.naming import next_ids, places
from loopdeck.errors import Refused, at, quoted
from loopdeck.generator.candidate import Candidate
from loopdeck.generator.curate import Curator
from loopdeck.generator.driver import find
from loopdeck.jobs.edit import edit_file
from loopdeck.jobs.explain import graded
from loopdeck.model import BEYOND, LEVELS, Wish
from loopdeck.recipe import Recipe, read_recipe
from loopdeck.recipe.order import Order
from loopdeck.recipe.shelf import plain_order
from loopdeck.sat import Verdict, judge
from loopdeck.verify import DEFAULT_TIMEOUT
from loopdeck.words import listed
from loopdeck.workers.context import Context

_CHOICES = 4


def replace_puzzles(
    path: Path, names: Sequence[str], context: Context, *, seed: int | None = None, loose: bool = False
) -> list[tuple[Entry, Entry]]:
    """Each old entry with its replacement. Files exported beside the deck are brought up to date."""
    swaps: list[tuple[Entry, Entry]] = []

    def change(before: Deck) -> Deck:
        after = replaced(before, names, context, seed=seed, loose=loose)
        swaps[:] = ((before.entries[place], after.entries[place]) for place in places(before, names))
        return after

    edit_file(path, change, context, proving=True)
    return swaps


def replaced(
    deck: Deck, names: Sequence[str], context: Context, *, seed: int | None = None, loose: bool = False
) -> Deck:
    """A new puzzle takes over all that belongs to the place: its ID, title, note and users' own keys."""
    chosen = unpinned(deck, names)
    with at("recipe"):
        recipe = read_recipe(deck.origin["recipe"]) if "recipe" in deck.origin else None
    for place in chosen:
        old = deck.entries[place]
        if deck.handles()[place] != old.id:
            deck = rename(deck, deck.handles()[place], next(next_ids(deck)))
            context.progress.note(
                f"{old.id} was not the only one, so its replacement is {deck.entries[place].id}."
            )
            old = deck.entries[place]
        deck = rejecting(deck, [old])
        stream = f"{deck.origin.get('seed', 0) if seed is None else seed}/replace/{place}"
        new = _replacement(deck, old, recipe, stream, loose, context)
        new = replace(new, title=old.title, note=old.note, own=old.own)
        deck = replace(deck, entries=(*deck.entries[:place], new, *deck.entries[place + 1 :]))
        if kept := [*(key for key in ("title", "note") if getattr(old, key)), *old.own]:
            context.progress.note(f"The new {new.id} keeps the old one's {listed(map(quoted, kept))}.")
        if old.author:
            context.progress.note(f"The new {new.id} is not by {old.author}, so it has no author.")
    return deck


def _replacement(
    deck: Deck, old: Entry, recipe: Recipe | None, stream: str, loose: bool, context: Context
) -> Entry:
    others = [entry for entry in deck.entries if entry is not old]
    likeness = recipe.likeness if recipe and not loose else None
    curator = Curator(deck.genre, likeness, others, deck.origin.get("excluded", ()), deck.origin["rejected"])
    order, scores = _order(deck, old, recipe), Wish() if loose else _window(deck, old)

    def objection(candidate: Candidate) -> str | None:
        return None if scores.allows(candidate.grade.score) else "its score does not fit the place"

    try:
        (pick,), _ = find(order, 1, _CHOICES, stream, curator, context, objection)
    except Refused as error:
        advice = "\nWith --loose, it need not fit between its neighbours' scores or look unlike them."
        raise Refused(
            f"{old.id} cannot be replaced, so the deck is unchanged: {error}{advice * (not loose)}"
        ) from None
    return pick.entry(old.id, old.shelf)


def _order(deck: Deck, old: Entry, recipe: Recipe | None) -> Order:
    """The same size and level, under the limits of the recipe's shelf."""
    grid, genre = old.puzzle.grid, deck.genre
    if not old.grade and judge(old.puzzle, timeout=DEFAULT_TIMEOUT).verdict is not Verdict.UNIQUE:
        level = None  # a broken puzzle has no level to keep
    else:
        grade = old.grade or graded(old).grade
        assert grade
        if grade.level == BEYOND:
            raise Refused(f"{old.id} is beyond expert, and Loopdeck makes no such puzzle; use `edit drop`")
        level = LEVELS.index(grade.level)
    order = plain_order(genre, grid)
    if recipe and old.shelf and 0 < old.shelf <= len(recipe.shelves):
        asked = recipe.shelves[old.shelf - 1].demands[0][0]
        order = asked if (asked.genre, asked.grid) == (genre, grid) else order
    return order.at_level(level)._replace(wishes={**order.wishes, **genre.sampler.wishes_like(old.puzzle)})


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
