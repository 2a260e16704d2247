"""Hints and arguments on paper: their words, and pictures of the position that they assume."""

import re
from collections.abc import Iterator

from loopdeck.deck import Entry
from loopdeck.deduce.explain import Step
from loopdeck.errors import warn
from loopdeck.model import Puzzle
from loopdeck.publish.argument import Panel, facts_in, panels, position
from loopdeck.publish.print.press import Data, Press, Solved

_PLACE = re.compile(r"\b(?:[A-Z][0-9]{1,2}|[Rr]ows? [0-9]+|[Cc]olumns? [A-Z])\b")


def hint(press: Press, entry: Entry, solved: Solved | None, kind: str, width: float) -> Data:
    """An editor's words, or an older solver's, get no picture: they may be about another step."""
    written, named = getattr(entry.hints, kind, ""), press.style.coordinates
    if not solved:
        return _words_alone(written if named or not _PLACE.search(written) else "")
    if written != getattr(solved.hints, kind):
        if named or not _PLACE.search(written):
            return _words_alone(written)
        if press.deck.grader > 1 or not press.deck.is_as_made():
            warn(f"{entry.id}'s {kind} hint names a place, so without coordinates a stock hint is printed")
    puzzle, steps, index = entry.puzzle, solved.explanation.steps, solved.explanation.sticking
    text, known = (
        getattr(solved.hints if named else solved.placeless, kind),
        position(puzzle.grid, steps[:index]),
    )
    if kind == "strong":
        return argument(press, puzzle, steps[index], known, text, width)
    cells = tuple(map(puzzle.grid.cell, steps[index]["cells"]))
    panel = Panel(
        known, known & puzzle.grid.all_links, shaded=cells[:1] if len(cells) == 2 else cells
    )  # two cells would name a link
    frame = press.frame(puzzle, width, 0.45 * press.height, max(14, 1.6 * press.type.least), named=False)
    return _words_alone(text) | {"pictures": [press.panel(puzzle, panel, frame) | {"caption": ""}]}


def argument(press: Press, puzzle: Puzzle, step: Step, known: int, text: str, width: float) -> Data:
    """`text` begins with the step, and its moves are numbered as they are in the pictures."""
    shown = panels(puzzle, step, known)
    outcome = shown[0]._replace(
        supposed=0, found=facts_in(puzzle.grid, step), shaded=(), badges=(), case=None
    )
    if any("cases" in move for case in step["cases"] for move in case["moves"]):
        shown = [outcome]  # cases within cases would fill pages
    trials = sum(panel.case is not None for panel in shown)
    captions = [""] * len(shown)
    if trials and not press.style.coordinates:  # the pictures must say it all
        captions = [press.say("case", number=n) for n in range(1, trials + 1)] + [press.say("outcome")]
        shown.append(outcome)
    elif trials > 1:
        captions = [panel.case["text"] for panel in shown if panel.case]
    least = press.type.least
    frame = press.frame(
        puzzle, width, 0.6 * press.height, max(22, 3 * least) if trials else max(17, 2.3 * least)
    )
    return {
        "pictures": [
            press.panel(puzzle, panel, frame) | {"caption": caption}
            for panel, caption in zip(shown, captions, strict=True)
        ],
        "lines": [*_lines(text, trials)],
    }


def _words_alone(text: str) -> Data:
    return {"pictures": [], "lines": [*_lines(text, 0)]}


def _lines(text: str, trials: int) -> Iterator[tuple[int, int, str]]:
    """Each line's depth, number and words. The moves of the first few trials, indented, get numbers."""
    number = 0
    for line in filter(str.strip, text.splitlines()):
        depth = (len(line) - len(line.lstrip(" "))) // 2
        trials -= bool(number) and not depth
        number = number + 1 if depth else 0
        yield depth, number * (trials > 0), line.strip()
