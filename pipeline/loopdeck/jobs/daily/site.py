"""Bringing a daily's folder of web pages up to date."""

import os
import re
from datetime import date
from pathlib import Path

from loopdeck.edition.atlas import studies
from loopdeck.edition.example import example
from loopdeck.errors import InputError, quoted
from loopdeck.files.history import say
from loopdeck.files.writing import as_private_as, current, write_files
from loopdeck.genres import genre_of
from loopdeck.jobs.daily.dealing import Daily, Run, span
from loopdeck.publish.daily import folder as site
from loopdeck.publish.daily.plan import Days, shape_of
from loopdeck.publish.daily.record import PANELS, Record
from loopdeck.publish.daily.schedule import (
    SCHEDULE,
    Schedule,
    cell_of,
    keeping_place,
    kept_schedules,
    read_schedule,
    schedule_bytes,
)


def export_site(daily: Daily, folder: Path, url: str) -> list[Path]:
    feature, run, schedule_file = daily.feature, daily.run, folder / SCHEDULE
    url = site.folder_address(url)
    _check_folder(daily, folder)
    record, before = Record(daily.deck_files), current(schedule_file)
    old, last_written, panels = _published(daily, folder), record.of(schedule_file), record.of(PANELS)
    keep = keeping_place(daily.deck_files[0], before, max(old.days)) if before else None
    if keep:
        _check_rows(folder, old, record, run, is_restored=keep.exists())

    staying = {day: entry for day, entry in old.days.items() if day <= run.until}
    planned = daily.deal(panels.days | staying, run.start, old.is_by_effort)
    days = {day: entry for day, entry in planned.days.items() if day in staying or run.covers(day)}
    daily.check_length(days)
    _check_repeats(planned.days, [day for day in staying if day not in old.cells])

    feed_id = old.feed_id or site.id_of_feed(folder) or site.new_feed_id(url, days)
    marks = {"feed": feed_id} | ({"order": "effort"} if old.is_by_effort else {})
    cells = {day: old.cells.get(day) or cell_of(day, entry) | marks for day, entry in days.items()}
    examples = {name: example(deck) for name, deck in feature.by_game(days.values()).items()}
    solves = studies([*days.values()], daily.context)
    pages = site.daily_files(feature, days, examples, solves, url, feed_id, rises=not planned.short)
    files = {folder / name: data for name, data in pages.items()}
    for path in files:
        if path.exists() and not site.is_ours(path):
            raise InputError(f"{path}: is not a daily's, and would be lost; give the daily its own folder")
    files[schedule_file] = schedule_bytes(cells)

    withdrawn = sorted(old.days.keys() - days.keys())
    stale = dict.fromkeys(path for path in site.day_pages(folder) if path not in files)
    kept: dict[Path, bytes | None] = {keep: before} if keep and withdrawn else {}
    if not before and _differing(days, last_written.days):  # it starts over, perhaps by accident
        content = schedule_bytes(last_written.cells)
        kept[keeping_place(daily.deck_files[0], content, max(last_written.days))] = content
    kept = as_private_as(daily.deck_files, kept)
    # No panels can be made from a deck in a read-only folder, so it needs no record.
    records = record.files_with(schedule_file, cells)
    kept |= {path: data for path, data in records.items() if os.access(path.parent, os.W_OK)}
    # No history is kept in the folder, as the web host would serve it.
    write_files(kept | stale | files, unchanged={schedule_file: before} | record.found, history=False)

    _say_what_changed(daily, old, days, panels.days)
    if withdrawn:
        say(
            f"Withdrawing {span(withdrawn)}. A later export plans them afresh.\n"
            f"The old schedule is kept as {keep}\n"
            f"To bring it back: copy it over {schedule_file}, "
            f"and export with the --start that it had, and --until {withdrawn[-1]} or later."
        )
    elif stale:
        say(f"Withdrawing {span([path.stem for path in stale])}, which the restored schedule does not have.")
    return list(files)


def check_url(url: str) -> None:
    if url and not re.fullmatch(r"https?://[^\s?#]+", url):
        raise InputError(
            f"--url: {quoted(url)} is not a folder's address, such as https://example.org/daily/"
        )


def _check_folder(daily: Daily, folder: Path) -> None:
    """A web host serves all that is in it."""
    for deck in daily.deck_files:
        if any(place.is_relative_to(folder.resolve()) for place in (deck.resolve(), deck.parent.resolve())):
            raise InputError(
                f"{folder}: holds the deck {deck}, so a web host would serve its answers, notes and history; "
                "give the daily its own folder"
            )
    if ahead := [path for path in sorted(folder.glob("????-??-??.pdf")) if path.stem > str(daily.run.until)]:
        raise InputError(
            f"{folder}: holds {ahead[0].name}, so a web host would serve a panel before its day; "
            "give the daily its own folder"
        )


def _published(daily: Daily, folder: Path) -> Schedule:
    """What the folder's schedule records. It is not yet proven."""
    if (folder / SCHEDULE).exists():
        return read_schedule(folder / SCHEDULE, daily.feature.entries)
    if site.day_pages(folder):
        raise InputError(
            f"{folder}: has published days but no {SCHEDULE}, so they could change. "
            "Put that file back, or empty the folder to start over"
        )
    return Schedule()


def _check_rows(folder: Path, schedule: Schedule, record: Record, run: Run, is_restored: bool) -> None:
    """Each day that has a page, or is in the decks' record, needs its row; unless the schedule is a restored
    one and this run does not plan that day."""
    pages = {path.stem for path in site.day_pages(folder)}
    recorded = set(map(str, record.of(folder / SCHEDULE).days))
    if len(schedule.days) > 1 and not schedule.cells and (pages or recorded):
        raise InputError(
            f"{folder / SCHEDULE}: its column 'puzzle' is empty, so every published day could change. "
            "Put it back; or, to change them all, empty the folder"
        )
    lost = sorted((pages | recorded).difference(map(str, schedule.days)))
    if is_restored:
        lost = [day for day in lost if str(run.start) <= day <= str(run.until)]
    if lost:
        advice = "Put the rows back; or, to give those days up, delete their pages too"
        if recorded.intersection(lost):
            advice = (
                f"Put the rows back: they are in {record.names}, with one more column. "
                "Or, to give those days up, delete their rows there and their pages"
            )
        raise InputError(f"{folder / SCHEDULE}: has no row for {span(lost)}, published before. {advice}")


def _check_repeats(days: Days, chosen_by_hand: list[date]) -> None:
    for day in chosen_by_hand:
        for other, entry in days.items():
            if other != day and shape_of(entry) == shape_of(days[day]):
                raise InputError(
                    f"{SCHEDULE}: {day} would repeat the {genre_of(entry.puzzle).noun} of {other}"
                )


def _differing(days: Days, others: Days) -> list[date]:
    return [day for day in days if day in others and others[day].puzzle != days[day].puzzle]


def _say_what_changed(daily: Daily, old: Schedule, days: Days, panels: Days) -> None:
    note = daily.context.progress.note
    new = {day: entry for day, entry in days.items() if day not in old.days}
    for day in days:
        if day in old.days and day not in old.cells:
            note(f"{day} takes {days[day].id} from the deck, as its puzzle cell was empty.")
    latest = max(old.days, default=date.min)
    if filled := [day for day in new if day < latest]:
        note(f"Warning: planned {span(filled)}, before the published day {latest}.")
    if changed := _differing(days, panels):
        note(f"Warning: the panels of {span(changed)} have other puzzles than the site. Export them again.")
    # After a mistyped year, the corrected command is what comes to hand first.
    for path, kept in kept_schedules(daily.deck_files[0], daily.feature.entries):
        if changed := _differing(new, kept.days):
            note(
                f"Warning: readers may have seen other puzzles on {span(changed)}, since withdrawn. "
                f"To have those again, copy {path} over {SCHEDULE}, and export again."
            )
