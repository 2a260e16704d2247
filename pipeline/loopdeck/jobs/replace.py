"""Swapping some of a deck's puzzles for fresh ones that fit their places."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from math import inf
from pathlib import Path
from statistics import median
from typing import Any

from loopdeck.deck import Deck, Entry
from loopdeck.deck.edits import rejecting, rename, unpinned
from loopdeck.deck.naming import next_ids, places
from loopdeck.deduce.solve.insights import insights_of
from loopdeck.deduce.words.explanation import explanation
from loopdeck.edition.review import review_of, weigher
from loopdeck.edition.scale import check_levels_hold, note_older_grades, on_todays_scale
from loopdeck.edition.study import full_trace, graded, is_unique
from loopdeck.errors import InputError, Refused, at, quoted, suggestion
from loopdeck.generator.candidate import Candidate
from loopdeck.generator.curate.curator import Curator
from loopdeck.generator.curate.likeness import Gallery
from loopdeck.generator.curate.wanted import wants_varied
from loopdeck.generator.driver import find
from loopdeck.jobs.edit import edit_file
from loopdeck.jobs.verify import check_made
from loopdeck.model import BEYOND, LEVELS
from loopdeck.model.canon import LOOK_ALIKE
from loopdeck.model.loop import is_one_loop
from loopdeck.publish.report.standards import CROWD, DIP, is_relaxed, lacks_opening, looks_too_far
from loopdeck.publish.report.weakest import Weakness
from loopdeck.recipe import Recipe, read_recipe
from loopdeck.recipe.order import Order
from loopdeck.recipe.shelf import plain_order
from loopdeck.words import counted, listed
from loopdeck.workers.context import Context

_CHOICES = 4
_ENOUGH_INSIGHTS = 3
_MOST_PASSED_OVER = 8  # puzzles that fit the place, in the hope of a better solve
_SAMPLE = 200  # loops of a crowded size, to tell how alike they usually are


def replace_puzzles(
    path: Path, names: Sequence[str], context: Context, **how: Any
) -> list[tuple[Entry, Entry]]:
    """`replaced`, in a file and the exports beside it. Gives each old entry with its replacement."""
    swaps: list[tuple[Entry, Entry]] = []

    def change(before: Deck) -> Deck:
        after = replaced(before, names, context, **how)
        swaps[:] = ((before.entries[place], after.entries[place]) for place in places(before, names))
        return after

    edit_file(path, change, context, proving=True)
    return swaps


def replaced(
    deck: Deck,
    names: Sequence[str],
    context: Context,
    *,
    seed: int | None = None,
    loose: bool = False,
    grade: str | None = None,
) -> Deck:
    """A new puzzle takes over all that belongs to the place: its ID, title, note and users' own keys."""
    if grade not in (None, *LEVELS):
        raise InputError(f"unknown grade {quoted(grade)}; {suggestion(str(grade), LEVELS)}")
    chosen = unpinned(deck, names)
    with at("recipe"):
        recipe = read_recipe(deck.origin["recipe"]) if "recipe" in deck.origin else None
    stored, deck = deck, on_todays_scale(deck, context)
    if grade:
        check_levels_hold(stored, deck)
    note_older_grades(stored, context)
    is_rescaled, weigh = deck is not stored, weigher()
    before = {place: weigh(deck, place).weight for place in chosen if _is_sound(deck.entries[place])}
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
        order = _order(deck, old, recipe, grade)
        excess = partial(_excess_weakness, weigh, deck, place, before.get(place, inf))
        new = _replacement(deck, old, recipe, order, stream, loose, cache(excess), context)
        check_made(new)
        new = replace(new, title=old.title, note=old.note, own=old.own)
        deck = _with(deck, place, new)
        if kept := [*(key for key in ("title", "note") if getattr(old, key)), *old.own]:
            context.progress.note(f"The new {new.id} keeps the old one's {listed(map(quoted, kept))}.")
        if old.author:
            context.progress.note(f"The new {new.id} is not by {old.author}, so it has no author.")
    for place, weight in before.items():  # only now, since one new loop may look like another
        if (weakness := weigh(deck, place)).weight > weight:
            context.progress.note(
                f"The new {deck.entries[place].id} is weaker than the old by the report's measure: it "
                f"{weakness.text}. Replace it again, or `edit undo`."
            )
    if is_rescaled:  # each new puzzle is as hard as the old one, so the old grade stands
        pairs = zip(deck.entries, stored.entries, strict=True)
        entries = tuple(replace(new, grade=old.grade or new.grade) for new, old in pairs)
        return replace(deck, entries=entries, origin=stored.origin | {"rejected": deck.origin["rejected"]})
    return deck


def _with(deck: Deck, place: int, entry: Entry) -> Deck:
    return replace(deck, entries=(*deck.entries[:place], entry, *deck.entries[place + 1 :]))


def _is_sound(entry: Entry) -> bool:
    return not entry.fault and is_one_loop(entry.puzzle.grid, entry.solution) and is_unique(entry)


def _excess_weakness(
    weigh: Callable[[Deck, int], Weakness], deck: Deck, place: int, most: float, candidate: Candidate
) -> float:
    old = deck.entries[place]
    return max(0, weigh(_with(deck, place, candidate.entry(old.id, old.shelf)), place).weight - most)


def _replacement(
    deck: Deck,
    old: Entry,
    recipe: Recipe | None,
    order: Order,
    stream: str,
    loose: bool,
    weaker_by: Callable[[Candidate], float],
    context: Context,
) -> Entry:
    others = [entry for entry in deck.entries if entry is not old]
    barred = deck.origin.get("excluded", ()), deck.origin["rejected"]
    flaw, likeness = _critic(deck, old, recipe), recipe.likeness if recipe else None

    is_paced = order.level is not None and order.limits.is_paced(order.grid) and is_unique(old)
    insights = min(len(insights_of(full_trace(old.puzzle)).steps), _ENOUGH_INSIGHTS) if is_paced else 0
    varied = is_paced and recipe is not None and wants_varied(recipe, order)

    def as_good(candidate: Candidate) -> bool:
        return len(candidate.insights.steps) >= insights and not (varied and candidate.variety < 0)

    def shortcomings(candidate: Candidate) -> tuple[float, bool]:
        return weaker_by(candidate), not as_good(candidate)

    def search(low: float, high: float, *, choosy: bool = False, strict: bool = True) -> Candidate:
        def objection(candidate: Candidate) -> str | None:
            if not low <= candidate.grade.score <= high:
                return "its score does not fit the place"
            fitting = sum(low <= each.grade.score <= high for each in seen)
            if choosy and fitting <= _MOST_PASSED_OVER and not as_good(candidate):
                return "its solve is plainer"
            if choosy and fitting <= _MOST_PASSED_OVER and weaker_by(candidate):
                return "it is weaker"
            return flaw(candidate) if strict else None

        def watched(candidate: Candidate) -> str | None:
            seen.append(candidate)
            return objection(candidate)

        if earlier := next((each for each in seen if not objection(each)), None):
            return earlier
        curator = Curator(deck.genre, likeness if strict else None, others, *barred)
        choices = _CHOICES if high - low > DIP and not is_paced else 1  # else few tries fit the place
        pick = find(order, 1, choices, stream, curator, context, watched, may_relax=not choosy)[0][0]
        if not weaker_by(pick):
            return pick
        # Patience ran out, and one of those that were passed over may be better than the last.
        return min([pick, *(each for each in seen if not objection(each))], key=shortcomings)

    # Between its neighbours, with as good a solve; else near enough not to be a dip; else, if allowed,
    # anywhere in its level. A later search looks first at what the earlier ones have turned down.
    (low, high), seen = _window(deck, old, order.level), list[Candidate]()
    searches = [partial(search, low, high, choosy=True), partial(search, low - DIP / 2, high + DIP / 2)]
    if loose:
        searches.append(partial(search, 0, inf, strict=False))
    for next_search in searches:
        try:
            pick = next_search()
        except Refused as error:
            refusal = error
            seen.sort(key=lambda each: (not low <= each.grade.score <= high, shortcomings(each)))
            continue
        if loose and next_search is searches[-1]:
            fault = flaw(pick) or "its score may not fit the place"
            context.progress.note(f"Nothing better was found for {old.id}, so {fault}.")
        if (found := len(pick.insights.steps)) < insights:
            context.progress.note(
                f"The new {old.id} has a plainer solve than the old, with {counted(found, 'insight')}: "
                "none as good fitted its place."
            )
        elif varied and pick.variety < 0:
            context.progress.note(
                f"The new {old.id} has insights of only one technique: none with two fitted its place."
            )
        return pick.entry(old.id, old.shelf)
    advice = (
        ""
        if loose
        else "\nWith --loose, it need not fit its place or satisfy the report; or use `edit drop`."
    )
    raise Refused(f"{old.id} cannot be replaced, so the deck is unchanged: {refusal}{advice}")


def _critic(deck: Deck, old: Entry, recipe: Recipe | None) -> Callable[[Candidate], str | None]:
    """Why the report would flag a candidate in this place, if it would."""
    grid, in_play = old.puzzle.grid, [entry for run in deck.runs().values() for entry in run]
    place = next(n for n, entry in enumerate(in_play) if entry is old)

    def loops(entries: Sequence[Entry]) -> list[int]:
        return [e.solution for e in entries if e is not old and e.puzzle.grid is grid and e.solution]

    shelf = loops(in_play)
    gallery, neighbours = Gallery(grid, shelf), Gallery(grid, loops(in_play[max(place - 1, 0) : place + 2]))
    most = LOOK_ALIKE
    if len(shelf) >= CROWD:  # the median is well within the report's bar, wherever that then falls
        sample = shelf[:: 1 + len(shelf) // _SAMPLE]
        most = max(most, median(gallery.nearest(loop, other=True)[0] for loop in sample))

    def flaw(candidate: Candidate) -> str | None:
        if gallery.closest(candidate.loop) > most or neighbours.closest(candidate.loop) > LOOK_ALIKE:
            return "it looks like another"
        if is_relaxed(deck, candidate.entry(old.id, old.shelf)):
            return None
        review = review_of(explanation(full_trace(candidate.puzzle)), deck.genre)
        if lacks_opening(review):
            return "it has no easy opening"
        return "it looks too far ahead" if looks_too_far(review, recipe, old.shelf) else None

    return flaw


def _order(deck: Deck, old: Entry, recipe: Recipe | None, wanted: str | None) -> Order:
    """The same size and, unless another is wanted, level, under the limits of the recipe's shelf."""
    grid, genre = old.puzzle.grid, deck.genre
    if wanted:
        level = LEVELS.index(wanted)
    elif not old.grade and not is_unique(old):
        level = None  # a broken puzzle has no level to keep
    else:
        grade = old.grade or graded(old).grade
        assert grade
        if grade.level == BEYOND:
            raise Refused(
                f"{old.id} is beyond expert, which Loopdeck does not make; give --grade, or use `edit drop`"
            )
        level = LEVELS.index(grade.level)
    order = _shelf_order(old, recipe) or plain_order(genre, grid)
    alike = genre.sampler.wishes_like(old.puzzle) if old.has_clues else {}
    return order.at_level(level)._replace(wishes={**order.wishes, **alike})


def _shelf_order(old: Entry, recipe: Recipe | None) -> Order | None:
    """Shelves may have been added or moved since it was made, so its own number counts only if it fits."""
    if not recipe or not old.shelf or recipe.genre.rules is not old.puzzle.rules:
        return None
    orders = {number: shelf.demands[0][0] for number, shelf in enumerate(recipe.shelves, 1)}
    sized = [n for n, order in orders.items() if order.grid is old.puzzle.grid]
    sized.sort(key=lambda n: (bool(orders[n].theme.flaw(old.puzzle, old.solution)), n != old.shelf))
    return orders[sized[0]] if sized else None


def _window(deck: Deck, old: Entry, level: int | None) -> tuple[float, float]:
    """The scores that keep its shelf or game rising, as far as it rises now."""
    run = next(run for run in deck.runs().values() if any(entry is old for entry in run))
    place = next(n for n, entry in enumerate(run) if entry is old)
    low = next((entry.grade.score for entry in reversed(run[:place]) if entry.grade), 0)
    high = next((entry.grade.score for entry in run[place + 1 :] if entry.grade), inf)
    if level is not None:  # a neighbour that the level cannot get past sets no bound
        low, high = low if low < level + 2 else 0, high if high >= level + 1 else inf
    return (low, high) if low <= high else (0, inf)
