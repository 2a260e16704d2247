"""All that the page says about a board, in the order that a setter wants it. A worker runs this."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from loopdeck.deduce.solve.insights import insights_of
from loopdeck.deduce.solve.score import level_name, score
from loopdeck.desk.places import clue_data
from loopdeck.edition.study import full_trace
from loopdeck.errors import Undecided
from loopdeck.formats.picture import is_outline
from loopdeck.jobs.explain import reaches
from loopdeck.model import LEVELS, Clue, Puzzle
from loopdeck.model.answer import faults
from loopdeck.model.loop import is_closed_loop
from loopdeck.model.sketch import Sheet
from loopdeck.sat import Verdict, judge, solutions
from loopdeck.sat.conflict import conflict, conflict_words, dead_ends
from loopdeck.sat.forced import Forced, forced, shared_by
from loopdeck.sat.remedy import Listing, listing, lone_remedies, remedy
from loopdeck.sat.spare import spare_clues
from loopdeck.workers.latest import Part

_COUNT_SECONDS, _ADVICE_SECONDS = 1.5, 4
_QUICK_LEVELS = 2  # those with no what-ifs
_MOST_OFFERED = 12  # clues that each settle a board
_SHORT = 6  # clues; a longer remedy is not spelt out


def analysis(sheet: Sheet, seconds: float) -> Iterator[Part]:
    """The verdict is on the clues alone, as a player gets them. Each stage may take `seconds`."""
    puzzle = sheet.puzzle
    verdict, loops, _ = judge(puzzle, timeout=seconds)
    if verdict is Verdict.MULTIPLE:
        yield {"verdict": verdict}
        yield from _ambiguous(sheet, seconds)
        return
    shared = shared_by(puzzle.grid, loops) if verdict is Verdict.UNIQUE else None
    yield {"verdict": verdict, "forced": shared and shared.to_json(puzzle.grid)}
    if verdict is Verdict.NONE:
        yield _conflict(puzzle, min(seconds, _ADVICE_SECONDS))
    elif shared:
        yield _drawing(sheet, seconds)
        puzzle = as_printed(puzzle, shared.on)
        yield from _levels(puzzle, shared, seconds)
        yield _grade(puzzle, seconds)
        yield _spare(puzzle, seconds)


def as_printed(puzzle: Puzzle, answer: int) -> Puzzle:
    """With the numbers under the board, which a sketch may leave open but a puzzle must have."""
    full = puzzle.rules.fully_clued(puzzle.grid, answer)
    return puzzle.with_clues([*puzzle.clues, *full.totals()])


def _ambiguous(sheet: Sheet, seconds: float) -> Iterator[Part]:
    puzzle = sheet.puzzle
    try:
        shared = forced(puzzle, time.monotonic() + seconds)
    except Undecided:
        shared = None
    yield {"forced": shared and shared.to_json(puzzle.grid)}
    yield _drawing(sheet, seconds)
    levels = _levels(puzzle, shared, seconds)
    yield from islice(levels, _QUICK_LEVELS)
    found = listing(puzzle, time.monotonic() + min(seconds, _COUNT_SECONDS))
    yield {"count": max(2, len(found.loops)), "isExact": found.is_whole}
    yield {"remedy": _remedy(sheet, found, min(seconds, _ADVICE_SECONDS))}
    yield from levels


def _remedy(sheet: Sheet, found: Listing, seconds: float) -> Part:
    puzzle = sheet.puzzle
    if found.is_whole and (lone := lone_remedies(puzzle, found.loops, sheet.drawn)):
        return {"clues": _named(puzzle, lone[:_MOST_OFFERED]), "anyOne": True}
    clues, is_certain = remedy(puzzle, seconds, sheet.drawn, found)
    if clues:
        return {"clues": _named(puzzle, clues), "anyOne": len(clues) == 1, "isLong": len(clues) > _SHORT}
    if is_certain:
        return {"clues": [], "words": "No extra clue can settle it, so a clue or the drawing has to change."}
    return {"clues": [], "words": "It is far from settled. Put in more clues, or ask for the rest."}


def _named(puzzle: Puzzle, clues: Iterable[Clue]) -> list[dict[str, Any]]:
    return [clue_data(puzzle, clue) for clue in clues]


def _drawing(sheet: Sheet, seconds: float) -> Part:
    """Whether the clues allow what the setter has drawn."""
    puzzle, drawn = sheet.puzzle, sheet.drawn
    if not drawn:
        return {}
    if is_closed_loop(puzzle.grid, drawn):
        broken = faults(puzzle, drawn)
        words = f"Your loop is not a solution. {broken[0]}" if broken else "Your loop is a solution."
        return {"drawing": {"fits": not broken, "words": words}}
    if sheet.is_painted and is_outline(puzzle.grid, drawn):
        words = "The picture's outline is not one loop. Join its pieces, and open its holes."
        return {"drawing": {"fits": False, "words": words}}
    try:
        fits = any(islice(solutions(puzzle, time.monotonic() + seconds, drawn), 1))
    except Undecided:
        return {"drawing": {"fits": False, "words": "Time ran out before your drawing could be checked."}}
    words = "A solution includes your drawing." if fits else "No solution includes all of your drawing."
    return {"drawing": {"fits": fits, "words": words}}


def _conflict(puzzle: Puzzle, seconds: float) -> Part:
    if puzzle.rules.impossible(puzzle) or dead_ends(puzzle):
        # Counting shows it, with no search. The totals are to blame if it takes them to show it.
        totals = puzzle.totals()
        rest = puzzle.with_clues({*puzzle.clues}.difference(totals))
        blamed = [] if puzzle.rules.impossible(rest) or dead_ends(rest) else _named(puzzle, totals)
        return {"conflict": {"words": conflict_words(puzzle, seconds), "clues": blamed}}
    found = conflict(puzzle, seconds)
    return {"conflict": {"words": conflict_words(puzzle, seconds, found), "clues": _named(puzzle, found[0])}}


def _levels(puzzle: Puzzle, shared: Forced | None, seconds: float) -> Iterator[Part]:
    """For each level, what it settles; or None once time has run out."""
    grid, traces = puzzle.grid, reaches(puzzle, shared, time.monotonic() + seconds)
    for level in LEVELS:
        try:
            trace = next(traces, None)
        except Undecided:
            trace = None
        yield {level: trace and Forced(*grid.split(trace.facts)).to_json(grid)}


def _grade(puzzle: Puzzle, seconds: float) -> Part:
    try:
        trace = full_trace(puzzle, seconds)
    except Undecided:
        return {"grade": None}
    insights = insights_of(trace)
    steps = [*zip(insights.steps, insights.techniques, strict=True)]
    grade = {"level": level_name(trace.level), "score": score(trace), "insights": steps}
    return {"grade": grade | {"onset": insights.onset}}


def _spare(puzzle: Puzzle, seconds: float) -> Part:
    try:
        return {"spare": {"clues": _named(puzzle, spare_clues(puzzle, seconds))}}
    except Undecided:
        return {"spare": None}
