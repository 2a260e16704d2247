"""Round Trip for two general solvers. `python peers.py clingo|cp-sat FILE` prints a verdict for each chart.

Both read the charts with Loopdeck's own reader, use one thread, and stop at the second solution.
"""

import sys
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from loopdeck.formats.inputs import read_boards
from loopdeck.genres.round_trip.sections import SIDES
from loopdeck.model import Grid, Puzzle

VERDICTS = ("none", "unique", "multiple")

# Each cell is two nodes, one for each lane. A turn joins a cell's two nodes, and a crossing leaves them
# apart, so a drawing is one loop exactly when the nodes that it uses form one cycle.
ASP = """
{ on(L) } :- edge(L,_,_).
{ on(L) } :- turn(L,_,_).
at(L,A,B) :- edge(L,A,B).  at(L,B,A) :- edge(L,A,B).
at(L,A,B) :- turn(L,A,B).  at(L,B,A) :- turn(L,A,B).
used(A) :- at(L,A,_), on(L).
:- used(A), #count { L : at(L,A,_), on(L) } != 2.

seen(A+1) :- used(A), node(A).  seen(A+1) :- seen(A), node(A).
reached(A) :- used(A), not seen(A).
reached(B) :- reached(A), at(L,A,B), on(L).
:- used(A), not reached(A).
:- not used(_).

clear(C,0) :- clue(C,_).
clear(C,I+1) :- clear(C,I), sight(C,I,L), not on(L).
starts(C,I) :- clear(C,I), sight(C,I,L), on(L).
:- clue(C,0), starts(C,_).
:- clue(C,K), K > 0, not starts(C,_).
:- clue(C,K), K > 0, starts(C,I), not sight(C,I+K-2,_).
:- clue(C,K), starts(C,I), sight(C,J,L), I < J, J < I+K-1, not on(L).
:- clue(C,K), starts(C,I), sight(C,I+K-1,L), on(L).
"""


def lane_edges(grid: Grid) -> Iterator[tuple[int, int, int]]:
    for lane, lines in enumerate((grid.row_cells, grid.column_cells)):
        for a, b in (pair for line in lines for pair in pairwise(line)):
            yield grid.between[a, b], 2 * a + lane, 2 * b + lane


def with_clingo(puzzle: Puzzle) -> int:
    import clingo

    grid = puzzle.grid
    facts = [f"node(0..{2 * len(grid.cells) - 1})."]
    facts += [f"edge({link},{a},{b})." for link, a, b in lane_edges(grid)]
    facts += [f"turn(t({cell}),{2 * cell},{2 * cell + 1})." for cell in grid.cells]
    for number, clue in enumerate(puzzle.clues):
        facts.append(f"clue({number},{clue.value}).")
        line = SIDES[clue.kind].line(grid, clue.place)
        facts += [f"sight({number},{place},{link})." for place, link in enumerate(line)]
    control = clingo.Control(["--models=2", "--warn=none"])
    control.add("base", [], ASP + "\n".join(facts))
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return sum(1 for _ in models)


def with_cp_sat(puzzle: Puzzle) -> int:
    from ortools.sat.python import cp_model

    grid, model = puzzle.grid, cp_model.CpModel()
    arcs: list[Any] = [(node, node, model.new_bool_var("")) for node in range(2 * len(grid.cells))]

    def either_way(a: int, b: int) -> Any:
        there, back, used = (model.new_bool_var("") for _ in range(3))
        arcs.extend([(a, b, there), (b, a, back)])
        model.add_exactly_one(there, back, ~used)
        return used

    on = {link: either_way(a, b) for link, a, b in lane_edges(grid)}
    for cell in grid.cells:
        either_way(2 * cell, 2 * cell + 1)
    model.add_circuit(arcs)
    model.add_bool_or(on.values())
    for clue in puzzle.clues:
        line, length = [on[link] for link in SIDES[clue.kind].line(grid, clue.place)], clue.value - 1
        if not clue.value:
            model.add_bool_and(~link for link in line)
            continue
        starts = [model.new_bool_var("") for _ in range(len(line) - length + 1)]
        model.add_exactly_one(starts)
        for first, start in enumerate(starts):
            pattern = (
                link if first <= n < first + length else ~link
                for n, link in enumerate(line[: first + length + 1])
            )
            model.add_bool_and(pattern).only_enforce_if(start)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    for found in range(2):
        if solver.solve(model) == cp_model.INFEASIBLE:
            return found
        model.add_bool_or(~link if solver.boolean_value(link) else link for link in on.values())
    return 2


PEERS: dict[str, Callable[[Puzzle], int]] = {"clingo": with_clingo, "cp-sat": with_cp_sat}

if __name__ == "__main__":
    for entry in read_boards(sys.argv[2:]):
        print(VERDICTS[PEERS[sys.argv[1]](entry.puzzle)])
