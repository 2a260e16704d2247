"""A row for each puzzle."""

from collections.abc import Iterable

import pandas as pd

from loopdeck.formats import table
from loopdeck.publish.report import Reviewed
from loopdeck.publish.report.playtest import Playtest

# Scripts rely on the columns and their order, whatever the genre: see `_columns`.
_BOARD = ("deck", "id", "genre", "size", "group", "level", "score", "clues", "spare_clues", "coverage")
_LOOP = ("crossings", "blocked", "h", "v")
_SOLVE = ("links", "steps", "opening", "hardest", "nearest", "likeness", "trouble", "lookahead", "key")
_LAST = ("seconds", "solves", "insights", "onset", "effort")
_TEXTS = ("deck", "id", "genre", "size", "group", "level", "hardest", "nearest", "trouble", "key")
_DECIMALS = ("score", "coverage", "likeness", "seconds", "onset", "effort")


def _columns(present: Iterable[str]) -> list[str]:
    """Those that every table has; and of those that are `present`, further measures and the minutes."""
    first, names = [*_BOARD, *_LOOP, *_SOLVE], dict.fromkeys(present)
    last = [*_LAST, "minutes"] if "minutes" in names else _LAST
    return [*first, *(name for name in names if name not in (*first, *last)), *last]


def puzzle_table(reviewed: Reviewed) -> pd.DataFrame:
    deck, handles, rows = reviewed.deck, reviewed.deck.handles(), []
    run_of = {place: name for name, run in deck.run_places().items() for place in run}
    # A measure that means nothing in a game is left empty, and so gets no chart.
    kinds = deck.genre.rules.kinds.values()
    counted = {kind.name for kind in kinds if kind.optional or kind.is_counted}
    for place, (entry, review) in enumerate(zip(deck.entries, reviewed.reviews, strict=True)):
        puzzle, grid = entry.puzzle, entry.puzzle.grid
        level, score = entry.grade or (review.level, review.score)
        shared = "" if handles[place] == entry.id else "shares its ID with another puzzle"
        clues = sum(clue.kind in counted for clue in puzzle.clues)
        rows.append(
            {
                **(deck.genre.sampler.measures(grid, review.answer) if review.answer else {}),
                "deck": deck.title,
                "id": entry.id,
                "genre": deck.genre.name,
                "size": grid.size,
                "group": run_of[place],
                "level": level,
                "score": score,
                "clues": clues if counted and entry.has_clues else None,
                "spare_clues": review.spare_clues if any(kind.optional for kind in kinds) else None,
                "links": (review.answer or entry.solution).bit_count(),
                "steps": len(review.techniques),
                "opening": review.opening,
                "hardest": review.hardest,
                "nearest": "" if review.nearest is None else deck.entries[review.nearest].id,
                "likeness": review.likeness,
                "trouble": review.trouble or shared,
                "lookahead": review.lookahead,
                "key": entry.key,
                "insights": len(review.insights.steps) if review.level else None,
                "onset": review.insights.onset if review.level else None,
                "effort": review.effort,
            }
        )
    frame = pd.DataFrame(rows, columns=_columns(name for row in rows for name in row))
    for name in frame.columns.difference(list(_TEXTS)):
        numbers = frame[name].astype("float64").round(3)
        whole = name not in _DECIMALS and (numbers.dropna() % 1 == 0).all()
        frame[name] = numbers.astype("Int64") if whole else numbers
    return frame


def with_times(puzzles: pd.DataFrame, playtest: Playtest) -> pd.DataFrame:
    medians = playtest.medians.reindex(puzzles.index)
    timed = puzzles.assign(seconds=medians["seconds"].round(3), solves=medians["solves"].astype("Int64"))
    return timed.assign(minutes=playtest.pace.minutes(puzzles["effort"])) if playtest.pace else timed


def puzzles_csv(tables: list[pd.DataFrame]) -> str:
    whole = pd.concat(tables)
    whole = whole[_columns(whole.columns)]
    rows = ([None if pd.isna(value) else value for value in row] for row in whole.itertuples(index=False))
    return table.write([list(whole.columns), *rows])
