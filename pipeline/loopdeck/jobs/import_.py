"""Boards from elsewhere, proved and graded: into a new deck, or added to one."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from loopdeck.deck import Deck, Entry, checked_line
from loopdeck.deck.edits import extended
from loopdeck.deck.inheriting import inheriting, succeeding
from loopdeck.deck.naming import first_ids, named, next_ids
from loopdeck.edition.scale import note_older_grades, on_scale_of, on_todays_scale
from loopdeck.edition.study import graded
from loopdeck.errors import InputError, LoopdeckError, Refused, Undecided
from loopdeck.files.writing import as_private_as, check_writable, write_files
from loopdeck.formats.inputs import read_source
from loopdeck.formats.terminal import draw_rivals
from loopdeck.formats.tidy import Found
from loopdeck.genres import Genre, genre_of
from loopdeck.jobs.verify import check_made
from loopdeck.model.canon import puzzle_form, shape
from loopdeck.model.loop import is_one_loop
from loopdeck.sat import Verdict, judge
from loopdeck.sat.conflict import conflict_words
from loopdeck.sat.remedy import remedy, remedy_words
from loopdeck.verify import DEFAULT_TIMEOUT
from loopdeck.words import counted, listed
from loopdeck.workers.context import Context

_ADVICE_SECONDS = 10


class Arrivals(NamedTuple):
    """Boards, or why each could not be read; and the decks that some of them came in."""

    boards: list[Found]
    decks: list[Deck]


def arrivals(sources: Iterable[str | Entry | Deck]) -> Arrivals:
    boards, decks = list[Found](), list[Deck]()
    for source in sources:
        if isinstance(source, Deck):
            decks.append(source)
            boards += source.entries
        else:
            boards += [source] if isinstance(source, Entry) else read_source(source, decks)
    return Arrivals(boards, decks)


def import_boards(
    sources: Sequence[str | Entry],
    output: Path,
    context: Context,
    *,
    title: str | None = None,
    skip_broken: bool = False,
    seconds: float = DEFAULT_TIMEOUT,
) -> Deck:
    check_writable(output)
    checked_line(title or "", "title")
    boards, decks = arrivals(sources)
    check_genres(genre_of(item.puzzle) for item in boards if isinstance(item, Entry))
    boards = [replace(item, grade=None) if isinstance(item, Entry) else item for item in boards]
    entries = _admitted(boards, (), context, skip_broken, seconds)
    genre = genre_of(entries[0].puzzle)
    ids = first_ids(genre, len(entries))
    deck = Deck(
        genre, genre.title, named(entries, (), ids, context.progress.note), origin={"grader": genre.grader}
    )
    deck = succeeding(deck, decks, context.progress.note)
    deck = replace(deck, title=title or deck.title)
    originals = [Path(source) for source in sources if isinstance(source, str)]
    write_files(as_private_as(originals, {output: deck.dumps().encode()}))
    return deck


def add(
    deck: Deck,
    new: Arrivals,
    context: Context,
    *,
    skip_broken: bool = False,
    seconds: float = DEFAULT_TIMEOUT,
) -> Deck:
    """With these boards at its end. They keep their hints, labels and keys, and their IDs where they can."""
    check_genres([deck.genre, *(genre_of(item.puzzle) for item in new.boards if isinstance(item, Entry))])
    # One grader's scores cannot be set beside another's.
    alike = {id(entry) for each in new.decks if each.grader == deck.grader for entry in each.entries}
    boards = [
        replace(item, grade=None) if isinstance(item, Entry) and id(item) not in alike else item
        for item in new.boards
    ]
    entries = _admitted(boards, deck.entries, context, skip_broken, seconds)
    if any(id(item) not in alike for item in new.boards):
        note_older_grades(deck, context)
        today = on_todays_scale(deck, context)
        kept = {item.puzzle for item in boards if isinstance(item, Entry) and item.grade}
        entries = [entry if entry.puzzle in kept else on_scale_of(deck, today, entry) for entry in entries]
    entries_named = named(entries, deck.entries, next_ids(deck), context.progress.note)
    return inheriting(extended(deck, entries_named), new.decks, context.progress.note)


def check_genres(genres: Iterable[Genre]) -> None:
    if len(titles := dict.fromkeys(genre.title for genre in genres)) > 1:
        raise InputError(f"a deck has one genre, but these boards are {listed(titles)}")


def _admitted(
    boards: list[Found], beside: Sequence[Entry], context: Context, skip_broken: bool, seconds: float
) -> list[Entry]:
    """The boards that are sound and repeat nothing; unless all are, or with `skip_broken` some, an error."""
    kept, broken = list[Entry](), list[LoopdeckError]()
    sound = (entry for entry in beside if is_one_loop(entry.puzzle.grid, entry.solution))
    first_with = {shape(entry.puzzle.grid, entry.solution): entry for entry in sound}
    outcomes = context.each("importing", partial(_study, seconds=seconds), [*enumerate(boards, 1)], batch=1)
    for item, outcome in zip(boards, outcomes, strict=True):
        if isinstance(outcome, LoopdeckError):
            broken.append(outcome)
            continue
        assert isinstance(item, Entry)
        earlier = first_with.setdefault(shape(outcome.puzzle.grid, outcome.solution), outcome)
        if earlier is not outcome:
            same = "puzzle" if puzzle_form(earlier.puzzle) == puzzle_form(outcome.puzzle) else "answer shape"
            broken.append(Refused(f"{outcome.id}: repeats {earlier.id}; it is the same {same}"))
            continue
        kept.append(replace(outcome, id=item.id, shelf=None))
        if item.solution not in (0, outcome.solution):
            context.progress.note(
                f"{outcome.id}: its stored answer was wrong, so its answer and hints are new."
            )
    summary = "\n".join(map(str, broken))
    if broken and not (skip_broken and kept):
        # Bad input outranks a clear no, which outranks running out of time.
        kind = next(
            kind for kind in (InputError, Refused, Undecided) if any(isinstance(e, kind) for e in broken)
        )
        advice = " Use --skip-broken to import the rest." if kept else ""
        raise kind(
            f"{len(broken)} of {counted(len(boards), 'board')} cannot be imported, "
            f"so nothing was written.{advice}\n{summary}"
        )
    if broken:
        context.progress.note(f"Skipped {counted(len(broken), 'board')}:\n{summary}")
    return kept


def _study(numbered: tuple[int, Found], seconds: float) -> Entry | LoopdeckError:
    """A board solved, graded, hinted and verified, or why it cannot be; all within the time."""
    number, item = numbered
    if isinstance(item, InputError):
        return item
    deadline, entry = time.monotonic() + seconds, replace(item, id=item.id or f"board {number}")
    puzzle, late = entry.puzzle, Undecided(f"{entry.id}: undecided after {seconds:g} s")

    def left() -> float:
        return deadline - time.monotonic()

    judgement = judge(puzzle, timeout=seconds)
    match judgement.verdict:
        case Verdict.NONE:
            return Refused(
                f"{entry.id}: has no solution: {conflict_words(puzzle, min(left(), _ADVICE_SECONDS))}"
            )
        case Verdict.UNDECIDED:
            return late
        case Verdict.MULTIPLE:
            lines = [f"{entry.id}: has more than one solution", *draw_rivals(puzzle, *judgement.loops)]
            found = remedy(puzzle, min(left(), _ADVICE_SECONDS), entry.solution)
            return Refused("\n".join([*lines, f"  {remedy_words(puzzle, found)}"]))
    if entry.solution not in (0, judgement.loops[0]):
        entry = replace(entry, grade=None, hints=None)
    try:
        entry = graded(replace(entry, solution=judgement.loops[0]), left())
    except Undecided:
        return Undecided(f"{entry.id}: could not be graded in {seconds:g} s")
    return entry if check_made(entry, left()) else late
