"""The games for general solvers. `python peers.py clingo|cp-sat FILE` prints a verdict for each board.

Both read the boards with Loopdeck's own reader, use one thread, and stop at the second solution.
CP-SAT has a model for charts only.
"""

import json
import sys
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from loopdeck.formats.inputs import read_boards
from loopdeck.genres.round_trip.sections import SIDES
from loopdeck.model import Grid, Puzzle
from loopdeck.model.grid import NO_LINK

VERDICTS = ("none", "unique", "multiple")
MODELS = Path(__file__).with_name("asp")


def lane_edges(grid: Grid) -> Iterator[tuple[int, int, int]]:
    """A chart's cell is two nodes, one for each lane. A turn joins them, and a crossing leaves them apart,
    so a drawing is one loop exactly when the nodes that it uses form one cycle."""
    for lane, lines in enumerate((grid.row_cells, grid.column_cells)):
        for a, b in (pair for line in lines for pair in pairwise(line)):
            yield grid.between[a, b], 2 * a + lane, 2 * b + lane


def chart_facts(grid: Grid) -> Iterator[str]:
    yield from (f"edge({link},{a},{b})." for link, a, b in lane_edges(grid))
    yield from (f"edge(turn({cell}),{2 * cell},{2 * cell + 1})." for cell in grid.cells)
    for name, side in SIDES.items():
        for place in side.places(grid):
            yield from (f"sight({name},{place},{n},{link})." for n, link in enumerate(side.line(grid, place)))


def edge_facts(grid: Grid) -> Iterator[str]:
    return (f"edge({link},{a},{b})." for link, (a, b) in enumerate(grid.ends))


def masyu_facts(grid: Grid) -> Iterator[str]:
    yield from edge_facts(grid)
    for cell, exits in enumerate(grid.exits):
        for way, link in enumerate(exits):
            if link != NO_LINK:
                yield f"way({cell},{way},{link},{sum(grid.ends[link]) - cell})."


def slitherlink_facts(grid: Grid) -> Iterator[str]:
    yield from edge_facts(grid)
    yield from (f"side({face},{link})." for face, sides in enumerate(grid.sides) for link in sides)


def yajilin_facts(grid: Grid) -> Iterator[str]:
    yield from masyu_facts(grid)
    yield f"side({grid.width};{grid.height})."


FACTS = {
    "round-trip": chart_facts,
    "yajilin": yajilin_facts,
    "masyu": masyu_facts,
    "slitherlink": slitherlink_facts,
}


@cache
def grounded(genre: str, grid: Grid) -> tuple[Any, dict[tuple[str, int, int], int]]:
    """A solver for every board of a size, and the literal of each clue that one could have.

    Loopdeck keeps a solver for each size too, and grounding each board afresh takes several times as long.
    """
    import clingo

    control = clingo.Control(["--models=2", "--warn=none"])
    for model in ("loop", genre):
        control.load(str(MODELS / f"{model}.lp"))
    control.add("base", [], "".join(FACTS[genre](grid)))
    control.ground([("base", [])])
    literals = {}
    for atom in control.symbolic_atoms.by_signature("clue", 3):
        kind, place, value = atom.symbol.arguments
        literals[kind.name, place.number, value.number] = atom.literal
    return control, literals


def with_clingo(puzzle: Puzzle) -> int:
    control, literals = grounded(puzzle.rules.name, puzzle.grid)
    given = {literals[clue] for clue in puzzle.clues}
    assumptions = [literal if literal in given else -literal for literal in literals.values()]
    with control.solve(assumptions, yield_=True) as models:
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
        print(json.dumps({"verdict": VERDICTS[PEERS[sys.argv[1]](entry.puzzle)]}))
