"""schedule.csv: the record of what was published on each day.

Each row carries its own puzzle, so that a day outlives any edit of the deck. The same cell repeats the
row's date and ID, which a spreadsheet may rewrite: 2027-01-04 as 1/4/2027, and 007 as 7.
"""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import date
from pathlib import Path

from loopdeck.deck import Deck, Entry, parse_json
from loopdeck.errors import InputError, at, quoted
from loopdeck.files.reading import decode, read_bytes
from loopdeck.formats import table
from loopdeck.publish.daily.plan import Days

SCHEDULE = "schedule.csv"
_COLUMNS = ("date", "id", "puzzle")
# The file is served, so it has neither the answer nor anything that is the editor's own.
_PUBLIC = ("id", "title", "author", "width", "height", "clues", "grade", "hints")
_ISO_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")


def parse_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise InputError(f"{quoted(text)} is not a date; write year-month-day, such as 2027-01-04") from None


def schedule_bytes(deck: Deck, days: Days) -> bytes:
    def record(day: date, entry: Entry) -> str:
        data = entry.to_json()
        public = {key: data[key] for key in _PUBLIC if key in data}
        return json.dumps({"date": str(day), "genre": deck.genre.name, **public}, separators=(",", ":"))

    rows = [(str(day), entry.id, record(day, entry)) for day, entry in days.items()]
    return table.write([_COLUMNS, *rows]).encode()


def read_schedule(path: Path, deck: Deck) -> Days:
    """Each day's entry as it was published, without its answer. A row with no puzzle takes the deck's."""
    by_id = {entry.id.casefold(): entry for entry in deck.entries}
    days: Days = {}
    with at(str(path)):
        for number, row in _rows(decode(read_bytes(path))):
            with at(f"line {number}"):
                day, entry = _recorded(row, deck, by_id) if row.get("puzzle") else _named(row, by_id)
                if day in days:
                    raise InputError(f"{day} has two rows")
                days[day] = entry
    return dict(sorted(days.items()))


def _rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    if not (header := table.find_header(text, _COLUMNS[:2])):
        raise InputError("not a schedule: expected the columns date and id")
    for number, row in table.rows(text, header, _COLUMNS):
        if isinstance(row, InputError):
            raise row
        yield number, row


def _named(row: Mapping[str, str], by_id: Mapping[str, Entry]) -> tuple[date, Entry]:
    day, name = parse_date(row.get("date", "")), row.get("id", "")
    if name.casefold() not in by_id:
        raise InputError(f"its puzzle cell is empty, and the deck has no ID {quoted(name)}")
    return day, by_id[name.casefold()]


def _recorded(row: Mapping[str, str], deck: Deck, by_id: Mapping[str, Entry]) -> tuple[date, Entry]:
    with at("the puzzle cell is damaged"):
        data = parse_json(row["puzzle"])
        if not isinstance(data, dict):
            raise InputError("expected a JSON object")
    if data.get("genre") != deck.genre.name:
        raise InputError(
            f"this schedule is of {quoted(data.get('genre'))}, but the deck is {deck.genre.name}"
        )
    with at("the puzzle cell is damaged"):
        day = parse_date(str(data.get("date")))
        entry = Entry.from_json(deck.genre, {key: data[key] for key in _PUBLIC if key in data})
    # Another ISO date, or another of the deck's IDs, is a person's doing and not a spreadsheet's.
    shown, name = row.get("date", ""), row.get("id", "").casefold()
    if (_ISO_DATE.fullmatch(shown) and shown != str(day)) or (name in by_id and name != entry.id.casefold()):
        raise InputError(
            f"this row was published as {entry.id} on {day}. "
            "Put that back; or, to change the day after all, empty its puzzle cell"
        )
    return day, entry
