"""Grading and explaining puzzles that came from elsewhere."""

import time
from dataclasses import replace

from loopdeck.deck import Deck, Entry, Hints
from loopdeck.deduce.explain import Explanation, explanation
from loopdeck.deduce.hints import hints
from loopdeck.deduce.technique import NESTED
from loopdeck.deduce.trace import Trace, trace
from loopdeck.errors import Undecided
from loopdeck.generator.grade import grade_of
from loopdeck.genres import genre_of
from loopdeck.model import Puzzle
from loopdeck.sat import Judgement, Verdict, judge
from loopdeck.verify import DEFAULT_TIMEOUT


def full_trace(puzzle: Puzzle, seconds: float = DEFAULT_TIMEOUT) -> Trace:
    """To the end, with nested cases if need be."""
    return trace(puzzle, genre_of(puzzle).techniques, NESTED, time.monotonic() + seconds)


def explain(puzzle: Puzzle, seconds: float = DEFAULT_TIMEOUT) -> Explanation | Judgement:
    """The explanation of a unique puzzle; for any other, its verdict."""
    started, judgement = time.monotonic(), judge(puzzle, timeout=seconds)
    if judgement.verdict is not Verdict.UNIQUE:
        return judgement
    try:
        return explanation(full_trace(puzzle, seconds - (time.monotonic() - started)))
    except Undecided:
        return Judgement(Verdict.UNDECIDED, ())


def graded(entry: Entry, seconds: float = DEFAULT_TIMEOUT) -> Entry:
    """The entry, with any grade or hints that it lacks."""
    if entry.grade and entry.hints:
        return entry
    try:
        path = full_trace(entry.puzzle, seconds)
    except Undecided:
        raise Undecided(f"{entry.id}: could not be graded in {seconds:g} s") from None
    return replace(entry, grade=entry.grade or grade_of(path), hints=entry.hints or Hints(*hints(path)))


def graded_deck(deck: Deck) -> Deck:
    return replace(deck, entries=tuple(map(graded, deck.entries)))
