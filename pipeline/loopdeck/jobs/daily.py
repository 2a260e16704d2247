"""The days of a daily puzzle: those already published, then what the deck has left."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from loopdeck.deck import Deck, Entry
from loopdeck.edition.atlas import studies, with_grade
from loopdeck.errors import InputError, at, quoted
from loopdeck.files.history import say
from loopdeck.files.writing import current, write_files
from loopdeck.jobs.verify import verify_json
from loopdeck.publish import Worked
from loopdeck.publish.daily.dates import parse_date
from loopdeck.publish.daily.folder import FEED, INDEX, daily_files, day_pages, id_of_feed, is_ours
from loopdeck.publish.daily.plan import Days, plan, shape_of
from loopdeck.publish.daily.schedule import SCHEDULE, Schedule, keeping_place, kept_schedules, read_schedule
from loopdeck.sat import judge
from loopdeck.verify import DEFAULT_TIMEOUT
from loopdeck.words import counted, listed
from loopdeck.workers.context import Context

MAX_DAYS = 3_660
_SHORT_NOTICE = 14  # days


class Run(NamedTuple):
    """Which days to publish, and where they will be served."""

    start: date
    until: date | None
    url: str

    @classmethod
    def parse(cls, start: str, until: str, url: str) -> "Run":
        if not start:
            raise InputError("the daily format needs --start, the date of its first day, such as 2027-01-04")
        with at("--start"):
            first = parse_date(start)
        with at("--until"):
            last = parse_date(until) if until else None
        if last and last < first:
            raise InputError(f"--until {last} is before --start {first}, so there is no day to publish")
        if url and not re.fullmatch(r"https?://[^\s?#]+", url):
            raise InputError(
                f"--url: {quoted(url)} is not a folder's address, such as https://example.org/daily/"
            )
        return cls(first, last, url)


def export_daily(
    deck: Deck,
    deck_file: Path,
    offered: Sequence[Entry],
    worked: Worked,
    folder: Path,
    run: Run,
    context: Context,
) -> list[Path]:
    """Bring a daily folder up to date. New days come from the `offered` entries of a verified deck."""
    before = current(folder / SCHEDULE)
    old = _published(folder, deck)
    keep = keeping_place(deck_file, before, max(old.days)) if before else None
    _check_rows(folder, old, run, is_restored=bool(keep and keep.exists()))
    days = _days_to_publish(deck, offered, old.days, run, context)
    for path in (folder / name for name in (INDEX, FEED, *(f"{day}.html" for day in days))):
        if path.exists() and not is_ours(path):
            raise InputError(f"{path}: is not a daily's, and would be lost; give the daily its own folder")
    pages = daily_files(deck, days, worked, studies([*days.values()], context), run.url, old)
    files = {folder / name: data for name, data in pages.items()}
    withdrawn = sorted(old.days.keys() - days.keys())
    stale = dict.fromkeys(path for path in day_pages(folder) if path not in files)
    kept = {keep: before} if keep and withdrawn else {}
    # No history is kept in the folder, as the web host would serve it.
    write_files(kept | stale | files, unchanged={folder / SCHEDULE: before}, history=False)
    _say_what_changed(old, days, context)
    _warn_of_withdrawn({day: days[day] for day in days if day not in old.days}, deck, deck_file, context)
    if withdrawn:
        say(
            f"Withdrawing {_span(withdrawn)}. A later export plans them afresh.\n"
            f"The old schedule is kept as {keep}\n"
            f"To bring it back: copy it over {folder / SCHEDULE}, "
            f"and export with the --start that it had, and --until {withdrawn[-1]} or later."
        )
    elif stale:
        say(f"Withdrawing {_span([path.stem for path in stale])}, which the restored schedule does not have.")
    return list(files)


def _published(folder: Path, deck: Deck) -> Schedule:
    """What the folder's schedule records. It is not yet proven."""
    if (folder / SCHEDULE).exists():
        schedule = read_schedule(folder / SCHEDULE, deck)
        return replace(schedule, feed_id=schedule.feed_id or id_of_feed(folder))
    if day_pages(folder):
        raise InputError(
            f"{folder}: has published days but no {SCHEDULE}, so they could change. "
            "Put that file back, or empty the folder to start over"
        )
    return Schedule()


def _check_rows(folder: Path, schedule: Schedule, run: Run, is_restored: bool) -> None:
    """Each page needs its row, unless the schedule is a restored one and this run does not plan that day."""
    if len(schedule.days) > 1 and not schedule.cells and day_pages(folder):
        raise InputError(
            f"{folder / SCHEDULE}: its column 'puzzle' is empty, so every published day could change. "
            "Put it back; or, to change them all, delete their pages too"
        )
    recorded = set(map(str, schedule.days))
    lost = [page.stem for page in day_pages(folder) if page.stem not in recorded]
    if is_restored:
        lost = [day for day in lost if str(run.start) <= day <= str(run.until or date.max)]
    if lost:
        raise InputError(
            f"{folder / SCHEDULE}: has no row for {_span(lost)} with a published page, which could change. "
            "Put the rows back; or, to give those days up, delete their pages too"
        )


def _say_what_changed(old: Schedule, days: Days, context: Context) -> None:
    """Where only the schedule is kept, no page shows that a row or a cell was lost by accident."""
    for day in days:
        if day in old.days and day not in old.cells:
            context.progress.note(f"{day} takes {days[day].id} from the deck, as its puzzle cell was empty.")
    latest = max(old.days, default=date.min)
    if filled := [day for day in days if day < latest and day not in old.days]:
        context.progress.note(f"Warning: planned {_span(filled)}, before the published day {latest}.")


def _warn_of_withdrawn(planned: Days, deck: Deck, deck_file: Path, context: Context) -> None:
    """After a mistyped year, the corrected command is what comes to hand first."""
    for path, kept in kept_schedules(deck_file, deck):
        if changed := [
            day for day in planned if kept.days.get(day, planned[day]).puzzle != planned[day].puzzle
        ]:
            context.progress.note(
                f"Warning: readers may have seen other puzzles on {_span(changed)}, since withdrawn. "
                f"To have those again, copy {path} over {SCHEDULE}, and export again."
            )


def _span(days: Sequence[date | str]) -> str:
    dates = listed(map(str, days)) if len(days) <= 3 else f"from {days[0]} to {days[-1]}"
    return f"{counted(len(days), 'day')} ({dates})"


def _days_to_publish(
    deck: Deck, offered: Sequence[Entry], published: Days, run: Run, context: Context
) -> Days:
    last = run.until or date.max
    kept = _proven({day: entry for day, entry in published.items() if day <= last}, deck, context)
    planned = plan(map(with_grade, offered), kept, run.start)
    days = {day: entry for day, entry in planned.items() if day <= last}
    if len(days) > MAX_DAYS:
        raise InputError(
            f"{len(days):,} days are more than the limit of {MAX_DAYS:,}; give an earlier --until"
        )
    context.progress.note(_supply(deck, max(planned), len(planned) - len(days), run.until))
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
    proven = {day: with_grade(replace(entry, solution=answers[entry.puzzle])) for day, entry in days.items()}
    first: dict[str, date] = {}
    for day, entry in proven.items():
        if (earlier := first.setdefault(shape_of(entry), day)) != day:
            raise InputError(f"{SCHEDULE}: {day} would repeat the {deck.genre.noun} of {earlier}")
    return proven


def _supply(deck: Deck, end: date, spare: int, until: date | None) -> str:
    if until is None:
        return f"The deck runs out after {end}. Without --until, every day to then is published at once."
    if end < until:
        return f"Warning: the deck ran out after {end}, so there is no puzzle for {until}. Top it up."
    left = f"runs out after {end}, with {counted(spare, deck.genre.noun)} still to come."
    return f"The deck {left}" if spare >= _SHORT_NOTICE else f"Warning: the deck {left} Top it up."
