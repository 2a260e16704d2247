"""Reasons that count a number's edges at one of its corners, which may be none, one or both."""

from functools import partial
from itertools import pairwise

from loopdeck.deduce.engine import BROKEN, Deduction, layout_of
from loopdeck.deduce.techniques.patterns import no_other_way, since, together, ways_left
from loopdeck.genres.slitherlink.numbers import edges
from loopdeck.model import Clue, Puzzle, bits
from loopdeck.words import capital, listed

_CORNERS = ("top left", "top right", "bottom left", "bottom right")
_COUNTS = {
    (0,): "no edge",
    (1,): "exactly one edge",
    (2,): "both edges",
    (0, 1): "at most one edge",
    (1, 2): "at least one edge",
    (0, 2): "both edges or neither",
}


def _corners(puzzle: Puzzle, clue: Clue) -> dict[int, str]:
    dots = layout_of(puzzle.grid).cells_of(edges(puzzle.grid)[clue.place])
    return dict(zip(bits(dots), _CORNERS, strict=True))


def say_one_number(puzzle: Puzzle, deduction: Deduction) -> str:
    """What the edges that lead away from a number's dots mean for its own two edges at each."""
    grid, (clue,) = puzzle.grid, together(deduction)
    (on, off), number = grid.split(deduction.needs), puzzle.describe(clue)
    causes: dict[tuple[str, str], list[str]] = {}
    for dot, corner in _corners(puzzle, clue).items():
        away = grid.around[dot] & ~edges(grid)[clue.place]
        if (away & on).bit_count() == 2:
            cause = "the line passes {} at the", "no edge"
        elif away & on:
            cause = "a line runs into {} at the", _COUNTS[(0, 1) if away & ~(on | off) else (1,)]
        elif not away & ~off:
            cause = "no line can leave {} at the", _COUNTS[0, 2]
        else:
            continue
        causes.setdefault(cause, []).append(corner)
    if not causes and (left := _left_at_corners(puzzle, deduction)):
        return f"{since(puzzle, deduction)}{number} has {left}"
    if deduction.links or not causes:
        return no_other_way(puzzle, deduction, f"to meet {number}")
    sentences = [
        f"{cause.format('it' if index else number)} {listed(corners)}, which leaves it {count} "
        f"{'there' if len(corners) == 1 else 'at each'}"
        for index, ((cause, count), corners) in enumerate(causes.items())
    ]
    total = "It cannot then have" if deduction.facts == BROKEN else "It needs"
    return _joined([*sentences, f"{total} {clue.value} in all{onward(puzzle, deduction)}"])


def onward(puzzle: Puzzle, deduction: Deduction) -> str:
    """The end of one number's reason, where what it settles is an edge that leads away from it."""
    left = _left_at_corners(puzzle, deduction)
    return f". That leaves it {left}" if left else ""


def _left_at_corners(puzzle: Puzzle, deduction: Deduction) -> str:
    grid, clue, corners = puzzle.grid, deduction.clues[0], dict[str, list[str]]()
    settled = layout_of(grid).links_in(max(deduction.facts, 0))
    if settled & edges(grid)[clue.place]:
        return ""
    for dot, corner in _corners(puzzle, clue).items():
        if grid.around[dot] & settled and (
            count := _COUNTS.get(_counts(puzzle, deduction, [clue], clue, dot))
        ):
            corners.setdefault(count, []).append(corner)
    return listed(f"{count} at the {' and at the '.join(names)}" for count, names in corners.items())


def say_diagonal(puzzle: Puzzle, deduction: Deduction) -> str:
    """How the count at a corner passes along a diagonal, to a number that the deduction settles."""
    chain, settled = together(deduction), layout_of(puzzle.grid).links_in(max(deduction.facts, 0))
    targets = [clue for clue in chain if edges(puzzle.grid)[clue.place] & settled]
    for target in (*targets, *chain):
        lines = (line[: line.index(target) + 1] for line in (chain, chain[::-1]))
        if sentences := [said for line in lines if (said := _passed(puzzle, deduction, line, targets))]:
            return since(puzzle, deduction) + _joined(sentences)
    outcome = "cannot" if deduction.facts == BROKEN else "have no other way to"
    return f"{since(puzzle, deduction)}{listed(map(puzzle.describe, chain))} {outcome} share their corners"


def _passed(puzzle: Puzzle, deduction: Deduction, line: list[Clue], targets: list[Clue]) -> str:
    """What the numbers on a line leave the last of them, if they narrow its choice."""
    *before, last = line
    dots = [min(_corners(puzzle, a).keys() & _corners(puzzle, b).keys()) for a, b in pairwise(line)]
    counts = partial(_counts, puzzle, deduction)
    if not before or not counts(before, before[-1], dots[-1]):
        return ""
    left, alone = (counts(clues, last, dots[-1]) for clues in (line, [last]))
    if left == alone or (left and deduction.facts == BROKEN):
        return ""
    steps = [
        f"{puzzle.describe(clue)} has {_COUNTS[own]} at its {_corners(puzzle, clue)[dot]} corner"
        for index, (clue, dot) in enumerate(zip(before, dots, strict=True))
        if (own := counts(line[: index + 1], clue, dot)) in _COUNTS
    ]
    if not left:
        return f"{', and then '.join(steps)}, while {puzzle.describe(last)} has {_COUNTS[alone]} at that dot"
    result = f"That leaves {puzzle.describe(last)} {_COUNTS[left]} at that dot"
    first, own = line[0], counts(line, line[0], dots[0])
    if first in targets and own in _COUNTS:
        result += f", and {puzzle.describe(first)} {_COUNTS[own]} at its own"
    return f"{', and then '.join(steps)}. {result}"


def _counts(puzzle: Puzzle, deduction: Deduction, clues: list[Clue], clue: Clue, dot: int) -> tuple[int, ...]:
    """How many edges one of some clues can have at a dot."""
    links = edges(puzzle.grid)[clue.place] & puzzle.grid.around[dot]
    return tuple(sorted({(way & links).bit_count() for way in ways_left(puzzle, clues, deduction.needs)}))


def _joined(sentences: list[str]) -> str:
    return ". ".join([sentences[0], *map(capital, sentences[1:])])
