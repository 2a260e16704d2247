"""Grading a deck afresh, without losing an editor's wording."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from loopdeck.deck import Deck, Entry, Hints
from loopdeck.deck.naming import places
from loopdeck.deduce.score import GRADER
from loopdeck.errors import Undecided
from loopdeck.jobs.explain import graded
from loopdeck.sat import Verdict, judge
from loopdeck.verify import DEFAULT_TIMEOUT
from loopdeck.words import counted
from loopdeck.workers.context import Context

_PUZZLES_PER_TASK = 16


def regrade(
    deck: Deck,
    context: Context,
    *,
    hints: bool = False,
    earlier: Iterable[Deck] = (),
    names: Sequence[str] = (),
) -> Deck:
    """Today's grades, for all or for those named. A hint is renewed only if it is known to be a grader's
    wording, because this deck or an `earlier` version of it is still as it was made; or, with `hints`, in
    any case."""
    if names:
        return _regrade_some(deck, places(deck, names), hints, context)
    versions = chain([deck], earlier if deck.grader != GRADER else ())
    made = next((version for version in versions if version.is_as_made()), None)
    stock = {entry.key: entry.hints for entry in made.entries} if made else {}
    starts = range(0, len(deck.entries), _PUZZLES_PER_TASK)
    tasks = (([entry.bare() for entry in deck.entries[n : n + _PUZZLES_PER_TASK]],) for n in starts)
    entries, kept = list[Entry](), 0
    for old, new in zip(deck.entries, chain.from_iterable(context.workers.map(_afresh, tasks)), strict=True):
        context.progress.update("grading", len(entries) + 1, len(deck.entries))
        if not new or not new.hints:
            context.progress.note(f"{old.id} is left as it was, since it could not be proved and graded.")
            entries.append(old)
            continue
        words = new.hints
        if old.hints and not hints:
            texts = zip(old.hints, stock.get(old.key) or (None, None), new.hints, strict=True)
            words = Hints(*(fresh if text == usual else text for text, usual, fresh in texts))
        kept += words != new.hints
        entries.append(replace(old, grade=new.grade, hints=words))
    if kept:
        context.progress.note(
            f"The hints of {counted(kept, deck.genre.noun)} may be an editor's wording, so they stay; "
            "--hints writes them afresh too."
        )
    regraded = replace(deck, entries=tuple(entries), origin=deck.origin | {"grader": GRADER})
    return regraded.stamped() if made is deck else regraded


def _regrade_some(deck: Deck, chosen: list[int], hints: bool, context: Context) -> Deck:
    part = regrade(replace(deck, entries=tuple(deck.entries[n] for n in chosen)), context, hints=hints)
    if older := deck.grader != GRADER:
        context.progress.note("The grades are an older grader's, so they change only all together.")
    entries = list(deck.entries)
    for place, new in zip(chosen, part.entries, strict=True):
        entries[place] = replace(new, grade=entries[place].grade) if older else new
    return replace(deck, entries=tuple(entries))


def _afresh(entries: list[Entry]) -> list[Entry | None]:
    return [*map(_graded, entries)]


def _graded(entry: Entry) -> Entry | None:
    if not entry.has_clues or judge(entry.puzzle, timeout=DEFAULT_TIMEOUT).verdict is not Verdict.UNIQUE:
        return None
    try:
        return graded(replace(entry, grade=None, hints=None))
    except Undecided:
        return None
