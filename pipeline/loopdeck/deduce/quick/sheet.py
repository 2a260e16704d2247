"""A board on which compiled code shakes loops. Importing this loads Numba, which takes most of a second."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import inf, log
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from loopdeck.deduce.quick import flips
from loopdeck.deduce.quick.compiled.board import DART, MOST_VARIABLES
from loopdeck.deduce.quick.compiling import compiled_for
from loopdeck.deduce.quick.flips import FACE, MOOD, SEER, SPOT, WAY, Arrays
from loopdeck.deduce.quick.packing import darts_of, flags_of, mask_of_flags
from loopdeck.model import Constraint, Count, Grid, bits, mask_of
from loopdeck.model.grid import NO_LINK

_MOST_COUNTED = 8  # links; a count of more has too many ways to list

#: The rules that a place's clues would set, each with its misfit; and the costs `missing` and `step`.
Spot = tuple[tuple[tuple[Constraint, float], ...], float, float]


class Sheet:
    """A flat board, and what is wanted of its places for clues."""

    def __init__(self, grid: Grid, spots: Iterable[Spot]) -> None:
        self._grid, packed = grid, [each for spot in spots if (each := _packed(grid, spot))]
        records = np.frombuffer(bytearray(b"".join(each[0] for each in packed)), SPOT)
        ways = np.frombuffer(bytearray(b"".join(each[1] for each in packed)), WAY)
        counts = records["ways_end"].copy()
        records["ways_end"] = counts.cumsum()
        records["first_way"] = records["ways_end"] - counts
        seen = sorted((face, number, sides) for number, each in enumerate(packed) for face, sides in each[2])
        faces, seen_faces = _faces(grid).copy(), np.array([each[0] for each in seen], np.int64)
        faces["first_seer"] = seen_faces.searchsorted(np.arange(len(faces)))
        faces["seers_end"] = seen_faces.searchsorted(np.arange(len(faces)), "right")
        self._arrays = Arrays(
            np.zeros(1, MOOD),
            np.zeros(grid.link_count + 1, np.int8),
            faces.reshape(grid.height - 1, grid.width - 1),
            darts_of(grid, 2 * grid.link_count),
            records,
            ways,
            np.array([each[1:] for each in seen], SEER),
        )

    def shake(
        self,
        loop: int,
        tries: int,
        taste: Sequence[float],
        rng: Random,
        near: int | None = None,
        reach: int = 1,
        cold: tuple[float, float] = (1, 1),
    ) -> int:
        """The loop after some tries at flipping a face: any, or one within `reach` of the cell `near`.
        A missing clue counts as many times as `cold` says: at first, and by the end."""
        grid, arrays = self._grid, self._arrays
        top, bottom, left, right = 0, grid.height - 1, 0, grid.width - 1
        if near is not None:
            row, column = divmod(near, grid.width)
            top, bottom = max(top, row - reach), min(bottom, row + reach)
            left, right = max(left, column - reach), min(right, column + reach)
        cell, turn, crossing, misfit = (log(liking) if liking else -inf for liking in taste)
        arrays.mood[0] = cell, turn, crossing, misfit, cold[0], 1 + rng.getrandbits(30)
        arrays.drawn[:] = flags_of(loop, grid.link_count + 1)
        load()(arrays, (top, bottom, left, right), tries, (cold[1] - cold[0]) / tries)
        return mask_of_flags(arrays.drawn)


@cache
def load() -> Any:
    none: list[Any] = [np.zeros(0, kind) for kind in (MOOD, np.int8, FACE, DART, SPOT, WAY, SEER)]
    none[2] = none[2].reshape(0, 0)
    return compiled_for(flips.shake, Arrays(*none), (0, 0, 0, 0), 0, 0.0)


@lru_cache(maxsize=16)
def _faces(grid: Grid) -> NDArray[Any]:
    exits = [[grid.link_count if link == NO_LINK else link for link in each] for each in grid.exits]
    corners = ([exits[cell] for side in sides[:2] for cell in grid.ends[side]] for sides in grid.sides)
    return np.array([(*each, 0, 0) for each in zip(grid.sides, corners, strict=True)], FACE)


@lru_cache(maxsize=1 << 13)
def _packed(grid: Grid, spot: Spot) -> tuple[bytes, bytes, list[tuple[int, int]]] | None:
    """Its record, those of its ways, and the faces that it sees with their sides; None if its rules are too
    large, or speak of more than links."""
    choices, missing, step = spot
    links = sorted({link for rule, _ in choices for link in bits(rule.links)})
    most = _MOST_COUNTED if any(isinstance(rule, Count) for rule, _ in choices) else MOST_VARIABLES
    if not 0 < len(links) <= most or links[-1] >= grid.link_count:
        return None
    ways = [(on, off, misfit) for rule, misfit in choices for on, off in rule.patterns]
    slots = {link: slot for slot, link in enumerate(links)}

    def own(some: Iterable[int]) -> int:
        return mask_of(slots[link] for link in some if link in slots)

    padded = links + [0] * (MOST_VARIABLES - len(links))
    record = np.array([(0, 0, len(ways), missing, step, len(links), padded)], SPOT)
    rows = np.array([(own(bits(on)), own(bits(off)), misfit) for on, off, misfit in ways], WAY)
    faces = sorted({face for link in links for face in grid.faces_beside[link]})
    return record.tobytes(), rows.tobytes(), [(face, own(grid.sides[face])) for face in faces]
