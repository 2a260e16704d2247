"""The days of a daily puzzle: those already published, then what the deck has left."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from loopdeck.deck import Deck, Entry
from loopdeck.errors import InputError
from loopdeck.jobs.explain import graded
from loopdeck.jobs.verify import verify_json
from loopdeck.publish.daily.folder import INDEX, day_pages, is_ours
from loopdeck.publish.daily.plan import Days, plan, shape_of
from loopdeck.publish.daily.schedule import SCHEDULE, read_schedule
from loopdeck.sat import judge
from loopdeck.verify import DEFAULT_TIMEOUT
from loopdeck.words import counted
from loopdeck.workers.context import Context

MAX_DAYS = 3_660
_SHORT_NOTICE = 14  # days


def published_days(folder: Path, deck: Deck) -> Days:
    """What the folder's schedule records. It is not yet proven."""
    if (folder / INDEX).exists() and not is_ours(folder / INDEX):
        raise InputError(f"{folder / INDEX}: is not a daily's, and would be lost; give the daily its own folder")
    if (folder / SCHEDULE).exists():
        return read_schedule(folder / SCHEDULE, deck)
    if any(day_pages(folder)):
        raise InputError(
            f"{folder}: has published days but no {SCHEDULE}, so they could change. "
            "Put that file back, or empty the folder to start over"
        )
    return {}


def days_to_publish(
    deck: Deck, offered: Sequence[Entry], published: Days, start: date, until: date | None, context: Context
) -> Days:
    """Every day up to `until`. New ones come from the `offered` entries of a verified deck."""
    last = until or date.max
    kept = _proven({day: entry for day, entry in published.items() if day <= last}, deck, context)
    planned = plan(map(graded, offered), kept, start)
    days = {day: entry for day, entry in planned.items() if day <= last}
    if len(days) > MAX_DAYS:
        raise InputError(f"{len(days):,} days are more than the limit of {MAX_DAYS:,}; give an earlier --until")
    if withdrawn := len(published) - len(kept):
        context.progress.note(
            f"Withdrawing {counted(withdrawn, 'day')} after {last}. A later export plans them afresh."
        )
    context.progress.note(_supply(deck, max(planned), len(planned) - len(days), until))
    return days


def _proven(days: Days, deck: Deck, context: Context) -> Days:
    """With their answers. A puzzle that has left the deck goes before the verifier like any other."""
    answers = {entry.puzzle: entry.solution for entry in deck.entries}
    gone = []
    for day, entry in days.items():
        if entry.puzzle not in answers:
            answers[entry.puzzle] = next(iter(judge(entry.puzzle, timeout=DEFAULT_TIMEOUT).loops), 0)
            gone.append(Entry(f"{day} in {SCHEDULE}", entry.puzzle, answers[entry.puzzle]).to_json())
    if gone and not (result := verify_json({"puzzles": gone}, deck.genre.name, context)).ok:
        raise result.error()
    proven = {day: graded(replace(entry, solution=answers[entry.puzzle])) for day, entry in days.items()}
    first: dict[str, date] = {}
    for day, entry in proven.items():
        if (earlier := first.setdefault(shape_of(entry), day)) != day:
            raise InputError(f"{SCHEDULE}: {day} would repeat the {deck.genre.noun} of {earlier}")
    return proven


def _supply(deck: Deck, end: date, spare: int, until: date | None) -> str:
    if until is None:
        return f"The deck runs out after {end}. Without --until, every day to then is in the folder and the feed."
    if end < until:
        return f"Warning: the deck ran out after {end}, so there is no puzzle for {until}. Top it up."
    left = f"runs out after {end}, with {counted(spare, deck.genre.noun)} still to come."
    return f"The deck {left}" if spare >= _SHORT_NOTICE else f"Warning: the deck {left} Top it up."
