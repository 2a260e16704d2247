"""Borderless Walk techniques that use the seam totals."""

from collections.abc import Iterator
from functools import lru_cache

from loopdeck.deduce.engine import BROKEN, Counted, Deduction, Engine
from loopdeck.deduce.techniques.technique import EASY, HARD, Counting, Search
from loopdeck.genres.borderless_walk.totals import Seam
from loopdeck.model import Grid, Puzzle, mask_of
from loopdeck.model.grid import column_name
from loopdeck.words import counted, listed


def _seam(puzzle: Puzzle, deduction: Deduction) -> Seam:
    seam = puzzle.rules.kinds[deduction.clues[0].kind]
    assert isinstance(seam, Seam)
    return seam


def _say_total(puzzle: Puzzle, deduction: Deduction) -> str:
    grid, seam, total = puzzle.grid, _seam(puzzle, deduction), deduction.clues[0].value
    on, off = grid.split(deduction.needs)
    left = seam.links(grid) & ~off
    if not total and deduction.facts != BROKEN:
        return f"{seam.letter} is 0"
    if on:
        return f"{seam.letter} is {total}, and the loop already has {listed(grid.labelled(on))}"
    possible = f"only {listed(grid.labelled(left))}" if left else "nothing"
    return f"{seam.letter} is {total}, and {possible} can still be a {seam.wrap_noun}"


def _edges(puzzle: Puzzle, deduction: Deduction) -> str:
    return f"the {_seam(puzzle, deduction).edges} edges"


@lru_cache(maxsize=32)
def _cuts(grid: Grid, kind: str) -> list[int]:
    """The cuts parallel to a seam."""
    lines = grid.rows if kind == "h" else grid.columns
    return [mask_of(line[gap] for line in lines) for gap in range(len(lines[0]) - 1)]


def _cut_parity(engine: Engine, known: int) -> Iterator[Deduction]:
    grid = engine.grid
    undecided = grid.undecided(known)
    for clue in engine.constraints:
        for cut in _cuts(grid, clue.kind) if clue.kind in ("h", "v") else ():
            free, short = cut & undecided, ((cut & known).bit_count() + clue.value) % 2
            if free.bit_count() == 1 or (short and not free):
                facts = (free or BROKEN) if short else free << grid.link_count
                yield Deduction(facts, known & engine.layout.about(cut), (clue,), links=cut)


def _gap(puzzle: Puzzle, deduction: Deduction) -> str:
    kind = deduction.clues[0].kind
    gap = _cuts(puzzle.grid, kind).index(deduction.links)
    lines = (
        f"columns {column_name(gap)} and {column_name(gap + 1)}"
        if kind == "h"
        else f"rows {gap + 1} and {gap + 2}"
    )
    return f"the gap between {lines}"


def _say_parity(puzzle: Puzzle, deduction: Deduction) -> str:
    grid, total = puzzle.grid, deduction.clues[0].value
    drawn = grid.labelled(deduction.needs & grid.all_links)
    there = f"{counted(len(drawn), 'link')} drawn, {listed(drawn)}," if drawn else "no link drawn"
    return (
        f"{_seam(puzzle, deduction).letter} is {total}, and the loop leaves any band as often as it "
        "enters, so it "
        f"crosses {_gap(puzzle, deduction)} an {'odd' if total % 2 else 'even'} number of times too. "
        "That gap has "
        f"{there} and {'none' if deduction.facts == BROKEN else 'one'} undecided"
    )


SEAM_REACHED = Counting(
    "seam-reached",
    EASY,
    "When the loop has H row wraps, or V column wraps, the others are ruled out.",
    "H or V is already reached. From here on, treat the other wraps that it counts as walls.",
    (
        "Count the wraps that you have over {where}. Is there room in the total for another?",
        "H or V is already reached. From here on, treat the rest of {where} as walls.",
    ),
    _say_total,
    _edges,
    subject=Counted.TOTAL,
    draws=False,
)
SEAM_NEEDS_ALL = Counting(
    "seam-needs-all",
    EASY,
    "When a total needs every wrap that is still possible, all of them are drawn.",
    "H or V has become hard to reach. Count the wraps that are still possible.",
    (
        "How many wraps are still possible over {where}, and how many does the total ask for?",
        "H or V has become hard to reach. Check what is left along {where}.",
    ),
    _say_total,
    _edges,
    subject=Counted.TOTAL,
    rules_out=False,
)
CUT_PARITY = Search(
    "cut-parity",
    HARD,
    "The links between any two neighbouring columns are odd or even in number as H is; rows follow V.",
    "H and V speak of more than wraps. Look for a gap between two lines with one link undecided.",
    (
        "H and V speak of more than wraps. Must the loop cross {where} an odd or even number of times?",
        "Count the links over {where}. Odd and even matter here, and H or V tells you which.",
    ),
    _say_parity,
    _gap,
    find=_cut_parity,
)
