"""The files of a daily folder: a page for each day, the index, the feed and the schedule."""

from calendar import Calendar
from collections.abc import Callable, Iterator
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from loopdeck.deck import Deck, Entry
from loopdeck.errors import at
from loopdeck.files.reading import read_bytes
from loopdeck.publish.daily.plan import Days
from loopdeck.publish.daily.schedule import SCHEDULE, schedule_bytes

INDEX = "index.html"
_WEB = Path(__file__).parent / "web"
_GENERATOR = "Loopdeck daily"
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
    def urn(self) -> str:
        return uuid5(NAMESPACE_URL, f"loopdeck:{self.date}/{self.entry.key}").urn


def is_ours(page: Path) -> bool:
    """Whether an export wrote this page. The site's own pages are never deleted."""
    with at(str(page)):
        return f'<meta name="generator" content="{_GENERATOR}">'.encode() in read_bytes(page)


def day_pages(folder: Path) -> Iterator[Path]:
    return filter(is_ours, folder.glob("????-??-??.html"))


def _months(days: list[_Day]) -> Iterator[tuple[str, list[list[_Day | None]]]]:
    """A calendar of each month, the latest first, without its empty weeks."""
    for (year, month), group in groupby(reversed(days), lambda day: (day.date.year, day.date.month)):
        numbered = {day.date.day: day for day in group}
        weeks = ([numbered.get(n) for n in week] for week in Calendar().monthdayscalendar(year, month))
        yield f"{_MONTHS[month - 1]} {year}", [week for week in weeks if any(week)]
