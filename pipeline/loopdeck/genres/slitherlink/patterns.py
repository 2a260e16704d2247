"""The arrangements of numbers that players know by name, and the words for them."""

from loopdeck.deduce.engine import Deduction
from loopdeck.deduce.techniques.patterns import Pattern, Sees, named_together, to_meet, together
from loopdeck.deduce.techniques.technique import EASY, HARD, MEDIUM
from loopdeck.genres.slitherlink import corners
from loopdeck.model import Puzzle
from loopdeck.words import listed

_MOST_TWOS = 3  # in a diagonal between two other numbers


def _squares(puzzle: Puzzle, deduction: Deduction) -> str:
    return listed(puzzle.view.square_names[clue.place] for clue in together(deduction))


def _around(puzzle: Puzzle, deduction: Deduction) -> str:
    return f"the area around {puzzle.view.square_names[together(deduction)[0].place]}"


def _say_corner(puzzle: Puzzle, deduction: Deduction) -> str:
    corner = "is in a corner, where the loop takes both outer edges or neither"
    return f"{named_together(puzzle, deduction)} {corner}{corners.onward(puzzle, deduction)}"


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


def _say_border(puzzle: Puzzle, deduction: Deduction) -> str:
    one, other = sorted(together(deduction), key=lambda clue: clue.value)
    if other.value == 1:
        return (
            f"an edge between the 1s in {_squares(puzzle, deduction)} would have to turn along the border, "
            "and give one of them a second edge"
        )
    return (
        f"without its border edge, {puzzle.describe(other)} would take the edge beside "
        f"{puzzle.describe(one)}, turn along the border, and give the 1 a second edge. "
        "With it, the line goes on along one side of the 1"
    )


CORNER_NUMBER = Pattern(
    "corner-number",
    EASY,
    "In a corner of the board, a 3 has both outer edges, a 1 has neither, and a 2 sends a line along each "
    "border.",
    "Look in the corners of the board: the loop takes both edges of a corner, or neither.",
    ("The loop takes both edges of the board's corner or neither. What does that mean for {where}?",),
    _say_corner,
    named_together,
    pictures=[".#/#?"],
    sees=Sees.NOTHING,
)
ADJACENT_THREES = Pattern(
    "adjacent-threes",
    EASY,
    "Two 3s side by side have the edge between them and the two edges parallel to it.",
    "Look for two 3s side by side.",
    ("Two 3s stand side by side in {where}. How can the loop give three edges to each?",),
    _say_adjacent,
    _around,
    pictures=["33"],
    sees=Sees.NOTHING,
)
DIAGONAL_THREES = Pattern(
    "diagonal-threes",
    EASY,
    "Two 3s that touch at a dot each have the two edges that are furthest from it.",
    "Look for two 3s that touch corner to corner.",
    ("Two 3s touch at a dot in {where}. How many of that dot's edges can each have?",),
    _say_diagonal,
    _around,
    pictures=["3./.3"],
    sees=Sees.NOTHING,
)
SHUT_CORNER = Pattern(
    "shut-corner",
    MEDIUM,
    "Where no line can leave a number's corner, it has both edges there or neither, as in a corner of the "
    "board. A 3 diagonal to a 0 is the best-known case.",
    "Ruled-out edges can make a corner, just as the border does. Look for a number in one.",
    (
        "Ruled-out edges have put {where} in a corner. Can it have both edges there? Can it have neither?",
        "Look at the dots round {where}. Where can no line leave?",
    ),
    corners.say_one_number,
    named_together,
    pictures=["?"],
    sees=Sees.RULED_OUT,
)
LINE_INTO_NUMBER = Pattern(
    "line-into-number",
    MEDIUM,
    "A line that reaches a number's corner can take only one of its two edges there. So a 3 has both of the "
    "far edges, and a 1 that the line must join has neither.",
    "Look for a loose end at the corner of a number. It can take only one of the two edges there.",
    (
        "A line has reached a corner of {where}. How many edges does that leave for the far corner?",
        "Follow the loose end that touches {where}. Which edges can it still take?",
    ),
    corners.say_one_number,
    named_together,
    pictures=["?"],
    sees=Sees.ALL,
)
BORDER_PAIR = Pattern(
    "border-pair",
    MEDIUM,
    "On the border, two 1s side by side have no edge between them, and a 3 beside a 1 has its border edge.",
    "Look along the border for a 1 beside another 1, or beside a 3.",
    ("Two numbers stand together on the border in {where}. Try the edge between them each way.",),
    _say_border,
    _around,
    pictures=["##/11", "##/31"],
    sees=Sees.NOTHING,
)
SIDE_BY_SIDE = Pattern(
    "side-by-side",
    MEDIUM,
    "Two numbers that share an edge have at most three ways left; whatever those share is so.",
    "Two numbers that share an edge have few ways left between them.",
    ("Take {where} together. Try the edge between them each way.", "How can the loop meet both {where}?"),
    to_meet,
    named_together,
    pictures=["??"],
    sees=Sees.ALL,
    shows_ways=True,
)
CORNER_TO_CORNER = Pattern(
    "corner-to-corner",
    HARD,
    "Two numbers that touch at a dot share its two edges: if one takes exactly one, so does the other.",
    "Look for two numbers that touch at a dot. How many of its edges does each take?",
    ("Look at the dot between {where}. How many of its edges can each take?",),
    corners.say_diagonal,
    named_together,
    pictures=["?./.?"],
    sees=Sees.ALL,
)
DIAGONAL_TWOS = Pattern(
    "diagonal-twos",
    HARD,
    "A 2 passes on what happens at one corner to the opposite one, so the numbers at the ends of a diagonal "
    "of 2s act as if they touched.",
    "Follow a diagonal of 2s from end to end. Each passes on what happens at its corner.",
    ("A diagonal of numbers starts in {where}. Each 2 passes on what happens at its corner.",),
    corners.say_diagonal,
    _around,
    pictures=[
        "/".join("." * row + letter for row, letter in enumerate(f"?{'2' * twos}?"))
        for twos in range(1, _MOST_TWOS + 1)
    ],
    sees=Sees.ALL,
)
