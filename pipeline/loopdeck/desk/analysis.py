"""All that the page says about a board, in the order that a setter wants it. A worker runs this."""

import time
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from loopdeck.deduce.solve.insights import insights_of
from loopdeck.deduce.solve.score import level_name, score
from loopdeck.desk.marks import NO_SYMMETRY, allowed, partners
from loopdeck.desk.places import clue_data
from loopdeck.edition.study import full_trace
from loopdeck.errors import Undecided
from loopdeck.formats.picture import is_outline
from loopdeck.jobs.explain import reaches
from loopdeck.model import LEVELS, Clue, Puzzle
from loopdeck.model.answer import faults
from loopdeck.model.loop import is_closed_loop
from loopdeck.model.sketch import Sheet
from loopdeck.sat import Verdict, has_one_loop, judge, solutions
from loopdeck.sat.conflict import conflict, conflict_words, dead_ends
from loopdeck.sat.forced import Forced, forced, shared_by
from loopdeck.sat.remedy import Listing, listing, lone_remedies, only_blocks, remedy
from loopdeck.sat.spare import spare_clues
from loopdeck.workers.latest import Part

_COUNT_SECONDS, _ADVICE_SECONDS = 1.5, 4
_QUICK_LEVELS = 2  # those with no what-ifs
_MOST_OFFERED = 12  # clues that each settle a board
_SHORT = 6  # clues; a longer remedy is not spelt out


def analysis(sheet: Sheet, symmetry: str, seconds: float) -> Iterator[Part]:
    """The verdict is on the clues alone, as a player gets them. Each stage may take `seconds`."""
    puzzle = sheet.puzzle
    verdict, loops, _ = judge(puzzle, timeout=seconds)
    if verdict is Verdict.MULTIPLE:
        yield {"verdict": verdict}
        yield from _ambiguous(sheet, symmetry, seconds)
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
        yield _spare(sheet, symmetry, seconds)


def as_printed(puzzle: Puzzle, answer: int) -> Puzzle:
    """With the numbers under the board, which a sketch may leave open but a puzzle must have."""
    full = puzzle.rules.fully_clued(puzzle.grid, answer)
    return puzzle.with_clues([*puzzle.clues, *full.totals()])


def _ambiguous(sheet: Sheet, symmetry: str, seconds: float) -> Iterator[Part]:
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
    yield {"remedy": _remedy(sheet, symmetry, found, min(seconds, _ADVICE_SECONDS))}
    yield from levels


def _remedy(sheet: Sheet, symmetry: str, found: Listing, seconds: float) -> Part:
    puzzle, sieve = sheet.puzzle, partial(allowed, sheet, symmetry)

    def with_partners(clues: Sequence[Clue]) -> list[list[Clue]]:
        if symmetry == NO_SYMMETRY:
            return [[clue] for clue in clues]
        loop = next(solutions(puzzle.with_clues([*puzzle.clues, *clues]), time.monotonic() + seconds))
        extras = [c for c in puzzle.rules.fully_clued(puzzle.grid, loop).clues if c not in puzzle.clues]
        return [[clue, *partners(sheet, symmetry, clue, extras)] for clue in clues]

    if only_blocks(puzzle):
        return {"clues": [], "words": "Put a clue in a cell where the loops differ, or ask for the rest."}
    if found.is_whole and (lone := lone_remedies(puzzle, found.loops, sheet.drawn, sieve)):
        groups = (group for clue in lone[:_MOST_OFFERED] for group in with_partners([clue]))
        return {"clues": _groups_named(puzzle, groups), "anyOne": True}
    clues, is_certain = remedy(puzzle, seconds, sheet.drawn, found, sieve)
    if clues:
        named = _groups_named(puzzle, with_partners(clues))
        return {"clues": named, "anyOne": len(named) == 1, "isLong": len(named) > _SHORT}
    if is_certain and (sheet.empty or symmetry != NO_SYMMETRY):
        return {"clues": [], "words": "No extra clue that the ! marks and the symmetry allow can settle it."}
    if is_certain:
        return {"clues": [], "words": "No extra clue can settle it, so a clue or the drawing has to change."}
    return {"clues": [], "words": "It is far from settled. Put in more clues, or ask for the rest."}


def _named(puzzle: Puzzle, clues: Iterable[Clue]) -> list[dict[str, Any]]:
    return _groups_named(puzzle, ([clue] for clue in clues))


def _groups_named(puzzle: Puzzle, groups: Iterable[list[Clue]]) -> list[dict[str, Any]]:
    """Each group is a clue and its partners, which come and go together."""
    return [
        clue_data(puzzle, clue) | {"partners": [clue_data(puzzle, other) for other in others]}
        for clue, *others in dict.fromkeys(tuple(sorted(group)) for group in groups)
    ]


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


def _spare(sheet: Sheet, symmetry: str, seconds: float) -> Part:
    """Of the board that the verdict is on: totals that it leaves open do not make a clue spare."""
    puzzle = sheet.puzzle

    def can_go(group: list[Clue]) -> bool:
        return has_one_loop(puzzle.with_clues(set(puzzle.clues).difference(group)), seconds)

    try:
        groups = [[c, *partners(sheet, symmetry, c, puzzle.clues)] for c in spare_clues(puzzle, seconds)]
        spare = [group for group in groups if len(group) == 1 or (group[0] == min(group) and can_go(group))]
    except Undecided:
        return {"spare": None}
    return {"spare": {"clues": _groups_named(puzzle, spare)}}
