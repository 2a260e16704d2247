"""Where a player of a puzzle's level is likely to stall, which is what printed hints are for."""

from itertools import accumulate

from loopdeck.deduce.solve.effort import cost
from loopdeck.deduce.solve.steps import Step
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.patterns import Pattern, Sees
from loopdeck.deduce.techniques.technique import EASY, Search, is_cell_rule, is_given

#: From so many cells a puzzle has a second hint, and a third.
_SECOND, _THIRD = 150, 225
_APART = 0.25  # the share of the loop that is drawn between two hints, if it can be
_LAST_PART = 0.5  # with less of the loop left than this, it gets ever easier to finish by eye
_LATEST = 0.85  # a second or third hint comes before this much is drawn
_WEIGHED = 8  # of the dearest steps, for each hint; counting the ways round one takes a look at the board


def stalls(trace: Trace) -> list[int]:
    """The indexes of their steps, the worst first."""
    steps, cells = trace.steps, len(trace.puzzle.view.squares)
    drawn = [0, *accumulate((step.facts & trace.links).bit_count() for step in steps)]
    done = [count / max(1, drawn[-1]) for count in drawn]
    openings = _openings(trace)

    def rank(index: int, ways_round: int = 0) -> tuple[bool, bool, int, float]:
        step = steps[index]
        dear = cost(step) / (step.options + ways_round) * min(1, (1 - done[index]) / _LAST_PART)
        # Carrying a line on through a cell is seldom the trouble; reading a clue is.
        return index not in openings, not is_cell_rule(step.technique), step.technique.level, dear

    def worst(indexes: list[int]) -> int:
        dearest = sorted(indexes, key=rank, reverse=True)[:_WEIGHED]
        alike = [index for index in dearest if rank(index)[:-1] == rank(dearest[0])[:-1]]
        return (
            alike[0] if len(alike) == 1 else max(alike, key=lambda n: rank(n, _ways_round(trace, steps[n])))
        )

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


def _ways_round(trace: Trace, step: Step) -> int:
    """How many moves by other techniques were open to a player of that level, when the step was taken."""
    known = next(each.known for each in trace.rounds if any(facts & step.facts for facts, _ in each.found))
    level, known = max(trace.level, step.technique.level), known & trace.engine.layout.of_links
    others = (t for t in trace.techniques if isinstance(t, Search) and t.level <= level)
    searches = (search for search in others if search is not step.technique)
    return len({found.facts for search in searches for found in search.find(trace.engine, known)})
