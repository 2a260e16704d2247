"""The only importer of python-sat.

MiniSat is called through `pysolvers`, python-sat's compiled module. Its wrapper, `pysat.solvers`, slows a
short run, mostly by what it imports. `pysolvers` is undocumented, so a test checks that the two agree.
"""

import time
import weakref
from collections.abc import Iterable, Sequence
from operator import itemgetter

import pysolvers

from loopdeck.errors import Undecided

# Solving in slices is what lets a deadline or Ctrl-C get a word in.
_CONFLICTS_PER_SLICE = 2000
# The flags `main_thread` and `expect_interrupt`, set so that MiniSat leaves Python's signal handlers alone.
_NO_SIGNALS = (0, 1)


class Solver:
    """An incremental solver whose first `link_count` variables are the links."""

    def __init__(self, link_count: int) -> None:
        self._solver = pysolvers.minisat22_new()
        weakref.finalize(self, pysolvers.minisat22_del, self._solver).atexit = False
        self._last_link = link_count - 1
        self._digits = ["", *"1" * link_count, *"0" * link_count]  # by literal; negative ones wrap round
        self.variables = link_count

    def new_variable(self) -> int:
        self.variables += 1
        return self.variables

    def add(self, clauses: Iterable[Sequence[int]]) -> None:
        add_clause, solver = pysolvers.minisat22_add_cl, self._solver
        for clause in clauses:
            add_clause(solver, clause)

    def exactly(self, literals: list[int], count: int) -> list[list[int]]:
        """Clauses, over new variables, for a count too long to spell out."""
        from pysat.card import CardEnc, EncType

        encoding = CardEnc.equals(literals, count, top_id=self.variables, encoding=EncType.seqcounter)
        self.variables = max(self.variables, encoding.nv)
        return list(encoding.clauses)

    def solve(self, assumptions: list[int], deadline: float | None) -> int | None:
        """The links that are on in some model, or None if there is no model."""
        while True:
            if deadline is not None and time.monotonic() > deadline:
                raise Undecided("the time limit ran out")
            pysolvers.minisat22_cbudget(self._solver, _CONFLICTS_PER_SLICE)
            found = pysolvers.minisat22_solve_lim(self._solver, assumptions, *_NO_SIGNALS)
            if found is False:  # None only means that the slice is spent
                return None
            if found:
                literals = pysolvers.minisat22_model(self._solver)[self._last_link :: -1]
                return int("".join(itemgetter(*literals)(self._digits)), 2)
