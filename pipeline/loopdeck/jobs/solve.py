"""Judging a board, with its count and its forced links if they are asked for."""

import time
from contextlib import suppress
from typing import Any, NamedTuple

from loopdeck.errors import Undecided
from loopdeck.model import Grid, Puzzle
from loopdeck.sat import Judgement, Verdict, judge
from loopdeck.sat.forced import Forced, forced


class Solved(NamedTuple):
    judgement: Judgement
    forced: Forced | None
    #: What was asked for.
    counting: bool
    forcing: bool

    @property
    def lacks_forced(self) -> bool:
        return self.forcing and self.forced is None and self.judgement.verdict is not Verdict.NONE

    def to_json(self, grid: Grid) -> dict[str, Any]:
        data = self.judgement.to_json(grid, self.counting)
        return data | {"forced": self.forced and self.forced.to_json(grid)} if self.forcing else data


def solve(puzzle: Puzzle, seconds: float, *, counting: bool = False, forcing: bool = False) -> Solved:
    deadline, shared = time.monotonic() + seconds, None
    # The count comes last, since it may use all the time that there is.
    judgement = judge(puzzle, timeout=seconds)
    if forcing and judgement.loops:
        with suppress(Undecided):
            shared = forced(puzzle, deadline)
    if counting and judgement.verdict is Verdict.MULTIPLE:
        total = judge(puzzle, count=True, timeout=deadline - time.monotonic()).total
        judgement = judgement._replace(total=total)
    elif counting and judgement.verdict is not Verdict.UNDECIDED:
        judgement = judgement._replace(total=len(judgement.loops))
    return Solved(judgement, shared, counting, forcing)
