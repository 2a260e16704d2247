"""schedule.csv: the record of what was published on each day.

Each row carries its own puzzle, so that a day outlives any edit of the deck. The same cell repeats the
row's date and ID, which a spreadsheet may rewrite: 2027-01-04 as 1/4/2027, and 007 as 7. It also has the
feed's ID, as this may be the only file that is kept.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from hashlib import sha256
from pathlib import Path

from loopdeck.deck import Deck, Entry, parse_json
from loopdeck.errors import InputError, at, quoted
from loopdeck.files.history import folder_of
from loopdeck.files.reading import decode, read_bytes
from loopdeck.formats import table
from loopdeck.formats.tidy import unix_lines
from loopdeck.publish.daily.dates import ISO_DATE, parse_date, parse_like
from loopdeck.publish.daily.plan import Days
from loopdeck.words import listed

SCHEDULE = "schedule.csv"
_COLUMNS = ("date", "id", "puzzle")
# The file is served, so it has neither the answer nor anything that is the editor's own.
_PUBLIC = ("id", "title", "author", "width", "height", "clues", "grade", "hints")


@dataclass
class Schedule:
    #: Each day's entry as it was published, without its answer. A row with no puzzle takes the deck's.
    days: Days = field(default_factory=dict)
    #: The puzzle cells that are not empty. They are written back as they are.
    cells: dict[date, str] = field(default_factory=dict)
    feed_id: str = ""


def schedule_bytes(deck: Deck, days: Days, old: Schedule, feed_id: str) -> bytes:
    def cell(day: date, entry: Entry) -> str:
        data = entry.to_json()
        public = {key: data[key] for key in _PUBLIC if key in data}
        record = {"date": str(day), "genre": deck.genre.name, **public, "feed": feed_id}
        return json.dumps(record, separators=(",", ":"))

    rows = [(str(day), entry.id, old.cells.get(day) or cell(day, entry)) for day, entry in days.items()]
    return table.write([_COLUMNS, *rows]).encode()


def keeping_place(deck_file: Path, content: bytes, last_day: date) -> Path:
    """Where a schedule is kept when days are withdrawn: beside the deck, since a web host serves the site.
    The name comes from the content, so that no schedule takes another's place."""
    digest = sha256(content).hexdigest()[:8]
    return folder_of(deck_file.parent / SCHEDULE) / f"until-{last_day}-{digest}.csv"


def kept_schedules(deck_file: Path, deck: Deck) -> Iterator[tuple[Path, Schedule]]:
    """Those that can be read with this deck: its folder may hold another game's too."""
    for path in sorted(folder_of(deck_file.parent / SCHEDULE).glob("until-*.csv")):
        with suppress(InputError):
            yield path, read_schedule(path, deck)


def read_schedule(path: Path, deck: Deck) -> Schedule:
    by_id = {entry.id.casefold(): entry for entry in deck.entries}
    schedule, known_dates = Schedule(), list[tuple[str, date]]()
    with at(str(path)):
        rows = list(_rows(unix_lines(decode(read_bytes(path)))))
        if not rows:
            raise InputError("has no rows. Put them back, or empty the folder to start over")
        # Rows with a puzzle go first, since they show how the others' dates are written.
        for number, row in sorted(rows, key=lambda numbered: not numbered[1].get("puzzle")):
            with at(f"line {number}"):
                if row.get("puzzle"):
                    day, entry, feed_id = _recorded(row, deck, by_id)
                    known_dates.append((row.get("date", ""), day))
                    schedule.cells[day] = row["puzzle"]
                    schedule.feed_id = schedule.feed_id or feed_id
                else:
                    day, entry = parse_like(row.get("date", ""), known_dates), _named(row, by_id)
                if day in schedule.days:
                    raise InputError(f"{day} has two rows")
                schedule.days[day] = entry
    schedule.days = dict(sorted(schedule.days.items()))
    return schedule


def _rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    if not (header := table.find_header(text, _COLUMNS)):
        for name in _COLUMNS:
            if table.find_header(text, set(_COLUMNS) - {name}):
                raise InputError(f"has no column {name!r}, so published days could change. Put it back")
        raise InputError(f"not a schedule: expected the columns {listed(_COLUMNS)}")
    for number, row in table.rows(text, header, _COLUMNS):
        if isinstance(row, InputError):
            raise row
        yield number, row


def _named(row: Mapping[str, str], by_id: Mapping[str, Entry]) -> Entry:
    name = row.get("id", "")
    if name.casefold() not in by_id:
        raise InputError(f"its puzzle cell is empty, and the deck has no ID {quoted(name)}")
    return by_id[name.casefold()]


def _recorded(row: Mapping[str, str], deck: Deck, by_id: Mapping[str, Entry]) -> tuple[date, Entry, str]:
    """The day, the entry and the feed's ID that a puzzle cell holds."""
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
    if (ISO_DATE.fullmatch(shown) and shown != str(day)) or (name in by_id and name != entry.id.casefold()):
        raise InputError(
            f"this row was published as {entry.id} on {day}. "
            "Put that back; or, to change the day after all, empty its puzzle cell"
        )
    return day, entry, str(data.get("feed", ""))
