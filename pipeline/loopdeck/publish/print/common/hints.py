"""The hints of the book and of the kit. Each is a list of parts: a picture, or none, with its lines."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from loopdeck.deck import Entry
from loopdeck.deduce.techniques.technique import Shade
from loopdeck.deduce.words.explanation import Explanation
from loopdeck.deduce.words.hints import ToldHint, printed
from loopdeck.deduce.words.lines import Line, word_count
from loopdeck.errors import warn
from loopdeck.model import Puzzle, bits, mask_of
from loopdeck.publish.argument import Panel, position
from loopdeck.publish.print.common.arguments import argument, without_crosses, words_alone
from loopdeck.publish.print.common.press import GAP, LARGE_PRINT, Data, Press
from loopdeck.recipe.sentences import technique_key

# An editor's own words may not suit a book.
_PLACE = re.compile(r"\b(?:[A-Z]{1,2}[0-9]{1,2}|[Rr]ows? [0-9]+|[Cc]olumns? [A-Z]{1,2})\b")
_ENGLISH = re.compile(r"\b(?:the|you|your|this|that|draw|rule out)\b", re.I)
_BRIEF = 60  # words; past this, a brief hint leaves a trial's middle moves to its picture
_ZOOM = 1.3  # for a hint that need not be brief, unless its type is large
_SIDE = 9  # of a small board's position, in ems of the smallest type
_LEAST_CELL = 1.2  # of a position, likewise
_WORDS = 10  # the room for a gentle hint's heading and words, in ems of their type
#: For each kind: the most columns, and the least width of one, in ems of the body's type.
_COLUMNS = {"gentle": (3, 9.5), "strong": (2, 14)}


class Hinted(NamedTuple):
    """A puzzle that has hints, with the press of its game."""

    press: Press
    entry: Entry
    solved: Explanation | None
    caption: Data


def hints_of(puzzles: Sequence[Hinted], kind: str, brief: bool = False) -> list[Data]:
    """Their "gentle" or "strong" hints, for argument.typ. Each says how many of it fit across a page."""
    hints = []
    for press, entry, solved, caption in puzzles:
        columns = _most_columns(press, entry.puzzle, kind)
        width = (press.width + GAP) / columns - GAP
        hints.append(caption | {"columns": columns} | _hint(press, entry, solved, kind, width, brief))
    return hints


def _most_columns(press: Press, puzzle: Puzzle, kind: str) -> int:
    most, ems = _COLUMNS[kind]
    board = press.frame(puzzle, 1e6, 1e6, (1.8 if puzzle.grid.wrap else 1.3) * press.type.least, named=False)
    return max(1, min(most, int((press.width + GAP) // (max(board.width, ems * press.type.body) + GAP))))


def _hint(
    press: Press, entry: Entry, solved: Explanation | None, kind: str, width: float, brief: bool
) -> Data:
    """An editor's words get no picture, since they may be about another step."""
    if written := _written(press, entry, solved, kind):
        return {"parts": [words_alone(_typed(written))]}
    if not solved:
        return {"parts": [words_alone([Line(press.say("no_hint"))])]}
    parts, hints, zoom = [], solved.hints.each, 1 if brief or press.type == LARGE_PRINT else _ZOOM
    for number, told in enumerate(hints, 1):
        names = [f"{number}/{len(hints)}"] if len(hints) > 1 else []
        if kind == "gentle":
            first, *rest = [_gentle(press, entry.puzzle, solved, told, width, zoom)]
        else:
            first, *rest = _strong(press, entry.puzzle, solved, told, width, zoom, brief)
            names.append(press.say(technique_key(solved.steps[told.step].technique, "name")) + ".")
        parts += [first | {"name": " ".join(names)}, *rest]
    return {"parts": parts}


def _written(press: Press, entry: Entry, solved: Explanation | None, kind: str) -> str:
    """The deck's own words, unless today's solver can do better, or they do not suit this book."""
    written: str = getattr(entry.hints, kind, "")
    if solved and (entry.has_stock_hint(kind) or written in solved.hints.texts):
        return ""
    if press.translated and _ENGLISH.search(written):
        warn(f"{entry.id}'s {kind} hint is in English, so a stock hint is printed")
    elif not press.style.coordinates and _PLACE.search(written):
        warn(f"{entry.id}'s {kind} hint names a place, so without coordinates a stock hint is printed")
    else:
        return written
    return ""


def _typed(text: str) -> list[Line]:
    """Words from a deck's file, which keep their own indents."""
    lines = filter(str.strip, text.splitlines())
    return [Line(line.strip(), depth=(len(line) - len(line.lstrip(" "))) // 2) for line in lines]


def _gentle(
    press: Press, puzzle: Puzzle, solved: Explanation, told: ToldHint, width: float, zoom: float
) -> Data:
    """The position, with the place to look at marked. Of its crosses, only those that the step leans on."""
    grid, step = puzzle.grid, solved.steps[told.step]
    drawn = without_crosses(puzzle, position(solved.steps[: told.step]))
    shown = drawn | step.needs
    if not press.quotes_solver:
        words = press.say(technique_key(step.technique, "hint"))
    elif not shown & ~printed(puzzle):
        return words_alone([Line(told.gentle)])  # the position is the puzzle itself
    else:
        words = told.gentle
    ems = 1.8 if grid.wrap else 1.5  # a wrap's label is two bold capitals
    cell = zoom * max(7, press.type.least) * max(ems, _SIDE / max(grid.width, grid.height))
    # Two rows of hints to a page, if the cells can still be read: a taller one would leave half of it white.
    frame = press.frame(puzzle, width, press.height / 2 - _WORDS * press.type.small, cell, named=False)
    if frame.cell < _LEAST_CELL * press.type.least:
        frame = press.frame(puzzle, width, 0.45 * press.height, cell, named=False)
    panel = Panel(shown, drawn, shading=((Shade.DARK, _squares(puzzle, told.cells)),))
    picture = press.panel(puzzle, panel, frame)
    return words_alone([Line(words)]) | {"picture": picture | {"alt": f"{press.say('map')} {picture['alt']}"}}


def _squares(puzzle: Puzzle, cells: int) -> int:
    """Where to look, as squares that do not single out a link."""
    grid, first = puzzle.grid, bits(cells)[0]
    if not grid.on_dots:
        return 1 << first if cells.bit_count() == 2 else cells
    within = mask_of(
        square
        for square, sides in enumerate(grid.sides)
        if all(cells >> dot & 1 for link in sides for dot in grid.ends[link])
    )
    return within or mask_of(
        square for link in bits(grid.around[first]) for square in grid.faces_beside[link]
    )


def _strong(
    press: Press, puzzle: Puzzle, solved: Explanation, hint: ToldHint, width: float, zoom: float, brief: bool
) -> list[Data]:
    """However brief, it keeps its step's reason: all of a direct one, and how each case begins and ends."""
    if not brief and press.quotes_solver:
        return argument(press, puzzle, solved.steps, hint.told, width, hint.premises, zoom=zoom)
    every_move = press.quotes_solver and word_count(hint.brief) <= _BRIEF
    return argument(press, puzzle, solved.steps, {hint.step: hint.brief}, width, every_move=every_move)
