"""The pipeline in order. `attempt` makes one candidate, on any worker; `find` dedupes and curates them in
this process; `generate` does so for each order of a recipe."""

import itertools
import math
import secrets
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from random import Random
from typing import Any

from loopdeck.deck import Deck, Entry
from loopdeck.deduce.solve.score import GRADER
from loopdeck.deduce.solve.trace import Trace
from loopdeck.generator.candidate import Candidate, Outcome, Rejected
from loopdeck.generator.clue import give, thin_to_theme
from loopdeck.generator.curate import Curator, arrange
from loopdeck.generator.dedupe import Sieve
from loopdeck.generator.draft import Draft
from loopdeck.generator.grade import grade, grade_of, hints_of
from loopdeck.generator.pool import Pool, check_possible, patience
from loopdeck.generator.prove import prove
from loopdeck.generator.repair import repair
from loopdeck.generator.sample import sample
from loopdeck.generator.wanted import Demand, unmet
from loopdeck.generator.wind import is_wound, wind
from loopdeck.model import Puzzle
from loopdeck.model.canon import family, shape
from loopdeck.recipe import Recipe
from loopdeck.recipe.order import Order
from loopdeck.words import counted
from loopdeck.workers.checkpoint import Checkpoint
from loopdeck.workers.context import Context

_SMALL_DECK_POOL = 4  # a deck of a few puzzles still gets this many spare candidates to choose from

#: Why a candidate will not do for the place that it is wanted in, if it will not.
Objection = Callable[[Candidate], str | None]


def attempt(order: Order, seed: str, number: int) -> Candidate:
    """One try. It depends on its order and seed alone, so it gives the same result on any worker."""
    rng = Random(f"{seed}/{number}")
    draft = Draft(order, order.limits_of_try(number), sample(order, rng, number))
    repair(draft, rng)
    wind(draft, rng)
    puzzle, loop = thin_to_theme(draft, give(draft, rng), rng), draft.loop
    path = grade(puzzle, order.limits)
    prove(puzzle, loop, () if order.theme.is_sketched else order.genre.sampler.essential)
    return candidate_of(puzzle, loop, path)


def candidate_of(puzzle: Puzzle, loop: int, path: Trace) -> Candidate:
    answer_shape = shape(puzzle.grid, loop)
    answer_family = family(puzzle.grid, loop) if puzzle.grid.wrap else answer_shape
    return Candidate(puzzle, loop, grade_of(path), hints_of(path), answer_shape, answer_family)


def attempts(order: Order, seed: str, numbers: range) -> list[Outcome]:
    """The task that workers run."""
    outcomes: list[Outcome] = []
    for number in numbers:
        try:
            outcomes.append(attempt(order, seed, number).pack())
        except Rejected as rejection:
            outcomes.append(str(rejection))
    return outcomes


def find(
    order: Order,
    count: int,
    choices: int,
    seed: str,
    curator: Curator,
    context: Context,
    objection: Objection = lambda _: None,
) -> tuple[list[Candidate], Pool]:
    """The `count` puzzles that best suit the curator's deck, out of up to `choices`. The deck takes them."""
    check_possible(order)
    pool, sieve = Pool(order), curator.sieve(order.grid)
    # With the same seed, a later edition would otherwise begin by finding the earlier one all over again.
    seed += curator.salt
    _gather(pool, order, seed, choices, sieve, objection, context)
    if (fair := len(pool.fresh)) < count:
        _gather(pool, order.relaxed(), f"{seed}/relaxed", count, sieve, objection, context)
    chosen = curator.choose(pool, count)
    if len(chosen) < count:
        raise pool.shortfall(len(chosen), count)
    pool.relaxed = min(count, len(pool.fresh)) - min(count, fair)
    if pool.relaxed:
        context.progress.note(relaxation(order, pool.relaxed))
    if len(pool.fresh) < count:
        twins = counted(count - len(pool.fresh), "slid twin")
        context.progress.note(f"Fresh {order.grid.size} loops have run dry, so the deck has {twins}.")
    return chosen, pool


def relaxation(order: Order, count: int) -> str:
    return (
        f"Too few {order}s meet the defaults, so they are relaxed for {count}: "
        "those may lack an easy opening, or look further ahead."
    )


def _gather(
    pool: Pool, order: Order, seed: str, wanted: int, sieve: Sieve, objection: Objection, context: Context
) -> None:
    idle = 0
    with closing(outcomes_of(order, seed, context)) as outcomes:
        while len(pool.fresh) < wanted and idle < patience(order) and not pool.never_opens(order):
            context.progress.update(f"{order}s", len(pool.fresh), wanted, pool.rejected)
            idle += 1
            if not (candidate := pool.tally(next(outcomes))):
                continue
            if fault := sieve.fault(candidate):
                pool.rejected[f"dedupe: {fault}"] += 1
            elif fault := objection(candidate):
                pool.rejected[f"curate: {fault}"] += 1
            else:
                fresh = sieve.admit(candidate)
                (pool.fresh if fresh else pool.twins).append(candidate)
                if fresh or len(pool.fresh) + len(pool.twins) <= wanted:
                    idle = 0


def outcomes_of(order: Order, seed: str, context: Context) -> Generator[Outcome, None, None]:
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


def generate(recipe: Recipe, excluded: list[str], context: Context) -> Deck:
    """The deck that a recipe stands for. It has yet to be verified."""
    seed, curator = seed_of(recipe, context.checkpoint), Curator(recipe.genre, recipe.likeness, (), excluded)
    picks, funnel = _supply(recipe, unmet(recipe, ()), seed, curator, context)
    entries, games = arrange(recipe.genre, picks)
    deck = Deck(recipe.genre, recipe.title, entries, recipe.imprint, recipe.show_grades, games)
    origin = {
        "seed": seed,
        "grader": GRADER,
        "recipe": recipe.source,
        "digest": deck.digest(),
        "funnel": funnel,
    }
    return replace(deck, origin=origin | ({"excluded": excluded} if excluded else {}))


def top_up(recipe: Recipe, deck: Deck, excluded: list[str], context: Context) -> tuple[Deck, list[Entry]]:
    """The deck with this work in its funnel, and the puzzles that it lacks under a recipe, in rising
    score. They have no IDs yet."""
    seed = seed_of(
        replace(recipe, seed=deck.origin.get("seed")) if recipe.seed is None else recipe, context.checkpoint
    )
    curator = Curator(recipe.genre, recipe.likeness, deck.entries, excluded, deck.origin.get("rejected", ()))
    picks, funnel = _supply(recipe, unmet(recipe, deck.entries), seed, curator, context)
    if funnel:
        deck = replace(deck, origin=deck.origin | {"funnel": [*deck.origin.get("funnel", ()), *funnel]})
    picks.sort(key=lambda pick: pick[0].grade.score)
    return deck, [pick.entry("", shelf) for pick, shelf in picks]


def _supply(
    recipe: Recipe, demands: list[Demand], seed: int, curator: Curator, context: Context
) -> tuple[list[tuple[Candidate, int]], list[dict[str, Any]]]:
    """The picks, each with its shelf, and the record of what was rejected on the way."""
    for demand in demands:
        check_possible(demand.order)  # now, rather than after the earlier shelves have been made
    picks, funnel = [], []
    for shelf, order, count in demands:
        choices = _choices(order, count, recipe.pool)
        chosen, pool = find(
            order, count, choices, f"{seed}/{recipe.name}/{shelf}/{order.level}", curator, context
        )
        picks += [(candidate, shelf) for candidate in chosen]
        funnel.append(pool.funnel(count))
    return picks, funnel


def _choices(order: Order, count: int, pool: float) -> int:
    if is_wound(order):  # a spare would cost seconds
        return round(count * pool)
    return max(math.ceil(count * pool), count + min(count, _SMALL_DECK_POOL) * (pool > 1))


def seed_of(recipe: Recipe, checkpoint: Checkpoint) -> int:
    """The recipe's seed; else the one that an interrupted run of this job picked; else a fresh one."""
    if recipe.seed is not None:
        return recipe.seed
    if (seed := checkpoint.take(f"seed/{recipe.name}")) is None:
        checkpoint.put(f"seed/{recipe.name}", seed := secrets.randbelow(10**9))
    return int(seed)
