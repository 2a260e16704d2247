"""Random loops on a torus.

A path grows from a random cell. When its head meets its own body it bites: the part beyond the bite is
reversed, which gives a new head. Bites change the seam totals one at a time, so all four parity classes
of H and V turn up; flipping squares would stay inside one.
"""

from collections.abc import Sequence
from random import Random
from types import MappingProxyType

from loopdeck.genres.borderless_walk.rules import is_checkered, is_dark, parity_fits
from loopdeck.genres.sampler import Sampler
from loopdeck.model import Grid, Puzzle, Wish, Wishes

_MOVES_PER_CELL = 150
_PLACEMENT_TRIES = 50
_STRAY = 0.15  # the chance of a move that takes the seam totals away from those wished for


class WalkSampler(Sampler):
    default_size = (4, 4)
    wishes = MappingProxyType({"blocked": "count", "h": "count", "v": "count"})
    essential = ("h", "v")

    def sample(self, grid: Grid, wishes: Wishes, rng: Random, tried: int) -> int | None:
        counts, hs, vs = choices(grid, wishes)
        return tour(grid, rng.choice(counts), rng, hs, vs)

    def default_wishes(self, grid: Grid) -> Wishes:
        return {"blocked": Wish(high=min(len(grid.cells) // 4, 4 + len(grid.cells) // 12))}

    def wishes_like(self, puzzle: Puzzle) -> Wishes:
        return {"blocked": Wish(only=(len(puzzle.of_kind("blocked")),))}

    def obstacle(self, grid: Grid, wishes: Wishes) -> str | None:
        blocked, hs, vs = choices(grid, wishes)
        if not (hs and vs):
            return f"on a {grid.size} board, H is at most {grid.height} and V at most {grid.width}"
        if blocked:
            return None
        if not wishes.get("blocked", Wish()).among(range(len(grid.cells) - 2)):
            return f"that many blocked cells leave no room for a loop on a {grid.size} board"
        if is_checkered(grid):
            return (
                "with even sides a loop alternates between the checkerboard colours, "
                "so the number of blocked cells must be even"
            )
        return "those seam totals have the wrong parity for that number of open cells"

    def measures(self, grid: Grid, loop: int) -> dict[str, float]:
        return {
            "coverage": loop.bit_count() / len(grid.cells),
            "blocked": len(grid.cells) - loop.bit_count(),
            "h": (loop & grid.row_wraps).bit_count(),
            "v": (loop & grid.column_wraps).bit_count(),
        }

    def charm(self, grid: Grid, loop: int) -> float:
        return 0.5 * bool(loop & (grid.row_wraps | grid.column_wraps))

    def flavour(self, puzzle: Puzzle) -> object:
        return tuple(clue.value for clue in puzzle.clues if clue.kind in self.essential)


def choices(grid: Grid, wishes: Wishes) -> tuple[list[int], list[int], list[int]]:
    """The numbers of blocked cells, and the values of H and V, that are wished for and might work."""
    hs = wishes.get("h", Wish()).among(range(grid.height + 1))
    vs = wishes.get("v", Wish()).among(range(grid.width + 1))
    blocked = wishes.get("blocked", Wish()).among(range(len(grid.cells) - 2))
    return [n for n in blocked if any(parity_fits(grid, n, h, v) for h in hs for v in vs)], hs, vs


def tour(
    grid: Grid, count: int, rng: Random, hs: Sequence[int] = (0,), vs: Sequence[int] = (0,)
) -> int | None:
    """A loop through all but `count` cells, with H among `hs` and V among `vs`. A flat board works too."""
    for _ in range(_PLACEMENT_TRIES):
        blocked = _blocked_cells(grid, count, rng)
        exits = {
            cell: [(link, other) for link, other in grid.neighbours[cell] if other not in blocked]
            for cell in grid.cells
            if cell not in blocked
        }
        if all(len(ways) >= 2 for ways in exits.values()):
            return _grow(grid, exits, hs, vs, rng)
    return None


def _blocked_cells(grid: Grid, count: int, rng: Random) -> set[int]:
    if not is_checkered(grid):
        return set(rng.sample(grid.cells, count))
    colours = ([cell for cell in grid.cells if is_dark(grid, cell) == dark] for dark in (True, False))
    return {cell for cells in colours for cell in rng.sample(cells, count // 2)}


def _grow(
    grid: Grid, exits: dict[int, list[tuple[int, int]]], hs: Sequence[int], vs: Sequence[int], rng: Random
) -> int | None:
    h_gap = [min(abs(h - wanted) for wanted in hs) for h in range(grid.height + 1)]
    v_gap = [min(abs(v - wanted) for wanted in vs) for v in range(grid.width + 1)]

    def gap(links: int) -> int:
        return h_gap[(links & grid.row_wraps).bit_count()] + v_gap[(links & grid.column_wraps).bit_count()]

    path, links = [rng.choice(list(exits))], 0
    visited = set(path)
    for _ in range(_MOVES_PER_CELL * len(exits)):
        if rng.random() < 0.5:
            path.reverse()
        link, cell = rng.choice(exits[path[-1]])
        if links >> link & 1:
            continue
        moved = links | 1 << link
        if cell not in visited:
            if gap(moved) <= gap(links) or rng.random() < _STRAY:
                path.append(cell)
                visited.add(cell)
                links = moved
            continue
        if cell == path[0] and len(path) == len(exits) and not gap(moved):
            return moved
        cut = path.index(cell) + 1
        moved ^= 1 << grid.between[cell, path[cut]]
        if gap(moved) <= gap(links) or rng.random() < _STRAY:
            path[cut:] = path[: cut - 1 : -1]
            links = moved
    return None
