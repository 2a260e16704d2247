"""Techniques that look at one cell, or at something that is printed on the board."""

from loopdeck.deduce.engine import BROKEN, Counted, Deduction, layout_of
from loopdeck.deduce.techniques.phrases import nearby, stated
from loopdeck.deduce.techniques.technique import EASY, Counting
from loopdeck.model import Puzzle


def _say_cell(puzzle: Puzzle, deduction: Deduction) -> str:
    grid, layout, cell = puzzle.grid, layout_of(puzzle.grid), deduction.cells[0].bit_length() - 1
    name, (on, off) = puzzle.view.cell_words(cell), layout.split_links(deduction.needs)
    if len(deduction.cells) > 1:
        return _corridor(puzzle, deduction)
    if cell in puzzle.walls and deduction.facts != BROKEN:
        return f"the loop never enters {puzzle.describe(puzzle.walls[cell])}"
    if grid.shades and (reason := _shading(puzzle, cell, deduction)):
        return reason
    if deduction.facts == BROKEN:
        return _fault(puzzle, cell, deduction.needs)
    if (deduction.needs | deduction.facts) & layout.of_turns:
        if deduction.needs.bit_count() == 1 and on | off:
            return (
                f"{grid.names(on)[0]} meets the edge"
                if on
                else f"{stated(grid, deduction.needs)} at the edge"
            )
        return stated(grid, deduction.needs)
    if 0 not in puzzle.cell_rules[cell].allowed:
        draws = deduction.facts & grid.all_links
        return f"{name} has only two exits left" if draws else f"{name} has its two links"
    may_cross, noun = puzzle.rules.may_cross, puzzle.view.link_noun
    return (
        f"{name} would be a dead end",
        f"the line has only one way out of {name}",
        f"{name} has two links and cannot be a crossing" if may_cross else f"{name} has its two {noun}s",
        f"{name} has three links and must be a crossing",
    )[on.bit_count()]


def _shading(puzzle: Puzzle, cell: int, deduction: Deduction) -> str:
    """Empty where the links alone give the reason."""
    grid, name, is_broken = puzzle.grid, puzzle.view.cell_words(cell), deduction.facts == BROKEN
    (shaded, on_loop), has_line = grid.split_shading(deduction.needs), deduction.needs & grid.all_links
    if is_broken and shaded.bit_count() > 1:
        return f"{puzzle.view.cells_words(shaded)} are shaded, side by side"
    if shaded >> cell & 1:
        return f"{name} is shaded{', and cannot be on the loop too' * is_broken}"
    if shaded or on_loop:
        why = f" is beside the shaded {puzzle.view.cells_words(shaded)}, and" if shaded else ""
        exits = "fewer than two" if is_broken else "only two"
        is_tight = is_broken or deduction.facts & grid.all_links
        return f"{name}{why} must be on the loop" + f", with {exits} exits left" * bool(is_tight)
    if is_broken or not any(grid.split_shading(deduction.facts)):
        return ""
    return f"the line enters {name}" if has_line else f"{name} would be a dead end"


def _corridor(puzzle: Puzzle, deduction: Deduction) -> str:
    first, *_, last = map(puzzle.view.cells_words, deduction.cells[1:])
    on, off = puzzle.grid.split(deduction.facts)
    if not off:
        return f"the line has only one way on from {first} to {last}"
    if not on:
        return f"the corridor from {first} to {last} is a dead end"
    if on & puzzle.grid.around[deduction.cells[1].bit_length() - 1]:
        return f"{first} has only two exits left, and that fills {last}"
    return f"{first} has its two links, and that leaves {last} only two exits"


def _fault(puzzle: Puzzle, cell: int, needs: int) -> str:
    grid, layout, name = puzzle.grid, layout_of(puzzle.grid), puzzle.view.cell_words(cell)
    on = needs & grid.all_links
    if needs & layout.of_turns:
        claim = "cannot turn" if layout.split_turns(needs)[0] else "has to turn"
        return f"the loop {claim} at {name}"
    if on.bit_count() > 2:
        return f"{name} has three {puzzle.view.link_noun}s, {puzzle.view.links_words(on)}"
    return f"the line has no way out of {name}" if on else f"{name} has fewer than two exits left"


def _say_given(puzzle: Puzzle, deduction: Deduction) -> str:
    clue = puzzle.describe(deduction.clues[0])
    if deduction.facts == BROKEN:
        return f"the loop does not respect {clue}"
    return (
        "this link is given" if deduction.facts & puzzle.grid.all_links else f"the loop never enters {clue}"
    )


GIVENS = Counting(
    "givens",
    EASY,
    "What is printed on the board is marked first: links that are given, and links that cannot be used.",
    "Start by marking what is printed on the board.",
    ("Start by marking {where}.",),
    _say_given,
    lambda *_: "what is printed on the board",
    subject=Counted.GIVEN,
)
EVEN_CELL = Counting(
    "cell-rule",
    EASY,
    "A cell has 0, 2 or 4 links, so its last undecided link is forced.",
    "A line can never just stop. Look for a cell that has run out of choices.",
    (
        "A line can never just stop. Count the ways in and out of each cell in {where}.",
        "Every cell has 0, 2 or 4 links. In {where}, one cell has run out of choices.",
        "Leave the clues for a moment, and check {where} for dead ends.",
    ),
    _say_cell,
    nearby,
    subject=Counted.CELL,
)
#: The cell rule of a loop that may miss cells, and never touches itself.
NO_FORK = Counting(
    "cell-rule",
    EASY,
    "The line never stops and never forks, so a cell has two links or none.",
    "A line can never stop or fork. Look for a cell that has run out of choices.",
    (
        "A line can never just stop. Count the ways in and out of each cell in {where}.",
        "Every cell has two links or none. In {where}, one has run out of choices.",
        "Leave the clues for a moment, and check {where} for dead ends.",
    ),
    _say_cell,
    nearby,
    subject=Counted.CELL,
)
FULL_CELL = Counting(
    "full-cell",
    EASY,
    "A cell that has two links can take no more.",
    "A cell with two links is finished. See what that shuts off.",
    (
        "A cell with two links is finished. See what that shuts off in {where}.",
        "In {where}, cross out the exits of any cell that the loop has already passed through.",
    ),
    _say_cell,
    nearby,
    subject=Counted.CELL,
    draws=False,
)
TWO_EXITS = Counting(
    "two-exits",
    EASY,
    "An open cell with only two exits left uses both.",
    "Every open cell needs a way in and a way out. Look for one that is hemmed in.",
    (
        "Count the exits that each cell has left in {where}. One of them has none to spare.",
        "Every open cell needs a way in and a way out. Which cell in {where} is hemmed in?",
        "Finished cells act as walls. Look for a tight corner in {where}.",
    ),
    _say_cell,
    nearby,
    subject=Counted.CELL,
    rules_out=False,
)
