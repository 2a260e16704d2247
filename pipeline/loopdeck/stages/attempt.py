"""One try at a puzzle, through the first three stages. It depends on its order and seed alone, so it
gives the same result on any worker."""

from random import Random
from typing import Any

from loopdeck.canon import family, shape
from loopdeck.model import LEVELS
from loopdeck.stages.grade import grade
from loopdeck.stages.order import Candidate, Order, Rejected
from loopdeck.stages.prove import prove
from loopdeck.stages.sample import sample

#: A packed candidate, or the reason for a rejection.
Outcome = list[Any] | str


def attempt(order: Order, seed: str, number: int) -> Candidate:
    rng = Random(f"{seed}/{number}")
    level = number % len(LEVELS) if order.level is None else order.level
    puzzle, loop = sample(order, level, rng, number)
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
