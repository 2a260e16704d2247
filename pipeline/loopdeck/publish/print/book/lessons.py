"""Lessons on the techniques that a chapter is the first to need, on boards that are not in the book."""

from collections.abc import Collection
from typing import NamedTuple

from loopdeck.deck import Deck, Entry
from loopdeck.deduce.words.explanation import Explanation
from loopdeck.deduce.words.lines import text_of, word_count
from loopdeck.formats.inputs import read_boards
from loopdeck.model import Puzzle
from loopdeck.model.canon import family
from loopdeck.publish.argument import panels, position
from loopdeck.publish.print.common.hints import argument
from loopdeck.publish.print.common.press import GAP, Data, Press, Solver
from loopdeck.publish.print.common.teaching import telling
from loopdeck.recipe.sentences import technique_key

_MOST_WORDS = 55  # a longer telling of a step is left to its picture


class Illustration(NamedTuple):
    """A board, its solve, and the step of it that shows a technique."""

    puzzle: Puzzle
    explanation: Explanation
    step: int


def needed(puzzle: Puzzle, explanation: Explanation) -> set[str]:
    """The techniques of a player's steps, and of the moves within their trials."""
    steps = [explanation.steps[index] for index in telling(puzzle, explanation)]
    return {step.technique for step in steps} | {line.technique for step in steps for line in step.lines}


def illustrations(deck: Deck, solver: Solver) -> dict[str, Illustration]:
    """Each technique on its own board; or, if the deck has that board's loop, on another of the genre's."""
    files = [deck.genre.folder / name for name in ("techniques.txt", "examples.txt")]
    boards: list[Entry] = [board for file in files if file.exists() for board in read_boards([str(file)])]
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


def lessons(press: Press, names: Collection[str], shown: dict[str, Illustration], columns: int) -> list[Data]:
    """In the genre's order, which is easiest first. A trial has the page's width, and any other a column."""
    order = [each.name for each in press.deck.genre.techniques if each.name in names]
    return [_lesson(press, name, shown.get(name), columns) for name in order]


def _lesson(press: Press, name: str, shown: Illustration | None, columns: int) -> Data:
    lesson: Data = {"name": press.say(technique_key(name, "name")), "text": press.summary(name)}
    if not shown:
        return lesson | {"picture": None, "here": "", "parts": []}
    puzzle, steps, step = shown.puzzle, shown.explanation.steps, shown.explanation.steps[shown.step]
    if step.lookahead:
        lesson["text"] = press.say(technique_key(name, "hint"))
        return lesson | {"parts": argument(press, puzzle, steps, {shown.step: step.lines}, press.width)}
    width = (press.width + GAP) / columns - GAP
    frame = press.frame(puzzle, width, 0.3 * press.height, max(19, 2.4 * press.type.least))
    (panel,) = panels(puzzle, step, position(steps[: shown.step]))
    is_told = press.quotes_solver and word_count(step.lines) <= _MOST_WORDS
    here = f"{press.say('here')} {text_of(step.lines)}" if is_told else ""
    return lesson | {"picture": press.panel(puzzle, panel, frame), "here": here, "parts": []}
