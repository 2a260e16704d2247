"""Each board's drawings, hints and replay. They are packed a few boards at a time, and a browser unpacks
only what it shows, so a long deck opens as quickly as a short one."""

import base64
import gzip
import json
from collections.abc import Sequence
from functools import cache
from typing import Any

from loopdeck.deck import Entry
from loopdeck.deduce.explain import Step
from loopdeck.deduce.walkthrough import every_insight
from loopdeck.model import Grid, Puzzle
from loopdeck.publish.argument import Panel, draw_panel, facts_in, panels, position
from loopdeck.publish.drawing import draw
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


def packed(boards: Sequence[tuple[Entry, Sequence[Step]]]) -> tuple[str, str]:
    """The pack for the contact sheet, and the one for a board that is opened."""
    pictures, replays = [], []
    for entry, steps in boards:
        puzzle = entry.puzzle
        frame = _frame(puzzle.grid, bool(puzzle.ink().captions))
        if entry.has_clues:
            pictures.append([draw(puzzle, links, frame=frame).svg for links in (0, entry.solution)])
        else:
            pictures.append(["", ""])
        replays.append({"hints": entry.hints, **_replay(puzzle, steps, frame)})
    return _pack(pictures), _pack(replays)


def _pack(data: object) -> str:
    return base64.b64encode(
        gzip.compress(json.dumps(data, separators=(",", ":")).encode(), 6, mtime=0)
    ).decode()


def _replay(puzzle: Puzzle, steps: Sequence[Step], frame: Frame) -> dict[str, Any]:
    """A scene for each step; and the walkthrough, in which a scene may stand for a run of easy steps."""
    grid, known, scenes, folded = puzzle.grid, [0], [], list[Any]()
    for number, step in enumerate(steps):
        views = [_view(puzzle, panel, frame) for panel in panels(puzzle, step, known[-1])]
        name = f"{step['technique']} ({step['level']})"
        scenes.append(
            {
                "first": number,
                "stop": number + 1,
                "technique": step["technique"],
                "name": name,
                **_words(step),
                "views": views,
            }
        )
        known.append(known[-1] | facts_in(grid, step))
    for first, stop, _, text in every_insight(steps):
        if stop - first == 1:
            folded.append(first)
        else:
            views = [_view(puzzle, Panel(known[first], found=position(grid, steps[first:stop])), frame)]
            folded.append({"first": first, "stop": stop, "name": "routine", "text": text, "views": views})
    return {"steps": scenes, "folded": folded}


def _words(step: Step) -> dict[str, str]:
    """The words that stand before and after its cases."""
    if not (case := next((case for case in step["cases"] if case["moves"]), None)):
        return {"text": step["text"]}
    return {"text": step["text"].partition(case["text"])[0].strip(), "end": step["text"].splitlines()[-1]}


def _view(puzzle: Puzzle, panel: Panel, frame: Frame) -> dict[str, Any]:
    view: dict[str, Any] = {"svg": draw_panel(puzzle, panel, frame).svg}
    if panel.case:
        view |= {"suppose": panel.case["text"], "moves": [move["text"] for move in panel.case["moves"]]}
    return view
