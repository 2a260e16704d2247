"""Lessons on the techniques that a book's puzzles need, on boards that are not in the book."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loopdeck.deck import Deck, Entry
from loopdeck.deduce.engine import Counted
from loopdeck.deduce.techniques.technique import Counting, Lookahead, Technique
from loopdeck.deduce.words.explanation import Explanation
from loopdeck.deduce.words.lines import text_of, word_count
from loopdeck.formats.inputs import read_boards
from loopdeck.model import Puzzle
from loopdeck.model.canon import family
from loopdeck.publish.argument import panels, position
from loopdeck.publish.print.common.arguments import argument
from loopdeck.publish.print.common.press import LARGE_PRINT, Data, Press, Solver
from loopdeck.publish.print.common.teaching import telling
from loopdeck.recipe.sentences import technique_key

#: From the margin to a lesson, which has a bar down its side.
INDENT = 12
_ZOOM = 1.3  # a lesson has more room for its pictures than a hint has
_MOST_WORDS = 55  # a longer telling of a step is left to its picture


class Illustration(NamedTuple):
    """A board, its solve, and the step of it that shows a technique."""

    puzzle: Puzzle
    explanation: Explanation
    step: int


def needed(puzzle: Puzzle, explanation: Explanation | None) -> set[str]:
    """The techniques of a player's steps, and of the moves within their trials."""
    if not explanation:
        return set()
    steps = [explanation.steps[index] for index in telling(puzzle, explanation)]
    return {step.technique for step in steps} | {line.technique for step in steps for line in step.lines}


def illustrations(deck: Deck, example: Entry, solver: Solver) -> dict[str, Illustration]:
    """Each technique on its own board; or, if the deck has that board's loop, on another of the genre's."""
    files = [deck.genre.folder / name for name in ("techniques.txt", "examples.txt")]
    boards = [board for file in files if file.exists() for board in read_boards([str(file)])] or [example]
    taken = deck.families()
    own, others = dict[str, Illustration](), dict[str, Illustration]()
    for board, solved in zip(boards, solver(boards), strict=True):
        grid = board.puzzle.grid
        if solved and family(grid, position(solved.steps) & grid.all_links) not in taken:
            for index in telling(board.puzzle, solved):
                name = solved.steps[index].technique
                found = own if board.id == name else others
                found.setdefault(name, Illustration(board.puzzle, solved, index))
    return others | own


def syllabus(techniques: Sequence[Technique], needs: Sequence[set[str]]) -> Iterator[list[str]]:
    """What to teach before each puzzle, given what each needs: all that is new, the easier first. A trial
    builds on the easier trials, so it brings those of them that a later puzzle needs. The rules of one cell
    come first, since any step may use them without naming them."""
    wanted = set[str]().union(*needs)
    left = sorted((each for each in techniques if each.name in wanted), key=lambda each: each.level)
    routine = {each.name for each in left if isinstance(each, Counting) and each.subject is Counted.CELL}
    for own in needs:
        names = own | routine
        trials = [each for each in left if isinstance(each, Lookahead)]
        while trials and trials[-1].name not in names:
            trials.pop()
        yield [each.name for each in left if each.name in names or each in trials]
        left = [each for each in left if each.name not in names and each not in trials]


def lesson(press: Press, name: str, shown: Illustration | None) -> Data:
    """For strips.typ. A step with cases has `parts`, and any other one picture."""
    told: Data = {"name": press.say(technique_key(name, "name")), "text": press.summary(name)}
    told |= {"here": "", "picture": None, "parts": []}
    if not shown:
        return told
    puzzle, steps, step = shown.puzzle, shown.explanation.steps, shown.explanation.steps[shown.step]
    width = press.width - INDENT
    if step.has_cases:
        parts = argument(
            press,
            puzzle,
            steps,
            {shown.step: step.lines},
            width,
            zoom=1 if press.type == LARGE_PRINT else _ZOOM,
        )
        return told | {"text": press.say(technique_key(name, "hint")), "parts": parts}
    frame = press.frame(puzzle, width, 0.3 * press.height, max(18, 2.4 * press.type.least))
    (panel,) = panels(puzzle, step, position(steps[: shown.step]))
    is_told = press.quotes_solver and word_count(step.lines) <= _MOST_WORDS
    here = f"{press.say('here')} {text_of(step.lines)}" if is_told else ""
    return told | {"picture": press.panel(puzzle, panel, frame), "here": here}


def add_keys(runs: Sequence[list[Data]]) -> None:
    """Put a key to the pictures' marks after the first lessons, and again after the first with a trial."""
    direct = [(run, strip["picture"]) for run in runs for strip in run if strip["picture"]]
    trials = [(run, part["picture"]) for run in runs for strip in run for part in strip["parts"]]
    for shown in filter(None, (direct, trials)):
        shown[0][0].append({"marks": [picture for _, picture in shown]})
