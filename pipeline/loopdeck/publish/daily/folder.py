"""The files of a daily folder: a page for each day, the index, the feed and the schedule."""

import re
from calendar import Calendar
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from loopdeck.deck import Deck, Entry
from loopdeck.files.writing import current
from loopdeck.publish import Worked
from loopdeck.publish.atlas.chart import Study
from loopdeck.publish.atlas.page import page_values
from loopdeck.publish.daily.dates import MONTHS, WEEKDAYS
from loopdeck.publish.daily.feature import Feature
from loopdeck.publish.daily.plan import Days
from loopdeck.publish.webpage import render
from loopdeck.recipe.sentences import joined

INDEX, FEED = "index.html", "feed.xml"
_GENERATOR = "Loopdeck: export --format daily"


class _Day(NamedTuple):
    date: date
    #: Of its puzzle alone.
    deck: Deck

    @property
    def entry(self) -> Entry:
        return self.deck.entries[0]

    @property
    def page(self) -> str:
        return f"{self.date}.html"

    @property
    def weekday(self) -> str:
        return WEEKDAYS[self.date.weekday()]

    @property
    def month(self) -> str:
        return MONTHS[self.date.month - 1]

    @property
    def in_words(self) -> str:
        return f"{self.weekday} {self.date.day} {self.month} {self.date.year}"

    @property
    def first_moment(self) -> str:
        """In the first time zone to reach this day."""
        return f"{self.date}T00:00:00+14:00"

    @property
    def urn(self) -> str:
        return _urn(self.date, self.entry)


def _urn(day: date, entry: Entry) -> str:
    return uuid5(NAMESPACE_URL, f"loopdeck:{day}/{entry.key}").urn


def daily_files(
    feature: Feature,
    days: Days,
    examples: Mapping[str, Worked],
    studies: Iterable[Study | None],
    url: str,
    feed_id: str,
    rises: bool,
) -> dict[str, bytes]:
    """`examples` go by genre, and `studies` with the days. `url` is the folder's address, or empty if that
    is not known. A week `rises` if it was dealt by difficulty alone."""
    dated, files = [_Day(day, feature.alone(entry)) for day, entry in days.items()], {}
    shared = {"generator": _GENERATOR, "feature": feature, "is_mixed": len(feature.genres) > 1}

    def file(template: str, **values: object) -> bytes:
        return render(f"publish/daily/web/{template}", **shared, **values).encode()

    for day, previous, study in zip(dated, ["", *days], studies, strict=False):
        values = page_values(day.deck, examples[day.deck.genre.name], [study])
        files[day.page] = file("day.html", day=day, previous=previous, **values)
    games = joined([day.deck.genre.title for day in dated])
    return files | {
        INDEX: file(INDEX, days=dated, games=games, months=_months(dated), weekdays=WEEKDAYS, rises=rises),
        FEED: file(FEED, days=dated, games=games, url=url, id=feed_id),
    }


def folder_address(url: str) -> str:
    return url and url.removesuffix(INDEX).rstrip("/") + "/"


def new_feed_id(url: str, days: Days) -> str:
    """A feed then keeps it wherever it moves (RFC 4287, 4.2.6)."""
    return uuid5(NAMESPACE_URL, url or _urn(*next(iter(days.items())))).urn


def is_ours(page: Path) -> bool:
    """Whether an export wrote this file. The site's own are never replaced or deleted."""
    return _GENERATOR.encode() in (current(page) or b"")


def site_around(folder: Path) -> Path | None:
    """The daily's folder that this one is, or is within."""
    places = (folder.resolve(), *folder.resolve().parents)
    return next((place for place in places if is_ours(place / INDEX)), None)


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
        yield f"{MONTHS[month - 1]} {year}", [week for week in weeks if any(week)]
