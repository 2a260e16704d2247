"""Steps on paper. Each is a list of parts: a picture cropped to its argument, with its lines of words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from loopdeck.deduce.engine import BROKEN, layout_of
from loopdeck.deduce.techniques.technique import EASY
from loopdeck.deduce.words.explanation import ToldStep
from loopdeck.deduce.words.lines import Line
from loopdeck.model import Puzzle, bits
from loopdeck.publish.argument import Panel, panels, position
from loopdeck.publish.badges import elbow_room
from loopdeck.publish.frame import Frame
from loopdeck.publish.print.common.excerpt import Excerpt, window
from loopdeck.publish.print.common.press import Data, Press

# In ems of the smallest type.
_NUMBERED, _PLAIN, _ROOMY = 2.6, 1.8, 3.2  # the least cell, with moves to number and without; and the most
_DASHED = 2.4  # the least with dashes or shading to make out
_SIDE = 8  # the side that a picture aims at
_TALL, _TIGHT = 7, 1.5  # from so many rows, a picture without moves has cells this small, to save pages


class _Part(NamedTuple):
    panel: Panel
    lines: list[Line]


def words_alone(lines: Sequence[Line]) -> Data:
    return {"picture": None, "name": "", "lines": [_set(line, False) for line in lines]}


def without_crosses(puzzle: Puzzle, facts: int) -> int:
    return facts & ~puzzle.grid.facts(0, puzzle.grid.all_links)


def argument(
    press: Press,
    puzzle: Puzzle,
    steps: Sequence[ToldStep],
    told: Mapping[int, list[Line]],
    width: float,
    first: Sequence[Line] = (),
    every_move: bool = True,
    zoom: float = 1,
) -> list[Data]:
    """Some of the steps, each with its words, after any `first` words. Each case has a picture, and a run
    of direct steps shares one. Without `every_move`, a case's middle moves are only numbered in it."""
    known, parts = position(steps[: min(told)]), list[_Part]()
    for has_cases, group in groupby(told, lambda n: steps[n].has_cases):
        for run in ([n] for n in group) if has_cases else [[*group]]:
            chain, lines = [steps[n] for n in run], [line for n in run for line in told[n]]
            outcome = _outcome(puzzle, chain, known)
            if has_cases:
                parts += _cases(press, puzzle, chain[0]._replace(lines=lines), outcome)
            elif not press.quotes_solver:
                parts.append(_Part(outcome, [Line(press.summary(chain[0].technique))]))
            elif parts and all(step.level == EASY for step in chain):
                parts[-1].lines.extend(lines)
            else:
                parts.append(_Part(outcome, lines))
            known |= outcome.found
    parts[0].lines[:0] = first
    return [
        {
            "picture": _picture(press, puzzle, panel, width, zoom),
            "name": "",
            "lines": [_set(line, bool(panel.badges)) for line in (lines if every_move else _ends(lines))],
        }
        for panel, lines in parts
    ]


def _set(line: Line, numbered: bool) -> tuple[str, int, int, bool]:
    """For argument.typ: its words, indent and number in the picture, and whether it is the contradiction."""
    return line.text, line.depth, line.number if numbered else 0, line.facts == BROKEN


def _ends(lines: list[Line]) -> list[Line]:
    """Of each outer case, only its supposition and its last move."""
    last = {line.case: line for line in lines}
    return [line for line in lines if not line.depth or (line.depth == 1 and line is last[line.case])]


def _outcome(puzzle: Puzzle, chain: Sequence[ToldStep], known: int) -> Panel:
    """What these steps lean on, and what they give. A tint would cover the board if it showed every line."""
    shaded = tuple(bits(chain[0].cells)) if 2 * chain[0].cells.bit_count() <= len(puzzle.grid.cells) else ()
    needs = found = 0
    for step in chain:
        needs |= step.needs & ~found
        found |= step.facts
    clues = tuple(dict.fromkeys(clue for step in chain for clue in step.clues))
    if clues and puzzle.grid.on_dots:
        shaded = ()  # the rings show the place, and a tinted dot looks like the halo of what follows
    lines = tuple(line for step in chain for line in step.lines)
    return Panel(known, needs, clues, 0, found, shaded, lines=lines, shading=chain[0].shading)


def _cases(press: Press, puzzle: Puzzle, step: ToldStep, outcome: Panel) -> Iterator[_Part]:
    shown, named = panels(puzzle, step, outcome.known), press.quotes_solver
    if max(line.depth + bool(line.case and not line.number) for line in step.lines) > 1:
        # Cases within cases would fill pages with pictures.
        stock = [Line(press.summary(step.technique)), Line(press.say("last_picture"))]
        yield _Part(outcome, step.lines if named else stock)
    elif not named:
        parts = [_Part(panel, [_placeless(press, puzzle, line) for line in panel.lines]) for panel in shown]
        if len(parts) == 1 and step.facts == puzzle.grid.opposite(shown[0].supposed):
            parts[0].lines.append(Line(press.say("opposite")))
        else:
            parts.append(_Part(outcome._replace(shaded=()), [Line(press.say("outcome"))]))
        yield from parts
    else:
        parts = [_Part(panel, [*panel.lines]) for panel in shown]
        parts[0].lines[:0] = step.lines[: step.lines.index(shown[0].lines[0])]
        parts[-1].lines.extend(step.lines[step.lines.index(shown[-1].lines[-1]) + 1 :])
        yield from parts


def _placeless(press: Press, puzzle: Puzzle, line: Line) -> Line:
    layout = layout_of(puzzle.grid)
    if not line.number:
        text = press.say("suppose")
    elif line.facts == BROKEN:
        text = press.say("move_fails")
    elif line.facts & layout.of_links:
        text = press.summary(line.technique)
    else:
        turning, straight = layout.split_turns(line.facts)
        cells = bits(turning | straight)  # its number stands in the middle one
        text = press.say("move_turn" if turning >> cells[len(cells) // 2] & 1 else "move_no_turn")
    return line._replace(text=text)


def _picture(press: Press, puzzle: Puzzle, panel: Panel, width: float, zoom: float) -> Data:
    """Of the position's crosses, it shows only those that the argument leans on."""
    panel = panel._replace(known=without_crosses(puzzle, panel.known) | panel.needs)
    named, least = press.style.coordinates, press.type.least
    part, plain = window(puzzle, panel, named), press.style._replace(coordinates=False)
    roomy = min(_ROOMY, _SIDE / max(len(part.columns), len(part.rows)))
    unnumbered = _TIGHT if len(part.rows) >= _TALL and not puzzle.grid.wrap else _PLAIN
    unnumbered = _DASHED if panel.supposed or panel.shading else unnumbered
    cell = max(roomy, _NUMBERED * elbow_room(puzzle.grid) if panel.badges else unnumbered) * max(7, least)
    cell *= zoom
    while True:
        canvas = Excerpt(puzzle, Frame(puzzle.grid, cell, least, True, plain), part, named)
        if (canvas.size[0] <= width and canvas.size[1] <= 0.6 * press.height) or cell <= least:
            return press.panel_on(canvas, puzzle, panel)
        cell -= 0.5
