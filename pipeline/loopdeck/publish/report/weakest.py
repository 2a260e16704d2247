"""The puzzles to look at first, though none need be faulty. The weights are a rule of thumb."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from loopdeck.deck import Deck
from loopdeck.deduce.solve.insights import LATEST_ONSET, is_roomy
from loopdeck.model import Grid, view_of
from loopdeck.model.canon import LOOK_ALIKE
from loopdeck.publish.report import Review, Reviewed
from loopdeck.publish.report.finding import Instance, about
from loopdeck.publish.report.solves import expected_insights, late_start
from loopdeck.words import counted, percent

_FEW = 3
_MOST_REASONS = 2


class Weakness(NamedTuple):
    weight: float  # about 1 where an editor would mind
    text: str


def weakest(reviewed: Reviewed) -> list[Instance]:
    """The few whose weaknesses add up to most. Broken and pinned puzzles are left out."""
    found = weaknesses(reviewed, reviewed.open_to_taste())
    ranked = sorted(found, key=lambda place: -found[place].weight)
    return about(reviewed.deck, {place: found[place].text for place in ranked[:_FEW]})


def weaknesses(reviewed: Reviewed, places: Iterable[int]) -> dict[int, Weakness]:
    """For each of these sound puzzles, all its weaknesses as one."""
    deck, reviews, handles = reviewed.deck, reviewed.reviews, reviewed.deck.handles()
    # What a recipe asks of a whole shelf, such as blocked cells or every clue, is no puzzle's weakness.
    grids = [entry.puzzle.grid for entry in deck.entries]
    kinds = [
        (entry.puzzle.grid, entry.grade.level if entry.grade else review.level)
        for entry, review in zip(deck.entries, reviews, strict=True)
    ]
    coverage = [_coverage(deck, grid, review.answer) for grid, review in zip(grids, reviews, strict=True)]
    usual_coverage = _medians(grids, coverage)
    usual_spare = _medians(kinds, [review.spare_clues for review in reviews])
    expected, totals = expected_insights(reviewed), {}
    for place in places:
        review, grid, view = reviews[place], grids[place], view_of(grids[place])
        found = []
        if (used := coverage[place]) is not None:
            usual = usual_coverage[grid]
            text = f"uses {used:.0%} of its {view.cell_noun}s ({usual:.0%} is usual)"
            found.append(Weakness((usual - used) / 0.2, text))
        if spare := review.spare_clues:
            clues = sum(deck.genre.rules.kinds[c.kind].optional for c in deck.entries[place].puzzle.clues)
            text = f"has spare clues ({spare} of {clues})"
            found.append(Weakness((spare - usual_spare[kinds[place]]) / clues, text))
        if review.nearest is not None and review.likeness:
            text = (
                f"shares {percent(review.likeness)} of its {view.link_noun}s with {handles[review.nearest]}"
            )
            found.append(Weakness((review.likeness / LOOK_ALIKE) ** 3, text))
        if place in expected and review.rank:
            found += _of_solve(review, grid, expected[place] or 2)
        found = sorted((each for each in found if each.weight > 0), reverse=True)
        text = ", and ".join(each.text for each in found[:_MOST_REASONS])
        totals[place] = Weakness(sum(each.weight for each in found), text)
    return totals


def _coverage(deck: Deck, grid: Grid, loop: int) -> float | None:
    return deck.genre.sampler.measures(grid, loop).get("coverage") if loop else None


def _medians(groups: Sequence[object], values: Sequence[float | None]) -> dict[object, float]:
    known = defaultdict[object, list[float]](list)
    for group, value in zip(groups, values, strict=True):
        if value is not None:
            known[group].append(value)
    return {group: median(each) for group, each in known.items()}


def _of_solve(review: Review, grid: Grid, least: int) -> list[Weakness]:
    """Of a puzzle that is not easy. Less can be asked of a small board."""
    insights, count = review.insights, len(review.insights.steps)
    found = [
        (0.5 + least - count, f"has only {counted(count, 'insight')}" if count else "has no insight"),
        (2 * insights.onset / LATEST_ONSET - 1, f"has {late_start(review)}"),
    ]
    if count > 1 and not insights.is_varied:
        found.append((0.5, f"gets every insight from {insights.techniques[0]}"))
    return [Weakness(weight if is_roomy(grid) else weight / 2, text) for weight, text in found]
