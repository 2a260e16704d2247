"""Our levels beside those that people gave, for each game in a file of links and ratings.

python benchmarks/levels.py RATED.csv [--genre GENRE] [--most-cells N]

The file has a `url` and a `rating` for each puzzle: 1 to 4 or more, or a level's name. If it has a `setter`
too, the quotas are fitted afresh without each setter in turn, and that setter's puzzles are graded by them.
"""

import argparse
import csv
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from harness import heading, row
from loopdeck.deduce.solve.effort import effort
from loopdeck.deduce.solve.levels import for_size, tally
from loopdeck.deduce.solve.score import score
from loopdeck.deduce.techniques.technique import EASY, EXPERT, HARD, MEDIUM, NESTED
from loopdeck.edition.study import full_trace
from loopdeck.errors import InputError, LoopdeckError
from loopdeck.formats.puzzlink import find
from loopdeck.model import LEVELS, Puzzle
from loopdeck.sat import Verdict, judge

QUOTAS = range(1, 7)  # those that are tried, for each level above easy
RATINGS = {name: level for level, name in enumerate(LEVELS)} | {
    str(n): min(n - 1, EXPERT) for n in range(1, 10)
}


class Rated(NamedTuple):
    setter: str
    theirs: int
    ours: int
    score: float
    effort: float
    #: The level that each choice of quotas would give it.
    choices: list[int]


def rated(puzzle: Puzzle, theirs: int, setter: str, seconds: float) -> Rated:
    if (verdict := judge(puzzle, timeout=seconds).verdict) is not Verdict.UNIQUE:
        raise InputError(f"its verdict is {verdict.value}")
    trace, grid = full_trace(puzzle, seconds), puzzle.grid
    # For each level, what each quota makes of it: that level, or nothing.
    reached = [
        [level if tally(trace.steps, grid, level) >= for_size(quota, grid) else EASY for quota in QUOTAS]
        for level in (MEDIUM, HARD, EXPERT)
    ]
    choices = [EXPERT if trace.level == NESTED else max(levels) for levels in product(*reached)]
    return Rated(setter, theirs, min(trace.level, EXPERT), score(trace), effort(trace.steps), choices)


def read(path: Path, genre: str | None, most_cells: int, seconds: float) -> Iterator[tuple[str, Rated]]:
    """Each puzzle with its game's title. What is left out is counted, on standard error."""
    left_out = Counter[str]()
    with path.open(newline="", encoding="utf-8-sig") as file:
        table = csv.DictReader(file, restval="")
        table.fieldnames = [name.strip().lower() for name in table.fieldnames or ()]
        if not {"url", "rating"} <= set(table.fieldnames):
            sys.exit(f"{path} needs the columns url and rating")
        for line in table:
            try:
                if (theirs := RATINGS.get(line["rating"].strip().lower())) is None:
                    raise InputError(f"a rating of {line['rating']!r}")
                entry = next(find(line["url"]), InputError("no link"))
                if isinstance(entry, LoopdeckError):
                    raise entry
                if genre not in (None, entry.puzzle.rules.name):
                    continue
                if len(entry.puzzle.view.squares) > most_cells:
                    raise InputError(f"over {most_cells} cells")
                yield entry.puzzle.rules.title, rated(entry.puzzle, theirs, line.get("setter", ""), seconds)
            except LoopdeckError as error:
                left_out[str(error)] += 1
    for reason, count in left_out.most_common():
        print(f"Left out {count}: {reason}", file=sys.stderr)


def fitted(puzzles: pd.DataFrame) -> int:
    """The quotas that agree most often, are seldom far out, lean neither way, and know an easy."""
    theirs = puzzles["theirs"].to_numpy()
    gaps = np.array([*puzzles["choices"]]).T - theirs
    same, far, lean = (each.mean(axis=1) for each in (gaps == 0, abs(gaps) > 1, np.sign(gaps)))
    easies = (gaps[:, theirs == EASY] == 0).sum(axis=1) / max(1, (theirs == EASY).sum())
    return int((same - 0.5 * far - 0.3 * abs(lean) + 0.1 * easies).argmax())


def cross_validated(puzzles: pd.DataFrame) -> "pd.Series[int]":
    best = {setter: fitted(puzzles[puzzles["setter"] != setter]) for setter in set(puzzles["setter"])}
    return puzzles.apply(lambda puzzle: puzzle["choices"][best[puzzle["setter"]]], axis=1)


def figures(puzzles: pd.DataFrame, ours: "pd.Series[int]") -> dict[str, str]:
    theirs = puzzles["theirs"]
    gap, easies = ours - theirs, ours[theirs == EASY]
    # A score is a level and a fraction, so it moves with its level.
    scores = ours + puzzles["score"] - puzzles["ours"]
    return {
        "the same level as the setter's": f"{(gap == 0).mean():.0%}",
        "within one level": f"{(gap.abs() <= 1).mean():.0%}",
        "harder than theirs, less easier than theirs": f"{round(100 * np.sign(gap).mean()):+} points",
        "their easies that we call easy": f"{(easies == EASY).mean():.0%} of {len(easies)}"
        if len(easies)
        else "",
        "rank correlation": f"{scores.rank().corr(theirs.rank()):.2f}",
        "rank correlation of effort": f"{puzzles['effort'].rank().corr(theirs.rank()):.2f}",
    }


def report(title: str, puzzles: pd.DataFrame) -> None:
    columns, setters = {"As graded": figures(puzzles, puzzles["ours"])}, puzzles["setter"].nunique()
    if setters > 1:
        columns[f"Cross-validated, {setters} setters"] = figures(puzzles, cross_validated(puzzles))
    heading(f"{title}: {len(puzzles)} puzzles", *columns)
    for name in columns["As graded"]:
        row(name, *(column[name] for column in columns.values()))
    heading("Theirs", *(f"Our {name}" for name in LEVELS))
    counts = Counter(zip(puzzles["theirs"], puzzles["ours"], strict=True))
    for theirs, name in enumerate(LEVELS):
        row(name, *(counts[theirs, ours] for ours in range(len(LEVELS))))
    medium, hard, expert = [*product(QUOTAS, repeat=3)][fitted(puzzles)]
    print(f"\nThe quotas that fit these best: medium {medium}, hard {hard}, expert {expert}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--genre", help="only this game")
    parser.add_argument("--most-cells", type=int, default=sys.maxsize, help="leave out larger boards")
    parser.add_argument("--timeout", type=float, default=60, help="seconds for each puzzle (default 60)")
    options, games = parser.parse_args(), defaultdict[str, list[Rated]](list)
    if not options.file.is_file():
        sys.exit(f"there is no file {options.file}")
    for title, puzzle in read(options.file, options.genre, options.most_cells, options.timeout):
        games[title].append(puzzle)
    if not games:
        sys.exit(f"{options.file} has no puzzle to grade")
    for title, puzzles in games.items():
        report(title, pd.DataFrame(puzzles))


if __name__ == "__main__":
    main()
