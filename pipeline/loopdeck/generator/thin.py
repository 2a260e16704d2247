"""Taking out clues, in random order, for as long as the level's techniques finish without them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from random import Random

from loopdeck.deduce.quick.flips import Flips
from loopdeck.deduce.quick.opening import EasyOpening
from loopdeck.deduce.quick.solver import QuickSolver
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import Technique
from loopdeck.genres import genre_of
from loopdeck.model import Clue, Puzzle

_STEERED_TRIES = 4  # orders of thinning, when the solve must use some techniques or do without them

Group = tuple[Clue, ...]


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
    together = {clue: tuple(sorted(set(group) & set(puzzle.clues))) for group in groups for clue in group}
    spare = optional.difference(keep)
    order = [
        group
        for group in dict.fromkeys(together.get(c, (c,)) for c in puzzle.clues)
        if spare.issuperset(group)
    ]
    counted = optional if counts is None else set(filter(counts, puzzle.clues))
    techniques = genre_of(puzzle).techniques
    if not (limits.needs or limits.avoid):
        rng.shuffle(order)
        return _Thinning(puzzle, loop, limits, counted, fewest).take_out(order, techniques)
    for _ in range(_STEERED_TRIES):
        rng.shuffle(order)
        thinning = _Thinning(puzzle, loop, limits, counted, fewest)
        # With nothing dearer to fall back on, a needed technique must stand in for the last clues to go.
        for stop in [n + 1 for n, technique in enumerate(techniques) if technique.name in limits.needs]:
            thinning.take_out(order, techniques[:stop])
        thinned = thinning.take_out(order, techniques)
        if not thinning.misses:
            break
    return thinned


class _Thinning:
    def __init__(self, puzzle: Puzzle, loop: int, limits: Limits, counted: set[Clue], fewest: int) -> None:
        self.puzzle, self.loop, self.limits, self.counted, self.fewest = puzzle, loop, limits, counted, fewest
        self.clues, self.table = set(puzzle.clues), genre_of(puzzle).techniques
        self.misses, self.flips = self._misses(self.clues), Flips(puzzle, loop)

    def take_out(self, order: list[Group], techniques: Sequence[Technique]) -> Puzzle:
        solver, start = QuickSolver(techniques, self.limits), self.puzzle.with_clues(self.clues)
        solver.take_up(start, self.loop)
        if len(techniques) < len(self.table) and solver.doubt(start, self.loop):
            return start
        opening = EasyOpening(start, self.table) if self.limits.soft else None
        # By the time that the cheap removals are made, many of the dear ones have become plainly impossible.
        waiting = [group for group in order if self._try(group, solver, opening, patient=False) is None]
        for group in waiting:
            self._try(group, solver, opening, patient=True)
        return self.puzzle.with_clues(self.clues)

    def _try(
        self, group: Group, solver: QuickSolver, opening: EasyOpening | None, patient: bool
    ) -> bool | None:
        rest = self.clues.difference(group)
        if rest == self.clues or (
            self.counted.intersection(group) and len(rest & self.counted) < self.fewest
        ):
            return False
        if self.flips.fit(rest) or (opening and not opening.survives(rest)):
            return False
        if not (done := solver.try_without(group, patient=patient)):
            return done
        if (misses := self._misses(rest)) > self.misses:
            solver.put_back(group)
            return False
        self.clues, self.misses = rest, misses
        return True

    def _misses(self, clues: set[Clue]) -> float:
        """How far the real solve is from using the right techniques."""
        limits = self.limits
        if not (limits.needs or limits.avoid):
            return 0
        path = Trace(self.puzzle.with_clues(clues), self.table, limits.top_level, lookahead=limits.most_moves)
        return limits.misses(path).total() if path.solved else float("inf")
