"""How well the scores agree with people's solve times.

A larger board takes longer whatever its grade, and in a book size and level rise together. So that size
cannot pass for good grading, puzzles are compared only with others of their size.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import pandas as pd

from loopdeck.deck import Deck
from loopdeck.errors import InputError
from loopdeck.formats.playtest import Timing
from loopdeck.model import BEYOND, LEVELS
from loopdeck.model.grid import parse_size
from loopdeck.publish.report.pace import Pace, pace_of

FEWEST_PUZZLES = 8
_LONGEST_SITTING = 4 * 3600
#: Times are compared as logarithms. However tidy a playtest looks, one solve may be this far out by luck.
_LEAST_NOISE = 0.3
_LEAST_GAP = math.log(1.5)
_FALSE_ALARMS = 0.05  # the chance that noise alone lists any puzzle of a deck
FEWEST_OF_A_SIZE = 4
_MOST_FITTED = 400


class Time(NamedTuple):
    """One row of a playtest."""

    place: int  # of its puzzle in the deck
    timing: Timing
    #: Why it does not count, if it does not.
    left_out: str


class Upset(NamedTuple):
    """Two levels whose times are the wrong way round."""

    harder: str
    easier: str
    #: In how many of the pairs, with a puzzle of each level, the harder one was the quicker.
    quicker: int
    pairs: int


class Correlation(NamedTuple):
    """Spearman's rho, with its 95% interval."""

    rho: float
    low: float
    high: float


class Playtest(NamedTuple):
    times: list[Time]
    #: By index in the deck, for each puzzle with a time that counts: seconds (the median) and solves.
    medians: pd.DataFrame
    #: Those of them that have a score, with id, size, level and score; and with enough data, expected
    #: (seconds) and surprise (the gap between the two, where 1 is as much as noise could give).
    puzzles: pd.DataFrame
    #: Within sizes; None with too little data.
    correlation: Correlation | None
    pace: Pace | None

    @property
    def left_out(self) -> Counter[str]:
        """Rows, by the reason."""
        return Counter(time.left_out for time in self.times if time.left_out)

    @property
    def confirms_scores(self) -> bool:
        return self.correlation is not None and self.correlation.low > 0

    @property
    def runs_backwards(self) -> bool:
        return self.correlation is not None and self.correlation.rho <= 0

    @property
    def sizes(self) -> dict[str, pd.DataFrame]:
        """The puzzles of each size, from the smallest."""
        groups = {str(size): rows for size, rows in self.puzzles.groupby("size")}
        return {size: groups[size] for size in sorted(groups, key=_cells)}

    @property
    def backward_sizes(self) -> dict[str, float]:
        """With its rho, each size whose times plainly fall as scores rise, though the whole deck's do not."""
        each = {} if self.runs_backwards else {size: _correlation(rows) for size, rows in self.sizes.items()}
        return {size: found.rho for size, found in each.items() if found and found.high < 0}

    @property
    def levels(self) -> dict[str, list[tuple[str, int, float]]]:
        """By size, each level that has times, with how many puzzles have, and the median of their medians."""
        return {
            size: [(level, len(some), some["seconds"].median()) for level, some in _by_level(rows).items()]
            for size, rows in self.sizes.items()
        }

    @property
    def upsets(self) -> list[Upset]:
        """Pairs are of one size or, if two levels share none, have the harder puzzle on the larger board."""
        found = []
        for (easier, low), (harder, high) in combinations(_by_level(self.puzzles).items(), 2):
            larger_by = np.subtract.outer([*map(_cells, high["size"])], [*map(_cells, low["size"])])
            fair = larger_by == 0 if (larger_by == 0).any() else larger_by > 0
            quicker = fair & np.less.outer(high["seconds"].to_numpy(), low["seconds"].to_numpy())
            if quicker.sum() > fair.sum() / 2:
                found.append(Upset(harder, easier, int(quicker.sum()), int(fair.sum())))
        return sorted(found, key=lambda upset: -upset.quicker / upset.pairs)

    @property
    def disagreements(self) -> pd.DataFrame:
        apart = self.puzzles[self.puzzles["surprise"].abs() > 1]
        return apart.sort_values("surprise", key=abs, ascending=False, kind="stable")


def _cells(size: str) -> int:
    return math.prod(parse_size(size))


def _by_level(puzzles: pd.DataFrame) -> dict[str, pd.DataFrame]:
    groups = {level: puzzles[puzzles["level"] == level] for level in (*LEVELS, BEYOND)}
    return {level: rows for level, rows in groups.items() if len(rows)}


def clock(seconds: float) -> str:
    """As in 2:05, or 1:02:05."""
    minutes, rest = divmod(max(1, round(seconds)), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def identified(timings: Sequence[Timing], decks: Sequence[Deck]) -> list[Timing]:
    """A row with an ID alone gets the key of the puzzle that has the ID now, if one does."""
    keys: dict[str, list[str]] = {}
    for deck in decks:
        for entry in deck.entries:
            keys.setdefault(entry.id.casefold(), []).append(entry.key)
    found = []
    for timing in timings:
        key, *others = [timing.key] if timing.key else keys.get(timing.id.casefold(), [""])
        if others:
            raise InputError(
                f"the playtest's ID {timing.id} belongs to more than one puzzle; "
                "report on one deck at a time, and give each puzzle its own ID"
            )
        found.append(timing._replace(key=key))
    return found


def strays(timings: Sequence[Timing], decks: Sequence[Deck]) -> tuple[list[Timing], list[Timing]]:
    """The rows with an ID that no puzzle has, and those for a puzzle that has since gone."""
    keys = {entry.key for deck in decks for entry in deck.entries}
    unknown = [timing for timing in timings if not timing.key]
    return unknown, [timing for timing in timings if timing.key and timing.key not in keys]


def compare(table: pd.DataFrame, keys: Sequence[str], timings: Sequence[Timing]) -> Playtest:
    times = _sifted(keys, timings)
    fair = [time for time in times if not time.left_out]
    seconds = pd.Series([time.timing.seconds for time in fair], [time.place for time in fair], float)
    each = seconds.groupby(level=0)
    medians = pd.DataFrame({"seconds": each.median(), "solves": each.size()})
    puzzles = table[["id", "size", "level", "score"]].join(medians)
    puzzles = puzzles.dropna().assign(expected=math.nan, surprise=0.0)
    puzzles["size"] = _turned_alike(puzzles["size"])
    correlation = _correlation(puzzles)
    pace = pace_of(table["effort"], medians["seconds"])
    return Playtest(times, medians, _weighed(puzzles, seconds) if correlation else puzzles, correlation, pace)


def _turned_alike(sizes: Iterable[str]) -> list[str]:
    """A board on its side is no larger, so 5x6 goes by the name of an earlier 6x5."""
    names: dict[frozenset[int], str] = {}
    return [names.setdefault(frozenset(parse_size(size)), size) for size in sizes]


def _sifted(keys: Sequence[str], timings: Sequence[Timing]) -> list[Time]:
    """Only first solves count, in one sitting and unaided. Rows with no player repeat if their times do."""
    places: dict[str, int] = {}
    for place, key in enumerate(keys):
        places.setdefault(key, place)  # a later copy of a puzzle is the broken one
    times, seen = [], set()
    for timing in timings:
        if (who := (timing.key, timing.player.casefold() or timing.seconds)) in seen:
            left_out = "repeated"
        elif timing.hinted:
            left_out = "with a hint"
        elif timing.reloaded or timing.seconds > _LONGEST_SITTING:
            left_out = "interrupted"
        else:
            left_out = ""
        seen.add(who)
        if timing.key in places:
            times.append(Time(places[timing.key], timing, left_out))
    return times


def _weighed(puzzles: pd.DataFrame, times: "pd.Series[float]") -> pd.DataFrame:
    """Each time beside the one that its score and size predict. Medians do the fitting, so that an odd
    puzzle cannot drag the line to itself. Nothing is expected of a size that has too few puzzles."""
    logs = puzzles["seconds"].map(math.log)
    rest = logs - _slope(puzzles.assign(log=logs)) * puzzles["score"]
    sizes = rest.groupby(puzzles["size"])
    gap = rest - sizes.transform("median").where(sizes.transform("size") >= FEWEST_OF_A_SIZE)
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
    """Theil and Sen's, over pairs of one size."""
    some = puzzles.iloc[:: math.ceil(len(puzzles) / _MOST_FITTED)]
    score, log, size = (some[column].to_numpy() for column in ("score", "log", "size"))
    a, b = np.nonzero((score[:, None] > score) & (size[:, None] == size))
    return max(0.0, float(np.median((log[a] - log[b]) / (score[a] - score[b])))) if len(a) else 0.0


def _correlation(puzzles: pd.DataFrame) -> Correlation | None:
    """Puzzles are ranked within their size, and the ranks of all sizes are then correlated together."""
    varied = puzzles[puzzles.groupby("size")["score"].transform("nunique") > 1]
    sizes = varied.groupby("size")
    count = len(varied) - sizes.ngroups + 1  # each further size costs one puzzle's worth of evidence
    places = sizes["score"].transform("size") + 1
    by_score, by_time = (sizes[column].rank() / places for column in ("score", "seconds"))
    if count < FEWEST_PUZZLES or by_time.nunique() == 1:
        return None
    rho = by_score.corr(by_time)
    # Fisher's transform, with the wider variance that ranks call for.
    centre = math.atanh(max(-0.999999, min(0.999999, rho)))
    spread = 1.96 * math.sqrt((1 + rho**2 / 2) / (count - 3))
    return Correlation(rho, math.tanh(centre - spread), math.tanh(centre + spread))
