"""Explaining a puzzle that may not be unique."""

import time
from collections.abc import Callable
from typing import TypeVar

from loopdeck.deduce.solve.trace import Trace
from loopdeck.edition.study import full_trace
from loopdeck.errors import Undecided
from loopdeck.model import Puzzle
from loopdeck.sat import Judgement, Verdict, judge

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
