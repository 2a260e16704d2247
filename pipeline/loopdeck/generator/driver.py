"""The pipeline, from a recipe to a deck."""

import itertools
import math
import secrets
from collections import Counter, defaultdict
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import replace
from random import Random
from typing import Any

from loopdeck.deck import Deck
from loopdeck.generator.candidate import Candidate, Rejected
from loopdeck.generator.curate import arrange, choose
from loopdeck.generator.dedupe import Gallery, Seen
from loopdeck.generator.grade import grade
from loopdeck.generator.pool import Pool, check_possible, patience
from loopdeck.generator.prove import prove
from loopdeck.generator.repair import repair
from loopdeck.generator.sample import sample
from loopdeck.generator.thin import thin
from loopdeck.model import LEVELS, Grid, Wish
from loopdeck.model.canon import family, shape
from loopdeck.recipe import Recipe
from loopdeck.recipe.order import Order
from loopdeck.words import counted
from loopdeck.workers.checkpoint import Checkpoint
from loopdeck.workers.context import Context

EXCLUDED = "used in an excluded deck"
_SMALL_DECK_POOL = 4  # a deck of a few puzzles still gets this many spare candidates to choose from


_ANY_SCORE = Wish()
#: A packed candidate, or the reason for a rejection.
Outcome = list[Any] | str


def attempt(order: Order, seed: str, number: int) -> Candidate:
    """One try. It depends on its order and seed alone, so it gives the same result on any worker."""
    rng = Random(f"{seed}/{number}")
    level = number % len(LEVELS) if order.level is None else order.level
    loop = repair(order, sample(order, rng, number), level, rng)
    puzzle = order.genre.rules.fully_clued(order.grid, loop)
    puzzle = puzzle if order.all_clues else thin(puzzle, loop, level, rng)
    prove(puzzle, loop)
    answer_shape = shape(order.grid, loop)
    answer_family = family(order.grid, loop) if order.grid.wrap else answer_shape
    return Candidate(puzzle, loop, *grade(puzzle, order.level), answer_shape, answer_family)


def attempts(order: Order, seed: str, numbers: range) -> list[Outcome]:
    """The task that workers run."""
    outcomes: list[Outcome] = []
    for number in numbers:
        try:
            outcomes.append(attempt(order, seed, number).pack())
        except Rejected as rejection:
            outcomes.append(str(rejection))
    return outcomes


def gather(
    order: Order,
    seed: str,
    wanted: int,
    seen: Seen,
    context: Context,
    apart: tuple[Gallery, float] | None = None,
    scores: Wish = _ANY_SCORE,
) -> Pool:
    """Up to `wanted` candidates with shapes not `seen`; with `apart`, unlike a gallery and each other."""
    check_possible(order)
    pool, here, idle = Pool(order), Seen(order.grid.wrap), 0
    with closing(_outcomes(order, seed, context)) as outcomes:
        while len(pool.fresh) < wanted and idle < patience(order):
            context.progress.update(f"{order}s", len(pool.fresh), wanted)
            outcome = next(outcomes)
            pool.sampled += 1
            idle += 1
            if isinstance(outcome, str):
                pool.rejected[outcome] += 1
                continue
            candidate = Candidate.unpack(order, outcome)
            if repeat := seen.shapes.get(candidate.shape) or here.shapes.get(candidate.shape):
                pool.rejected[f"dedupe: {repeat}"] += 1
                continue
            if not scores.allows(candidate.grade.score):
                pool.rejected["curate: its score does not fit the place"] += 1
                continue
            if apart and apart[0].closest(candidate.loop) > apart[1]:
                pool.rejected["dedupe: looks like another"] += 1
                continue
            twin = candidate.family in seen.families or candidate.family in here.families
            (pool.twins if twin else pool.fresh).append(candidate)
            here.add(candidate.shape, candidate.family)
            if apart and not twin:
                apart[0].add(candidate.loop)
            if not twin or len(pool.fresh) + len(pool.twins) <= wanted:
                idle = 0
    return pool


def _outcomes(order: Order, seed: str, context: Context) -> Generator[Outcome, None, None]:
    # A task is a few hundredths of a second: enough to be worth sending, little to lose or to overshoot.
    size = max(1, 10_000 // len(order.grid.cells) ** 2 if len(order.grid.cells) > 20 else 24)
    first = 0
    while (saved := context.checkpoint.take(f"{seed}/{first}")) is not None:
        yield from saved
        first += size
    tasks = ((order, seed, range(start, start + size)) for start in itertools.count(first, size))
    with closing(context.workers.map(attempts, tasks)) as results:
        for start, outcomes in zip(itertools.count(first, size), results):
            context.checkpoint.put(f"{seed}/{start}", outcomes)
            yield from outcomes


def _seed(recipe: Recipe, checkpoint: Checkpoint) -> int:
    """The recipe's seed; else the one that an interrupted run of this job picked; else a fresh one."""
    if recipe.seed is not None:
        return recipe.seed
    if (seed := checkpoint.take(f"seed/{recipe.name}")) is None:
        checkpoint.put(f"seed/{recipe.name}", seed := secrets.randbelow(10**9))
    return int(seed)


def generate(recipe: Recipe, excluded: list[str], context: Context) -> Deck:
    """The deck that a recipe stands for. It has yet to be verified."""
    for order, _ in (demand for shelf in recipe.shelves for demand in shelf.demands):
        check_possible(order)  # now, rather than after the earlier shelves have been made
    seed, seen = _seed(recipe, context.checkpoint), Seen(recipe.genre.rules.wrap)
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
    origin = {"seed": seed, "recipe": recipe.source, "digest": deck.digest(), "funnel": funnel}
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
