"""Making one loop of a model's strands, where loops never cross.

On a large board the strands have too many small variations to cut off one by one.
"""

from collections.abc import Iterator

from loopdeck.model import Grid, Puzzle, bits, mask_of
from loopdeck.sat.cnf import Clause, variables
from loopdeck.sat.solver import Solver


def spliced(puzzle: Puzzle, loops: list[int], keeping: int) -> int:
    """The drawing, with loops that run side by side joined across a face wherever the clues allow.

    The same cells are visited, so the cell rules still hold. It is only a guess, for SAT to confirm.
    """
    marks, rules = puzzle.marked(sum(loops)), puzzle.constraints.values()
    owners = {link: owner for owner, loop in enumerate(loops) for link in bits(loop)}
    groups = list(range(len(loops)))
    for sides in puzzle.grid.sides:
        for pair, others in ((sides[:2], sides[2:]), (sides[2:], sides[:2])):
            if pair[0] not in owners or pair[1] not in owners:
                continue
            one, other = groups[owners[pair[0]]], groups[owners[pair[1]]]
            if one == other or (face := mask_of(sides)) & keeping:
                continue
            if all(rule.holds(marks ^ face) for rule in rules if rule.links & face):
                marks ^= face
                groups = [one if group == other else group for group in groups]
                owners |= zip(others, map(owners.pop, pair), strict=True)
    return marks & puzzle.grid.all_links


def joins(grid: Grid, loops: list[int], used: list[int]) -> Iterator[Clause]:
    """A loop's territory is the cells nearer to it than to the others. One loop that has a link within a
    territory, and another beyond it, must cross its border. `used` has a new variable for each loop,
    which any of its links makes true."""
    owners = {cell: n for n, loop in enumerate(loops) for link in bits(loop) for cell in grid.ends[link]}
    reached = list(owners)
    for cell in reached:  # it grows as it is read
        for _, neighbour in grid.neighbours[cell]:
            if neighbour not in owners:
                owners[neighbour] = owners[cell]
                reached.append(neighbour)
    borders = [0] * len(loops)
    for link, (a, b) in enumerate(grid.ends):
        if owners[a] != owners[b]:
            borders[owners[a]] |= 1 << link
            borders[owners[b]] |= 1 << link
    for owner, border in enumerate(borders):
        yield from ([-link, used[owner]] for link in variables(loops[owner]))
        yield [-used[owner], -used[owner - 1], *variables(border)]


def colouring(grid: Grid, solver: Solver) -> Iterator[Clause]:
    """On a flat board, a link is on just where inside meets outside. That follows from the cell rules,
    but without a variable for each face SAT takes exponential time to see that a loop crosses a gap twice."""
    *inside, beyond_rim = (solver.new_variable() for _ in range(len(grid.sides) + 1))
    yield [-beyond_rim]
    for link, faces in enumerate(grid.faces_beside, 1):
        a, b, *_ = *(inside[face] for face in faces), beyond_rim
        yield from ([-link, a, b], [-link, -a, -b], [link, -a, b], [link, a, -b])
