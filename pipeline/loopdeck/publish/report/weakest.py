"""The puzzles to look at first, though none need be faulty. The weights are a rule of thumb."""

from typing import Any

import pandas as pd

from loopdeck.deduce.solve.insights import LATEST_ONSET, is_roomy
from loopdeck.model import Grid
from loopdeck.model.canon import LOOK_ALIKE
from loopdeck.model.view import view_of
from loopdeck.publish.report import Review, Reviewed
from loopdeck.publish.report.finding import Instance, about
from loopdeck.publish.report.solves import expected_insights, late_start
from loopdeck.words import counted, percent

_FEW = 3
_MOST_REASONS = 2
#: A weakness in words, after a weight that is about 1 where an editor would mind.
_Weakness = tuple[float, str]


def weakest(reviewed: Reviewed, table: pd.DataFrame) -> list[Instance]:
    """The few whose weaknesses add up to most. Broken and pinned puzzles are left out."""
    # What a recipe asks of a whole shelf, such as blocked cells or every clue, is no puzzle's weakness.
    rows = table.astype({"clues": float, "spare_clues": float})
    rows["likeness"] = [review.likeness for review in reviewed.reviews]  # the table's is rounded
    rows["usual_coverage"] = rows.groupby("size")["coverage"].transform("median")
    rows["usual_spare"] = rows.groupby(["size", "level"])["spare_clues"].transform("median")
    records, handles = rows.to_dict("records"), reviewed.deck.handles()
    expected, reasons = expected_insights(reviewed), {}
    for place, review in reviewed.open_to_taste().items():
        grid = reviewed.deck.entries[place].puzzle.grid
        found = _of_board(records[place], grid, "" if review.nearest is None else handles[review.nearest])
        if place in expected and review.rank:
            found += _of_solve(review, grid, expected[place] or 2)
        reasons[place] = sorted((pair for pair in found if pair[0] > 0), reverse=True)
    ranked = sorted(reasons, key=lambda place: -sum(weight for weight, _ in reasons[place]))
    faults = {n: ", and ".join(text for _, text in reasons[n][:_MOST_REASONS]) for n in ranked[:_FEW]}
    return about(reviewed.deck, faults)


def _of_board(row: dict[Any, Any], grid: Grid, nearest: str) -> list[_Weakness]:
    coverage, usual, spare = row["coverage"], row["usual_coverage"], row["spare_clues"]
    cells, clues = f"{view_of(grid).cell_noun}s", max(1, row["clues"])
    found = [
        ((usual - coverage) / 0.2, f"uses {coverage:.0%} of its {cells} ({usual:.0%} is usual)"),
        ((spare - row["usual_spare"]) / clues, f"has spare clues ({spare:.0f} of {clues:.0f})"),
    ]
    if nearest:
        text = f"shares {percent(row['likeness'])} of its {view_of(grid).link_noun}s with {nearest}"
        found.append(((row["likeness"] / LOOK_ALIKE) ** 3, text))
    return found


def _of_solve(review: Review, grid: Grid, least: int) -> list[_Weakness]:
    """Of a puzzle that is not easy. Less can be asked of a small board."""
    insights, count = review.insights, len(review.insights.steps)
    found = [
        (0.5 + least - count, f"has only {counted(count, 'insight')}" if count else "has no insight"),
        (2 * insights.onset / LATEST_ONSET - 1, f"has {late_start(review)}"),
    ]
    if count > 1 and not insights.is_varied:
        found.append((0.5, f"gets every insight from {insights.techniques[0]}"))
    return [(weight if is_roomy(grid) else weight / 2, text) for weight, text in found]
