"""Hints and arguments on paper. Each is a list of parts: a picture, or none, with its lines of words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from loopdeck.deck import Entry
from loopdeck.deduce.explain import Step, ToldCase, ToldMove
from loopdeck.errors import warn
from loopdeck.model import LEVELS, Puzzle
from loopdeck.publish.argument import Panel, panels, position
from loopdeck.publish.print.press import Data, Press, Solved, printed

_PLACE = re.compile(r"\b(?:[A-Z][0-9]{1,2}|[Rr]ows? [0-9]+|[Cc]olumns? [A-Z])\b")
#: In ems of the smallest type: the side that a board aims at, and the least and most for its cells.
_DIRECT, _TRIAL = (12, 2, 3), (16, 2.5, 3.3)
_MOST_PREMISE_WORDS = 20


class Line(NamedTuple):
    words: str
    depth: int = 0
    #: Its number in the picture, if it is a move there; and whether it is the contradiction.
    number: int = 0
    fails: bool = False


class _Part(NamedTuple):
    panel: Panel | None
    lines: list[Line]


def hint(
    press: Press, entry: Entry, solved: Solved | None, kind: str, width: float, brief: bool = False
) -> Data:
    """An editor's words, or an older solver's, get no picture: they may be about another step.
    If `brief`, a long list of the facts that a step leans on is left to its picture."""
    written, named = getattr(entry.hints, kind, ""), press.style.coordinates
    usable = named or not _PLACE.search(written)
    if not solved:
        return {"parts": [words_alone(written if usable else press.say("no_hint"))]}
    if written != getattr(solved.hints, kind):
        if usable:
            return {"parts": [words_alone(written)]}
        if press.deck.grader > 1 or not press.deck.is_as_made():
            warn(f"{entry.id}'s {kind} hint names a place, so without coordinates a stock hint is printed")
    if kind == "gentle":
        return {"parts": [_gentle(press, entry.puzzle, solved, width)]}
    premises = solved.hints.strong.removesuffix("\n".join(solved.told.values()))
    if not named or (brief and len(premises.split()) > _MOST_PREMISE_WORDS):
        premises = ""
    return {"parts": argument(press, entry.puzzle, solved.explanation.steps, solved.told, width, premises)}


def words_alone(text: str) -> Data:
    return {"picture": None, "lines": _lines(text)}


def _gentle(press: Press, puzzle: Puzzle, solved: Solved, width: float) -> Data:
    grid, named = puzzle.grid, press.style.coordinates
    known = position(grid, solved.explanation.steps[: solved.explanation.sticking])
    words = words_alone(solved.hints.gentle if named else solved.placeless)
    if named and not known & ~printed(puzzle):
        return words  # the position is the puzzle itself
    cells = tuple(map(grid.cell, solved.cells))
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
    steps: Sequence[Step],
    told: Mapping[int, str],
    width: float,
    first: str = "",
) -> list[Data]:
    """Some of the steps, each with its words, after any `first` words. Each case of a trial has a picture,
    and a run of direct steps shares one."""
    known, parts = position(puzzle.grid, steps[: min(told)]), list[_Part]()
    for trial, group in groupby(told, lambda n: bool(steps[n]["cases"])):
        for run in ([n] for n in group) if trial else [[*group]]:
            chain, lines = [steps[n] for n in run], _lines("\n".join(told[n] for n in run))
            outcome = _outcome(puzzle, chain, known)
            if trial:
                parts += _trial(press, puzzle, chain[0], outcome, lines)
            elif not press.style.coordinates:
                reasons = dict.fromkeys(press.summary(step["technique"]) for step in chain)
                parts.append(_Part(outcome, [*map(Line, reasons)]))
            elif parts and all(step["level"] == LEVELS[0] for step in chain):
                parts[-1].lines.extend(lines)
            else:
                parts.append(_Part(outcome, lines))
            known |= outcome.found
    parts[0].lines[:0] = _lines(first)

    def picture(panel: Panel) -> Data:
        side, least, most = _TRIAL if panel.badges else _DIRECT
        cell = max(7, press.type.least) * min(
            most, max(least, side / max(puzzle.grid.width, puzzle.grid.height))
        )
        return press.panel(puzzle, panel, press.frame(puzzle, width, 0.6 * press.height, cell))

    return [{"picture": panel and picture(panel), "lines": lines} for panel, lines in parts]


def _outcome(puzzle: Puzzle, chain: Sequence[Step], known: int) -> Panel:
    """What these steps lean on, and what they give. Shading would cover the board if it showed every line."""
    each = [panels(puzzle, step | {"cases": []}, known)[0] for step in chain]
    shaded = each[0].shaded if 2 * len(each[0].shaded) <= len(puzzle.grid.cells) else ()
    return reduce(
        lambda all_, one: all_._replace(
            needs=all_.needs | one.needs & ~all_.found,
            clues=tuple(dict.fromkeys(all_.clues + one.clues)),
            found=all_.found | one.found,
        ),
        each,
        Panel(known, shaded=shaded),
    )


def _trial(press: Press, puzzle: Puzzle, step: Step, outcome: Panel, lines: list[Line]) -> Iterator[_Part]:
    """In `lines`, each case that has moves is a supposition, and then a run of indented lines."""
    shown = [(panel, panel.case) for panel in panels(puzzle, step, outcome.known) if panel.case]
    if not shown or any("cases" in move for _, case in shown for move in case["moves"]):
        # Cases within cases would fill pages with pictures.
        yield _Part(outcome, lines if press.style.coordinates else _lines(press.summary(step["technique"])))
    elif not press.style.coordinates:
        for panel, case in shown:
            moves = [Line(_placeless(press, move)) for move in case["moves"]]
            yield _Part(panel, [Line(press.say("suppose")), *_numbered(moves, case)])
        yield _Part(outcome._replace(shaded=()), [Line(press.say("outcome"))])
    else:
        runs = [[*run] for _, run in groupby(lines, lambda line: line.depth)]
        for n, (panel, case) in enumerate(shown):
            last = runs[-1] if n + 1 == len(shown) else []
            yield _Part(panel, [*runs[2 * n], *_numbered(runs[2 * n + 1], case), *last])


def _placeless(press: Press, move: ToldMove) -> str:
    if move["on"] or move["off"]:
        return press.summary(move["technique"])
    if turns := [*move["turns"].values()]:
        return press.say("move_turn" if turns[len(turns) // 2] else "move_no_turn")
    return press.say("move_fails")


def _numbered(moves: list[Line], case: ToldCase) -> Iterator[Line]:
    for number, line in enumerate(moves, 1):
        yield Line(line.words, 0, number, case["fails"] and number == len(moves))


def _lines(text: str) -> list[Line]:
    lines = filter(str.strip, text.splitlines())
    return [Line(line.strip(), (len(line) - len(line.lstrip(" "))) // 2) for line in lines]
