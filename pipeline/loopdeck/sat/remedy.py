"""The fewest extra clues that make an ambiguous puzzle unique."""

import time
from collections import Counter
from contextlib import closing, suppress
from itertools import count, islice
from typing import NamedTuple

from loopdeck.errors import Undecided
from loopdeck.model import Clue, Puzzle, mask_of
from loopdeck.model.loop import is_one_loop
from loopdeck.sat.prover import Verdict, judge, solutions

_MOST_LOOPS = 2000


class Remedy(NamedTuple):
    clues: tuple[Clue, ...]  # empty if none was found
    certain: bool  # that these are the fewest, or that none can help


def remedy(puzzle: Puzzle, seconds: float = 10, answer: int = 0) -> Remedy:
    """With an `answer` that fits the puzzle, only clues that leave that very loop."""
    answer = answer if is_one_loop(puzzle.grid, answer) and puzzle.accepts(answer) else 0
    start = time.monotonic()
    loops: list[int] = []
    with suppress(Undecided):
        with closing(solutions(puzzle, start + seconds / 4)) as search:
            for loop in islice(search, _MOST_LOOPS + 1):
                loops.append(loop)
        if len(loops) <= _MOST_LOOPS:
            return Remedy(_fewest(puzzle, sorted(loops), answer, start + seconds / 2), True)
    return Remedy(_few(puzzle, [answer] if answer else loops, start + seconds), False)


def _extras(puzzle: Puzzle, loop: int) -> list[Clue]:
    clues = puzzle.rules.fully_clued(puzzle.grid, loop).clues
    return [clue for clue in clues if clue not in puzzle.constraints]


def _fewest(puzzle: Puzzle, loops: list[int], answer: int, deadline: float) -> tuple[Clue, ...]:
    """With every loop in hand: the smallest set of one loop's clues that no other loop shares."""
    extras = [_extras(puzzle, loop) for loop in loops]
    sharing: dict[Clue, int] = {}
    for index, clues in enumerate(extras):
        for clue in clues:
            sharing[clue] = sharing.get(clue, 0) | 1 << index

    def cover(clues: list[Clue], rivals: int, budget: int) -> tuple[Clue, ...] | None:
        if not rivals or not budget:
            return None if rivals else ()
        if time.monotonic() > deadline:
            raise Undecided("the time limit ran out")
        for clue in clues:  # some clue must rule out the first rival
            if not sharing[clue] & rivals & -rivals:
                rest = cover(clues, rivals & sharing[clue], budget - 1)
                if rest is not None:
                    return clue, *rest
        return None

    twins = Counter(map(tuple, extras))
    targets = [
        index
        for index, clues in enumerate(extras)
        if twins[tuple(clues)] == 1 and answer in (0, loops[index])
    ]
    everyone = mask_of(range(len(loops)))
    for budget in count(1) if targets else ():
        for target in targets:
            if found := cover(extras[target], everyone ^ 1 << target, budget):
                return tuple(sorted(found))
    return ()


def _few(puzzle: Puzzle, loops: list[int], deadline: float) -> tuple[Clue, ...]:
    """With too many loops to list: give one of them all its clues, then drop those that it can spare."""

    def settles(clues: list[Clue]) -> bool:
        if (left := deadline - time.monotonic()) <= 0:
            raise Undecided("the time limit ran out")
        return judge(puzzle.with_clues((*puzzle.clues, *clues)), timeout=left).verdict is Verdict.UNIQUE

    kept: list[Clue] = []
    with suppress(Undecided):
        kept = next(filter(settles, (_extras(puzzle, loop) for loop in loops[:50])), [])
        for clue in list(kept):
            if settles(fewer := [other for other in kept if other != clue]):
                kept = fewer
    return tuple(kept)
