"""Each board's drawings, hints and replay. They are packed a few boards at a time, and a browser unpacks
only what it shows, so a long deck opens as quickly as a short one.

A replay holds its board once, and each step only its own marks. web/replay.js puts a picture together.
"""

import base64
import gzip
import json
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from loopdeck.deck import Entry
from loopdeck.deduce.solve.score import level_name
from loopdeck.deduce.words.explanation import ToldStep
from loopdeck.deduce.words.lines import text_of
from loopdeck.deduce.words.walkthrough import easy_steps_folded
from loopdeck.model import Grid, Puzzle
from loopdeck.publish.argument import Panel, panel_on, panels, position
from loopdeck.publish.drawing import Canvas, Picture, draw
from loopdeck.publish.frame import Frame

BOARDS_PER_PACK = 12
_GAP = "\0"  # where a drawing is cut into layers


class _Frame(Frame):
    """A replay draws the same links over and over."""

    at = cache(Frame.at)
    link_path = cache(Frame.link_path)
    cross_path = cache(Frame.cross_path)


@cache
def _frame(grid: Grid, captions: bool) -> Frame:
    return _Frame(grid, totals=captions)


class _Marks(Canvas):
    """Leaves the board out, and gives only the marks that go under it, on it and over it."""

    def picture(
        self, drawn: int, under: Iterable[str] = (), lines: Iterable[str] = (), over: Iterable[str] = ()
    ) -> Picture:
        return Picture(_GAP.join(map("".join, (under, lines, over))), self.frame.width, self.frame.height)


def packed(boards: Sequence[tuple[Entry, Sequence[ToldStep]]]) -> tuple[str, str]:
    """The pack for the contact sheet, and the one for a board that is opened."""
    pictures, replays = [], []
    for entry, steps in boards:
        puzzle = entry.puzzle
        frame = _frame(puzzle.grid, bool(puzzle.ink().captions))
        replay = {"hints": entry.hints, **replay_of(puzzle, steps, frame)}
        if entry.has_clues:
            pictures.append([draw(puzzle, links, frame=frame).svg for links in (0, entry.solution)])
        else:
            pictures.append(["", ""])
            replay["board"] = []
        replays.append(replay)
    return _pack(pictures), _pack(replays)


def _pack(data: object) -> str:
    return base64.b64encode(
        gzip.compress(json.dumps(data, separators=(",", ":")).encode(), 6, mtime=0)
    ).decode()


def replay_of(puzzle: Puzzle, steps: Sequence[ToldStep], frame: Frame) -> dict[str, Any]:
    """The board, in the four pieces that marks go between; a scene for each step; and the walkthrough,
    in which a scene may stand for a run of easy steps."""
    canvas, known = _Marks(puzzle, frame), 0
    scenes: list[dict[str, Any]] = []
    for number, step in enumerate(steps):
        scenes.append(
            {
                "first": number,
                "stop": number + 1,
                "technique": step.technique,
                "name": f"{step.technique} ({level_name(step.level)})",
                **_words(step),
                "views": [_view(canvas, puzzle, panel, known) for panel in panels(puzzle, step, known)],
                # What it adds to the grey position of every later step.
                "leaves": _layers(canvas, puzzle, Panel(step.facts)),
            }
        )
        known |= step.facts
    folded: list[int | dict[str, Any]] = []
    for first, stop, _, lines in easy_steps_folded(puzzle.grid, steps):
        if stop - first == 1:
            folded.append(first)
        else:
            views = [_view(canvas, puzzle, Panel(0, found=position(steps[first:stop])))]
            text = text_of(lines)
            folded.append({"first": first, "stop": stop, "name": "routine", "text": text, "views": views})
    board = Canvas(puzzle, frame).picture(0, [_GAP], [_GAP], [_GAP]).svg.split(_GAP)
    return {"board": board, "steps": scenes, "folded": folded}


def _words(step: ToldStep) -> dict[str, str]:
    """The words that stand before and after its cases."""
    outside = [line for line in step.lines if not line.case]
    return (
        {"text": text_of(outside[:-1]), "end": outside[-1].text}
        if len(outside) < len(step.lines)
        else {"text": text_of(outside)}
    )


def _layers(canvas: _Marks, puzzle: Puzzle, panel: Panel) -> list[str]:
    return panel_on(canvas, puzzle, panel, colour=True).svg.split(_GAP)


def _view(canvas: _Marks, puzzle: Puzzle, panel: Panel, earlier: int = 0) -> dict[str, Any]:
    """It leaves the grey position to the `earlier` steps."""
    view: dict[str, Any] = {"marks": _layers(canvas, puzzle, panel._replace(known=panel.known & ~earlier))}
    signs = {"sides": panel.shading, "turns": panel.turning | panel.straight, "shading": puzzle.grid.shades}
    view["signs"] = [sign for sign, is_shown in signs.items() if is_shown]  # for the legend
    if panel.lines:
        view |= {"suppose": panel.lines[0].text, "moves": [line.text for line in panel.lines if line.number]}
    return view
