"""The arrangements of pearls that players know by name, and the words for them."""

from loopdeck.deduce.engine import Deduction
from loopdeck.deduce.techniques.arrangements import close_together
from loopdeck.deduce.techniques.patterns import Pattern, Sees, no_other_way, together
from loopdeck.deduce.techniques.technique import EASY, HARD, MEDIUM
from loopdeck.genres.masyu.pearls import BLACK, COLOURS, WHITE
from loopdeck.model import Puzzle, mask_of
from loopdeck.words import listed


def _cells(puzzle: Puzzle, deduction: Deduction, value: int) -> str:
    return puzzle.view.cells_words(mask_of(clue.place for clue in together(deduction) if clue.value == value))


def _pearls(puzzle: Puzzle, deduction: Deduction) -> str:
    """'the black pearl at A1 and the white pearls at C1 and D1'."""
    values = [clue.value for clue in together(deduction)]
    return listed(
        f"the {colour} {'pearls' if values.count(value) > 1 else 'pearl'} "
        f"at {_cells(puzzle, deduction, value)}"
        for value, colour in COLOURS.items()
        if value in values
    )


def _first(puzzle: Puzzle, deduction: Deduction) -> int:
    return together(deduction)[0].place


def _through(puzzle: Puzzle, deduction: Deduction) -> str:
    return f"through {_pearls(puzzle, deduction)}"


def _say_blocked(puzzle: Puzzle, deduction: Deduction) -> str:
    return no_other_way(puzzle, deduction, _through(puzzle, deduction))


def _say_blacks(puzzle: Puzzle, deduction: Deduction) -> str:
    return f"{_pearls(puzzle, deduction)} are adjacent, and neither can send a straight leg through the other"


def _say_whites(puzzle: Puzzle, deduction: Deduction) -> str:
    return f"one line through {_pearls(puzzle, deduction)} would leave the middle one with no turn beside it"


def _say_facing(puzzle: Puzzle, deduction: Deduction) -> str:
    return (
        f"a leg from the black pearl at {_cells(puzzle, deduction, BLACK)} towards the white pearls at "
        f"{_cells(puzzle, deduction, WHITE)} would run through both, with no turn beside the nearer one"
    )


def _say_flanked(puzzle: Puzzle, deduction: Deduction) -> str:
    return (
        f"a leg from the black pearl at {_cells(puzzle, deduction, BLACK)} between the white pearls at "
        f"{_cells(puzzle, deduction, WHITE)} would send both lines alongside it, and one would run into the "
        "pearl's other leg"
    )


BLOCKED_WAY = Pattern(
    "blocked-way",
    EASY,
    "A way through a pearl is out if it would run into another line, or into a dead end, in the next cell.",
    "Look at the cells beside a pearl. Where is there no room for its line?",
    ("Look at the cells beside {where}. Where is there no room for its line?",),
    _say_blocked,
    _pearls,
    pictures=["?"],
    sees=Sees.ALL,
)
ADJACENT_BLACKS = Pattern(
    "adjacent-blacks",
    EASY,
    "Two black pearls side by side each send a leg away from the other.",
    "Look for two black pearls side by side.",
    ("Two black pearls stand side by side in {where}. Can the loop go from one to the other?",),
    _say_blacks,
    _first,
    pictures=["BB"],
    sees=Sees.NOTHING,
)
THREE_WHITES = Pattern(
    "three-whites",
    EASY,
    "Three white pearls in a row cannot share one line, so each has its own, at right angles to the row.",
    "Look for three white pearls in a row.",
    ("Three white pearls stand in a row in {where}. Could one line pass through them all?",),
    _say_whites,
    _first,
    pictures=["WWW"],
    sees=Sees.NOTHING,
)
BLACK_FACING_WHITES = Pattern(
    "black-facing-whites",
    MEDIUM,
    "A black pearl that faces two adjacent white pearls over one cell sends its leg the other way.",
    "Look for a black pearl in line with two white ones, with a gap of one cell.",
    ("A black pearl faces two white ones in {where}. What if its leg ran towards them?",),
    _say_facing,
    _first,
    pictures=["B.WW"],
    sees=Sees.NOTHING,
)
TWO_PEARLS = Pattern(
    "two-pearls",
    MEDIUM,
    "Two pearls that are close together have at most three ways left; whatever those share is so.",
    "Two pearls that are close together get in each other's way.",
    ("Take {where} together. Which ways through one leave room for the other?",),
    _through,
    _pearls,
    pictures=close_together(2),
    sees=Sees.ALL,
    shows_ways=True,
)
FLANKED_BLACK = Pattern(
    "flanked-black",
    MEDIUM,
    "A black pearl with white pearls at two neighbouring corners sends a leg away from them.",
    "Look for a black pearl that touches two white ones at its corners, both on one side.",
    ("A black pearl has a white one at each shoulder in {where}. What if its leg ran between them?",),
    _say_flanked,
    _first,
    pictures=["W.W/.B."],
    sees=Sees.NOTHING,
)
THREE_PEARLS = Pattern(
    "three-pearls",
    HARD,
    "Three pearls that are close together have at most three ways left; whatever those share is so.",
    "Three pearls that are close together leave each other little room. Try the middle one each way.",
    ("Take {where} together. Try the middle one each way.",),
    _through,
    _pearls,
    pictures=close_together(3),
    sees=Sees.ALL,
    shows_ways=True,
)
