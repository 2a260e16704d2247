"""One try at a puzzle, through every stage. Workers run these."""

import itertools
from collections.abc import Generator
from contextlib import closing
from random import Random

from loopdeck.deduce.quick.solver import load
from loopdeck.deduce.solve.insights import insights_of
from loopdeck.deduce.solve.trace import Trace
from loopdeck.generator.candidate import Candidate, Outcome, Rejected
from loopdeck.generator.clue import give, thin_to_theme
from loopdeck.generator.draft import Draft
from loopdeck.generator.grade import check_stiff, grade, grade_of, hints_of
from loopdeck.generator.prove import prove
from loopdeck.generator.repair import repair
from loopdeck.generator.sample import sample
from loopdeck.generator.steer import stiffen
from loopdeck.generator.wind import wind
from loopdeck.model import Puzzle
from loopdeck.model.canon import family, shape
from loopdeck.recipe.order import Order
from loopdeck.workers.context import Context


def attempt(order: Order, seed: str, number: int) -> Candidate:
    """One try. It depends on its order and seed alone, so it gives the same result on any worker."""
    rng = Random(f"{seed}/{number}")
    draft = Draft(order, order.limits_of_try(number), sample(order, rng, number))
    repair(draft, rng)
    stiffen(draft, rng)
    wind(draft, rng)
    puzzle, loop = thin_to_theme(draft, give(draft, rng), rng), draft.loop
    check_stiff(puzzle, loop, order.limits)
    trace = grade(puzzle, order.limits)
    prove(puzzle, loop, () if order.theme.is_sketched else order.genre.sampler.essential)
    return candidate_of(puzzle, loop, trace)


def candidate_of(puzzle: Puzzle, loop: int, trace: Trace) -> Candidate:
    answer_shape = shape(puzzle.grid, loop)
    answer_family = family(puzzle.grid, loop) if puzzle.grid.wrap else answer_shape
    return Candidate(
        puzzle, loop, grade_of(trace), hints_of(trace), insights_of(trace), answer_shape, answer_family
    )


def attempts(order: Order, seed: str, numbers: range) -> list[Outcome]:
    """The task that workers run."""
    outcomes: list[Outcome] = []
    for number in numbers:
        try:
            outcomes.append(attempt(order, seed, number).pack())
        except Rejected as rejection:
            outcomes.append(str(rejection))
    return outcomes


def outcomes_of(order: Order, seed: str, context: Context) -> Generator[Outcome, None, None]:
    # A task is a few hundredths of a second: enough to be worth sending, little to lose or to overshoot.
    cells = len(order.grid.cells)
    size = 24 if cells <= 20 else max(1, 10_000 // cells**2)
    first = 0
    while (saved := context.checkpoint.take(f"{seed}/{first}")) is not None:
        yield from saved
        first += size
    load(context.progress.note)
    tasks = ((order, seed, range(start, start + size)) for start in itertools.count(first, size))
    with closing(context.workers.map(attempts, tasks)) as results:
        for start, outcomes in zip(itertools.count(first, size), results):
            context.checkpoint.put(f"{seed}/{start}", outcomes)
            yield from outcomes
