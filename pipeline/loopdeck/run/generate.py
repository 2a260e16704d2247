"""From a recipe to a deck."""

import math
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from loopdeck.canon import shape
from loopdeck.deck import Deck, load_deck
from loopdeck.errors import InputError
from loopdeck.files import check_writable, write_files
from loopdeck.model import Grid
from loopdeck.model.loop import is_one_loop
from loopdeck.run.checkpoint import Checkpoint, digest
from loopdeck.run.context import Context
from loopdeck.run.gather import Pool, check_possible, gather
from loopdeck.run.recipe import Recipe
from loopdeck.run.verification import verified_bytes
from loopdeck.stages.curate import arrange, choose
from loopdeck.stages.dedupe import Gallery, Seen
from loopdeck.stages.order import Candidate
from loopdeck.words import counted

EXCLUDED = "used in an excluded deck"
_SMALL_DECK_POOL = 4  # a deck of a few puzzles still gets this many spare candidates to choose from


def _seed(recipe: Recipe, checkpoint: Checkpoint) -> int:
    """The recipe's seed; else the one that an interrupted run of this job picked; else a fresh one."""
    if recipe.seed is not None:
        return recipe.seed
    if (seed := checkpoint.take(f"seed/{recipe.name}")) is None:
        checkpoint.put(f"seed/{recipe.name}", seed := secrets.randbelow(10**9))
    return int(seed)


def shapes_of(deck: Deck) -> list[str]:
    """A damaged answer has no shape."""
    answers = ((entry.puzzle.grid, entry.solution) for entry in deck.entries)
    return [shape(grid, links) for grid, links in answers if is_one_loop(grid, links)]


def excluded_shapes(recipe: Recipe) -> list[str]:
    """Every shape of the recipe's excluded decks, and those that their editors rejected."""
    shapes: set[str] = set()
    for path in recipe.exclude:
        deck = load_deck(path)
        if deck.genre == recipe.genre:
            if unsolved := [entry.id for entry in deck.entries if not entry.solution]:
                raise InputError(f"{path}: {unsolved[0]} has no answer, so there is no shape to exclude")
            shapes.update(shapes_of(deck), deck.origin.get("rejected", ()))
    return sorted(shapes)


def content_digest(deck: Deck) -> str:
    """Recorded when a deck is made, so that any later edit shows."""
    return digest(replace(deck, origin={}).to_json())[:16]


def generate(recipe: Recipe, excluded: list[str], context: Context) -> Deck:
    """The deck that a recipe stands for. It has yet to be verified."""
    for order, _ in (demand for shelf in recipe.shelves for demand in shelf.demands):
        check_possible(order)  # now, rather than after the earlier shelves have been made
    seed, seen = _seed(recipe, context.checkpoint), Seen(recipe.genre.wrap)
    seen.bar(excluded, EXCLUDED)
    picks: list[tuple[Candidate, int]] = []
    loops: dict[Grid, list[int]] = defaultdict(list)
    flavours: Counter[object] = Counter()
    funnel = []
    for number, shelf in enumerate(recipe.shelves, 1):
        # The hardest first: fewer loops can carry a hard puzzle than an easy one.
        for order, count in reversed(shelf.demands):
            spare = min(count, _SMALL_DECK_POOL) if recipe.pool > 1 else 0
            wanted = max(math.ceil(count * recipe.pool), count + spare)
            apart = (
                None if recipe.likeness is None else (Gallery(order.grid, loops[order.grid]), recipe.likeness)
            )
            pool = gather(order, f"{seed}/{recipe.name}/{number}/{order.level}", wanted, seen, context, apart)
            gallery = Gallery(order.grid, loops[order.grid])
            chosen = choose(pool.fresh, min(count, len(pool.fresh)), gallery, flavours)
            chosen += _twins(pool, count - len(chosen), gallery, recipe.likeness)
            if len(chosen) < count:
                raise pool.shortfall(len(chosen), count)
            if len(pool.fresh) < count:
                twins = counted(count - len(pool.fresh), "slid twin")
                context.progress.note(f"Fresh {order.grid.size} loops have run dry, so the deck has {twins}.")
            for candidate in chosen:
                seen.add(candidate.shape, candidate.family)
                loops[order.grid].append(candidate.loop)
                picks.append((candidate, number))
            funnel.append(pool.funnel(count))
    entries, games = arrange(recipe.genre, picks)
    deck = Deck(recipe.genre, recipe.title, entries, recipe.imprint, recipe.show_grades, games)
    origin = {"seed": seed, "recipe": recipe.source, "digest": content_digest(deck), "funnel": funnel}
    return replace(deck, origin=origin | ({"excluded": excluded} if excluded else {}))


def _twins(pool: Pool, count: int, gallery: Gallery, likeness: float | None) -> Iterable[Candidate]:
    """Slid twins to make up the number, spread over their families."""
    turn: Counter[str] = Counter()
    ranks = {}
    for twin in pool.twins:
        ranks[twin.shape] = turn[twin.family]
        turn[twin.family] += 1
    for twin in sorted(pool.twins, key=lambda twin: ranks[twin.shape]):
        if count and (likeness is None or gallery.closest(twin.loop) <= likeness):
            gallery.add(twin.loop)
            count -= 1
            yield twin


def generate_file(recipe: Recipe, output: Path, context: Context) -> Deck:
    """Generate, verify and write a deck, resuming an interrupted run of the same job."""
    check_writable(output)
    excluded = excluded_shapes(recipe)
    with Checkpoint(output, [recipe.source, recipe.seed]) as checkpoint:
        deck = generate(recipe, excluded, context.resuming(checkpoint))
        write_files({output: verified_bytes(deck, context)})
    return deck
