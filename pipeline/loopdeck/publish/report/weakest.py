"""The puzzles to look at first, though none need be faulty. The weights are a rule of thumb."""

from typing import Any

import pandas as pd

from loopdeck.model.canon import LOOK_ALIKE
from loopdeck.publish.report import Reviewed
from loopdeck.publish.report.finding import Instance, about
from loopdeck.words import listed

_FEW = 3
_MOST_REASONS = 2


def weakest(reviewed: Reviewed, table: pd.DataFrame) -> list[Instance]:
    """The few whose weaknesses add up to most. Broken and pinned puzzles are left out."""
    # What a recipe asks of a whole shelf, such as blocked cells or every clue, is no puzzle's weakness.
    rows = table.astype({"clues": float, "spare_clues": float})
    rows["usual_coverage"] = rows.groupby("size")["coverage"].transform("median")
    rows["usual_spare"] = rows.groupby(["size", "level"])["spare_clues"].transform("median")
    records, handles = rows.to_dict("records"), reviewed.deck.handles()
    reasons = {}
    for place, review in reviewed.open_to_taste().items():
        nearest = "" if review.nearest is None else handles[review.nearest]
        found = _weaknesses(records[place], nearest)
        reasons[place] = sorted((pair for pair in found if pair[0] > 0), reverse=True)
    ranked = sorted(reasons, key=lambda place: -sum(weight for weight, _ in reasons[place]))
    faults = {n: listed(text for _, text in reasons[n][:_MOST_REASONS]) for n in ranked[:_FEW]}
    return about(reviewed.deck, faults)


def _weaknesses(row: dict[Any, Any], nearest: str) -> list[tuple[float, str]]:
    """Each in words, with a weight that is about 1 where an editor would mind."""
    found = [
        (
            (row["usual_coverage"] - row["coverage"]) / 0.2,
            f"uses {row['coverage']:.0%} of its cells ({row['usual_coverage']:.0%} is usual)",
        ),
        (
            (row["spare_clues"] - row["usual_spare"]) / max(1, row["clues"]),
            f"has spare clues ({row['spare_clues']:.0f} of {row['clues']:.0f})",
        ),
    ]
    if nearest:
        text = f"shares {row['likeness']:.0%} of its links with {nearest}"
        found.append(((row["likeness"] / LOOK_ALIKE) ** 3, text))
    return found
