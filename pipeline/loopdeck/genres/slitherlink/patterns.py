"""The arrangements of numbers that players know by name, and the words for them."""

from loopdeck.deduce.engine import BROKEN, Deduction
from loopdeck.deduce.techniques.patterns import Sees, pattern, since, together, ways_words
from loopdeck.deduce.techniques.technique import EASY, HARD, MEDIUM
from loopdeck.genres.slitherlink.numbers import edges
from loopdeck.model import Puzzle, bits
from loopdeck.words import listed

_CORNERS = ("top left", "top right", "bottom left", "bottom right")
_MOST_TWOS = 3  # in a diagonal between two other numbers


def _numbers(puzzle: Puzzle, deduction: Deduction) -> str:
    return listed(map(puzzle.describe, together(deduction)))


def _squares(puzzle: Puzzle, deduction: Deduction) -> str:
    return listed(puzzle.view.square_names[clue.place] for clue in together(deduction))


def _around(puzzle: Puzzle, deduction: Deduction) -> str:
    return f"the area around {puzzle.view.square_names[together(deduction)[0].place]}"


def _say_ways(puzzle: Puzzle, deduction: Deduction) -> str:
    return ways_words(puzzle, deduction, f"to meet {_numbers(puzzle, deduction)}")


def _say_corner(puzzle: Puzzle, deduction: Deduction) -> str:
    return f"{_numbers(puzzle, deduction)} is in a corner, where the loop takes both outer edges or neither"


def _say_dots(puzzle: Puzzle, deduction: Deduction) -> str:
    """What the edges that lead away from a number's dots mean for its own two edges at each."""
    grid, (clue,) = puzzle.grid, together(deduction)
    own, (on, off) = edges(grid)[clue.place], grid.split(deduction.needs)
    dots = bits(deduction.cells[0])
    entered, shut = [], []
    for corner, dot in zip(_CORNERS, dots, strict=True):
        away = grid.around[dot] & ~own
        if away & on:
            entered.append(corner)
        elif not away & ~off:
            shut.append(corner)
    if deduction.links or not (entered or shut):
        return _say_ways(puzzle, deduction)
    number, parts = puzzle.describe(clue), []
    if entered:
        lines = "a line runs" if len(entered) == 1 else "lines run"
        parts.append(f"{lines} into {number} at the {listed(entered)}")
    if shut:
        corners = "that corner" if len(shut) == 1 else "each of those corners"
        parts.append(
            f"no line can leave {'it' if entered else number} at the {listed(shut, 'or')}, so at {corners} "
            "it has both edges or neither"
        )
    count = "It cannot then have" if deduction.facts == BROKEN else "It must still have"
    return f"{', and '.join(parts)}. {count} exactly {clue.value} of its edges"


def _say_adjacent(puzzle: Puzzle, deduction: Deduction) -> str:
    threes = f"the 3s in {_squares(puzzle, deduction)} are adjacent"
    if not deduction.links:
        return f"{threes}, and the loop must ring them or snake through them"
    return (
        f"{threes}. A ring round them would not meet {puzzle.describe(deduction.clues[-1])}, and the only "
        "other way is to snake through them like an S or a Z"
    )


def _say_diagonal(puzzle: Puzzle, deduction: Deduction) -> str:
    return f"the 3s in {_squares(puzzle, deduction)} touch at a dot, which has only one edge to give to each"


def _say_twos(puzzle: Puzzle, deduction: Deduction) -> str:
    first, *twos, last = together(deduction)
    names = listed(puzzle.view.square_names[clue.place] for clue in twos)
    passing = f"the 2 in {names} passes" if len(twos) == 1 else f"the 2s in {names} pass"
    outcome = "cannot both be met" if deduction.facts == BROKEN else "act as if they touched"
    return (
        f"{since(puzzle, deduction)}{puzzle.describe(first)} and {puzzle.describe(last)} {outcome}: "
        f"{passing} on from corner to corner whether just one edge is drawn there"
    )


def _say_border(puzzle: Puzzle, deduction: Deduction) -> str:
    return (
        f"{_numbers(puzzle, deduction)} stand together on the border, where the dot between them has only "
        "three edges. All the ways to meet both agree"
    )


CORNER_NUMBER = pattern(
    "corner-number",
    EASY,
    "In a corner of the board, a 3 has both outer edges, a 1 has neither, and a 2 sends a line along each "
    "border.",
    "Look in the corners of the board: the loop takes both edges of a corner, or neither.",
    ("The loop takes both edges of the board's corner or neither. What does that mean for {where}?",),
    _say_corner,
    _numbers,
    pictures=[".#/#?"],
    sees=Sees.NOTHING,
)
ADJACENT_THREES = pattern(
    "adjacent-threes",
    MEDIUM,
    "Two 3s side by side have the edge between them and the two edges parallel to it.",
    "Look for two 3s side by side.",
    ("Two 3s stand side by side in {where}. How can the loop give three edges to each?",),
    _say_adjacent,
    _around,
    pictures=["33"],
    sees=Sees.NOTHING,
)
DIAGONAL_THREES = pattern(
    "diagonal-threes",
    MEDIUM,
    "Two 3s that touch at a dot each have the two edges that are furthest from it.",
    "Look for two 3s that touch corner to corner.",
    ("Two 3s touch at a dot in {where}. How many of that dot's edges can each have?",),
    _say_diagonal,
    _around,
    pictures=["3./.3"],
    sees=Sees.NOTHING,
)
SHUT_CORNER = pattern(
    "shut-corner",
    MEDIUM,
    "Where no line can leave a number's corner, it has both edges there or neither, as in a corner of the "
    "board. A 3 diagonal to a 0 is the best-known case.",
    "Ruled-out edges can make a corner, just as the border does. Look for a number in one.",
    (
        "Ruled-out edges have put {where} in a corner. Can it have both edges there? Can it have neither?",
        "Look at the dots round {where}. Where can no line leave?",
    ),
    _say_dots,
    _numbers,
    pictures=["?"],
    sees=Sees.RULED_OUT,
)
LINE_INTO_NUMBER = pattern(
    "line-into-number",
    MEDIUM,
    "A line that reaches a number's corner can take only one of its two edges there. So a 3 has both of the "
    "far edges, and a 1 that the line must join has neither.",
    "Look for a loose end at the corner of a number. It can take only one of the two edges there.",
    (
        "A line has reached a corner of {where}. How many edges does that leave for the far corner?",
        "Follow the loose end that touches {where}. Which edges can it still take?",
    ),
    _say_dots,
    _numbers,
    pictures=["?"],
    sees=Sees.ALL,
)
BORDER_PAIR = pattern(
    "border-pair",
    MEDIUM,
    "On the border, two 1s side by side have no edge between them, and a 3 beside a 1 has its border edge.",
    "Look along the border for a 1 beside another 1, or beside a 3.",
    ("Two numbers stand together on the border in {where}. Try the edge between them each way.",),
    _say_border,
    _around,
    pictures=["##/??"],
    sees=Sees.NOTHING,
)
SIDE_BY_SIDE = pattern(
    "side-by-side",
    MEDIUM,
    "List the ways to meet two numbers that share an edge; whatever they all share is so.",
    "Two numbers that share an edge have few ways left between them.",
    ("Take {where} together. Try the edge between them each way.", "How can the loop meet both {where}?"),
    _say_ways,
    _numbers,
    pictures=["??"],
    sees=Sees.ALL,
)
CORNER_TO_CORNER = pattern(
    "corner-to-corner",
    HARD,
    "Two numbers that touch at a dot share its two edges: if one takes exactly one, so does the other.",
    "Look for two numbers that touch at a dot. How many of its edges does each take?",
    ("Look at the dot between {where}. How many of its edges can each take?",),
    _say_ways,
    _numbers,
    pictures=["?./.?"],
    sees=Sees.ALL,
)
DIAGONAL_TWOS = pattern(
    "diagonal-twos",
    HARD,
    "A 2 passes on what happens at one corner to the opposite one, so the numbers at the ends of a diagonal "
    "of 2s act as if they touched.",
    "Follow a diagonal of 2s from end to end. Each passes on what happens at its corner.",
    ("A diagonal of numbers starts in {where}. Each 2 passes on what happens at its corner.",),
    _say_twos,
    _around,
    pictures=[
        "/".join("." * row + letter for row, letter in enumerate(f"?{'2' * twos}?"))
        for twos in range(1, _MOST_TWOS + 1)
    ],
    sees=Sees.ALL,
)
