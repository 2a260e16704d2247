"""Turning effort into minutes, by the times of a playtest. Without times, nothing is claimed."""

import math
from typing import NamedTuple

import pandas as pd

from loopdeck.words import counted

FEWEST_TIMED = 4
_TELLING = 8  # puzzles; among fewer, times may well fall with effort by chance


class Pace(NamedTuple):
    #: For each unit of effort: the median over the timed puzzles.
    seconds: float
    puzzles: int
    #: Half of their times are within this factor of what it predicts.
    spread: float

    def minutes(self, efforts: "pd.Series[float]") -> "pd.Series[float]":
        return (efforts * self.seconds / 60).round(1).clip(lower=0.1)


def pace_of(efforts: "pd.Series[float]", seconds: "pd.Series[float]") -> Pace | None:
    """Both are by index in the deck. None if too few have times, or if more effort took less time."""
    timed = pd.DataFrame({"effort": efforts, "seconds": seconds}).query("effort > 0 and seconds > 0")
    if len(timed) < FEWEST_TIMED:
        return None
    if len(timed) >= _TELLING and timed.rank().cov().to_numpy()[0, 1] < 0:
        return None
    logs = (timed["seconds"] / timed["effort"]).map(math.log)
    return Pace(math.exp(logs.median()), len(timed), math.exp((logs - logs.median()).abs().median()))


def about_minutes(minutes: float) -> str:
    return "under a minute" if minutes < 0.75 else f"about {counted(round(minutes), 'minute')}"
