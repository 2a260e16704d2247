"""We call python-sat's compiled module, which is undocumented; its public wrapper says what we should get."""

from random import Random

from pysat.solvers import Minisat22

from loopdeck.sat.solver import Solver

LINKS = 12


def test_the_binding_agrees_with_the_public_wrapper():
    rng, outcomes = Random(1), set()

    def literals(count):
        return [rng.choice((variable, -variable)) for variable in rng.sample(range(1, LINKS + 1), count)]

    for _ in range(100):
        clauses = [literals(LINKS), *(literals(3) for _ in range(40))]
        solver = Solver(LINKS)
        solver.add(clauses)
        with Minisat22(bootstrap_with=clauses) as wrapper:
            for assumptions in ([], literals(1), literals(3)):
                links = solver.solve(assumptions, None)
                assert (links is not None) == wrapper.solve(assumptions)
                outcomes.add(links is None)
                if links is not None:
                    model = [link + 1 if links >> link & 1 else ~link for link in range(LINKS)]
                    assert wrapper.solve(model + assumptions)
    assert outcomes == {True, False}
