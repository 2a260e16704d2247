"""The files of a daily folder: a page for each day, the index, the feed and the schedule."""

import re
from calendar import Calendar
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from loopdeck.deck import Deck, Entry
from loopdeck.errors import at
from loopdeck.files.reading import read_bytes
from loopdeck.files.writing import current
from loopdeck.publish import Worked
from loopdeck.publish.atlas.chart import Study
from loopdeck.publish.atlas.page import page_values
from loopdeck.publish.daily.plan import Days
from loopdeck.publish.daily.schedule import SCHEDULE, Schedule, schedule_bytes
from loopdeck.publish.webpage import render

INDEX, FEED = "index.html", "feed.xml"
_GENERATOR = "Loopdeck: export --format daily"
# Not the calendar module's names, which follow the machine's locale.
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


class _Day(NamedTuple):
    date: date
    entry: Entry

    @property
    def page(self) -> str:
        return f"{self.date}.html"

    @property
    def weekday(self) -> str:
        return _WEEKDAYS[self.date.weekday()]

    @property
    def month(self) -> str:
        return _MONTHS[self.date.month - 1]

    @property
    def in_words(self) -> str:
        return f"{self.weekday} {self.date.day} {self.month} {self.date.year}"

    @property
    def first_moment(self) -> str:
        """In the first time zone to reach this day."""
        return f"{self.date}T00:00:00+14:00"

    @property
    def urn(self) -> str:
        return uuid5(NAMESPACE_URL, f"loopdeck:{self.date}/{self.entry.key}").urn


def daily_files(
    deck: Deck, days: Days, worked: Worked, studies: Iterable[Study | None], url: str, old: Schedule
) -> dict[str, bytes]:
    """`studies` go with the days. `url` is the folder's address, or empty if that is not known."""

    def file(template: str, **values: object) -> bytes:
        return render(f"publish/daily/web/{template}", generator=_GENERATOR, **values).encode()

    dated, files = [_Day(*day) for day in days.items()], {}
    for day, study in zip(dated, studies, strict=True):
        alone = replace(deck, entries=(day.entry,), games=())
        files[day.page] = file("day.html", day=day, **page_values(alone, worked, [study]))
    url = url and url.removesuffix(INDEX).rstrip("/") + "/"
    # A feed keeps its first ID wherever it moves (RFC 4287, 4.2.6).
    feed_id = old.feed_id or uuid5(NAMESPACE_URL, url or dated[0].urn).urn
    return files | {
        INDEX: file(INDEX, deck=deck, days=dated, months=_months(dated), weekdays=_WEEKDAYS),
        FEED: file(FEED, deck=deck, days=dated, url=url, id=feed_id),
        SCHEDULE: schedule_bytes(deck, days, old, feed_id),
    }


def is_ours(page: Path) -> bool:
    """Whether an export wrote this file. The site's own are never replaced or deleted."""
    with at(str(page)):
        return _GENERATOR.encode() in read_bytes(page)


def day_pages(folder: Path) -> list[Path]:
    return sorted(filter(is_ours, folder.glob("????-??-??.html")))


def id_of_feed(folder: Path) -> str:
    """Of the folder's feed, if it has one. An older schedule does not record it."""
    found = re.search(rb"<id>(urn:uuid:[0-9a-f-]+)</id>", current(folder / FEED) or b"")
    return found[1].decode() if found else ""


def _months(days: list[_Day]) -> Iterator[tuple[str, list[list[_Day | None]]]]:
    """A calendar of each month, the latest first, without its empty weeks."""
    for (year, month), group in groupby(reversed(days), lambda day: (day.date.year, day.date.month)):
        numbered = {day.date.day: day for day in group}
        weeks = ([numbered.get(n) for n in week] for week in Calendar().monthdayscalendar(year, month))
        yield f"{_MONTHS[month - 1]} {year}", [week for week in weeks if any(week)]
