"""The arrays that compiled code works on.

A variable is a link, a cell's turn or shading, or a clue. Fact `2 * variable` says yes, and the next no.
A table has up to 62 variables, links first, and holds a set of them as the bits of an int.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any

NEVER = 1 << 62
NONE = -1
MOST_VARIABLES, MOST_CLUES, MOST_CASES, MOST_CONCLUSIONS = 62, 5, 3, 32
#: The two kinds of mark, as a set.
DRAWS, RULES_OUT = 1, 2
#: With those: the joint gives nothing while it has more ways than there are cases in a split.
SHOWS_WAYS = 4
#: The uses of the loop rule that need no look-ahead, as a set. closure.py has the first three, and cuts.py
#: the rest.
FINISHED, EARLY, FORCED, EVEN, CONNECTED = 1, 2, 4, 8, 16
#: In place of the table that gives a fact.
SUPPOSED, NEAR_GUESS, FAR_GUESS = -2, -3, -4
_PRIME, _ROOT = 2**31 - 1, 48271  # Park and Miller's random numbers, the same on every machine


def inner(function: Function) -> Function:
    """Compiled code may call this. It allocates nothing, so it is spared counting references to arrays."""
    return cast(Function, register_jitable(_nrt=False, error_model="numpy")(function))


def record(*fields: tuple[Any, ...]) -> np.dtype[Any]:
    return np.dtype(list(fields), align=True)


FACT = record(
    ("when", "i8"),  # the wave in which it became known, or NEVER
    ("giver", "i8"),
    ("is_true", "?"),  # of the answer; or, for a clue, that the puzzle has it
    ("is_free", "?"),  # a player can see it, so it costs an argument no move
    # Each of these holds the number of the last job for which it was so, which saves clearing it.
    ("wanted", "i8"),
    ("cited", "i8"),
    ("harmless", "i8"),
    ("on_strand", "i8"),
    ("in_joint", "i8"),
    ("slot", "i8"),  # its place among the variables of that joint
    ("table", "i8"),  # for a clue: the table of it alone, or 0
    # In an argument: the fact of the first move to need this one, and the corridor that its own move starts.
    ("user", "i8"),
    ("corridor_length", "i8"),
    ("corridor_marks", "i8"),
)
TABLE = record(
    ("on", "i8"),  # its variables as they were before the present wave
    ("off", "i8"),
    ("job", "i8"),  # the last job that read it
    ("is_active", "?"),
    ("is_split", "?"),  # a split may go through its ways
    ("size", "i8"),
    ("link_count", "i8"),
    ("first_way", "i8"),
    ("way_count", "i8"),
    ("first_count", "i8"),
    ("count_count", "i8"),
    ("partner", "i8"),  # the table that has its clue together with another, or NONE
    ("allowed", "i8"),  # for a cell: the set of its numbers of links
    # For a joint: its clues' own links, the marks that it reads, and the links of a way that is a whole loop.
    ("own", "i8"),
    ("sees_on", "i8"),
    ("sees_off", "i8"),
    ("ring", "i8"),
    ("shows_ways", "?"),
    ("clues", "i8", MOST_CLUES),  # as facts; the rest are `always`
    ("variables", "i2", MOST_VARIABLES),
)
#: What a way needs; what it agrees to while other ways live; and what follows once it is the last.
WAY = record(*((part + side, "i8") for part in ("", "agrees_", "last_") for side in ("on", "off")))
#: Every way of a table must also leave each of its counts able to be met.
COUNT = record(("links", "i8"), ("allowed", "i8"))
WATCHER = record(("table", "i8"), ("bit", "i8"))
#: A link with a direction: the cell that it enters, and the darts that go on from there, straight on first.
DART = record(("cell", "i8"), ("onward", "i8", 3))
#: For cuts.py: a cell in a spanning tree, with the link `up` to its parent; and a link. Each has the number
#: of cells below it that the loop is known to have `visited`.
KNOT = record(*((name, "i8") for name in ("job", "root", "up", "next_slot", "label", "visited")))
CUT = record(*((name, "i8") for name in ("label", "visited", "job", "first")), ("parts_the_loop", "?"))
STATE = record(
    ("may_cross", "?"),
    ("shades", "?"),
    ("uses", "i8"),  # of the loop rule
    ("link_count", "i8"),
    ("cell_count", "i8"),
    ("always", "i8"),  # the fact that a link beyond the board is ruled out; the clues come after it
    ("first_joint", "i8"),
    ("ways_end", "i8"),
    ("known", "i8"),  # the length of the trail
    ("joints_seen", "i8"),  # how much of the trail the joints have read
    ("now", "i8"),
    ("job", "i8"),
    ("proof", "i8"),
    ("pending", "i8"),  # facts that the proof still has to show
    ("lemma", "i8"),  # the job that is writing a lemma, or 0
    ("lemmas_end", "i8"),
    ("next_link", "i8"),  # where the search for a what-if goes on
    ("cases", "i8", (MOST_CASES, 2)),
    ("conclusions", "i8", MOST_CONCLUSIONS),
)


class Board(NamedTuple):
    state: NDArray[Any]  # one record
    facts: NDArray[Any]
    #: The known facts, in the order in which they came.
    trail: NDArray[Any]
    #: First the cells, then the clues, then the joints.
    tables: NDArray[Any]
    ways: NDArray[Any]
    counts: NDArray[Any]
    darts: NDArray[Any]
    #: List `2 * variable` has the tables that watch it, and the next has the joints.
    #: List n lies from `starts[n]` up to `starts[n + 1]`.
    watchers: NDArray[Any]
    starts: NDArray[Any]
    #: Each is its number of facts, its number of needs, the facts and the needs.
    lemmas: NDArray[Any]
    knots: NDArray[Any]
    cuts: NDArray[Any]


@inner
def bit_count(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@inner
def random(source: Record) -> float:
    """Between 0 and 1. The record's `random` is the last number, or at first a seed of 1 to 2**30."""
    source.random = source.random * _ROOT % _PRIME
    return float(source.random / _PRIME)


@inner
def new_job(board: Board) -> int:
    board.state[0].job += 1
    return int(board.state[0].job)
