"""Hints and arguments on paper. Each is a list of parts: a picture, or none, with its lines of words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from loopdeck.deck import Entry, Hints
from loopdeck.deduce.engine import BROKEN, layout_of
from loopdeck.deduce.techniques.technique import EASY
from loopdeck.deduce.words.explanation import Explanation, ToldStep
from loopdeck.deduce.words.hints import printed
from loopdeck.deduce.words.lines import Line
from loopdeck.model import Puzzle, bits
from loopdeck.publish.argument import Panel, panels, position
from loopdeck.publish.badges import elbow_room
from loopdeck.publish.print.common.press import Data, Press

#: In ems of the smallest type: the side that a board aims at, and the least and most for its cells.
_DIRECT, _TRIAL = (12, 2, 3), (16, 2.5, 3.3)


class _Part(NamedTuple):
    panel: Panel
    lines: list[Line]


def hint(press: Press, entry: Entry, solved: Explanation | None, kind: str, width: float) -> Data:
    """For the kit's guide. An editor's words, or an older solver's, get no picture: they may be about
    another step."""
    written = getattr(entry.hints, kind, "")
    if not solved or written != getattr(Hints(*solved.hints.texts), kind):
        return {"parts": [words_alone(_typed(written))]}
    if kind == "gentle":
        return {"parts": [_gentle(press, entry.puzzle, solved, width)]}
    hints = solved.hints
    return {"parts": argument(press, entry.puzzle, solved.steps, hints.told, width, hints.premises)}


def words_alone(lines: Sequence[Line]) -> Data:
    return {"picture": None, "lines": [(line.text, line.depth, 0, False) for line in lines]}


def _gentle(press: Press, puzzle: Puzzle, solved: Explanation, width: float) -> Data:
    grid = puzzle.grid
    known = position(solved.steps[: solved.hints.sticking])
    words = words_alone([Line(solved.hints.gentle)])
    if not known & ~printed(puzzle):
        return words  # the position is the puzzle itself
    cells = tuple(bits(solved.hints.cells))
    shaded = cells[:1] if len(cells) == 2 else cells  # two cells would name a link
    ems = 1.8 if grid.wrap else 1.5  # a wrap's label is two bold capitals
    frame = press.frame(
        puzzle,
        width,
        0.45 * press.height,
        max(11.5, ems * press.type.least, 76 / max(grid.width, grid.height)),
        named=False,
    )
    return words | {
        "picture": press.panel(puzzle, Panel(known, known & grid.all_links, shaded=shaded), frame)
    }


def argument(
    press: Press,
    puzzle: Puzzle,
    steps: Sequence[ToldStep],
    told: Mapping[int, list[Line]],
    width: float,
    first: Sequence[Line] = (),
) -> list[Data]:
    """Some of the steps, each with its words, after any `first` words. Each case of a trial has a picture,
    and a run of direct steps shares one."""
    known, parts = position(steps[: min(told)]), list[_Part]()
    for is_trial, group in groupby(told, lambda n: steps[n].lookahead > 0):
        for run in ([n] for n in group) if is_trial else [[*group]]:
            chain, lines = [steps[n] for n in run], [line for n in run for line in told[n]]
            outcome = _outcome(puzzle, chain, known)
            if is_trial:
                parts += _trial(press, puzzle, chain[0]._replace(lines=lines), outcome)
            elif parts and all(step.level == EASY for step in chain):
                parts[-1].lines.extend(lines)
            else:
                parts.append(_Part(outcome, lines))
            known |= outcome.found
    parts[0].lines[:0] = first

    def picture(panel: Panel) -> Data:
        side, least, most = _TRIAL if panel.badges else _DIRECT
        cell = max(7, press.type.least) * min(
            most, max(least, side / max(puzzle.grid.width, puzzle.grid.height))
        )
        cell *= elbow_room(puzzle.grid) if panel.badges else 1
        return press.panel(puzzle, panel, press.frame(puzzle, width, 0.6 * press.height, cell))

    return [
        {"picture": picture(panel), "lines": [_set(line, bool(panel.badges)) for line in lines]}
        for panel, lines in parts
    ]


def _set(line: Line, numbered: bool) -> tuple[str, int, int, bool]:
    """For argument.typ: its words, indent and number in the picture, and whether it is the contradiction."""
    return line.text, line.depth, line.number if numbered else 0, line.facts == BROKEN


def _outcome(puzzle: Puzzle, chain: Sequence[ToldStep], known: int) -> Panel:
    """What these steps lean on, and what they give. Shading would cover the board if it showed every line."""
    shaded = tuple(bits(chain[0].cells))
    needs = found = 0
    for step in chain:
        needs |= step.needs & ~found
        found |= step.facts
    clues = tuple(dict.fromkeys(clue for step in chain for clue in step.clues))
    return Panel(known, needs, clues, 0, found, shaded if 2 * len(shaded) <= len(puzzle.grid.cells) else ())


def _trial(press: Press, puzzle: Puzzle, step: ToldStep, outcome: Panel) -> Iterator[_Part]:
    shown, named = panels(puzzle, step, outcome.known), press.quotes_solver
    if any(line.depth > 1 for line in step.lines):
        # Cases within cases would fill pages with pictures.
        yield _Part(outcome, step.lines if named else [Line(press.summary(step.technique))])
    elif not named:
        for panel in shown:
            yield _Part(panel, [line._replace(text=_placeless(press, puzzle, line)) for line in panel.lines])
        yield _Part(outcome._replace(shaded=()), [Line(press.say("outcome"))])
    else:
        parts = [_Part(panel, [*panel.lines]) for panel in shown]
        parts[0].lines[:0] = step.lines[: step.lines.index(shown[0].lines[0])]
        parts[-1].lines.extend(step.lines[step.lines.index(shown[-1].lines[-1]) + 1 :])
        yield from parts


def _placeless(press: Press, puzzle: Puzzle, line: Line) -> str:
    layout = layout_of(puzzle.grid)
    if not line.number:
        return press.say("suppose")
    if line.facts == BROKEN:
        return press.say("move_fails")
    if line.facts & layout.of_links:
        return press.summary(line.technique)
    turning, straight = layout.split_turns(line.facts)
    cells = bits(turning | straight)  # its number stands in the middle one
    return press.say("move_turn" if turning >> cells[len(cells) // 2] & 1 else "move_no_turn")


def _typed(text: str) -> list[Line]:
    """Words from a deck's file, which keep their own indents."""
    lines = filter(str.strip, text.splitlines())
    return [Line(line.strip(), depth=(len(line) - len(line.lstrip(" "))) // 2) for line in lines]
