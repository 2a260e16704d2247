"""Sketches, finished into a deck."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from loopdeck.deck import Deck, Entry, load_deck
from loopdeck.deck.inheriting import succeeding
from loopdeck.deck.naming import first_ids, named
from loopdeck.edition.study import graded
from loopdeck.errors import InputError, LoopdeckError, Refused
from loopdeck.files.writing import as_private_as, check_writable, current, write_files
from loopdeck.formats.sketch import Idea, read_ideas
from loopdeck.generator.candidate import Candidate
from loopdeck.generator.curate.curator import Curator
from loopdeck.generator.curate.pool import check_size
from loopdeck.generator.driver import find, seed_of
from loopdeck.generator.finish import finishes
from loopdeck.generator.search.fit import fitted
from loopdeck.genres import genre_of
from loopdeck.jobs.edit import save
from loopdeck.jobs.generate import excluded_shapes
from loopdeck.jobs.import_ import check_genres
from loopdeck.jobs.verify import verified_bytes
from loopdeck.model.answer import faults
from loopdeck.model.canon import family, shape
from loopdeck.model.sketch import Sketch
from loopdeck.publish.manifest import manifest_beside
from loopdeck.recipe import Recipe, one_shelf
from loopdeck.recipe.order import Order
from loopdeck.recipe.shelf import read_shelf
from loopdeck.sat import Verdict, judge
from loopdeck.verify import DEFAULT_TIMEOUT
from loopdeck.words import counted
from loopdeck.workers.checkpoint import Checkpoint
from loopdeck.workers.context import Context

_SPARE = 3  # candidates, to choose the handsomest from


class Design(NamedTuple):
    deck: Deck
    #: Each sketch's finishes. Of those that share a given loop, the deck has only one.
    finishes: list[list[Entry]]
    #: What makes these finishes again.
    seed: int


def design_file(
    sources: Sequence[str],
    options: Mapping[str, Any],
    output: Path,
    context: Context,
    pick: int,
    seconds: float,
) -> Design:
    check_writable(output)
    decks, before = list[Deck](), current(output)
    ideas = read_ideas(sources, given(options), decks)
    in_place = any(os.path.realpath(source) == os.path.realpath(output) for source in sources)
    with Checkpoint(output, [repr(ideas), options]) as checkpoint:
        made = design(ideas, options, context.resuming(checkpoint), pick, seconds, decks)
        if in_place and manifest_beside(output):
            made = made._replace(deck=_as_edit(load_deck(output), made.deck))
            save(made.deck, output, context, before)
        else:
            content = verified_bytes(made.deck, context, made=made.deck.entries)
            files = as_private_as(map(Path, sources), {output: content})
            write_files(files, unchanged={output: before} if in_place else None)
    return made


def _as_edit(built: Deck, designed: Deck) -> Deck:
    """A built deck stays its recipe's, so that the next build keeps the new clues as it keeps any edit."""
    shelves = {entry.id: entry.shelf for entry in built.entries}
    entries = tuple(replace(entry, shelf=shelves.get(entry.id)) for entry in designed.entries)
    return replace(designed, entries=entries, origin=built.origin | {"grader": built.genre.grader})


def given(options: Mapping[str, Any]) -> list[str]:
    return [key for key, value in options.items() if value is not None]


def design(
    ideas: Sequence[Idea],
    options: Mapping[str, Any],
    context: Context,
    pick: int = 1,
    seconds: float = DEFAULT_TIMEOUT,
    decks: Sequence[Deck] = (),
) -> Design:
    """`options` are a recipe's keys, and sketches came in `decks`. The result has yet to be verified."""
    if not ideas:
        raise InputError("no sketch was given")
    check_genres(genre_of(idea.sketch.puzzle) for idea in ideas)
    if "size" in given(options):
        raise InputError("size cannot be set, since each sketch has its own")
    genre, count = genre_of(ideas[0].sketch.puzzle), options.get("count")
    options = {**options, "count": pick if count is None and "grades" not in given(options) else count}
    sizes = list(dict.fromkeys(idea.sketch.puzzle.grid.size for idea in ideas))
    recipes = [one_shelf(genre.name, **options | {"size": size}) for size in sizes]
    recipe, seed = recipes[0], seed_of(recipes[0], context.checkpoint)
    if not 1 <= pick <= recipe.count:
        raise InputError(f"--pick must be from 1 to the count, {recipe.count}")
    excluded, entries, shown = excluded_shapes(recipe), list[Entry](), list[list[Entry]]()
    pinned = [entry for entry, sketch in ideas if entry.pinned and _is_finished(sketch, seconds)]
    curator = Curator(genre, recipe.likeness, pinned, excluded)
    for number, (entry, sketch) in enumerate(ideas, 1):
        shelf = sizes.index(sketch.puzzle.grid.size)
        if entry in pinned:
            context.progress.note(f"{entry.id} is pinned, so it keeps its clues.")
            entries.append(graded(replace(entry, grade=None, shelf=shelf + 1), seconds))
            continue
        try:
            sketch = _reopened(entry, sketch, context, seconds)
            found = _finish(sketch, recipes[shelf], f"{seed}/design/{number}", curator, context, seconds)
            if sketch.loop:
                found = _picked(found, pick, recipe.count, curator, context)
        except LoopdeckError as error:
            error.args = (f"{entry.id or f'sketch {number}'}: {error}",)
            raise
        shown.append([_entry(entry, each, shelf + 1) for each in found])
        if sketch.loop or len(found) == 1:
            entries.append(shown[-1][pick - 1 if sketch.loop else 0])
        else:
            shown[-1] = [
                replace(each, id=each.id and f"{each.id}-{n}") for n, each in enumerate(shown[-1], 1)
            ]
            entries += shown[-1]
    ids = named(entries, (), first_ids(genre, len(entries)), context.progress.note)
    # The shelves keep the theme, for `replace`.
    source = recipe.source | {"shelf": [each.source["shelf"][0] for each in recipes]}
    origin = {"seed": seed, "grader": genre.grader, "recipe": source} | (
        {"excluded": excluded} if excluded else {}
    )
    deck = succeeding(Deck(genre, genre.title, ids, origin=origin), decks, context.progress.note)
    asked = [key for key in ("title", "imprint", "show_grades") if key in given(options)]
    deck = replace(deck, **{key: getattr(recipe, key) for key in asked})
    in_deck = {entry.puzzle: entry for entry in ids}
    return Design(
        deck if pinned else deck.stamped(),  # a pinned puzzle's hints may be an editor's
        [[in_deck.get(each.puzzle) or replace(each, id="") for each in group] for group in shown],
        seed,
    )


def _is_finished(sketch: Sketch, seconds: float) -> bool:
    return judge(sketch.puzzle, timeout=seconds)[:2] == (Verdict.UNIQUE, (sketch.loop,))


def _reopened(entry: Entry, sketch: Sketch, context: Context, seconds: float) -> Sketch:
    """A finished puzzle has nothing left to decide, so it stands for its loop."""
    if entry.grade and _is_finished(sketch, seconds):
        context.progress.note(f"{entry.id} is a finished puzzle, so its loop gets new clues.")
        return Sketch(sketch.puzzle.with_clues(()), sketch.loop)
    return sketch


def _finish(
    sketch: Sketch, recipe: Recipe, seed: str, curator: Curator, context: Context, seconds: float
) -> list[Candidate]:
    def demands(sketch: Sketch) -> tuple[tuple[Order, int], ...]:
        return read_shelf(recipe.genre, recipe.source["shelf"][0], 1, sketch).demands

    found, first = [], demands(sketch)[0][0]
    check_size(first)
    if sketch.loop:
        _check_loop(sketch)
        for order, count in demands(sketch):
            found += finishes(order, count, f"{seed}/{order.level}", context, seconds)
        return found
    for order, count in demands(fitted(sketch, first, seed, seconds)):
        choices = _choices(order, count)
        found += find(order, count, choices, f"{seed}/{order.level}", curator, context)[0]
    return sorted(found, key=lambda each: each.grade.score)


def _choices(order: Order, count: int) -> int:
    """Where a sketch's loops are all known, the search does not wait for more than there are."""
    grid, loops = order.grid, order.theme.loops
    if not loops:
        return count + _SPARE
    if (shapes := len({shape(grid, loop) for loop in loops})) < count:
        raise Refused(
            f"its clues allow only {counted(shapes, 'shape')} of loop, not {count:,}. "
            "Ask for fewer, or leave more of the sketch open."
        )
    fresh = len({family(grid, loop) for loop in loops}) if grid.wrap else shapes
    return max(count, min(count + _SPARE, fresh))


def _check_loop(sketch: Sketch) -> None:
    puzzle = sketch.puzzle
    true = puzzle.rules.fully_clued(puzzle.grid, sketch.loop).clues
    typed = {clue[:2] for clue in puzzle.clues} | sketch.empty
    board = [clue for clue in true if not puzzle.rules.kinds[clue.kind].optional and clue[:2] not in typed]
    broken = faults(puzzle.with_clues((*puzzle.clues, *board)), sketch.loop)
    if puzzle.rules.shades and not puzzle.walls.keys() & puzzle.grid.used_cells(sketch.loop):
        return  # what its numbers count depends on the clues that are still to come
    if broken:
        raise Refused(f"its loop and its clues disagree. {' '.join(broken)}")


def _picked(
    found: list[Candidate], pick: int, count: int, curator: Curator, context: Context
) -> list[Candidate]:
    if len(found) < pick:
        raise Refused(f"--pick is {pick}, but its loop gave only {len(found)}")
    if fault := curator.sieve(grid := found[0].puzzle.grid).fault(grid, found[pick - 1].loop):
        raise Refused(f"a deck holds each shape once, and this loop cannot join it ({fault})")
    if len(found) < count:
        context.progress.note(f"Its loop gave only {len(found)} of the {count} finishes asked for.")
    curator.take(found[pick - 1])
    return found


def _entry(sketched: Entry, found: Candidate, shelf: int) -> Entry:
    """With the title, author and keys that its sketch had in a deck."""
    entry = replace(sketched, puzzle=found.puzzle, solution=found.loop, grade=found.grade, shelf=shelf)
    return entry.with_stock_hints(found.hints)
