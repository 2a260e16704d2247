"""A book's hints, which must not outweigh or spoil its puzzles. A gentle one shows no link. A strong one is
a picture of one step, cropped to its argument, with few words."""

import re
from collections.abc import Iterator

from loopdeck.deck import Entry
from loopdeck.deduce.engine import BROKEN
from loopdeck.deduce.techniques.phrases import orders
from loopdeck.deduce.words.explanation import Explanation, ToldStep
from loopdeck.deduce.words.lines import Line, word_count
from loopdeck.errors import warn
from loopdeck.model import Puzzle, bits
from loopdeck.publish.argument import Panel, panels, position
from loopdeck.publish.badges import elbow_room
from loopdeck.publish.drawing import Canvas
from loopdeck.publish.frame import Frame
from loopdeck.publish.print.common.excerpt import Excerpt, window
from loopdeck.publish.print.common.press import Data, Press
from loopdeck.recipe.sentences import technique_key

_PLACE = re.compile(r"\b(?:[A-Z]{1,2}[0-9]{1,2}|[Rr]ows? [0-9]+|[Cc]olumns? [A-Z]{1,2})\b")
_ENGLISH = re.compile(r"\b(?:the|you|your|this|that|draw|rule out)\b", re.I)
_MOST_WORDS = 32
# In ems of the smallest type.
_NUMBERED, _PLAIN, _ROOMY = 2.6, 1.8, 3.2  # the least cell, with moves to number and without; and the most
_SIDE, _MAP = 8, 5  # the side that a picture aims at, and a map's
_TALL, _TIGHT = 7, 1.5  # from so many rows, a picture without moves has cells this small, to save pages


def book_hint(press: Press, entry: Entry, solved: Explanation | None, kind: str, width: float) -> Data:
    """Its pictures, the name of its technique, and its paragraphs."""
    if written := _written(press, entry, solved, kind):
        return {"pictures": [], "name": "", "lines": [*filter(None, map(str.strip, written.splitlines()))]}
    if not solved:
        return {"pictures": [], "name": "", "lines": [press.say("no_hint")]}
    if kind == "gentle":
        return _gentle(press, entry.puzzle, solved)
    return _strong(press, entry.puzzle, solved, width)


def _written(press: Press, entry: Entry, solved: Explanation | None, kind: str) -> str:
    """The deck's own words, if they are not the solver's and suit this book. They get no picture, since
    they may be about another step."""
    written: str = getattr(entry.hints, kind, "")
    if solved and written in solved.hints.texts:
        return ""
    if press.translated and _ENGLISH.search(written):
        warn(f"{entry.id}'s {kind} hint is in English, so a stock hint is printed")
    elif not press.style.coordinates and _PLACE.search(written):
        warn(f"{entry.id}'s {kind} hint names a place, so without coordinates a stock hint is printed")
    else:
        return written
    return ""


def _gentle(press: Press, puzzle: Puzzle, solved: Explanation) -> Data:
    """If its words cannot say where to look, a blank map does."""
    if press.quotes_solver:
        return {"pictures": [], "name": "", "lines": [solved.hints.gentle]}
    cells = bits(solved.hints.cells)
    picture = _map(press, puzzle, cells[:1] if len(cells) == 2 else cells)  # two would name a link
    idea = press.say(technique_key(solved.steps[solved.hints.sticking].technique, "hint"))
    return {"pictures": [picture], "name": "", "lines": [idea]}


def _map(press: Press, puzzle: Puzzle, cells: list[int]) -> Data:
    """The board as bare tiles, with these cells dark."""
    view = puzzle.view
    frame = Frame(puzzle.grid, _MAP * press.type.least / max(view.width, view.height))
    canvas, edge = Canvas(puzzle, frame), 0.3 * frame.cell  # a dot on the board's edge sticks out
    tiles = canvas.shade_squares(view.squares, "#ddd", 0.85) + canvas.shade(cells, "#444", 0.85)
    moved = f'<g transform="translate({edge - frame.left:g} {edge - frame.top:g})">{tiles}</g>'
    picture = canvas.svg(moved, view.width * frame.cell + 2 * edge, view.height * frame.cell + 2 * edge)
    return picture._asdict() | {"alt": press.say("map")}


def _strong(press: Press, puzzle: Puzzle, solved: Explanation, width: float) -> Data:
    step, known = solved.steps[solved.hints.sticking], position(solved.steps[: solved.hints.sticking])
    shaded = tuple(bits(step.cells)) if 2 * step.cells.bit_count() <= len(puzzle.grid.cells) else ()
    outcome, cases = Panel(known, step.needs, step.clues, 0, step.facts), panels(puzzle, step, known)
    wordings = _wordings(press, puzzle, step, cases) if press.quotes_solver else ()
    lines = next((lines for lines in wordings if word_count(lines) <= _MOST_WORDS), [])
    if not step.lookahead or any(line.depth > 1 for line in step.lines):  # nested cases would fill pages
        shown, stock = [outcome._replace(shaded=shaded)], press.summary(step.technique)
    elif len(cases) == 1 and step.facts == puzzle.grid.opposite(cases[0].supposed):
        shown, stock = cases, press.say("opposite")
    else:
        shown, stock = cases if lines else [*cases, outcome], press.say("last_picture")
    return {
        "pictures": [_picture(press, puzzle, panel, width) for panel in shown],
        "name": press.say(technique_key(step.technique, "name")),
        "lines": [" ".join(line.text for line in lines) or stock],
    }


def _wordings(press: Press, puzzle: Puzzle, step: ToldStep, cases: list[Panel]) -> Iterator[list[Line]]:
    """Ways to tell a step, fullest first. Each says what to mark; a trial's moves are left to its picture."""
    if not step.lookahead:
        yield step.lines
        on, off = puzzle.grid.split(step.facts)
        for facts in filter(None, (puzzle.grid.facts(on, off), on)):
            yield [
                Line(press.summary(step.technique)),
                Line(f"Here, {orders(puzzle.grid, facts, step.clues)}."),
            ]
        return
    if len(cases) == 1:
        yield [line for line in step.lines if not line.number or line.facts == BROKEN]
    first, outcome = step.lines[0], step.lines[-1]
    # A what-if opens with its supposition, and its outcome says that it fails. A split's outcome does not.
    has_failed = not first.case and all(case.lines[-1].facts == BROKEN for case in cases)
    failure = [Line("This trial fails." if len(cases) == 1 else "These trials fail.")] if has_failed else []
    yield [first, *failure, outcome]
    yield [*failure, outcome]


def _picture(press: Press, puzzle: Puzzle, panel: Panel, width: float) -> Data:
    """Of what was found earlier, it shows only what the step leans on."""
    panel, named, least = panel._replace(known=panel.needs), press.style.coordinates, press.type.least
    part, plain = window(puzzle, panel, named), press.style._replace(coordinates=False)
    roomy = min(_ROOMY, _SIDE / max(len(part.columns), len(part.rows)))
    unnumbered = _TIGHT if len(part.rows) >= _TALL and not puzzle.grid.wrap else _PLAIN
    cell = max(roomy, _NUMBERED * elbow_room(puzzle.grid) if panel.badges else unnumbered) * least
    while True:
        canvas = Excerpt(puzzle, Frame(puzzle.grid, cell, least, True, plain), part, named)
        if (canvas.size[0] <= width and canvas.size[1] <= 0.6 * press.height) or cell <= least:
            return press.panel_on(canvas, puzzle, panel)
        cell -= 0.5
