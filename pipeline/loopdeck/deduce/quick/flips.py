"""Shaking a loop, in compiled code. `sheet.py` fills the arrays.

A loop is the outline of a set of faces. A shake flips faces at random, keeps only the flips that leave a
single loop, and prefers (by the Metropolis rule) those that suit a taste.
"""

from math import exp, inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from loopdeck.deduce.quick.compiled.address import address_of
from loopdeck.deduce.quick.compiled.board import (
    MOST_VARIABLES,
    NONE,
    Record,
    bit_count,
    inner,
    random,
    record,
)

#: Its corners each have their links to the left, right, up and down.
FACE = record(("sides", "i4", 4), ("corners", "i4", (4, 4)), ("first_seer", "i4"), ("seers_end", "i4"))
#: A place for a clue. A loop that meets none of its ways costs `missing`, and `step` for each wrong link.
SPOT = record(
    ("drawn", "i8"),
    ("first_way", "i8"),
    ("ways_end", "i8"),
    ("missing", "f8"),
    ("step", "f8"),
    ("size", "i8"),
    ("links", "i2", MOST_VARIABLES),
)
WAY = record(("on", "i8"), ("off", "i8"), ("misfit", "f8"))
#: A spot that sees a face, and that face's sides among the spot's links.
SEER = record(("spot", "i8"), ("sides", "i8"))
#: The logarithms of a taste; how many times a missing clue now counts; and the last random number.
MOOD = record(
    ("cell", "f8"), ("turn", "f8"), ("crossing", "f8"), ("misfit", "f8"), ("cold", "f8"), ("random", "i8")
)


class Arrays(NamedTuple):
    mood: NDArray[Any]  # one record
    #: A flag for each link, and a last one, always off, for any link beyond the board.
    drawn: NDArray[Any]
    faces: NDArray[Any]  # by row and column
    darts: NDArray[Any]
    spots: NDArray[Any]
    ways: NDArray[Any]
    seers: NDArray[Any]


@inner
def _misfit(arrays: Arrays, spot: Record) -> float:
    fewest = MOST_VARIABLES
    for index in range(spot.first_way, spot.ways_end):
        way = arrays.ways[index]
        wrong = way.on & ~spot.drawn | way.off & spot.drawn
        if not wrong:
            return float(way.misfit)
        fewest = min(fewest, bit_count(wrong))
    return float((spot.missing + spot.step * fewest) * arrays.mood[0].cold)


@inner
def _looks(arrays: Arrays, face: Record) -> float:
    """What the loop's used cells, turns and crossings are worth at a face's corners."""
    mood, drawn, worth = arrays.mood[0], arrays.drawn, 0.0
    for corner in range(4):
        across = drawn[face.corners[corner, 0]] + drawn[face.corners[corner, 1]]
        upright = drawn[face.corners[corner, 2]] + drawn[face.corners[corner, 3]]
        if across or upright:
            worth += mood.cell + (mood.turn if across == 1 else mood.crossing if across == upright else 0)
    return worth


@inner
def _fit(arrays: Arrays, face: Record) -> float:
    """What the clues that see a face are worth."""
    misfit = 0.0
    for index in range(face.first_seer, face.seers_end):
        misfit += _misfit(arrays, arrays.spots[arrays.seers[index].spot])
    return float(misfit * arrays.mood[0].misfit)


@inner
def _flip(arrays: Arrays, face: Record) -> None:
    for side in range(4):
        arrays.drawn[face.sides[side]] ^= 1
    for index in range(face.first_seer, face.seers_end):
        arrays.spots[arrays.seers[index].spot].drawn ^= arrays.seers[index].sides


@inner
def _gain(arrays: Arrays, face: Record) -> float:
    """Flip a face, and give what that gains: -inf for a crossing where none may be."""
    before = _looks(arrays, face)
    _flip(arrays, face)
    gain = _looks(arrays, face) - before
    if gain > -inf:
        gain += _fit(arrays, face)
        _flip(arrays, face)
        gain -= _fit(arrays, face)
        _flip(arrays, face)
    return gain


@inner
def _arrivals(arrays: Arrays, face: Record) -> int:
    """The drawn links that meet a face's corners from outside it. With two, a flip leaves the loop whole."""
    count = 0
    for corner in range(4):
        count -= 2 * arrays.drawn[face.sides[corner]]
        for way in range(4):
            count += arrays.drawn[face.corners[corner, way]]
    return count


@inner
def _is_one_loop(arrays: Arrays, face: Record) -> bool:
    """For a drawing that has a link at a face's corners."""
    drawn, start, unvisited = arrays.drawn, 0, 0
    for link in range(len(drawn)):
        unvisited += drawn[link]
    for corner in range(4):
        for way in range(4):
            if drawn[face.corners[corner, way]]:
                start = 2 * face.corners[corner, way]
    dart = start
    while drawn[dart >> 1]:
        ahead, left, right = arrays.darts[dart].onward
        dart = ahead if drawn[ahead >> 1] else left if drawn[left >> 1] else right
        unvisited -= 1
        if dart == start:
            return unvisited == 0
    return False


@inner
def _any_face(arrays: Arrays, top: int, bottom: int, left: int, right: int) -> Record:
    row = top + int(random(arrays.mood[0]) * (bottom - top))
    return row, left + int(random(arrays.mood[0]) * (right - left))


@inner
def _try_flip(arrays: Arrays, top: int, bottom: int, left: int, right: int) -> None:
    row, column = _any_face(arrays, top, bottom, left, right)
    face = arrays.faces[row, column]
    arrivals = _arrivals(arrays, face)
    if not arrivals:
        return
    gain, second = _gain(arrays, face), (NONE, NONE)
    # Where a loop may not cross, such a flip cuts it in two. A second one nearby may join the parts anew.
    if arrivals > 2 and arrays.mood[0].crossing == -inf and gain > -inf:
        rows, columns = arrays.faces.shape
        second = _any_face(
            arrays, max(row - 2, 0), min(row + 3, rows), max(column - 2, 0), min(column + 3, columns)
        )
        gain += _gain(arrays, arrays.faces[second])
    if random(arrays.mood[0]) >= exp(min(gain, 0.0)) or (arrivals > 2 and not _is_one_loop(arrays, face)):
        _flip(arrays, face)
        if second[0] != NONE:
            _flip(arrays, arrays.faces[second])


@inner
def _shake(arrays: Arrays, area: Record, flips: int, cooling: float) -> None:
    for spot in arrays.spots:
        spot.drawn = 0
        for slot in range(spot.size):
            spot.drawn |= np.int64(arrays.drawn[spot.links[slot]]) << slot
    top, bottom, left, right = area
    for _ in range(flips):
        _try_flip(arrays, top, bottom, left, right)
        arrays.mood[0].cold += cooling


def shake(arrays: Arrays, area: tuple[int, int, int, int], flips: int, cooling: float) -> None:
    """Try so many flips among some rows and columns of faces. Each makes it colder by `cooling`."""
    _shake(address_of(arrays), area, flips, cooling)
