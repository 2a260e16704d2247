"""How well the scores agree with people's solve times."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from loopdeck.errors import InputError
from loopdeck.formats.playtest import Solve

FEWEST_PUZZLES = 8
DISAGREEMENT = 0.4  # the gap between a puzzle's two percentile ranks


class Playtest(NamedTuple):
    #: By index in the deck: id, level, score, seconds (the median), solves and gap.
    puzzles: pd.DataFrame
    hinted: int  # solves left out
    #: Spearman's rho with its 95% interval; None with too little data.
    correlation: tuple[float, float, float] | None

    @property
    def disagreements(self) -> pd.DataFrame:
        apart = self.puzzles[self.puzzles["gap"].abs() >= DISAGREEMENT]
        return apart.sort_values("gap", key=abs, ascending=False, kind="stable")


def unknown_ids(tables: Sequence[pd.DataFrame], solves: Sequence[Solve]) -> list[str]:
    owners = Counter(name for table in tables for name in set(table["id"].str.casefold()))
    for solve in solves:
        if owners[solve.id.casefold()] > 1:
            raise InputError(
                f"the playtest's ID {solve.id} is in more than one of these decks; report on one at a time"
            )
    return list(dict.fromkeys(solve.id for solve in solves if not owners[solve.id.casefold()]))


def compare(table: pd.DataFrame, solves: Sequence[Solve]) -> Playtest:
    """Solves with a hint are left out: they time the hint as much as the puzzle."""
    index_of = {name.casefold(): index for index, name in enumerate(table["id"])}
    ours = [solve for solve in solves if solve.id.casefold() in index_of]
    unaided = [solve for solve in ours if not solve.hinted]
    times = pd.Series(
        [s.seconds for s in unaided], [index_of[s.id.casefold()] for s in unaided], float
    ).groupby(level=0)
    puzzles = table[["id", "level", "score"]].assign(seconds=times.median(), solves=times.size()).dropna()
    by_score, by_time = puzzles["score"].rank(), puzzles["seconds"].rank()
    puzzles = puzzles.assign(gap=(by_time - by_score) / max(1, len(puzzles) - 1))
    enough = len(puzzles) >= FEWEST_PUZZLES and by_score.nunique() > 1 and by_time.nunique() > 1
    return Playtest(
        puzzles, len(ours) - len(unaided), _interval(by_score.corr(by_time), len(puzzles)) if enough else None
    )


def _interval(rho: float, count: int) -> tuple[float, float, float]:
    """Fisher's transform, with the wider variance that ranks call for."""
    centre = math.atanh(max(-0.999999, min(0.999999, rho)))
    spread = 1.96 * math.sqrt((1 + rho**2 / 2) / (count - 3))
    return rho, math.tanh(centre - spread), math.tanh(centre + spread)
