"""The fewest extra clues that make an ambiguous puzzle unique."""

import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import reduce
from itertools import chain, compress, count, islice
from operator import and_
from typing import NamedTuple

from loopdeck.errors import Undecided, check_time
from loopdeck.model import Clue, Puzzle, mask_of
from loopdeck.model.loop import is_closed_loop
from loopdeck.sat.prover import has_one_loop, solutions
from loopdeck.words import counted, listed

_MOST_LOOPS = 2000
_MOST_ADVISED = 40  # clues; a longer list is a new puzzle, not a remedy
#: Of all the clues that a loop has, those that may be offered.
Sieve = Callable[[list[Clue]], list[Clue]]


class Remedy(NamedTuple):
    clues: tuple[Clue, ...]  # empty if none was found
    certain: bool  # that these are the fewest, or that none can help


class Listing(NamedTuple):
    loops: list[int]
    is_whole: bool  # False if there were too many, or time ran out


def listing(puzzle: Puzzle, deadline: float) -> Listing:
    loops: list[int] = []
    with suppress(Undecided), closing(solutions(puzzle, deadline)) as search:
        for loop in islice(search, _MOST_LOOPS + 1):
            loops.append(loop)
        return Listing(sorted(loops), len(loops) <= _MOST_LOOPS)
    return Listing(loops, False)


def remedy(
    puzzle: Puzzle, seconds: float = 10, drawn: int = 0, found: Listing | None = None, sieve: Sieve = list
) -> Remedy:
    """If some solution has the links that are `drawn`, only clues that leave such a one."""
    if only_blocks(puzzle):
        return Remedy((), bool(found and found.is_whole))
    start = time.monotonic()
    loops, is_whole = found or listing(puzzle, start + seconds / 4)
    wanted = _having(loops, drawn)
    if is_whole:
        with suppress(Undecided):
            return Remedy(_fewest(puzzle, loops, wanted or loops, start + seconds / 2, sieve), True)
    elif is_closed_loop(puzzle.grid, drawn) and puzzle.accepts(drawn):
        wanted = [drawn]
    elif not wanted:
        with suppress(Undecided):
            wanted = [*islice(solutions(puzzle, start + seconds / 2, drawn), 10)]
    return Remedy(_few(puzzle, wanted or loops, start + seconds, sieve), False)


def lone_remedies(puzzle: Puzzle, loops: list[int], drawn: int = 0, sieve: Sieve = list) -> list[Clue]:
    """With every loop in hand: each clue that settles the puzzle by itself. `drawn` is as for `remedy`."""
    offered = (_extras(puzzle, loop, sieve) for loop in _having(loops, drawn) or loops)
    return sorted(clue for clue, fit in _sharing(puzzle, offered, loops).items() if fit.bit_count() == 1)


def remedy_words(puzzle: Puzzle, found: Remedy) -> str:
    clues, certain = found
    if only_blocks(puzzle):
        return (
            "Each extra clue would change the board, so none is offered; `design` can finish it as a sketch."
        )
    if not clues:
        return (
            "No extra clue can settle it." if certain else "It has too many solutions to search for a remedy."
        )
    if len(clues) > _MOST_ADVISED:
        return f"It is far from unique: the best remedy that was found takes {len(clues):,} more clues."
    fewest = "the fewest that will do" if certain else "fewer might do"
    added = listed(map(puzzle.describe, clues))
    return f"To settle it, add {added} ({counted(len(clues), 'clue')}; {fewest})."


def only_blocks(puzzle: Puzzle) -> bool:
    """Whether each extra clue would change the board, so that none can be offered."""
    return all(kind.blocks for kind in puzzle.rules.kinds.values())


def _having(loops: list[int], links: int) -> list[int]:
    if links in loops:  # a loop that crosses itself may hold all the links of another
        return [links]
    return [loop for loop in loops if loop & links == links]


def _extras(puzzle: Puzzle, loop: int, sieve: Sieve) -> list[Clue]:
    clues = sieve([*puzzle.rules.fully_clued(puzzle.grid, loop).clues])
    taken = {clue[:2] for clue in puzzle.clues}
    # A clue that blocks a cell would change the board, and so could let new loops in.
    return [c for c in clues if c[:2] not in taken and not puzzle.rules.kinds[c.kind].blocks]


def _sharing(puzzle: Puzzle, offered: Iterable[list[Clue]], loops: list[int]) -> dict[Clue, int]:
    """For each clue on offer, the set of loops that meet it."""
    rules = puzzle.with_clues(chain.from_iterable(offered)).constraints
    return {clue: mask_of(compress(count(), map(rule.holds, loops))) for clue, rule in rules.items()}


def _fewest(
    puzzle: Puzzle, loops: list[int], wanted: list[int], deadline: float, sieve: Sieve
) -> tuple[Clue, ...]:
    """With every loop in hand: the smallest set of a wanted loop's clues that no other loop shares."""
    offered = [_extras(puzzle, loop, sieve) for loop in loops]
    sharing = _sharing(puzzle, offered, loops)

    def cover(clues: list[Clue], rivals: int, budget: int) -> tuple[Clue, ...] | None:
        if not rivals or not budget:
            return None if rivals else ()
        check_time(deadline)
        for clue in clues:  # some clue must rule out the first rival
            if not sharing[clue] & rivals & -rivals:
                rest = cover(clues, rivals & sharing[clue], budget - 1)
                if rest is not None:
                    return clue, *rest
        return None

    def stands_alone(index: int) -> bool:
        """Whether all of a loop's clues together rule out every other loop."""
        return reduce(and_, (sharing[clue] for clue in offered[index]), everyone) == 1 << index

    everyone, allowed = mask_of(range(len(loops))), set(wanted)
    targets = [index for index, loop in enumerate(loops) if loop in allowed and stands_alone(index)]
    for budget in count(1) if targets else ():
        for target in targets:
            if found := cover(offered[target], everyone ^ 1 << target, budget):
                return tuple(sorted(found))
    return ()


def _few(puzzle: Puzzle, loops: list[int], deadline: float, sieve: Sieve) -> tuple[Clue, ...]:
    """With too many loops to list: give one of them all its clues, then drop those that it can spare."""

    def settles(clues: list[Clue]) -> bool:
        return has_one_loop(puzzle.with_clues((*puzzle.clues, *clues)), deadline - time.monotonic())

    kept: list[Clue] = []
    with suppress(Undecided):
        check_time(deadline)
        kept = next(filter(settles, (_extras(puzzle, loop, sieve) for loop in loops[:50])), [])
        for clue in list(kept):
            if settles(fewer := [other for other in kept if other != clue]):
                kept = fewer
    return tuple(kept)
