"""The techniques that count shaded cells along an arrow."""

from loopdeck.deduce.engine import BROKEN, Counted, Deduction
from loopdeck.deduce.techniques.technique import EASY, MEDIUM, Counting
from loopdeck.genres.yajilin import corollaries
from loopdeck.model import Puzzle, bits
from loopdeck.words import counted, listed


def _arrows(puzzle: Puzzle, deduction: Deduction) -> str:
    return listed(map(puzzle.describe, deduction.clues))


def _stretch(puzzle: Puzzle, deduction: Deduction, cells: int) -> str:
    """Some cells along the deduction's arrow: 'B2 to E2 and G2'."""
    if cells.bit_count() == 2:
        return puzzle.view.cells_words(cells)
    return puzzle.view.squares_words(bits(cells), down=deduction.clues[0].value % 4 > 1)


def _wants(puzzle: Puzzle, deduction: Deduction, number: int) -> str:
    """What is left of a count, and where: 'needs 2 more shaded cells in B2 to E2'."""
    shaded, on_loop = puzzle.grid.split_shading(deduction.needs)
    wanted, free = number - shaded.bit_count(), deduction.cells[0] & ~shaded & ~on_loop
    if wanted < 0:
        return f"would count too many shaded cells, with {puzzle.view.cells_words(shaded)}"
    if not wanted:
        return f"already counts {puzzle.view.cells_words(shaded)}" if shaded else "counts no shaded cell"
    needs = f"needs {counted(wanted, 'more shaded cell' if shaded else 'shaded cell')}"
    return f"{needs}, and has {f'only {_stretch(puzzle, deduction, free)}' if free else 'no cell'} left"


def _say_count(puzzle: Puzzle, deduction: Deduction) -> str:
    return f"{_arrows(puzzle, deduction)} {_wants(puzzle, deduction, deduction.clues[0].value // 4)}"


def _fit(deduction: Deduction) -> str:
    return "they do not fit" if deduction.facts == BROKEN else "there is no room to spare"


def _say_gaps(puzzle: Puzzle, deduction: Deduction) -> str:
    return f"{_say_count(puzzle, deduction)}. As shaded cells never touch, {_fit(deduction)}"


def _say_wide_gaps(puzzle: Puzzle, deduction: Deduction) -> str:
    why = "Beside the edge or a clue, a gap of one cell between shaded ones would be a dead end"
    return f"{_say_count(puzzle, deduction)}. {why}, and {_fit(deduction)}"


def _say_pairs(puzzle: Puzzle, deduction: Deduction) -> str:
    grid, links = puzzle.grid, bits(puzzle.grid.split(deduction.facts)[1])
    either = (" or ".join(grid.cell_names[cell] for cell in grid.ends[link]) for link in links)
    return f"{_say_count(puzzle, deduction)}. That takes {', and '.join(either)}"


def _say_difference(puzzle: Puzzle, deduction: Deduction) -> str:
    outer, inner = deduction.clues
    number, cells = outer.value // 4 - inner.value // 4, _stretch(puzzle, deduction, deduction.cells[0])
    leaves = f"{puzzle.describe(outer)}, less {puzzle.describe(inner)}, leaves {number} for {cells}"
    return f"{leaves}. That part {_wants(puzzle, deduction, number)}" if deduction.needs else leaves


ARROW_COUNT = Counting(
    "arrow-count",
    EASY,
    "An arrow that has all its shaded cells puts the rest on the loop. One with none to spare shades them.",
    "Look for an arrow that has all its shaded cells, or no cell to spare.",
    ("Count along {where}. How many shaded cells does it still need, and where can they go?",),
    _say_count,
    _arrows,
    subject=Counted.TOTAL,
)
JUST_ENOUGH_ROOM = Counting(
    "just-enough-room",
    EASY,
    "Shaded cells never touch, so two need three cells, and three need five. With no more, they alternate.",
    "Shaded cells need gaps between them. Look for an arrow that has only just enough room.",
    ("Shaded cells need gaps between them. How much room is left for {where}?",),
    _say_gaps,
    _arrows,
    subject=corollaries.gaps,
)
SUBTRACTION = Counting(
    "subtraction",
    EASY,
    "Where one arrow sees all that another does, the difference counts the cells that only it sees.",
    "Look for two arrows that count along the same line, and take one from the other.",
    ("Compare {where}. Which cells does only one of them count?",),
    _say_difference,
    _arrows,
    subject=corollaries.differences,
)
ONE_OF_TWO = Counting(
    "one-of-two",
    MEDIUM,
    "Where an arrow needs one of two neighbours shaded, as with a 1 in two cells or a 2 in four, "
    "no link joins them.",
    "An arrow may need one of two neighbouring cells, without saying which. That still tells you something.",
    ("Split the room that is left for {where} into pairs of cells. What is so of each pair?",),
    _say_pairs,
    _arrows,
    subject=corollaries.pairs,
)
ALONG_THE_EDGE = Counting(
    "along-the-edge",
    MEDIUM,
    "Beside the edge or a clue, one cell between two shaded ones would be a dead end. So there, two shaded "
    "cells need four cells, and three need seven.",
    "Beside the edge or a clue, shaded cells need wider gaps. Look for an arrow that is short of room.",
    ("Beside the edge or a clue, shaded cells need wider gaps. What does that leave for {where}?",),
    _say_wide_gaps,
    _arrows,
    subject=corollaries.wide_gaps,
)
