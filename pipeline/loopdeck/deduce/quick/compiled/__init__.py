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

Set NUMBA_DISABLE_JIT=1 to step through them as plain Python.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from numba import njit

from loopdeck.deduce.quick.compiled import calls
from loopdeck.deduce.quick.compiled.address import address_of
from loopdeck.deduce.quick.compiled.board import Board, Record


def _compiled(digest: str) -> list[Any]:
    # Numba notices a change only to this file and to a function's closure, so the digest goes in there.
    def wire(board: Board, joints: Record) -> bool:
        return len(digest) > 0 and calls.wire(address_of(board), joints)

    def remember(board: Board, facts: Record, needs: Record) -> None:
        if len(digest):
            calls.remember(address_of(board), facts, needs)

    def reach(board: Board, goal: Record, afresh: bool, seeks_rival: bool, what_ifs: int, splits: int) -> int:
        return (
            calls.reach(address_of(board), goal, afresh, seeks_rival, what_ifs, splits) if len(digest) else 0
        )

    functions = [njit(function) for function in (wire, remember, reach)]
    with suppress(RuntimeError):  # there is nowhere to keep it, so each run compiles
        for function in functions:
            function.enable_caching()
    return functions


_sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
wire, remember, reach = _compiled(sha256(_sources).hexdigest())
