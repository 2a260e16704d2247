"""Looking ahead: a what-if supposes one link and meets a contradiction; a split follows every case."""

from dataclasses import replace

from loopdeck.deduce.engine import UNLIMITED, Deduction
from loopdeck.deduce.techniques.phrases import nearby
from loopdeck.deduce.techniques.technique import EXPERT, HARD, NESTED, Lookahead, Technique
from loopdeck.model import Placements, Puzzle

#: The most moves in a hard step, and by default in an expert one.
SHORT, FAIR = 4, 10


def _say_split(puzzle: Puzzle, deduction: Deduction) -> str:
    if not deduction.clues:
        return puzzle.view.cells_words(deduction.cells[0])
    clue = deduction.clues[0]
    rule, words = puzzle.constraints[clue], puzzle.describe(clue)
    in_cell = puzzle.rules.clues_are_local and isinstance(rule, Placements)
    on_loop = in_cell and all(on & puzzle.grid.around[clue.place] for on, _ in rule.patterns)
    return f"the line through {words}" if on_loop else words


def _where_split(puzzle: Puzzle, deduction: Deduction) -> str:
    choices = "the places left for" if deduction.clues else "the ways out of"
    return f"{choices} {_say_split(puzzle, deduction)}"


SHORT_WHAT_IF = Lookahead(
    "short-what-if",
    HARD,
    f"Suppose one link drawn or ruled out; within {SHORT} moves, a rule breaks.",
    "No single rule helps now. Pencil in one link, or cross it out: the wrong choice soon breaks a rule.",
    (
        "No single rule helps now. Try a link each way in {where}: one choice goes wrong within a few moves.",
        "Pencil in a trial in {where}, and follow what it forces. You will not have to go far.",
        "Time for a small experiment. In {where}, one innocent choice soon breaks a rule.",
    ),
    lambda *_: "that cannot be",
    nearby,
    most=SHORT,
)
SHORT_SPLIT = Lookahead(
    "short-split",
    HARD,
    "Follow each of the two or three places left for a clue, or ways out of a cell. "
    f"Within {SHORT} moves in all, those that do not fail agree. A place that fails stays dead.",
    "Something has only two or three choices left. Try each for a move or two: what survives in all of them?",
    (
        "Try each of {where} for a move or two. What do the ones that survive have in common?",
        "Go through {where}, one by one. Some soon fail, or they all lead to the same thing.",
    ),
    _say_split,
    _where_split,
    most=SHORT,
    splits=True,
)
LONG_WHAT_IF = replace(
    SHORT_WHAT_IF,
    name="long-what-if",
    level=EXPERT,
    summary=f"A what-if of more than {SHORT} moves, with any easier technique but no second supposition.",
    idea="This needs patience. Pencil in one link, or cross it out, and follow what that forces.",
    nudges=(
        "This needs patience. Make a trial choice in {where}, and follow it for several moves.",
        "Take scrap paper. A choice in {where} has consequences across the board, and one option fails.",
    ),
    most=UNLIMITED,
)
LONG_SPLIT = replace(
    SHORT_SPLIT,
    name="long-split",
    level=EXPERT,
    summary=f"A split of more than {SHORT} moves in all.",
    idea="Something has only two or three choices left. Follow each patiently, and keep what they agree on.",
    nudges=(
        "Follow each of {where} patiently, and keep whatever the survivors agree on.",
        "Take scrap paper, and try {where} in turn. Each needs several moves.",
    ),
    most=UNLIMITED,
)
#: The last resort, for puzzles that were made elsewhere.
NESTED_CASES = Technique(
    "nested-cases",
    NESTED,
    "A what-if that needs further what-ifs inside it.",
    "No single trial is enough here. Split into cases, and be ready to split again.",
    ("No single trial is enough here. Split into cases in {where}, and be ready to split again.",),
    LONG_WHAT_IF.say,
    nearby,
)
#: For a genre's list, after all its direct techniques.
LOOKAHEAD = (SHORT_WHAT_IF, SHORT_SPLIT, LONG_WHAT_IF, LONG_SPLIT)
