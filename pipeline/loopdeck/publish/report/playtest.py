"""How well the scores agree with people's solve times."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import pandas as pd

from loopdeck.deck import Deck
from loopdeck.errors import InputError
from loopdeck.formats.playtest import Solve

FEWEST_PUZZLES = 8
_LONGEST_SITTING = 4 * 3600
#: Times are compared as logarithms. However tidy a playtest looks, one solve may be this far out by luck.
_LEAST_NOISE = 0.3
_LEAST_GAP = math.log(1.5)
_FALSE_ALARMS = 0.05  # the chance that noise alone lists any puzzle of a deck
_FEWEST_OF_A_SIZE = 4
_MOST_FITTED = 400


class Playtest(NamedTuple):
    #: By index in the deck: id, size, level, score, seconds (the median), solves, and with enough data
    #: expected (seconds) and surprise (the gap between the two, where 1 is as much as noise could give).
    puzzles: pd.DataFrame
    #: Rows, by the reason.
    left_out: Counter[str]
    #: Spearman's rho with its 95% interval; None with too little data.
    correlation: tuple[float, float, float] | None

    @property
    def disagreements(self) -> pd.DataFrame:
        apart = self.puzzles[self.puzzles["surprise"].abs() > 1]
        return apart.sort_values("surprise", key=abs, ascending=False, kind="stable")


def identified(solves: Sequence[Solve], decks: Sequence[Deck]) -> list[Solve]:
    """A row with an ID alone gets the key of the puzzle that has the ID now, if one does."""
    keys: dict[str, list[str]] = {}
    for deck in decks:
        for entry in deck.entries:
            keys.setdefault(entry.id.casefold(), []).append(entry.key)
    found = []
    for solve in solves:
        key, *others = [solve.key] if solve.key else keys.get(solve.id.casefold(), [""])
        if others:
            raise InputError(
                f"the playtest's ID {solve.id} belongs to more than one puzzle; "
                "report on one deck at a time, and give each puzzle its own ID"
            )
        found.append(solve._replace(key=key))
    return found


def strays(solves: Sequence[Solve], decks: Sequence[Deck]) -> tuple[list[str], list[str]]:
    """The IDs that no puzzle has, and those whose times were for a puzzle that has since gone."""
    keys = {entry.key for deck in decks for entry in deck.entries}
    unknown = dict.fromkeys(solve.id for solve in solves if not solve.key)
    return [*unknown], [*dict.fromkeys(solve.id for solve in solves if solve.key and solve.key not in keys)]


def compare(table: pd.DataFrame, keys: Sequence[str], solves: Sequence[Solve]) -> Playtest:
    index_of = {key: index for index, key in enumerate(keys)}
    fair, left_out = _sifted([solve for solve in solves if solve.key in index_of])
    times = pd.Series([solve.seconds for solve in fair], [index_of[solve.key] for solve in fair], float)
    each = times.groupby(level=0)
    puzzles = table[["id", "size", "level", "score"]].assign(seconds=each.median(), solves=each.size())
    puzzles = puzzles.dropna().assign(expected=math.nan, surprise=0.0)
    by_score, by_time = puzzles["score"].rank(), puzzles["seconds"].rank()
    if len(puzzles) < FEWEST_PUZZLES or by_score.nunique() == 1 or by_time.nunique() == 1:
        return Playtest(puzzles, left_out, None)
    return Playtest(_weighed(puzzles, times), left_out, _interval(by_score.corr(by_time), len(puzzles)))


def _sifted(solves: Sequence[Solve]) -> tuple[list[Solve], Counter[str]]:
    """First solves, in one sitting and unaided. Rows with no player repeat only if their times do."""
    fair, left_out, seen = [], Counter[str](), set()
    for solve in solves:
        if (who := (solve.key, solve.player.casefold() or solve.seconds)) in seen:
            left_out["repeated"] += 1
        elif solve.hinted:
            left_out["with a hint"] += 1
        elif solve.reloaded or solve.seconds > _LONGEST_SITTING:
            left_out["interrupted"] += 1
        else:
            fair.append(solve)
        seen.add(who)
    return fair, left_out


def _weighed(puzzles: pd.DataFrame, times: "pd.Series[float]") -> pd.DataFrame:
    """Each time beside the one that its score and size predict. Medians do the fitting, so that an odd
    puzzle cannot drag the line to itself."""
    logs = puzzles["seconds"].map(math.log)
    rest = logs - _slope(puzzles.assign(log=logs)) * puzzles["score"]
    sizes = rest.groupby(puzzles["size"])
    gap = rest - sizes.transform("median").where(sizes.transform("size") >= _FEWEST_OF_A_SIZE, rest.median())
    each = times.map(math.log).groupby(level=0)
    repeats = each.size() - 1
    between_players = math.sqrt((each.var() * repeats).sum() / max(1, repeats.sum()))
    between_puzzles = 1.4826 * gap.abs().median()  # a standard deviation that outliers do not swell
    noise = (max(_LEAST_NOISE, between_players) / puzzles["solves"] ** 0.5).clip(lower=between_puzzles)
    # Student's t, to first order: the noise is itself measured from few puzzles.
    z = NormalDist().inv_cdf(1 - _FALSE_ALARMS / 2 / len(puzzles))
    reach = (z + (z**3 + z) / (2 * len(puzzles))) * noise
    return puzzles.assign(expected=(logs - gap).map(math.exp), surprise=gap / reach.clip(lower=_LEAST_GAP))


def _slope(puzzles: pd.DataFrame) -> float:
    """Theil and Sen's, over pairs of one size if there are any."""
    some = puzzles.iloc[:: math.ceil(len(puzzles) / _MOST_FITTED)]
    score, log, size = (some[column].to_numpy() for column in ("score", "log", "size"))
    a, b = np.nonzero(score[:, None] > score)
    if (alike := size[a] == size[b]).sum() >= len(some):
        a, b = a[alike], b[alike]
    return max(0.0, float(np.median((log[a] - log[b]) / (score[a] - score[b])))) if len(a) else 0.0


def _interval(rho: float, count: int) -> tuple[float, float, float]:
    """Fisher's transform, with the wider variance that ranks call for."""
    centre = math.atanh(max(-0.999999, min(0.999999, rho)))
    spread = 1.96 * math.sqrt((1 + rho**2 / 2) / (count - 3))
    return rho, math.tanh(centre - spread), math.tanh(centre + spread)
