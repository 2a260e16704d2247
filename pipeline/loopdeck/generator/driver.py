"""Filling a recipe: `find` curates the candidates of one order, and `generate` does so for each."""

import math
import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from loopdeck.deck import Deck, Entry
from loopdeck.generator.candidate import Candidate
from loopdeck.generator.curate.curator import Curator, arrange
from loopdeck.generator.curate.pool import SAME_HINT, Pool, check_possible, relaxation
from loopdeck.generator.curate.spread import even_shares
from loopdeck.generator.curate.wanted import Demand, unmet, wants_varied
from loopdeck.generator.search.shape import is_wound
from loopdeck.recipe import Recipe
from loopdeck.recipe.order import Order
from loopdeck.words import counted
from loopdeck.workers.checkpoint import Checkpoint
from loopdeck.workers.context import Context

_SMALL_DECK_POOL = 4  # a deck of a few puzzles still gets this many spare candidates to choose from
_SLOW_CELLS = 200

#: Why a candidate will not do for the place that it is wanted in, if it will not.
Objection = Callable[[Candidate], str | None]
#: Gives entries their hints. With one, the tries word none: it is for a job that solves its puzzles again.
Hinter = Callable[[Sequence[Entry]], list[Entry]]


def find(
    order: Order,
    count: int,
    choices: int,
    seed: str,
    curator: Curator,
    context: Context,
    objection: Objection = lambda _: None,
    varied: bool = False,
    may_relax: bool = True,
    had: int = 0,
) -> tuple[list[Candidate], Pool]:
    """The `count` puzzles that best suit the curator's deck, out of up to `choices`. The deck takes them.
    If `varied`, half of the medium and hard ones have insights of two techniques. A refusal counts in those
    that the shelf `had` already."""
    check_possible(order)
    pool, sieve = curator.pool(order, count, math.ceil(count / 2) if varied else 0), curator.sieve(order.grid)
    # With the same seed, a later edition would otherwise begin by finding the earlier one all over again.
    seed += curator.salt

    def admit(candidate: Candidate) -> bool:
        if fault := objection(candidate):
            return pool.reject(f"curate: {fault}")
        if len(pool.fresh) >= choices and candidate.variety < 1:
            return pool.reject("curate: insights of one technique")
        if varied and pool.has_enough_like(candidate, choices):
            pool.reject(SAME_HINT)
            return True  # the pool is not running dry
        if sieve.admit(candidate):
            pool.add(candidate)
            return True
        pool.twins.append(candidate)
        return len(pool.fresh) + len(pool.twins) <= choices

    pool.gather(order, seed, choices, admit, context, sieve)
    pool.least_varied, notes = 0, []
    for number, (lack, fallback) in enumerate(order.fallbacks().items()):
        if may_relax and (found := len(pool.fresh)) < count and not pool.is_stuck():
            pool.gather(fallback, f"{seed}/relaxed/{number}", count, admit, context, sieve)
            pool.relaxed += len(pool.fresh) - found
            if len(pool.fresh) > found:
                notes.append(relaxation(order, len(pool.fresh) - found, lack))
    chosen = curator.choose(pool, count, varied)
    if len(chosen) < count:
        raise pool.refusal(had + len(chosen), had + count)
    if varied and sum(each.variety for each in chosen) < 0:
        notes.append(f"Too few {order}s have insights of two techniques, so under half of these do.")
    for note in notes:
        context.progress.note(note)
    if len(pool.fresh) < count:
        twins = counted(count - len(pool.fresh), "slid twin")
        context.progress.note(f"Fresh {order.grid.size} loops have run dry, so the deck has {twins}.")
    return chosen, pool


def generate(recipe: Recipe, excluded: list[str], context: Context, hinter: Hinter | None = None) -> Deck:
    """The deck that a recipe stands for. It has yet to be verified."""
    seed, curator = seed_of(recipe, context.checkpoint), Curator(recipe.genre, recipe.likeness, (), excluded)
    picks, funnel = _supply(recipe, unmet(recipe, ()), seed, curator, context, not hinter)
    entries, games = arrange(recipe.genre, picks)
    entries = tuple(hinter(entries)) if hinter else entries
    deck = Deck(recipe.genre, recipe.title, entries, recipe.imprint, recipe.show_grades, games)
    origin = {
        "seed": seed,
        "grader": recipe.genre.grader,
        "recipe": recipe.source,
        "digest": deck.digest(),
        "funnel": funnel,
    }
    return replace(deck, origin=origin | ({"excluded": excluded} if excluded else {}))


def top_up(
    recipe: Recipe, deck: Deck, excluded: list[str], context: Context, hinter: Hinter | None = None
) -> tuple[Deck, list[Entry]]:
    """The deck with this work in its funnel, and the puzzles that it lacks under a recipe, in rising
    score. They have no IDs yet."""
    seed = seed_of(
        replace(recipe, seed=deck.origin.get("seed")) if recipe.seed is None else recipe, context.checkpoint
    )
    curator = Curator(recipe.genre, recipe.likeness, deck.entries, excluded, deck.origin.get("rejected", ()))
    picks, funnel = _supply(recipe, unmet(recipe, deck.entries), seed, curator, context, not hinter)
    if funnel:
        deck = replace(deck, origin=deck.origin | {"funnel": [*deck.origin.get("funnel", ()), *funnel]})
    picks.sort(key=lambda pick: pick[0].grade.score)
    entries = [pick.entry("", shelf) for pick, shelf in picks]
    return deck, hinter(entries) if hinter else entries


def _supply(
    recipe: Recipe, demands: list[Demand], seed: int, curator: Curator, context: Context, hinted: bool
) -> tuple[list[tuple[Candidate, int]], list[dict[str, Any]]]:
    """The picks, each with its shelf, and the record of what was rejected on the way."""
    for demand in demands:
        check_possible(demand.order)  # now, rather than after the earlier shelves have been made
    picks: list[tuple[Candidate, int]] = []
    funnel, choices = [], partial(_choices, pool=recipe.pool)
    total = sum(count for _, _, count in demands)
    for shelf, asked, count in demands:
        context.progress.searching(recipe.title, len(picks), count, total)
        order = asked._replace(hinted=hinted)
        stream, varied = f"{seed}/{recipe.name}/{shelf}/{order.level}", wants_varied(recipe, order)
        found = [*even_shares(order, count, choices, stream, curator, context, varied)]
        had = sum(len(chosen) for chosen, _ in found)
        if left := count - had:
            found.append(
                find(order, left, choices(order, left), stream, curator, context, varied=varied, had=had)
            )
        for chosen, pool in found:
            picks += [(candidate, shelf) for candidate in chosen]
            funnel.append(pool.funnel(len(chosen)))
    return picks, funnel


def _choices(order: Order, count: int, pool: float) -> int:
    is_large = order.genre.rules.clues_are_local and len(order.grid.cells) > _SLOW_CELLS
    if is_large or is_wound(order):  # a spare would cost seconds
        return round(count * pool)
    return max(math.ceil(count * pool), count + min(count, _SMALL_DECK_POOL) if pool > 1 else 0)


def seed_of(recipe: Recipe, checkpoint: Checkpoint) -> int:
    """The recipe's seed; else the one that an interrupted run of this job picked; else a fresh one."""
    if recipe.seed is not None:
        return recipe.seed
    if (seed := checkpoint.take(f"seed/{recipe.name}")) is None:
        checkpoint.put(f"seed/{recipe.name}", seed := secrets.randbelow(10**9))
    return int(seed)
