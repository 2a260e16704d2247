"""The quick solver's inner loops, compiled by Numba. They know tables and the loop rule, and nothing else.

board       the arrays, and what their numbers mean
tables      reading a table, and spreading facts
loops       the loop rule, and following a supposition
closure     the loop rule as a player first sees it
cuts        the loop rule over the border of a region
joints      the table of several touching clues
lemmas      keeping what has been argued
moves       how long a case is
arguments   what-ifs and splits
rivals      looking for a second loop
calls       what Python asks of one board
thinning    taking out clues
address     how the board is passed

No index is checked. After a change, run `make bounds`.
"""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from loopdeck.deduce.quick.compiled import calls, thinning
from loopdeck.deduce.quick.compiled.address import address_of
from loopdeck.deduce.quick.compiled.board import (
    COUNT,
    CUT,
    DART,
    FACT,
    KNOT,
    STATE,
    TABLE,
    WATCHER,
    WAY,
    Board,
    Record,
)
from loopdeck.deduce.quick.compiled.thinning import GROUP, PLAN, Job
from loopdeck.deduce.quick.compiling import compiled_for


class Calls(NamedTuple):
    wire: Any
    remember: Any
    reach: Any
    thin: Any


@cache
def load() -> Calls:
    """Take the functions from Numba's cache, or else compile them now."""
    # That cache notices a change only to this file, or to a function's closure. So the digest of all the
    # sources goes in there.
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    digest = int.from_bytes(sha256(sources).digest()[:7])

    def wire(board: Board, sources: Record) -> None:
        _ = digest
        calls.wire(address_of(board), sources)

    def remember(board: Board, facts: Record, needs: Record) -> None:
        _ = digest
        calls.remember(address_of(board), facts, needs)

    def reach(board: Board, goal: Record, start: int, seeks_rival: bool, what_ifs: int, splits: int) -> int:
        _ = digest
        return calls.reach(address_of(board), goal, start, seeks_rival, what_ifs, splits)

    def thin(board: Board, routine: Board, opening: Board, job: Job, fate: int) -> int:
        _ = digest
        boards = address_of(board), address_of(routine), address_of(opening)
        return thinning.thin(*boards, address_of(job), fate)

    numbers = np.zeros(0, np.int64)
    kinds = (STATE, FACT, np.int64, TABLE, WAY, COUNT, DART, WATCHER, np.int64, np.int64, KNOT, CUT)
    board = Board(*(np.zeros(0, kind) for kind in kinds))
    job = Job(np.zeros(0, PLAN), np.zeros(0, GROUP), numbers, numbers, numbers)
    return Calls(
        compiled_for(wire, board, numbers),
        compiled_for(remember, board, numbers, numbers),
        compiled_for(reach, board, numbers, 0, False, 0, 0),
        compiled_for(thin, board, board, board, job, 0),
    )
