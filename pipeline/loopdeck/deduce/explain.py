"""A trace in a player's words, as plain data."""

from typing import Any, NamedTuple, NotRequired, TypedDict

from loopdeck.deduce.facts import BROKEN, facts_of
from loopdeck.deduce.hints import main_move, sticking_point
from loopdeck.deduce.phrases import cell_names
from loopdeck.deduce.score import level_name, score
from loopdeck.deduce.steps import Deduction
from loopdeck.deduce.technique import Move
from loopdeck.deduce.telling import Teller, fitting_detail, nudge
from loopdeck.deduce.trace import Trace
from loopdeck.deduce.what_if import check_time
from loopdeck.model import Puzzle, bits


class Links(TypedDict):
    on: list[str]
    off: list[str]


class ToldMove(Links):
    """It has no links if it is a contradiction, or only shows whether the loop turns in a cell."""

    technique: str
    clues: list[str]
    text: str
    cells: list[str]
    #: The cells where it shows whether the loop turns.
    turns: dict[str, bool]
    cases: NotRequired[list["ToldCase"]]


class ToldCase(TypedDict):
    suppose: Links
    text: str
    fails: bool
    moves: list[ToldMove]


class Step(Links):
    technique: str
    level: str
    text: str
    clues: list[str]
    #: With the rules and the clues, these earlier facts are enough.
    needs: Links
    lookahead: int
    cases: list[ToldCase]
    #: Where to look and which idea to use, naming no link; and the cells to look at.
    nudge: str
    cells: list[str]


class Explanation(NamedTuple):
    level: str
    score: float
    steps: list[Step]
    #: The step that the printed hints start from.
    sticking: int

    def to_json(self) -> dict[str, Any]:
        return self._asdict()


def explanation(trace: Trace, in_words: bool = True) -> Explanation:
    steps = []
    for number, step in enumerate(trace.steps):
        check_time(trace.deadline)
        steps.append(_step(trace.puzzle, trace.turned_back(step), number, in_words))
    return Explanation(level_name(trace.level), score(trace), steps, sticking_point(trace))


def _step(puzzle: Puzzle, step: Deduction, number: int, in_words: bool) -> Step:
    teller, (text,) = fitting_detail(puzzle, [step.moves]) if in_words else (None, [""])
    links, main = _links(puzzle, step.facts), main_move(step)
    return {
        "technique": step.technique.name,
        "on": links["on"],
        "off": links["off"],
        "text": text,
        "clues": [*map(puzzle.describe, step.clues)],
        "level": level_name(step.technique.level),
        "needs": _links(puzzle, step.needs),
        "lookahead": step.lookahead,
        "cases": _cases(puzzle, step.moves[-1], teller),
        "nudge": nudge(puzzle, main, number) if in_words else "",
        "cells": _cells(puzzle, *step.moves),
    }


def _links(puzzle: Puzzle, facts: int) -> Links:
    on, off = facts_of(puzzle.grid).split_links(0 if facts == BROKEN else facts)
    return {"on": puzzle.grid.names(on), "off": puzzle.grid.names(off)}


def _turns(puzzle: Puzzle, facts: int) -> dict[str, bool]:
    turning, straight = facts_of(puzzle.grid).split_turns(0 if facts == BROKEN else facts)
    names = puzzle.grid.cell_names
    return {names[cell]: bool(turning >> cell & 1) for cell in bits(turning | straight)}


def sticking_cells(trace: Trace) -> list[str]:
    """Where the gentle hint says to look."""
    return _cells(trace.puzzle, main_move(trace.turned_back(trace.steps[sticking_point(trace)])))


def _cells(puzzle: Puzzle, *moves: Move) -> list[str]:
    facts, cells = facts_of(puzzle.grid), 0
    for _, finding, _ in moves:
        cells |= (
            finding.cells[0]
            if finding.cells
            else facts.cells_of(finding.links or facts.links_in(finding.facts))
        )
    return cell_names(puzzle.grid, cells)


def _cases(puzzle: Puzzle, move: Move, teller: Teller | None) -> list[ToldCase]:
    return [
        {
            "suppose": _links(puzzle, case.supposed),
            "text": teller.supposition(move, case) if teller else "",
            "fails": case.fails,
            "moves": [_move(puzzle, inner, teller) for inner in case.moves],
        }
        for case in move.cases
    ]


def _move(puzzle: Puzzle, move: Move, teller: Teller | None) -> ToldMove:
    links = _links(puzzle, move.finding.facts)
    told: ToldMove = {
        "technique": move.technique.name,
        "on": links["on"],
        "off": links["off"],
        "clues": [*map(puzzle.describe, move.finding.clues)],
        "text": teller.move(move) if teller else "",
        "cells": _cells(puzzle, move),
        "turns": _turns(puzzle, move.finding.facts),
    }
    if move.cases:
        told["cases"] = _cases(puzzle, move, teller)
    return told
