"""Each board's drawings, hints and replay. They are packed a few boards at a time, and a browser unpacks
only what it shows, so a long deck opens as quickly as a short one."""

import base64
import gzip
import json
from collections.abc import Sequence
from functools import cache
from typing import Any

from loopdeck.deck import Entry
from loopdeck.deduce.solve.score import level_name
from loopdeck.deduce.words.explanation import ToldStep
from loopdeck.deduce.words.lines import text_of
from loopdeck.deduce.words.walkthrough import easy_steps_folded
from loopdeck.model import Grid, Puzzle
from loopdeck.publish.argument import Panel, panel_on, panels, position
from loopdeck.publish.drawing import Canvas, draw
from loopdeck.publish.frame import Frame

BOARDS_PER_PACK = 12


class _Frame(Frame):
    """A replay draws the same links over and over."""

    at = cache(Frame.at)
    link_path = cache(Frame.link_path)
    cross_path = cache(Frame.cross_path)


@cache
def _frame(grid: Grid, captions: bool) -> Frame:
    return _Frame(grid, totals=captions)


def packed(boards: Sequence[tuple[Entry, Sequence[ToldStep]]]) -> tuple[str, str]:
    """The pack for the contact sheet, and the one for a board that is opened."""
    pictures, replays = [], []
    for entry, steps in boards:
        puzzle = entry.puzzle
        frame = _frame(puzzle.grid, bool(puzzle.ink().captions))
        if entry.has_clues:
            pictures.append([draw(puzzle, links, frame=frame).svg for links in (0, entry.solution)])
        else:
            pictures.append(["", ""])
        replays.append({"hints": entry.hints, **replay_of(puzzle, steps, frame)})
    return _pack(pictures), _pack(replays)


def _pack(data: object) -> str:
    return base64.b64encode(
        gzip.compress(json.dumps(data, separators=(",", ":")).encode(), 6, mtime=0)
    ).decode()


def replay_of(puzzle: Puzzle, steps: Sequence[ToldStep], frame: Frame) -> dict[str, Any]:
    """A scene for each step; and the walkthrough, in which a scene may stand for a run of easy steps."""
    grid, known, scenes, folded = puzzle.grid, [0], [], list[Any]()
    canvas = Canvas(puzzle, frame)
    for number, step in enumerate(steps):
        views = [_view(canvas, puzzle, panel) for panel in panels(puzzle, step, known[-1])]
        name = f"{step.technique} ({level_name(step.level)})"
        scenes.append(
            {
                "first": number,
                "stop": number + 1,
                "technique": step.technique,
                "name": name,
                **_words(step),
                "views": views,
            }
        )
        known.append(known[-1] | step.facts)
    for first, stop, _, lines in easy_steps_folded(grid, steps):
        if stop - first == 1:
            folded.append(first)
        else:
            views = [_view(canvas, puzzle, Panel(known[first], found=position(steps[first:stop])))]
            text = text_of(lines)
            folded.append({"first": first, "stop": stop, "name": "routine", "text": text, "views": views})
    return {"steps": scenes, "folded": folded}


def _words(step: ToldStep) -> dict[str, str]:
    """The words that stand before and after its cases."""
    outside = [line for line in step.lines if not line.case]
    return (
        {"text": text_of(outside[:-1]), "end": outside[-1].text}
        if step.lookahead
        else {"text": text_of(outside)}
    )


def _view(canvas: Canvas, puzzle: Puzzle, panel: Panel) -> dict[str, Any]:
    view: dict[str, Any] = {"svg": panel_on(canvas, puzzle, panel, colour=True).svg}
    if panel.lines:
        view |= {"suppose": panel.lines[0].text, "moves": [line.text for line in panel.lines if line.number]}
    return view
