"""A row for each puzzle."""

import pandas as pd

from loopdeck.deduce.trace import known_techniques
from loopdeck.formats import table
from loopdeck.publish.report import Reviewed

#: Scripts rely on these and their order, whatever the genre. A genre's further measures come after them.
_HEADER = (
    "deck,id,genre,size,group,level,score,clues,spare_clues,coverage,crossings,blocked,h,v,"
    "links,steps,opening,hardest,nearest,likeness,trouble,lookahead,key"
)
_TEXTS = ("deck", "id", "genre", "size", "group", "level", "hardest", "nearest", "trouble", "key")
_DECIMALS = ("score", "coverage", "likeness")


def puzzle_table(reviewed: Reviewed) -> pd.DataFrame:
    deck, rows = reviewed.deck, []
    ranks = {technique.name: rank for rank, technique in enumerate(known_techniques(deck.genre.techniques))}
    run_of = {place: name for name, run in deck.run_places().items() for place in run}
    for place, (entry, review) in enumerate(zip(deck.entries, reviewed.reviews, strict=True)):
        puzzle, grid = entry.puzzle, entry.puzzle.grid
        level, score = entry.grade or (review.level, review.score)
        rows.append(
            {
                **({} if review.trouble else deck.genre.sampler.measures(grid, entry.solution)),
                "deck": deck.title,
                "id": entry.id,
                "genre": deck.genre.name,
                "size": grid.size,
                "group": run_of[place],
                "level": level,
                "score": score,
                "clues": sum(deck.genre.rules.kinds[clue.kind].optional for clue in puzzle.clues),
                "spare_clues": review.spare_clues,
                "links": entry.solution.bit_count(),
                "steps": len(review.techniques),
                "opening": review.opening,
                "hardest": max(review.techniques, key=ranks.__getitem__, default=""),
                "nearest": "" if review.nearest is None else deck.entries[review.nearest].id,
                "likeness": review.likeness,
                "trouble": review.trouble,
                "lookahead": review.lookahead,
                "key": entry.key,
            }
        )
    columns = list(dict.fromkeys([*_HEADER.split(","), *(key for row in rows for key in row)]))
    frame = pd.DataFrame(rows, columns=columns)
    for name in frame.columns.difference(list(_TEXTS)):
        numbers = frame[name].astype("float64").round(3)
        whole = name not in _DECIMALS and (numbers.dropna() % 1 == 0).all()
        frame[name] = numbers.astype("Int64") if whole else numbers
    return frame


def puzzles_csv(tables: list[pd.DataFrame]) -> str:
    whole = pd.concat(tables)
    rows = ([None if pd.isna(value) else value for value in row] for row in whole.itertuples(index=False))
    return table.write([list(whole.columns), *rows])
