"""Where a player of a puzzle's level is likely to stall, which is what printed hints are for."""

from collections import Counter
from functools import cache
from itertools import accumulate

from loopdeck.deduce.solve.effort import cost
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.patterns import Pattern, Sees
from loopdeck.deduce.techniques.technique import EASY, HARD, is_cell_rule, is_given

#: From so many cells a puzzle has a second hint, and a third.
_SECOND, _THIRD = 150, 225
_APART = 0.2  # the share of the loop that is drawn between two hints, if it can be
#: How fast a step loses its claim as the loop is drawn, and as its technique is used more. Between them, no
#: technique is the hint for much over a third of medium Masyu or Slitherlinks.
_SOONER, _IN_HAND = 2.5, 0.75
_LATEST = 0.85  # a second or third hint comes before this much is drawn


def stalls(trace: Trace) -> list[int]:
    """The indexes of their steps, the worst first."""
    steps, cells = trace.steps, len(trace.puzzle.view.squares)
    drawn = [0, *accumulate((step.facts & trace.links).bit_count() for step in steps)]
    done = [count / max(1, drawn[-1]) for count in drawn]
    openings, uses = _openings(trace), Counter(step.technique for step in steps)

    def kind(index: int) -> tuple[bool, bool, int]:
        technique = steps[index].technique
        # Carrying a line on through a cell is seldom the trouble; reading a clue is.
        return index not in openings, not is_cell_rule(technique), technique.level

    def claim(index: int, ways: int = 1) -> tuple[float, int]:
        step, level = steps[index], steps[index].technique.level
        # A hard way on has to be hunted for, so another one is less help.
        help_ = ways ** (0.5 if level >= HARD else 1)
        dear: float = cost(step._replace(options=1)) / help_ / uses[step.technique] ** _IN_HAND
        # A hint is no use to a player who has stalled before it. Nobody stalls early on an easy step.
        to_draw = 1 - done[index]
        return dear * (to_draw if level > EASY else min(to_draw, 0.5)) ** _SOONER, -index

    @cache
    def real_claim(index: int) -> tuple[float, int]:
        step = steps[index]
        return claim(index, trace.ways_on(step) if step.technique.level > EASY else step.options)

    def worst(indexes: list[int]) -> int:
        """Counting the ways on is slow, and only lowers a claim, so most steps lose without it."""
        top = max(map(kind, indexes))
        best, *others = sorted((index for index in indexes if kind(index) == top), key=claim, reverse=True)
        for index in others:
            if claim(index) > real_claim(best):
                best = max(best, index, key=real_claim)
        return best

    # Once the loop is drawn, the player is only crossing out.
    left = [n for n, step in enumerate(steps) if done[n] < 1 and not is_given(step.technique)]
    found = [worst(left) if left else len(steps) - 1]
    for _ in range((cells >= _SECOND) + (cells >= _THIRD)):
        left = [n for n in left if done[n] <= _LATEST]
        gaps = {n: min(abs(done[n] - done[m]) for m in found) for n in left if n not in (*found, *openings)}
        if gaps:
            least = min(_APART, max(gaps.values()))
            found.append(worst([index for index, gap in gaps.items() if gap >= least]))
    return found


def _openings(trace: Trace) -> set[int]:
    """The steps that any player starts with: patterns that the empty board shows, and easy steps and
    patterns that lean only on what the first look at it rules out."""
    openings, first_look = set(), 0
    for index, step in enumerate(trace.steps):
        technique, is_pattern = step.technique, isinstance(step.technique, Pattern)
        at_once = not step.main_move.needs & ~first_look and (is_pattern or technique.level == EASY)
        if at_once or (isinstance(technique, Pattern) and technique.sees is Sees.NOTHING):
            openings.add(index)
        if is_given(technique):
            first_look |= step.facts
        elif at_once and not step.main_move.needs:
            first_look |= step.facts & ~trace.links
    return openings
