"""A sketch's loop or path: a list of links, or a route that may name only its corners."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from loopdeck.errors import InputError
from loopdeck.formats.fields import chains
from loopdeck.formats.tidy import plain
from loopdeck.model import Grid, mask_of

_MOST_READINGS = 4096


class _Hop(NamedTuple):
    name: str
    #: The links that it may mean, each with the cells passed on the way. A wrap comes first.
    ways: list[tuple[int, frozenset[int]]]


def read_path(grid: Grid, text: str) -> int:
    """Unlike a loop, it does not go back to its start, and nothing but its own words settles a hop."""
    return read_loop(grid, text, lambda _: True, closed=False)


def read_loop(grid: Grid, text: str, fits: Callable[[int], bool], *, closed: bool = True) -> int:
    """The links that a text draws. On a torus, a hop from one end of a line to the other may be the wrap
    or the whole line; it is settled by which drawing `fits`."""
    found = chains(re.sub(r"[\[\]()\"']", " ", plain(text).lower()))
    paths = [[*map(grid.cell, chain)] for chain in found]
    joined = {(a, b) for path in paths if len(path) == 2 for a, b in [path]}
    is_route = len(paths) == 1 or any(len(path) == 1 for path in paths)
    if is_route:
        paths = [[cell for path in paths for cell in path]]
        if closed and paths[0][0] != paths[0][-1]:
            paths[0].append(paths[0][0])
    pairs = [(a, b) for path in paths for a, b in pairwise(path) if a != b]
    if not pairs:
        raise InputError("expected links such as A1-B1, or a route such as A1 C1 C3 A3 A1")
    # A route that names a cell where it goes straight on is naming every cell.
    every_cell = all(pair in grid.between for pair in pairs) and any(
        _line(grid, a, b) == _line(grid, b, c) for (a, b), (_, c) in pairwise(pairs)
    )
    hops = [_hop(grid, a, b, every_cell or (a, b) in joined) for a, b in pairs]
    plainest = 0
    for hop in hops:
        if is_route and plainest & hop.ways[0][0]:
            advice = ". To go over an edge, name the cells on both sides of it" * grid.wrap
            raise InputError(f"the route goes back over itself from {hop.name}{advice}")
        plainest |= hop.ways[0][0]
    named = frozenset(cell for path in paths for cell in path)
    fitting = [*islice(filter(fits, islice(_readings(hops, named), _MOST_READINGS)), 2)]
    if len(fitting) == 2:
        hop = next(hop for hop in hops if hop.ways[0][0] & (fitting[0] ^ fitting[1]))
        raise InputError(
            f"{hop.name} could go across the board or over its edge. Name a cell on the way across, "
            f"or write a wrap as {hop.name.replace(' to ', '-')}"
        )
    return fitting[0] if fitting else plainest


def _line(grid: Grid, a: int, b: int) -> range | None:
    row, column = divmod(a, grid.width)
    return next((line for line in (grid.row_cells[row], grid.column_cells[column]) if b in line), None)


def _hop(grid: Grid, a: int, b: int, is_link: bool) -> _Hop:
    name = f"{grid.cell_names[a]} to {grid.cell_names[b]}"
    if not (line := _line(grid, a, b)):
        raise InputError(f"{name} is not along a row or a column; name the corner between them")
    cells = range(min(a, b), max(a, b) + 1, line.step)
    across = mask_of(map(grid.between.__getitem__, pairwise(cells))), frozenset(cells[1:-1])
    if len(cells) == 2 or (a, b) not in grid.between:
        return _Hop(name, [across])
    return _Hop(name, [(1 << grid.between[a, b], frozenset())] + ([] if is_link else [across]))


def _readings(hops: list[_Hop], named: frozenset[int]) -> Iterator[int]:
    """Each way of taking the hops in which those in doubt pass no cell twice."""
    sure = [hop.ways[0] for hop in hops if len(hop.ways) == 1]
    doubtful = [hop for hop in hops if len(hop.ways) > 1]

    def onward(links: int, taken: frozenset[int], rest: list[_Hop]) -> Iterator[int]:
        if not rest:
            yield links
        for more, passed in rest[0].ways if rest else ():
            if taken.isdisjoint(passed):
                yield from onward(links | more, taken | passed, rest[1:])

    drawn = 0
    for links, _ in sure:
        drawn |= links
    return onward(drawn, named.union(*(passed for _, passed in sure)), doubtful)
