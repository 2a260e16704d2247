"""schedule.csv: the record of what was published on each day.

Each row carries its own puzzle, so that a day outlives any edit of the deck. The same cell repeats the
row's date and ID, which a spreadsheet may rewrite: 2027-01-04 as 1/4/2027, and 007 as 7. It also has the
feed's ID, as this may be the only file that is kept.
"""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import Any

from loopdeck.deck import Entry, Grade, Hints, parse_json
from loopdeck.errors import InputError, at, quoted
from loopdeck.files.history import folder_of
from loopdeck.files.reading import decode, read_bytes
from loopdeck.formats import table
from loopdeck.formats.tidy import unix_lines
from loopdeck.genres import genre_named
from loopdeck.publish.daily.dates import ISO_DATE, parse_date, parse_like
from loopdeck.publish.daily.plan import Days
from loopdeck.words import listed

SCHEDULE = "schedule.csv"
COLUMNS = ("date", "id", "puzzle")
# The file is served, so it has neither the answer nor anything that is the editor's own.
_PUBLIC = ("id", "title", "author", "width", "height", "clues", "grade", "hints")
_PUBLIC_WITHIN = {"grade": Grade._fields, "hints": Hints._fields}

Cell = dict[str, Any]


@dataclass
class Schedule:
    #: Each day's entry as it was published, without its answer. A row with no puzzle takes the deck's.
    days: Days = field(default_factory=dict)
    #: The puzzle cells that are not empty. They are written back as they are.
    cells: dict[date, Cell] = field(default_factory=dict)
    feed_id: str = ""

    @property
    def is_by_effort(self) -> bool:
        """A schedule that was begun before puzzles had an effort goes on by score, as it was planned."""
        return all(cell.get("order") == "effort" for cell in self.cells.values())


def cell_of(day: date, entry: Entry) -> Cell:
    return _public({"date": str(day), "genre": entry.puzzle.rules.name} | entry.to_json())


def _public(data: Cell) -> Cell:
    cell = {key: data[key] for key in ("date", "genre", *_PUBLIC, "feed", "order") if key in data}
    for key, named in _PUBLIC_WITHIN.items():
        if isinstance(cell.get(key), dict):
            cell[key] = {name: value for name, value in cell[key].items() if name in named}
    return cell


def row_of(cell: Cell) -> tuple[str, str, str]:
    return cell["date"], cell["id"], json.dumps(cell, separators=(",", ":"))


def schedule_bytes(cells: Mapping[date, Cell]) -> bytes:
    return table.write([COLUMNS, *map(row_of, cells.values())]).encode()


def keeping_place(deck_file: Path, content: bytes, last_day: date) -> Path:
    """Where a schedule is kept when days are withdrawn: beside the deck, since a web host serves the site.
    The name comes from the content, so that no schedule takes another's place."""
    digest = sha256(content).hexdigest()[:8]
    return folder_of(deck_file.parent / SCHEDULE) / f"until-{last_day}-{digest}.csv"


def kept_schedules(deck_file: Path, entries: Sequence[Entry]) -> Iterator[tuple[Path, Schedule]]:
    """Those that can be read with these entries: the deck's folder may hold another game's too."""
    for path in sorted(folder_of(deck_file.parent / SCHEDULE).glob("until-*.csv")):
        with suppress(InputError):
            yield path, read_schedule(path, entries)


def read_schedule(path: Path, entries: Sequence[Entry]) -> Schedule:
    """`entries` are those of all the daily's decks."""
    by_id: dict[str, list[Entry]] = {}
    for entry in entries:
        by_id.setdefault(entry.id.casefold(), []).append(entry)
    schedule, known_dates = Schedule(), list[tuple[str, date]]()
    with at(str(path)):
        if not (rows := read_rows(path, COLUMNS)):
            raise InputError("has no rows. Put them back, or empty the folder to start over")
        # Rows with a puzzle go first, since they show how the others' dates are written.
        for number, row in sorted(rows, key=lambda numbered: not numbered[1].get("puzzle")):
            with at(f"line {number}"):
                if row.get("puzzle"):
                    day, entry, cell = read_cell(row["puzzle"])
                    _check_row(row, day, entry, by_id)
                    known_dates.append((row.get("date", ""), day))
                    schedule.cells[day] = cell
                    schedule.feed_id = schedule.feed_id or str(cell.get("feed", ""))
                else:
                    day, entry = parse_like(row.get("date", ""), known_dates), _named(row, by_id)
                if day in schedule.days:
                    raise InputError(f"{day} has two rows")
                schedule.days[day] = entry
        theirs, ours = (sorted({e.puzzle.rules.name for e in es}) for es in (schedule.days.values(), entries))
        if set(theirs).isdisjoint(ours):
            raise InputError(f"this schedule is of {listed(theirs)}, but the deck is {listed(ours)}")
    schedule.days = dict(sorted(schedule.days.items()))
    return schedule


def read_rows(path: Path, columns: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    """Each with its line."""
    text, rows = unix_lines(decode(read_bytes(path))), []
    if not (header := table.find_header(text, columns)):
        for name in columns:
            if table.find_header(text, set(columns) - {name}):
                raise InputError(f"has no column {name!r}, so published days could change. Put it back")
        raise InputError(f"not a schedule: expected the columns {listed(columns)}")
    for number, row in table.rows(text, header, columns):
        if isinstance(row, InputError):
            raise row
        rows.append((number, row))
    return rows


def read_cell(text: str) -> tuple[date, Entry, Cell]:
    with at("the puzzle cell is damaged"):
        data = parse_json(text)
        if not isinstance(data, dict):
            raise InputError("expected a JSON object")
    genre, cell = genre_named(data.get("genre")), _public(data)
    with at("the puzzle cell is damaged"):
        entry = Entry.from_json(genre, {key: cell[key] for key in _PUBLIC if key in cell})
        return parse_date(str(cell.get("date"))), entry, cell


def _named(row: Mapping[str, str], by_id: Mapping[str, list[Entry]]) -> Entry:
    name = row.get("id", "")
    entry, *others = by_id.get(name.casefold(), [None])
    if not entry:
        raise InputError(f"its puzzle cell is empty, and the deck has no ID {quoted(name)}")
    if others:
        raise InputError(
            f"its puzzle cell is empty, and several decks have the ID {quoted(name)}; rename one"
        )
    return entry


def _check_row(row: Mapping[str, str], day: date, entry: Entry, ids: Collection[str]) -> None:
    """Another ISO date, or another of the deck's IDs, is a person's doing and not a spreadsheet's."""
    shown, name = row.get("date", ""), row.get("id", "").casefold()
    if (ISO_DATE.fullmatch(shown) and shown != str(day)) or (name in ids and name != entry.id.casefold()):
        raise InputError(
            f"this row was published as {entry.id} on {day}. "
            "Put that back; or, to change the day after all, empty its puzzle cell"
        )
