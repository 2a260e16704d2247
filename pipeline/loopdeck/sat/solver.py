"""The only importer of python-sat."""

import time
from collections.abc import Iterable, Sequence

from pysat.solvers import Minisat22

from loopdeck.errors import Undecided

# Solving in slices is what lets a deadline or Ctrl-C get a word in.
_CONFLICTS_PER_SLICE = 2000


class Solver:
    """An incremental solver whose first `link_count` variables are the links."""

    def __init__(self, link_count: int) -> None:
        self._solver = Minisat22()
        self._bits = [1 << link for link in range(link_count)]
        self.variables = link_count

    def new_variable(self) -> int:
        self.variables += 1
        return self.variables

    def add(self, clauses: Iterable[Sequence[int]]) -> None:
        add_clause = self._solver.add_clause
        for clause in clauses:
            add_clause(clause)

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
            self._solver.conf_budget(_CONFLICTS_PER_SLICE)
            found = self._solver.solve_limited(assumptions, expect_interrupt=True)
            if found is False:  # None only means that the slice is spent
                return None
            if found:
                model = self._solver.get_model()
                return sum([bit for bit, literal in zip(self._bits, model, strict=False) if literal > 0])
