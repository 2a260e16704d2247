"""The data behind the contact sheet and its step-by-step replays."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from loopdeck.model import Grid
from loopdeck.publish.drawing import Frame, draw
from loopdeck.publish.report import Reviewed


def _geometry(grid: Grid) -> dict[str, tuple[str, str]]:
    """Each link's line and cross, so that a replay can mark up the puzzle's own drawing."""
    frame = Frame(grid)
    return {
        name: (frame.link_path(link), frame.cross_path(link)) for link, name in enumerate(grid.link_names)
    }


def sheet_data(
    decks: Sequence[Reviewed], tables: Sequence[pd.DataFrame], flagged: Sequence[set[int]]
) -> dict[str, Any]:
    boards: list[dict[str, Any]] = []
    grids: dict[Grid, int] = {}
    for (deck, reviews), table, marked in zip(decks, tables, flagged, strict=True):
        first, rows = len(boards), table.astype(object).where(table.notna(), None).to_dict("records")
        for index, (entry, review, row) in enumerate(zip(deck.entries, reviews, rows, strict=True)):
            puzzle, replay = entry.puzzle, bool(review.steps and review.steps[0]["text"])
            boards.append(
                {
                    **{str(key): value for key, value in row.items()},
                    "flagged": index in marked,
                    "grid": grids.setdefault(puzzle.grid, len(grids)),
                    "puzzle": draw(puzzle).svg if replay or review.trouble else None,
                    "answer": draw(puzzle, entry.solution).svg,
                    "hints": review.hints,
                    "techniques": sorted({step["technique"] for step in review.steps}),
                    "replay": [[*step.values()][:4] for step in review.steps] if replay else [],
                    "nearest": None if review.nearest is None else first + review.nearest,
                }
            )
    return {"boards": boards, "grids": [*map(_geometry, grids)]}
