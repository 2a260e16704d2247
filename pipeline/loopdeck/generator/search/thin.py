"""Taking out clues, one after another, for as long as the level's techniques finish without them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from random import Random

from loopdeck.deduce.quick.opening import EasyOpening
from loopdeck.deduce.quick.solver import QuickSolver
from loopdeck.deduce.solve.insights import LARGE
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import EXPERT, HARD, Technique
from loopdeck.generator.search.steer import CHOICES, Group, Routine
from loopdeck.genres import genre_of
from loopdeck.model import Clue, Puzzle

_ANY_VALUE = 0.4  # how often a hard puzzle gives up its strongest clue, whatever that does to its mix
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
    if not (limits.needs or limits.avoid):
        rng.shuffle(queue)
        return _Thinning(puzzle, loop, limits, counted, fewest, rng).take_out(queue, techniques)
    for _ in range(_SHUFFLES):
        rng.shuffle(queue)
        thinning = _Thinning(puzzle, loop, limits, counted, fewest, rng)
        # With nothing harder to fall back on, a needed technique must stand in for the last clues to go.
        for stop in [n + 1 for n, technique in enumerate(techniques) if technique.name in limits.needs]:
            thinning.take_out(queue, techniques[:stop])
        thinned = thinning.take_out(queue, techniques)
        if not thinning.misses:
            break
    return thinned


class _Thinning:
    def __init__(
        self, puzzle: Puzzle, loop: int, limits: Limits, counted: set[Clue], fewest: int, rng: Random
    ) -> None:
        self.puzzle, self.loop, self.limits, self.counted, self.fewest = puzzle, loop, limits, counted, fewest
        self.rng = rng
        self.clues, self.techniques = set(puzzle.clues), genre_of(puzzle).techniques
        self.misses = self._misses(self.clues)

    def take_out(self, groups: list[Group], techniques: Sequence[Technique]) -> Puzzle:
        solver, start = QuickSolver(techniques, self.limits), self.puzzle.with_clues(self.clues)
        solver.take_up(start, self.loop)
        if len(techniques) < len(self.techniques) and solver.doubt(start, self.loop):
            return start
        opening = EasyOpening(start, self.loop, self.techniques) if self.limits.soft else None
        # Local clues are steered on a board of any size: left to chance, they give easy starts all over it.
        in_squares = start.rules.clues_are_local
        steers = self.limits.seeks_insights and (in_squares or len(groups) <= _MOST_STEERED)
        routine = Routine(start, self.limits) if steers else None
        # Two passes are quicker than one: the first takes out only what can go without looking ahead. But
        # the puzzle then comes out easier, so there is just one wherever that would cost more tries.
        is_small = len(start.view.squares) < LARGE
        has_one_pass = in_squares or (steers and (is_small or self.limits.top_level == EXPERT))
        followers = [each.board for each in (routine, opening) if each]
        waiting = list(groups)
        for patient in (True,) if has_one_pass else (False, True):
            queue, waiting = waiting, []
            for group in self._steered(queue, routine) if routine else queue:
                done = self._try(group, solver, opening, patient)
                if done is None:
                    waiting.append(group)
                elif done:
                    for board in followers:
                        board.change(group, ())
        return self.puzzle.with_clues(self.clues)

    def _steered(self, groups: list[Group], routine: Routine) -> Iterator[Group]:
        """First those that routine leans on most."""
        left = [group for group in groups if self.clues.issuperset(group)]
        while left:
            is_free = self.limits.top_level >= HARD and self.rng.random() < _ANY_VALUE
            alike = self._alike(left) if self.puzzle.rules.clues_are_local and not is_free else left
            choices = self.rng.sample(alike, min(CHOICES, len(alike)))
            left.remove(best := routine.best_to_remove(choices))
            yield best

    def _alike(self, groups: list[Group]) -> list[Group]:
        """Those with the same values as a random one. A choice among all would cost every black pearl."""

        def values(group: Group) -> list[int]:
            return sorted(clue.value for clue in group)

        wanted = values(self.rng.choice(groups))
        return [group for group in groups if values(group) == wanted]

    def _try(
        self, group: Group, solver: QuickSolver, opening: EasyOpening | None, patient: bool
    ) -> bool | None:
        rest = self.clues.difference(group)
        if rest == self.clues or (
            self.counted.intersection(group) and len(rest & self.counted) < self.fewest
        ):
            return False
        if not (done := solver.try_without(group, patient=patient)):
            return done
        if (opening and not opening.survives(group, rest)) or (misses := self._misses(rest)) > self.misses:
            solver.put_back(group)
            return False
        self.clues, self.misses = rest, misses
        return True

    def _misses(self, clues: set[Clue]) -> float:
        """How far the real solve is from using the right techniques."""
        limits = self.limits
        if not (limits.needs or limits.avoid):
            return 0
        trace = Trace(
            self.puzzle.with_clues(clues), self.techniques, limits.top_level, lookahead=limits.most_moves
        )
        return limits.misses(trace).total() if trace.solved else float("inf")
