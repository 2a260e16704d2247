"""The only importer of python-sat.

MiniSat, because it can be interrupted (CaDiCaL cannot) and heeds assumptions (Kissat does not). While it
searches, Python cannot look at the clock or act on Ctrl-C, and a plain `solve()` would leave SIGINT blocked.
So a thread interrupts a long search several times a second, and it then goes on with all that it learnt.
A budget of conflicts would do the same, but python-sat misreads the budget on Windows.
"""

import threading
import time
from collections.abc import Iterable

from pysat.card import CardEnc, EncType
from pysat.solvers import Minisat22

from loopdeck.errors import check_time

_SLICE = 0.1  # seconds


class _Interrupter:
    """One thread for all solvers: a timer for each search would cost more than most searches do."""

    def __init__(self) -> None:
        self._searching: dict[Minisat22, float] = {}
        self._thread: threading.Thread | None = None

    def _run(self) -> None:
        while True:
            time.sleep(_SLICE)
            for solver, started in self._searching.copy().items():
                if time.monotonic() - started > _SLICE:  # left alone, a quick search always ends the same way
                    solver.interrupt()

    def search(self, solver: Minisat22, assumptions: list[int]) -> bool | None:
        """Whether there is a model, or None if the slice ended first."""
        if not (self._thread and self._thread.is_alive()):  # a fork leaves it behind
            self._thread = threading.Thread(target=self._run, daemon=True)
            self._thread.start()
        self._searching[solver] = time.monotonic()
        try:
            found: bool | None = solver.solve_limited(assumptions, expect_interrupt=True)
        finally:
            del self._searching[solver]
        if found is None:
            solver.clear_interrupt()
        return found


_INTERRUPTER = _Interrupter()


class Solver:
    """An incremental solver whose first variables are the links, and the next the cells' shading."""

    def __init__(self, link_count: int, shaded_cells: int = 0) -> None:
        self._solver = Minisat22()
        self._links = [1 << link for link in range(link_count)]
        self._variables = link_count + shaded_cells

    def new_variable(self) -> int:
        self._variables += 1
        return self._variables

    def add(self, clauses: Iterable[list[int]]) -> None:
        self._solver.append_formula(clauses)

    def exactly(self, literals: list[int], count: int) -> list[list[int]]:
        """Clauses, over new variables, for a count too long to spell out."""
        encoding = CardEnc.equals(literals, count, top_id=self._variables, encoding=EncType.seqcounter)
        self._variables = max(self._variables, encoding.nv)
        return list(encoding.clauses)

    def solve(self, assumptions: list[int], deadline: float | None) -> int | None:
        """The links that are on in some model, or None if there is no model."""
        found = None
        while found is None:
            check_time(deadline)
            found = _INTERRUPTER.search(self._solver, assumptions)
        if not found:
            return None
        model = zip(self._links, self._solver.get_model(), strict=False)
        return sum([link for link, literal in model if literal > 0])
