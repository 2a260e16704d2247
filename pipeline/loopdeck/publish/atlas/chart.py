"""One puzzle as the browser needs it. Keys are picked by name, so that an editor's notes stay out."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from loopdeck.deck import Entry, Hints
from loopdeck.deduce.engine import BROKEN, layout_of
from loopdeck.deduce.techniques.phrases import orders
from loopdeck.deduce.words.as_json import shading_json
from loopdeck.deduce.words.explanation import Explanation, ToldStep
from loopdeck.deduce.words.lines import Line
from loopdeck.model import Clue, Grid, Puzzle
from loopdeck.model.grid import pick
from loopdeck.publish.atlas.board import board_data, part_names, shown_clues
from loopdeck.publish.atlas.texts import Texts

_LINK = re.compile(r"\b[A-Z]+\d+-[A-Z]+\d+\b")


class Study(NamedTuple):
    """What live hints are chosen from: the solver's path, and steps off it."""

    explanation: Explanation
    shortcuts: tuple[ToldStep, ...] = ()


def chart_data(entry: Entry, study: Study | None, show_grade: bool, texts: Texts) -> dict[str, Any]:
    """chart.js reads this back."""
    puzzle, grid, board = entry.puzzle, entry.puzzle.grid, board_data(entry.puzzle)
    numbers = {clue: number for number, clue in enumerate(shown_clues(puzzle))}
    steps = _leading_to_links(grid, [*study.explanation.steps, *study.shortcuts]) if study else []
    return {
        "id": entry.id,
        "key": entry.key,
        "title": entry.title,
        "author": entry.author,
        "level": entry.grade.level if entry.grade and show_grade else "",
        "facts": " ".join(puzzle.spoken()),
        **board,
        "shape": texts[json.dumps(board["shape"])],
        "degrees": texts[board["degrees"]],
        "clues": [texts[json.dumps(clue)] for clue in board["clues"]],
        "solution": texts.of(part_names(grid, puzzle.marked(entry.solution))),
        "steps": [_step(puzzle, step, numbers, texts) for step in steps],
        "reworded": _reworded(entry, study),
    }


def _leading_to_links(grid: Grid, steps: list[ToldStep]) -> list[ToldStep]:
    """Each step once, less those that draw and shade nothing, and that no other leans on."""
    unique: dict[tuple[int, int], ToldStep] = {}
    for step in steps:
        unique.setdefault((step.facts, step.needs), step)
    kept = list(unique.values())
    while True:
        wanted = grid.facts(grid.all_links | grid.shading(grid.cells if grid.shades else ()), 0)
        for step in kept:
            wanted |= step.needs
        useful = [step for step in kept if step.facts & wanted]
        if len(useful) == len(kept):
            return kept
        kept = useful


def _step(puzzle: Puzzle, step: ToldStep, numbers: dict[Clue, int], texts: Texts) -> list[Any]:
    """With a scene for each of its lines."""
    grid = puzzle.grid

    def named(facts: int) -> list[int]:
        return [texts.of(part_names(grid, marks)) for marks in grid.marks(facts & layout_of(grid).of_links)]

    scenes = []
    for line, ending in zip(step.lines, _other_endings(grid, step.lines), strict=True):
        cells, clues = (line.cells, line.clues) if line.case else (step.cells, step.clues)
        to_draw = [(phrase, grid.names(links)) for phrase, links in line.orders]
        shades = shading_json(puzzle, line.shading)
        scene = [
            texts[json.dumps([line.text, to_draw, ending, *filter(None, [shades])], ensure_ascii=False)],
            texts.of(pick(grid.cell_names, cells)),
            texts.of(numbers[clue] for clue in clues if clue in numbers),
        ]
        if line.case:
            scene += [line.depth, *named(line.supposed | line.found)]
        scenes.append(scene)
    words = texts[step.nudge], texts[step.where]
    return [step.level, *words, *named(step.facts), *named(step.needs), *scenes]


def _other_endings(grid: Grid, lines: list[Line]) -> Iterator[str]:
    """For each line, other words or none. A conclusion that speaks of cases which stand needs them,
    since the player's drawing may end one of those cases."""
    standing = set()  # the depths at which a case has ended without failing, and awaits its conclusion
    for before, line in pairwise([lines[0], *lines]):
        if before.depth > line.depth and before.facts != BROKEN:
            standing.add(line.depth)
        if line.facts and line.depth in standing:
            standing.remove(line.depth)
            yield f"Whichever case is left, {orders(grid, line.facts, line.clues)}."
        else:
            yield ""


def _reworded(entry: Entry, study: Study | None) -> dict[str, Any]:
    """The deck's hints that are not the solver's own. They apply until the links in `until` are drawn."""
    stock = study.explanation.hints.texts if study else ("", "")
    if not entry.hints or entry.hints == stock:
        return {}
    grid, named = entry.puzzle.grid, set(_LINK.findall(" ".join(entry.hints)))
    to_find = grid.names(entry.solution & ~entry.puzzle.ink().givens)
    if study:
        named.update(
            grid.names(
                sum(study.explanation.steps[n].facts for n in study.explanation.hints.each[-1].told)
                & grid.all_links
            )
        )
    texts = zip(Hints._fields, entry.hints, stock, strict=True)
    until = [link for link in to_find if link in named] or to_find
    return {kind: text for kind, text, usual in texts if text not in ("", usual)} | {"until": until}
