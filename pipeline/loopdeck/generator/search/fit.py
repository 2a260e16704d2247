"""The loops that fit a sketch's clues, for when the sampler would seldom hit on one."""

import time
from collections import Counter
from contextlib import closing, suppress
from itertools import islice
from random import Random

from loopdeck.errors import Refused, Undecided
from loopdeck.generator.candidate import Rejected
from loopdeck.generator.search.marks import check_marks
from loopdeck.generator.search.sample import sample
from loopdeck.model import Puzzle
from loopdeck.model.sketch import Sketch
from loopdeck.model.theme import blocking_places
from loopdeck.recipe.order import Order
from loopdeck.sat.conflict import conflict_words, dead_ends
from loopdeck.sat.prover import solutions, some_loop
from loopdeck.words import counted

_LISTED_CELLS = 15_000  # loops are listed while their cells come to no more than this
_PROBES = 8
_STARTS = 12
_CONFLICT_SECONDS = 5


def fitted(sketch: Sketch, order: Order, seed: str, seconds: float) -> Sketch:
    """With all of its loops if they are few, or some to begin from if they are rare. Refuses if none fits."""
    puzzle, grid, deadline = sketch.puzzle, sketch.puzzle.grid, time.monotonic() + seconds
    rules, theme, sampler = puzzle.rules, order.theme, order.genre.sampler
    check_marks(puzzle, theme, min(seconds, _CONFLICT_SECONDS))
    board = blocking_places(rules, grid)
    if (stuck := dead_ends(puzzle)) and not _is_sampled(order, seed):
        raise Refused(f"{stuck}. Block such a cell too, or open a neighbour")
    is_open = any(theme.allowed.get(place, True) for place in board if place[1] not in puzzle.walls)
    if not (puzzle.clues or sketch.path) or is_open:
        return sketch  # with its board still open, its clues alone settle nothing
    sampled = _is_sampled(order, seed)
    most = 1 if sampled and len(grid.cells) > 100 else _LISTED_CELLS // len(grid.cells)
    try:
        with closing(solutions(puzzle, deadline, sketch.path)) as search:
            loops = sorted(islice(search, most + 1))
        if len(loops) > most:
            rng, links = Random(seed), range(grid.link_count)
            orders = (rng.sample(links, len(links)) for _ in range(0 if sampled else _STARTS))
            starts = (some_loop(puzzle, each, deadline, sketch.path) for each in orders)
            return sketch._replace(starts=tuple(starts))
        if not loops and sketch.path and next(solutions(puzzle, deadline), 0):
            raise Refused("no loop that fits its clues includes the whole of its path")
    except Undecided:
        raise Undecided(f"could not tell in {seconds:g} s which loops fit its clues") from None
    if not loops:
        why = conflict_words(puzzle, min(seconds, _CONFLICT_SECONDS))
        raise Refused(f"no loop fits: {why}{_more_cells(puzzle, order)}")
    # Where cells are shaded, the sketch's own clues are all that a closed board has.
    if not (suitable := [loop for loop in loops if rules.shades or theme.fullest(rules, grid, loop)]):
        raise Refused(f"its clues allow only {counted(len(loops), 'loop')}, and none suits the theme")
    return sketch._replace(loops=tuple(sorted(suitable, key=lambda loop: -sampler.charm(grid, loop))))


def _more_cells(puzzle: Puzzle, order: Order) -> str:
    """Cells drawn for their looks seldom leave room for a loop until a few are added."""
    drawn = Counter(clue.kind for clue in puzzle.walls.values())
    return "".join(
        f". With --set {kind}=N, for an N above its {count}, it gets more {kind} cells"
        for kind, count in drawn.items()
        if kind in order.genre.sampler.wishes
    )


def _is_sampled(order: Order, seed: str) -> bool:
    """Whether the sampler soon hits on a loop."""
    if not order.genre.sampler.obstacle(order.grid, order.wishes, order.theme):
        for number in range(_PROBES):
            with suppress(Rejected):
                loop = sample(order, Random(f"{seed}/probe/{number}"), number)
                if order.theme.fullest(order.genre.rules, order.grid, loop):
                    return True
    return False
