"""Taking out clues, one after another, for as long as the level's techniques finish without them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from math import inf
from random import Random

from loopdeck.deduce.quick.solver import QuickSolver
from loopdeck.deduce.solve.insights import LARGE
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.techniques.technique import EXPERT, HARD, Technique
from loopdeck.generator.search.grade import solve_of
from loopdeck.generator.search.steer import CHOICES, Routine
from loopdeck.genres import genre_of
from loopdeck.model import Clue, Puzzle

#: How often a hard puzzle gives up its strongest clue, of any value. Always would cost every black pearl.
_ANY_VALUE = 0.4
_SHUFFLES = 4  # fresh starts at thinning, when the solve must use some techniques or do without them
_MOST_STEERED = 120  # groups; with more, a puzzle has insights enough by its size


def thin(
    puzzle: Puzzle,
    loop: int,
    limits: Limits,
    rng: Random,
    *,
    keep: Collection[Clue] = (),
    groups: Iterable[Collection[Clue]] = (),
    fewest: int = 0,
    counts: Callable[[Clue], bool] | None = None,
) -> Puzzle:
    """Thin a puzzle that the limits solve. The clues to `keep` stay, and those of a group go only together.
    At least `fewest` are left of the clues that `counts` accepts: by default, all that are optional."""
    optional = {clue for clue in puzzle.clues if puzzle.rules.kinds[clue.kind].optional}
    held = set(puzzle.clues)
    together = {clue: tuple(sorted(held.intersection(group))) for group in groups for clue in group}
    spare = optional.difference(keep)
    queue = [
        group
        for group in dict.fromkeys(together.get(c, (c,)) for c in puzzle.clues)
        if spare.issuperset(group)
    ]
    counted = optional if counts is None else set(filter(counts, puzzle.clues))
    techniques = genre_of(puzzle).techniques
    thinner = _Thinner(loop, limits, counted, fewest, rng)
    if not (limits.needs or limits.avoid):
        rng.shuffle(queue)
        return thinner.take_out(puzzle, queue, techniques)
    # With nothing harder to fall back on, a needed technique must stand in for the last clues to go.
    stops = [n + 1 for n, technique in enumerate(techniques) if technique.name in limits.needs]
    for _ in range(_SHUFFLES):
        rng.shuffle(queue)
        thinned, thinner.misses = puzzle, _misses(puzzle, limits)
        for stop in (*stops, len(techniques)):
            thinned = thinner.take_out(thinned, queue, techniques[:stop])
        if not thinner.misses:
            break
    return thinned


@dataclass
class _Thinner:
    loop: int
    limits: Limits
    counted: set[Clue]
    fewest: int
    rng: Random
    misses: float = 0

    def take_out(
        self, puzzle: Puzzle, groups: list[tuple[Clue, ...]], techniques: Sequence[Technique]
    ) -> Puzzle:
        from loopdeck.deduce.quick.thinning import Thinning  # late, since it loads Numba

        limits, every = self.limits, genre_of(puzzle).techniques
        solver = QuickSolver(techniques, limits)
        if len(techniques) < len(every) and solver.doubt(puzzle, self.loop):
            return puzzle
        thinning = Thinning(solver, puzzle, self.loop)
        thinning.keep_at_least(self.fewest, self.counted)
        if limits.soft:
            thinning.keep_opening(every)
        if limits.needs or limits.avoid:
            thinning.keep_to(self._misses_no_more)
        # Local clues are steered on a board of any size: left to chance, they give easy starts all over it.
        in_squares = puzzle.rules.clues_are_local
        if steers := limits.seeks_insights and (in_squares or len(groups) <= _MOST_STEERED):
            any_value = _ANY_VALUE * (limits.top_level >= HARD) if in_squares else 1
            thinning.steer(Routine(puzzle, limits).board, CHOICES, any_value, 1 + self.rng.getrandbits(30))
        groups = [*filter(set(puzzle.clues).issuperset, groups)]
        # Two passes are quicker than one: the first takes out only what can go without looking ahead. But
        # the puzzle then comes out easier, so there is just one wherever that would cost more tries.
        is_small = len(puzzle.view.squares) < LARGE
        if not (in_squares or (steers and (is_small or limits.top_level == EXPERT))):
            groups = thinning.take_out(groups, patient=False)
        thinning.take_out(groups)
        return thinning.puzzle

    def _misses_no_more(self, puzzle: Puzzle) -> bool:
        if (misses := _misses(puzzle, self.limits)) > self.misses:
            return False
        self.misses = misses
        return True


def _misses(puzzle: Puzzle, limits: Limits) -> float:
    """How far the real solve is from using the right techniques."""
    trace = solve_of(puzzle, limits)
    return limits.misses(trace).total() if trace.solved else inf
