"""A row for each puzzle."""

import pandas as pd

from loopdeck.formats import table
from loopdeck.publish.report import Reviewed

_MEASURES = ("coverage", "crossings", "blocked", "h", "v")
_COUNTS = ("clues", "spare_clues", "crossings", "blocked", "h", "v", "links", "steps", "opening")


def puzzle_table(reviewed: Reviewed) -> pd.DataFrame:
    deck, rows = reviewed.deck, []
    ranks = {technique.name: rank for rank, technique in enumerate(deck.genre.techniques)}
    run_of = {entry.id: name for name, run in deck.runs().items() for entry in run}
    for entry, review in zip(deck.entries, reviewed.reviews, strict=True):
        puzzle, grid = entry.puzzle, entry.puzzle.grid
        measures = {} if review.trouble else deck.genre.sampler.measures(grid, entry.solution)
        level, score = entry.grade or (review.level, review.score)
        used = (step["technique"] for step in review.steps)
        rows.append(
            {
                "deck": deck.title,
                "id": entry.id,
                "genre": deck.genre.name,
                "size": grid.size,
                "group": run_of[entry.id],
                "level": level,
                "score": score,
                "clues": sum(deck.genre.rules.kinds[clue.kind].optional for clue in puzzle.clues),
                "spare_clues": review.spare_clues,
                **{name: measures.get(name) for name in _MEASURES},
                "links": entry.solution.bit_count(),
                "steps": len(review.steps),
                "opening": review.opening,
                "hardest": max(used, key=lambda name: ranks.get(name, len(ranks)), default=""),
                "nearest": "" if review.nearest is None else deck.entries[review.nearest].id,
                "likeness": review.likeness,
                "trouble": review.trouble,
            }
        )
    types = dict.fromkeys(_COUNTS, "Int64") | dict.fromkeys(("score", "coverage", "likeness"), "float64")
    return pd.DataFrame(rows).astype(types).round({"coverage": 3, "likeness": 3})


def puzzles_csv(tables: list[pd.DataFrame]) -> str:
    whole = pd.concat(tables)
    rows = ([None if pd.isna(value) else value for value in row] for row in whole.itertuples(index=False))
    return table.write([list(whole.columns), *rows])
