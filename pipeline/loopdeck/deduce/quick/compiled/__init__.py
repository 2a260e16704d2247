"""The quick solver's inner loops, compiled by Numba. They know tables and the loop rule, and nothing else.

board       the arrays, and what their numbers mean
tables      reading a table, and spreading facts
loops       the loop rule, and following a supposition
joints      the table of several touching clues
lemmas      keeping what has been argued
moves       how long a case is
arguments   what-ifs and splits
rivals      looking for a second loop
calls       what Python asks
address     how the board is passed

No index is checked. After a change, run the tests with NUMBA_BOUNDSCHECK=1 and an empty NUMBA_CACHE_DIR.
"""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import numpy as np
from numba import njit, typeof
from numba.core import event

from loopdeck.deduce.quick.compiled import calls
from loopdeck.deduce.quick.compiled.address import address_of
from loopdeck.deduce.quick.compiled.board import COUNT, DART, FACT, STATE, TABLE, WATCHER, WAY, Board, Record
from loopdeck.errors import LoopdeckError


def _compiled(digest: int) -> list[Any]:
    # Numba's cache notices a change only to this file, or to a function's closure. So the digest of all
    # the sources goes in there.
    def wire(board: Board, sources: Record) -> None:
        _ = digest
        calls.wire(address_of(board), sources)

    def prune(board: Board) -> None:
        _ = digest
        calls.prune(address_of(board))

    def remember(board: Board, facts: Record, needs: Record) -> None:
        _ = digest
        calls.remember(address_of(board), facts, needs)

    def reach(board: Board, goal: Record, afresh: bool, seeks_rival: bool, what_ifs: int, splits: int) -> int:
        _ = digest
        return calls.reach(address_of(board), goal, afresh, seeks_rival, what_ifs, splits)

    functions = [njit(no_cfunc_wrapper=True)(function) for function in (wire, prune, remember, reach)]
    with suppress(RuntimeError):  # there is nowhere to keep them, so each run compiles
        for function in functions:
            function.enable_caching()
    return functions


_sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
wire, prune, remember, reach = _compiled(int.from_bytes(sha256(_sources).digest()[:7]))


class _FirstCompile(event.Listener):
    def __init__(self, tell: Callable[[], None]) -> None:
        self._untold = [tell]

    def on_start(self, _: object) -> None:
        if self._untold:
            self._untold.pop()()

    def on_end(self, _: object) -> None:
        pass


def load(on_compiling: Callable[[], None]) -> None:
    """Take the four functions from Numba's cache, or else compile them now."""
    numbers = np.zeros(0, np.int64)
    kinds = (STATE, FACT, np.int64, TABLE, WAY, COUNT, DART, WATCHER, np.int64, np.int64)
    board = Board(*(np.zeros(0, kind) for kind in kinds))
    with event.install_listener("numba:compile", _FirstCompile(on_compiling)):
        for function, *arguments in (
            (wire, numbers),
            (prune,),
            (remember, numbers, numbers),
            (reach, numbers, True, False, 0, 0),
        ):
            try:
                function.compile(tuple(map(typeof, (board, *arguments))))
            except (UnpicklingError, EOFError):
                folder = function.stats.cache_path
                raise LoopdeckError(f"the compiled code in {folder} is damaged; delete that folder") from None
