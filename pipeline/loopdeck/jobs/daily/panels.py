"""A daily's panels: a file in each form for each date, for a layout desk."""

from datetime import date, timedelta
from functools import partial
from pathlib import Path

from loopdeck.errors import InputError, at
from loopdeck.files.writing import write_files
from loopdeck.jobs.daily.dealing import Daily, span
from loopdeck.publish.daily.folder import site_around
from loopdeck.publish.daily.plan import Days
from loopdeck.publish.daily.record import PANELS, Record
from loopdeck.publish.daily.schedule import cell_of
from loopdeck.publish.print.panel import Column, Day, check_width, laid_out, left_in_english, typeset_panel
from loopdeck.recipe.book import load_table, read_book
from loopdeck.words import listed

_WEEK = timedelta(7)


def export_panels(daily: Daily, folder: Path, width: float, book_file: Path | None) -> list[Path]:
    """`width` is in points. A book file may give the title, the language, the font and the words."""
    feature, run, note = daily.feature, daily.run, daily.context.progress.note
    if site := site_around(folder):
        raise InputError(f"{folder}: a web host would serve these panels early, as {site} is a daily's site")
    record = Record(daily.deck_files)
    sent, on_site = record.of(PANELS), _site_days(daily, record)
    fixed = sent.days | on_site

    # If the feature is already running, the first panel has the answer of the day before it.
    before = [day for day in fixed if day < run.start]
    start = max(max(before) + timedelta(1), run.start - _WEEK) if before else run.start
    by_effort = all(schedule.is_by_effort for schedule in record.sites().values())
    planned = daily.deal(fixed, start, by_effort).days
    days = {day: entry for day, entry in planned.items() if run.covers(day)}
    daily.check_length(days)
    last_week = [day for day in planned if timedelta(0) < run.start - day <= _WEEK]
    shown = {day: planned[day] for day in last_week[-1:]} | days

    genres = [deck.genre for deck in feature.by_game(shown.values()).values()]
    with at(str(book_file)):
        table, origin = (load_table(book_file), book_file.parent) if book_file else ({}, Path())
        book = read_book(table, genres, origin)
    if book.words.translated and (english := left_in_english(book.words, genres)):
        note(
            f"Warning: {book_file}: words: the translation lacks {listed(english)}, which will be in English."
        )
    column = Column(width, book.keys.title or feature.title, book.keys.copyright or feature.imprint, book)
    check_width(width, days)
    dated = [Day(day, entry) for day, entry in shown.items()]
    pairs = zip([None, *dated], dated, strict=False)
    layouts = [laid_out(column, day, previous) for previous, day in pairs if day.date in days]
    made = daily.context.each("typesetting", partial(typeset_panel, book.fonts), layouts)
    files = {
        folder / f"{day}.{suffix}": content
        for day, forms in zip(days, made, strict=True)
        for suffix, content in forms.items()
    }

    cells = sent.cells | {day: cell_of(day, entry) for day, entry in shown.items()}
    write_files(record.files_with(PANELS, cells) | files, unchanged=record.found, history=False)
    if changed := [day for day in shown if day in sent.days and sent.days[day].puzzle != shown[day].puzzle]:
        note(f"Warning: the site has changed {span(changed)}. Send those panels again, and the next day's.")
    note(f"These days are now fixed for the site too. Keep {record.names}.")
    return list(files)


def _site_days(daily: Daily, record: Record) -> Days:
    """What the decks' site has published. They may have several, if those agree."""
    days: Days = {}
    sources: dict[date, Path] = {}
    for schedule_file, schedule in record.sites().items():
        for day, entry in schedule.days.items():
            if days.setdefault(day, entry).puzzle != entry.puzzle:
                raise InputError(
                    f"the sites in {sources[day]} and {schedule_file.parent} differ on {day}, "
                    "so panels cannot agree with both. Delete the folder that was only a trial"
                )
            sources.setdefault(day, schedule_file.parent)
        if taken := sorted(filter(daily.run.covers, schedule.days)):
            daily.context.progress.note(f"The site in {schedule_file.parent} has fixed {span(taken)}.")
    return days
