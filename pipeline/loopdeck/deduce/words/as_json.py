"""A solve as `explain --json` prints it. docs/formats.md has the keys."""

from itertools import count
from typing import Any

from loopdeck.deduce.engine import layout_of
from loopdeck.deduce.solve.effort import effort
from loopdeck.deduce.solve.insights import insights_of
from loopdeck.deduce.solve.score import level_name, score
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import Move, Shading
from loopdeck.deduce.words.explanation import ToldStep, told_steps
from loopdeck.deduce.words.lines import STEP_WORDS, Line, Teller, fullest, text_of
from loopdeck.deduce.words.stalls import stalls
from loopdeck.model import Puzzle, bits
from loopdeck.model.grid import pick

Json = dict[str, Any]


def as_json(trace: Trace) -> Json:
    insights, worst_first = insights_of(trace), stalls(trace)
    return {
        "level": level_name(trace.level),
        "score": score(trace),
        "effort": effort(trace.steps),
        "steps": steps_json(trace),
        "stalls": sorted(worst_first),
        "sticking": worst_first[0],
        "insights": list(insights.steps),
        "onset": insights.onset,
    }


def ungraded_json(verdict: str, trace: Trace | None = None) -> Json:
    """For a board that is not unique, with whatever steps can be taken on it."""
    return {
        "verdict": verdict,
        "level": None,
        "score": None,
        "effort": None,
        "steps": steps_json(trace) if trace else [],
    }


def steps_json(trace: Trace) -> list[Json]:
    puzzle, steps = trace.puzzle, []
    for step, told in zip(map(trace.turned_back, trace.steps), told_steps(trace), strict=True):
        teller, _ = fullest(puzzle, [step.moves], STEP_WORDS)
        steps.append(step_json(puzzle, told) | {"cases": _cases(teller, step.moves[-1])})
    return steps


def step_json(puzzle: Puzzle, step: ToldStep) -> Json:
    return {
        "technique": step.technique,
        **_links(puzzle, step.facts),
        "text": text_of(step.lines),
        "clues": [*map(puzzle.describe, step.clues)],
        "level": level_name(step.level),
        "needs": _links(puzzle, step.needs),
        "lookahead": step.lookahead,
        "nudge": step.nudge,
        "cells": [*pick(puzzle.grid.cell_names, step.cells)],
        "shading": shading_json(puzzle, step.shading),
    }


def shading_json(puzzle: Puzzle, shading: Shading) -> dict[str, list[str]]:
    return {shade.value: [*pick(puzzle.view.square_names, squares)] for shade, squares in shading if squares}


def _links(puzzle: Puzzle, facts: int) -> Json:
    on, off = layout_of(puzzle.grid).split_links(facts)
    grid = puzzle.grid
    cells = zip(("shaded", "on_loop"), grid.split_shading(facts), strict=True) if grid.shades else ()
    named = {key: [*pick(grid.cell_names, each)] for key, each in cells}
    return {"on": grid.names(on), "off": grid.names(off), **named}


def _cases(teller: Teller, move: Move) -> list[Json]:
    return [
        {
            "suppose": _links(teller.puzzle, case.supposed),
            "text": teller.supposition(move, case),
            "fails": case.fails,
            "moves": [_move(teller, inner) for inner in case.moves],
        }
        for case in move.cases
    ]


def _move(teller: Teller, move: Move) -> Json:
    puzzle, lines = teller.puzzle, teller.move(move, Line(""), count(1))
    facts, names = max(move.deduction.facts, 0), puzzle.grid.cell_names  # a contradiction gives none
    turning, straight = teller.layout.split_turns(facts)
    told = {
        "technique": move.technique.name,
        **_links(puzzle, facts),
        "clues": [*map(puzzle.describe, move.deduction.clues)],
        "text": text_of(lines),
        "cells": [*pick(names, lines[-1].cells)],
        "turns": {names[cell]: bool(turning >> cell & 1) for cell in bits(turning | straight)},
    }
    return told | {"cases": _cases(teller, move)} if move.cases else told
