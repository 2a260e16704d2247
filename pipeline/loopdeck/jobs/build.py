"""The whole pipeline: decks, their exports and the report."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from loopdeck.deck import Deck, Entry, read_deck
from loopdeck.deck.edits import extended, slotted
from loopdeck.deck.naming import first_ids, named, next_ids
from loopdeck.edition.chapter_notes import accepted_names
from loopdeck.edition.folder import STANDARD, edition
from loopdeck.edition.recipe_books import Books, Draft, is_book, planned_books
from loopdeck.edition.scale import check_levels_hold, note_older_grades, on_todays_scale
from loopdeck.edition.study import graded_deck, with_hints
from loopdeck.errors import InputError
from loopdeck.files.writing import check_place, check_writable, current, write_files
from loopdeck.generator.curate.wanted import unmet
from loopdeck.generator.driver import generate, top_up
from loopdeck.jobs.generate import excluded_shapes
from loopdeck.jobs.report import report_files, times_for
from loopdeck.jobs.verify import verified_bytes
from loopdeck.publish.print.common.press import printed_texts
from loopdeck.publish.print.common.typeface import Typeface
from loopdeck.recipe import Recipe, checked_seed, load_recipes, puzzle_keys
from loopdeck.verify.manifest import MANIFEST
from loopdeck.words import counted, listed
from loopdeck.workers.checkpoint import Checkpoint
from loopdeck.workers.context import Context

_BESIDE = (MANIFEST, "players.pdf", "guide.pdf", "atlas.html")
#: What becomes of a deck whose recipe has changed, even if it was edited.
Remake = Literal["force", "top-up"]


class _WouldLoseWork(InputError):
    pass


class _Plan(NamedTuple):
    recipe: Recipe
    path: Path
    excluded: list[str]
    #: The file that is there now, and its deck if it can be read.
    content: bytes | None
    old: Deck | None
    #: Whether that deck's puzzles stay.
    keep: bool
    topping_up: bool


def build(
    recipe_path: Path | None,
    out: Path,
    seed: int | None,
    force: bool,
    context: Context,
    *,
    top_up: bool = False,
    playtest: Path | None = None,
    by_deck: Mapping[str, Remake] | None = None,
) -> dict[Path, Deck]:
    """What can be refused is refused first. Nothing is written until every deck has been verified and
    every file made. `by_deck` forces or tops up only the decks that it names."""
    if force and top_up:
        raise InputError("--force starts over and --top-up keeps every puzzle, so give only one of them")
    recipes = load_recipes(recipe_path)
    if seed is not None:
        recipes = [replace(recipe, seed=checked_seed(seed)) for recipe in recipes]
    usual: Remake | None = "force" if force else "top-up" if top_up else None
    plans = [_plan(recipe, out, (by_deck or {}).get(recipe.name, usual)) for recipe in recipes]
    books = planned_books([*map(_draft, plans)], recipe_path or Path(), out / "generated")
    check_writable(out / "reports" / "index.html")
    solves = times_for(out / "reports", playtest, context)
    decks: dict[Path, Deck] = {}
    files: dict[Path, bytes | None] = {}
    job = [[puzzle_keys(recipe.source), recipe.seed] for recipe in recipes]
    with Checkpoint(out / "loopdeck-build", job) as checkpoint:
        context = context.resuming(checkpoint)
        for plan in plans:
            if plan.keep and plan.old and plan.content:
                deck = _kept(plan, plan.old, books, context)
                content = deck.rewritten(plan.old, plan.content)
            else:
                deck, content = _fresh(plan, context), None
            before = {id(entry.puzzle) for entry in plan.old.entries} if plan.old else set()
            made = [entry for entry in deck.entries if id(entry.puzzle) not in before]
            content = verified_bytes(deck, context, content, made=made)
            decks[plan.path] = deck
            exports = (*STANDARD, *books.beside(plan.recipe.name))
            files |= {plan.path: content} | edition(plan.path, deck, content, context, exports)
        now = {plan.recipe.name: decks[plan.path] for plan in plans}
        kept = {plan.recipe.name: plan.old for plan in plans if plan.keep and plan.old}
        for note in books.notes(now | kept, now):
            context.progress.note(note)
        files |= books.joint_files(now, context)
        within = [(path.relative_to(out), deck) for path, deck in decks.items()]
        files |= report_files(within, out / "reports", solves, context, out)
        write_files(files, unchanged={plan.path: plan.content for plan in plans})
    if to_print := [str(path) for path, content in files.items() if content and is_book(path)]:
        context.progress.note(f"For the printer: {listed(to_print)}.")
    return decks


def deck_path(out: Path, name: str) -> Path:
    return out / "generated" / name / "deck.json"


def would_lose_work(recipe: Recipe, out: Path) -> bool:
    """Whether a build would refuse to go on until it is told to force this deck or to top it up."""
    try:
        _plan(recipe, out, None)
    except _WouldLoseWork:
        return True
    return False


def _plan(recipe: Recipe, out: Path, remake: Remake | None) -> _Plan:
    path, force, topping_up = deck_path(out, recipe.name), remake == "force", remake == "top-up"
    for name in (path.name, *_BESIDE):
        check_place(path.with_name(name))
    if path.resolve() in [other.resolve() for other in recipe.exclude]:
        raise InputError(
            f"{path}: the recipe excludes the deck that it would overwrite; use --out, or another `name`"
        )
    excluded, content, old = excluded_shapes(recipe), None, None
    try:
        if path.exists():
            old, content, _ = read_deck(path, tolerant=force)
    except InputError as error:
        if not force:
            raise _WouldLoseWork(
                f"{error}\nMend it, or use --force to start over. `loopdeck report` lists broken puzzles."
            ) from None
        content = current(path)
    keep = old is not None and not force and _keeps(path, old, recipe, excluded, topping_up)
    if not keep:
        check_writable(path)
    return _Plan(recipe, path, excluded, content, old, keep, topping_up)


def _draft(plan: _Plan) -> Draft:
    """Whatever could not be printed is refused now."""
    recipe, kept = plan.recipe, plan.old if plan.keep else None
    deck = presented(kept, recipe) if kept else Deck(recipe.genre, recipe.title, (), recipe.imprint)
    Typeface().check(printed_texts(deck))
    grids, ids = [entry.puzzle.grid for entry in deck.entries], [entry.id for entry in deck.entries]
    if plan.topping_up or not kept:
        grids += [order.grid for shelf in recipe.shelves for order, _ in shelf.demands]
        ids += islice(next_ids(deck) if kept else first_ids(deck.genre, recipe.count), recipe.count)
    return Draft(recipe, deck, grids, ids, accepted_names(plan.path, kept) if kept else set())


def _keeps(path: Path, deck: Deck, recipe: Recipe, excluded: list[str], topping_up: bool) -> bool:
    """Whether the deck that is there keeps its puzzles. An edited deck is never thrown away."""
    then, now = puzzle_keys(deck.origin.get("recipe") or {}), puzzle_keys(recipe.source)
    barred = bool(excluded) and not set(excluded).isdisjoint(deck.shapes())
    if topping_up and deck.genre != recipe.genre:
        raise InputError(f"{path} is a deck of {deck.genre.title}, so this recipe cannot top it up")
    if topping_up and barred:
        shapes = set(excluded)
        names = [e.id for e in deck.entries if not shapes.isdisjoint(replace(deck, entries=(e,)).shapes())]
        raise InputError(f"{path}: an excluded deck has the shapes of {listed(names)}; drop them first")
    changes = [key for key in now | then if now.get(key) != then.get(key)]
    if recipe.seed not in (None, deck.origin.get("seed")):
        changes.append("seed")
    if barred:
        changes.append("the excluded decks")
    if topping_up or not changes:
        return True
    if not deck.is_as_made() or any(entry != entry.bare() for entry in deck.entries):
        raise _WouldLoseWork(
            f"{path} has been edited, and the recipe has changed as well ({', '.join(changes)}). "
            "Building would lose the edits. Use --top-up to keep every puzzle and make only what is lacking, "
            "put the recipe back, build elsewhere with --out, or use --force to start over."
        )
    return False


def presented(deck: Deck, recipe: Recipe) -> Deck:
    """Under a recipe that may present it differently. What the recipe says as it did before, an editor
    may have overruled."""
    then = deck.origin.get("recipe") or {}
    keys = [key for key in ("title", "imprint", "show_grades") if then.get(key) != recipe.source.get(key)]
    changes = {key: getattr(recipe, key) for key in keys}
    return replace(deck, **changes, origin=deck.origin | {"recipe": recipe.source})


def _kept(plan: _Plan, old: Deck, books: Books, context: Context) -> Deck:
    note, recipe = context.progress.note, plan.recipe
    note(f"Keeping the puzzles of {plan.path}; --force would make them afresh.")
    for notice in old.notices:
        note(notice)
    deck = replace(presented(old, recipe), notices=())
    for key in ("title", "imprint"):
        if getattr(deck, key) != getattr(old, key):
            note(f"Its {key} is now the recipe's: {getattr(deck, key)!r}.")
    if not plan.topping_up:
        return deck.stamped() if deck != old and old.is_as_made() else deck
    deck, new = _lacking(plan, deck, context)
    entries = named(new, deck.entries, next_ids(deck), note)
    ids = [entry.id for entry in entries]
    names = listed(ids) if len(ids) < 3 else f"{ids[0]} to {ids[-1]}"
    note(f"It lacks {counted(len(entries), deck.genre.noun)}: {names}." if ids else "It lacks nothing.")
    deck = extended(deck, entries) if entries and books.lists_runs(recipe.name) else slotted(deck, entries)
    if deck.games != old.games:
        note("The games are dealt again, gentlest first.")
    return replace(deck, origin=deck.origin | _made_from(plan))


def _fresh(plan: _Plan, context: Context) -> Deck:
    """A new deck. The old one's own keys stay, and so do its pinned puzzles."""
    recipe, old = plan.recipe, plan.old
    pinned = tuple(entry for entry in old.entries if entry.pinned) if old else ()
    if not old or not pinned:
        return replace(
            generate(recipe, plan.excluded, context, partial(with_hints, context)), own=old.own if old else {}
        )
    names = listed(entry.id for entry in pinned)
    if old.genre != recipe.genre:
        raise InputError(
            f"{plan.path} is of another genre, and has pinned puzzles ({names}); unpin them first"
        )
    context.progress.note(f"Starting over, but for what is pinned: {names}.")
    origin: dict[str, object] = {key: old.origin[key] for key in ("seed", "grader") if key in old.origin}
    origin |= {"recipe": recipe.source} | _made_from(plan)
    deck = Deck(recipe.genre, recipe.title, pinned, recipe.imprint, recipe.show_grades, (), origin, old.own)
    if (today := on_todays_scale(deck, context)) is not deck:
        context.progress.note("What is pinned takes today's grades, like the new puzzles.")
    deck, new = _lacking(plan, today, context)
    ids = first_ids(deck.genre, len(pinned) + len(new))
    return slotted(deck, named(new, pinned, ids, context.progress.note)).dealt()


def _lacking(plan: _Plan, deck: Deck, context: Context) -> tuple[Deck, list[Entry]]:
    """Puzzles with no grade are counted by one, but stay as they are."""
    counted_deck = graded_deck(deck)
    if unmet(plan.recipe, counted_deck.entries):
        check_levels_hold(deck, on_todays_scale(deck, context))
        note_older_grades(deck, context)
    counted_deck, new = top_up(
        plan.recipe, counted_deck, plan.excluded, context, partial(with_hints, context)
    )
    return replace(deck, origin=counted_deck.origin), new


def _made_from(plan: _Plan) -> dict[str, object]:
    """What a deck records, besides its recipe, so that the next build finds nothing changed."""
    record = {"seed": plan.recipe.seed, "excluded": plan.excluded or None}
    return {key: value for key, value in record.items() if value is not None}
