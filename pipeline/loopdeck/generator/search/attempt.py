"""One try at a puzzle, through every stage. Workers run these."""

import itertools
import math
from collections.abc import Generator, Iterable
from contextlib import closing
from random import Random

from loopdeck.deck import Hints
from loopdeck.deduce.quick.solver import load
from loopdeck.deduce.solve.insights import insights_of
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import MEDIUM
from loopdeck.deduce.words.stalls import stalls
from loopdeck.generator.candidate import Candidate, Leftover, Outcome, Rejected, puzzle_of
from loopdeck.generator.curate.dedupe import Sieve
from loopdeck.generator.search.clue import give, thin_to_theme
from loopdeck.generator.search.draft import Draft
from loopdeck.generator.search.grade import grade, grade_of, hints_of, screen
from loopdeck.generator.search.pattern import check_crowding, is_loose, patterned, symmetric
from loopdeck.generator.search.prove import prove
from loopdeck.generator.search.shape import can_stiffen, settled, shaped, stiffened
from loopdeck.generator.search.tidy import tidied
from loopdeck.model import Puzzle
from loopdeck.model.canon import family, shape
from loopdeck.recipe.order import Order
from loopdeck.workers.context import Context

_ROUNDS = 4
_MARGINS = (1.3, 1.7, 2)
_LARGE = 300  # cells
_LIGHT_SIEVE = 1000  # shapes; a sieve with more is not worth sending with every task


def attempt(order: Order, seed: str, number: int, sieve: Sieve | None = None) -> Candidate:
    """One try. It depends on its order and seed alone, so it gives the same result on any worker.
    It stops early at a loop that the `sieve` keeps out, as the pool would then reject it anyway."""
    rng, limits = Random(f"{seed}/{number}"), order.limits_of_try(number)
    if len(order.grid.cells) > _LARGE and limits.most_moves > 1:
        # The quick solver only estimates an argument's length. Among so many, one would be a move too long.
        limits = limits._replace(lookahead=limits.most_moves - 1)
    draft = (patterned if order.patterned else shaped)(order, limits, number, rng)
    if _will_stiffen(draft) or order.theme.clue_count.most < math.inf:  # the loop may yet change
        return _finished(order, draft, rng)
    try:
        if sieve and (fault := sieve.fault(order.grid, draft.loop)):
            raise Rejected(f"dedupe: {fault}")
        return _finished(order, draft, rng)
    except Rejected as rejection:
        rejection.loop = draft.loop
        raise


def _will_stiffen(draft: Draft) -> bool:
    return not draft.workshop.will_thin and can_stiffen(draft)


def _finished(order: Order, draft: Draft, rng: Random) -> Candidate:
    draft, puzzle, trace = (_stiffened if _will_stiffen(draft) else _thinned)(order, draft, rng)
    return _proven(order, puzzle, draft.loop, trace)


def _proven(order: Order, puzzle: Puzzle, loop: int, trace: Trace) -> Candidate:
    if is_loose(order):
        puzzle, trace = tidied(symmetric(order), puzzle, loop, trace)
    prove(puzzle, loop, () if order.theme.is_sketched else order.genre.sampler.essential)
    return candidate_of(puzzle, loop, trace, order.hinted)


def _thinned(order: Order, draft: Draft, rng: Random) -> tuple[Draft, Puzzle, Trace]:
    # On a roomy board, another thinning is as likely to do as another loop, and costs less.
    for _ in range(_ROUNDS if order.limits.is_paced(order.grid) else 1):
        draft, puzzle = _clued(draft, rng)
        try:
            check_crowding(order, draft, puzzle, rng)
            screen(puzzle, draft.loop, order.limits)
        except Rejected as rejection:
            last = rejection
        else:
            return draft, puzzle, grade(puzzle, order.limits)
    raise last


def _stiffened(order: Order, draft: Draft, rng: Random) -> tuple[Draft, Puzzle, Trace]:
    """The climb only estimates how hard a draft is, so it aims higher each time that it falls short."""
    for margin in _MARGINS:
        draft, puzzle = _clued(stiffened(draft, margin, rng), rng)
        # A setter's layout may have few finishes, so in the end one of any pace will do.
        is_enough = margin == _MARGINS[-1] and order.level is None and order.theme.needed
        limits = order.limits._replace(paced=False) if is_enough else order.limits
        try:
            return draft, puzzle, grade(puzzle, limits, draft.trace if puzzle == draft.puzzle else None)
        except Rejected as rejection:
            last = rejection
    raise last


def _clued(draft: Draft, rng: Random) -> tuple[Draft, Puzzle]:
    theme = draft.workshop.order.theme
    puzzle = thin_to_theme(draft, give(draft, rng), rng)
    places = {clue[:2] for clue in puzzle.counted()}
    if len(places) > theme.clue_count.most and draft.workshop.will_thin and (spare := places - theme.needed):
        # This loop needs them all, so give one up and look for a loop nearby that does not.
        workshop = draft.workshop.confined_to(places - {rng.choice(sorted(spare))})
        return _clued(settled(workshop.draft(draft.loop, None, draft.links), rng), rng)
    if flaw := theme.flaw(puzzle, draft.loop):
        raise Rejected(f"thin: {flaw}")
    return draft, puzzle


def candidate_of(puzzle: Puzzle, loop: int, trace: Trace, hinted: bool = True) -> Candidate:
    answer_shape = shape(puzzle.grid, loop)
    answer_family = family(puzzle.grid, loop) if puzzle.grid.wrap else answer_shape
    hints = hints_of(trace) if hinted else Hints("", "")
    stall = trace.steps[stalls(trace)[0]].technique.name if trace.level == MEDIUM else ""
    return Candidate(
        puzzle, loop, grade_of(trace), hints, insights_of(trace), answer_shape, answer_family, stall
    )


def _second_look(order: Order, leftover: Leftover) -> Outcome:
    loop, puzzle = leftover[0], puzzle_of(order, leftover[1])
    try:
        screen(puzzle, loop, order.limits)
        return _proven(order, puzzle, loop, grade(puzzle, order.limits)).pack()
    except Rejected as rejection:
        rejection.loop = loop
        return rejection.pack()


def second_looks(
    order: Order, leftovers: Iterable[Leftover], context: Context
) -> Generator[Outcome, None, None]:
    """What a higher level's leftovers come to at this one. They need only grading and proof."""
    load(context.progress.note)
    return context.workers.map(_second_look, ((order, each) for each in leftovers))


def attempts(order: Order, seed: str, numbers: range, sieve: Sieve | None) -> list[Outcome]:
    """The task that workers run."""
    outcomes: list[Outcome] = []
    for number in numbers:
        try:
            outcomes.append(attempt(order, seed, number, sieve).pack())
        except Rejected as rejection:
            outcomes.append(rejection.pack())
    return outcomes


def outcomes_of(
    order: Order, seed: str, context: Context, sieve: Sieve | None
) -> Generator[Outcome, None, None]:
    # A task is a few hundredths of a second: enough to be worth sending, little to lose or to overshoot.
    cells = len(order.grid.cells)
    size = 24 if cells <= 20 else max(1, 10_000 // cells**2)
    first = 0
    while (saved := context.checkpoint.take(f"{seed}/{first}")) is not None:
        yield from saved
        first += size
    load(context.progress.note)
    tasks = (
        (order, seed, range(start, start + size), sieve if sieve and sieve.size <= _LIGHT_SIEVE else None)
        for start in itertools.count(first, size)
    )
    with closing(context.workers.map(attempts, tasks)) as results:
        for start, outcomes in zip(itertools.count(first, size), results):
            context.checkpoint.put(f"{seed}/{start}", outcomes)
            yield from outcomes
