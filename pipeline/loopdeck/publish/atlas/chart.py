"""One puzzle as the browser needs it. Keys are picked by name, so that an editor's notes stay out."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from loopdeck.deck import Entry, Hints
from loopdeck.deduce.explain import Explanation, Step, ToldCase
from loopdeck.model import BEYOND, LEVELS, Clue, Ink, Puzzle, bits

_LINK = re.compile(r"\b[A-Z]\d+-[A-Z]\d+\b")


class Study(NamedTuple):
    """What the solver makes of a puzzle: its steps, the hints that it would write, and steps off its path."""

    explanation: Explanation
    hints: Hints
    shortcuts: tuple[Step, ...] = ()


class Texts(dict[str, int]):
    """Each text of a page, once. Most sentences and lists of links recur, so the data gives their numbers."""

    def __missing__(self, text: str) -> int:
        self[text] = len(self)
        return self[text]

    def of(self, names: Iterable[object]) -> int:
        return self[" ".join(map(str, names))]


class _Scene(NamedTuple):
    """A line of an argument, with what it speaks of, and the links that are on trial by then."""

    text: str
    cells: list[str]
    clues: list[str]
    on: list[str]
    off: list[str]


def chart_data(entry: Entry, study: Study | None, show_grade: bool, texts: Texts) -> dict[str, Any]:
    """chart.js reads this back."""
    puzzle, grid, ink = entry.puzzle, entry.puzzle.grid, entry.puzzle.ink()
    clues = [clue for clue in (_clue(puzzle, clue) for clue in puzzle.clues) if clue]
    numbers = {clue["name"]: number for number, clue in enumerate(clues)}
    steps = _leading_to_links([*study.explanation.steps, *study.shortcuts]) if study else []
    return {
        "id": entry.id,
        "key": entry.key,
        "title": entry.title,
        "author": entry.author,
        "level": entry.grade.level if entry.grade and show_grade else "",
        "width": grid.width,
        "height": grid.height,
        "facts": " ".join(puzzle.spoken()),
        "degrees": texts.of("".join(map(str, allowed)) for allowed in puzzle.rules.degrees(puzzle)),
        "wraps": texts.of(
            f"{grid.link_names[link]}:{grid.wrap_label(link)}"
            for link in bits(grid.row_wraps | grid.column_wraps)
        ),
        "walls": [grid.cell_names[cell] for cell in ink.walls],
        "givens": grid.names(ink.givens),
        "clues": [texts[json.dumps(clue)] for clue in clues],
        "solution": texts.of(grid.names(entry.solution)),
        "steps": [_step(step, numbers, texts) for step in steps],
        "reworded": _reworded(entry, study),
    }


def _leading_to_links(steps: list[Step]) -> list[Step]:
    """Each step once, less those that draw nothing and that no other leans on."""
    unique: dict[str, Step] = {}
    for step in steps:
        unique.setdefault(repr((step["on"], step["off"], step["needs"])), step)
    kept = list(unique.values())
    while True:
        needed = {link for step in kept for link in step["needs"]["off"]}
        useful = [step for step in kept if step["on"] or needed.intersection(step["off"])]
        if len(useful) == len(kept):
            return kept
        kept = useful


def _clue(puzzle: Puzzle, clue: Clue) -> dict[str, Any] | None:
    """None for a clue that only walls a cell or gives a link, which the browser enforces by itself."""
    puzzle.rules.kinds[clue.kind].draw(puzzle.grid, clue, ink := Ink())
    signs = [
        *({"side": side, "line": line, "text": text} for (side, line), text in ink.beside.items()),
        *({"cell": puzzle.grid.cell_names[cell], "text": text} for cell, text in ink.within.items()),
        *({"text": text} for text in ink.captions),
    ]
    if not signs and (ink.walls or ink.givens):
        return None
    return clue._asdict() | {"name": puzzle.describe(clue), "signs": signs}


def _step(step: Step, numbers: dict[str, int], texts: Texts) -> list[Any]:
    scenes = [
        [
            texts[scene.text],
            texts.of(scene.cells),
            texts.of(numbers[name] for name in scene.clues if name in numbers),
            *map(texts.of, (scene.on, scene.off) if scene.on or scene.off else ()),
        ]
        for scene in _scenes(step)
    ]
    facts = (step["on"], step["off"], step["needs"]["on"], step["needs"]["off"])
    return [(*LEVELS, BEYOND).index(step["level"]), texts[step["nudge"]], *map(texts.of, facts), *scenes]


def _scenes(step: Step) -> Iterator[_Scene]:
    """A scene for each line of the step's text, which may pass over some of its cases and moves."""
    moves = list(_trials(step["cases"], step["cells"], [], []))
    for line in step["text"].splitlines():
        place = next((place for place, move in enumerate(moves) if move.text == line.strip()), None)
        if place is None:
            yield _Scene(line, step["cells"], step["clues"], [], [])
        else:
            yield moves[place]._replace(text=line)
            del moves[: place + 1]


def _trials(cases: list[ToldCase], cells: list[str], on: list[str], off: list[str]) -> Iterator[_Scene]:
    for case in cases:
        tried, barred = on + case["suppose"]["on"], off + case["suppose"]["off"]
        yield _Scene(case["text"], cells, [], tried, barred)
        for move in case["moves"]:
            yield from _trials(move.get("cases", []), move["cells"], tried, barred)
            tried, barred = tried + move["on"], barred + move["off"]
            yield _Scene(move["text"], move["cells"], move["clues"], tried, barred)


def _reworded(entry: Entry, study: Study | None) -> dict[str, Any]:
    """The deck's hints that are not the solver's own. They apply until the links in `until` are drawn."""
    if not entry.hints or (study and entry.hints == study.hints):
        return {}
    stock = study.hints if study else Hints("", "")
    to_find = entry.puzzle.grid.names(entry.solution & ~entry.puzzle.ink().givens)
    named = set(_LINK.findall(" ".join((*entry.hints, *stock))))
    texts = zip(Hints._fields, entry.hints, stock, strict=True)
    until = [link for link in to_find if link in named] or to_find
    return {kind: text for kind, text, usual in texts if text != usual} | {"until": until}
