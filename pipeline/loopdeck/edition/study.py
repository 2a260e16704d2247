"""Solving and grading puzzles that are already in hand."""

import math
import pickle
import time
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from loopdeck.deck import Deck, Entry, Hints
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import NESTED
from loopdeck.deduce.words.explanation import Explanation, explanation
from loopdeck.errors import Undecided
from loopdeck.generator.search.grade import grade_of, hints_of
from loopdeck.genres import genre_of
from loopdeck.model import Puzzle
from loopdeck.sat import Verdict, judge
from loopdeck.verify import DEFAULT_TIMEOUT
from loopdeck.workers.context import Context


def full_trace(puzzle: Puzzle, seconds: float = DEFAULT_TIMEOUT) -> Trace:
    """To the end, with nested cases if need be."""
    return Trace(puzzle, genre_of(puzzle).techniques, NESTED, time.monotonic() + seconds)


def explanations(context: Context, entries: Sequence[Entry]) -> Iterator[Explanation | None]:
    """For unique puzzles; None where time ran out. However often a job asks, each is worked out once."""
    kept = context.explained
    new = [puzzle for puzzle in dict.fromkeys(entry.puzzle for entry in entries) if puzzle not in kept]
    kept.update(zip(new, context.each("explaining", _packed_explanation, new), strict=True))
    return (pickle.loads(zlib.decompress(kept[entry.puzzle])) for entry in entries)


def efforts(context: Context, entries: Sequence[Entry]) -> list[float]:
    """What puts puzzles of different sizes in order. One that takes too long to solve comes last."""
    return [solved.effort if solved else math.inf for solved in explanations(context, entries)]


def with_hints(context: Context, entries: Sequence[Entry]) -> list[Entry]:
    """For new puzzles. One that takes too long to explain gets the same hints, so time changes no deck."""
    hinted = []
    for entry, solved in zip(entries, explanations(context, entries), strict=True):
        hints = Hints(*solved.hints.texts) if solved else hints_of(full_trace(entry.puzzle, math.inf))
        hinted.append(entry.with_stock_hints(hints))
    return hinted


def _packed_explanation(puzzle: Puzzle) -> bytes:
    """Packed, so that those of thousands of puzzles take little memory."""
    try:
        explained = explanation(full_trace(puzzle))
    except Undecided:
        explained = None
    return zlib.compress(pickle.dumps(explained), 1)


def graded(entry: Entry, seconds: float = DEFAULT_TIMEOUT) -> Entry:
    """The entry, with any grade or hints that it lacks."""
    if entry.grade and entry.hints:
        return entry
    try:
        path = full_trace(entry.puzzle, seconds)
    except Undecided:
        raise Undecided(f"{entry.id}: could not be graded in {seconds:g} s") from None
    entry = replace(entry, grade=entry.grade or grade_of(path))
    return entry if entry.hints else entry.with_stock_hints(hints_of(path))


def graded_deck(deck: Deck) -> Deck:
    return replace(deck, entries=tuple(map(graded, deck.entries)))


def is_unique(entry: Entry) -> bool:
    return entry.has_clues and judge(entry.puzzle, timeout=DEFAULT_TIMEOUT).verdict is Verdict.UNIQUE
