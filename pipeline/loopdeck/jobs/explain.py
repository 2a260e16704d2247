"""Explaining a puzzle that may not be unique."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from loopdeck.deduce.solve.trace import PartialTrace, Trace
from loopdeck.edition.study import full_trace
from loopdeck.errors import Undecided
from loopdeck.genres import genre_of
from loopdeck.model import LEVELS, Puzzle
from loopdeck.sat import Judgement, Verdict, judge
from loopdeck.sat.forced import Forced, forced

Told = TypeVar("Told")


def explain(puzzle: Puzzle, tell: Callable[[Trace], Told], seconds: float) -> Told | Judgement:
    """The solve of a unique puzzle, as `tell` puts it; for any other, its verdict."""
    started, judgement = time.monotonic(), judge(puzzle, timeout=seconds)
    if judgement.verdict is not Verdict.UNIQUE:
        return judgement
    try:
        return tell(full_trace(puzzle, seconds - (time.monotonic() - started)))
    except Undecided:
        return Judgement(Verdict.UNDECIDED, ())


def reaches(puzzle: Puzzle, shared: Forced | None, deadline: float) -> Iterator[PartialTrace]:
    """How far each level gets on a puzzle that has a loop, from easy up. No reasoning can find more than
    all solutions share, so from there on the search is spared. Raises Undecided at the deadline."""
    trace = None
    for level in range(len(LEVELS)):
        if not (trace and shared and trace.facts == puzzle.grid.facts(*shared)):
            trace = PartialTrace(puzzle, genre_of(puzzle).techniques, level, deadline)
        yield trace


def furthest(puzzle: Puzzle, deadline: float) -> tuple[PartialTrace | None, bool]:
    """The solve of the highest level that stalled in time, and whether that is the highest of all."""
    shared, traces = None, []
    with suppress(Undecided):
        shared = forced(puzzle, (time.monotonic() + deadline) / 2)
    with suppress(Undecided):
        for trace in reaches(puzzle, shared, deadline):
            trace.deadline = None  # what was found in time is told in full
            traces.append(trace)
    return (traces[-1] if traces else None), len(traces) == len(LEVELS)
