"""The playtest CSV: who solved what, and how quickly."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from loopdeck.errors import InputError, at, quoted, warn
from loopdeck.files.reading import decode, read_bytes
from loopdeck.formats import table
from loopdeck.formats.tidy import plain, unix_lines
from loopdeck.genres import GENRES
from loopdeck.words import listed

_COLUMNS = ("id", "time", "player", "hint", "reloaded", "key")
_NOUNS = ("puzzle", "board", *(genre.noun for genre in GENRES.values()))
_HEADINGS = {
    "id": (*_NOUNS, *(f"{noun} id" for noun in _NOUNS)),
    "time": ("times", "solve time", "solving time", "time taken", "duration", "seconds", "minutes"),
    "player": ("players", "player name", "name", "tester", "solver"),
    "hint": ("hints", "hinted", "hint used", "hints used", "used hint", "used a hint", "hint taken", "help"),
    "reloaded": ("reload", "interrupted"),
}
_SYNONYMS = {heading: column for column, headings in _HEADINGS.items() for heading in headings}
#: A column whose heading speaks of these might change which solves count.
_TELLING = re.compile(r"hint|help|assist|reload|interrupt|gave up|give up|solved|finished|complete")
_SUMS = {"total", "totals", "grand total", "sum", "average", "mean", "median"}
_NO = {"", "0", "0.0", "-", "no", "n", "none", "false", "f", "n/a", "na"}
_YES = re.compile(r"[1-9](\.0)?|yes|y|true|t|x|✓|hint|gentle|strong|both|answer")
_UNITS = {r"ms|milliseconds?": 0.001, r"s|secs?|seconds?": 1, r"m|mins?|minutes?": 60, r"h|hrs?|hours?": 3600}
_CLOCK = re.compile(
    r"(?:([0-9]{1,3}):(?=[0-5]?[0-9]:))?([0-9]{1,4}):([0-5][0-9](?:[.,][0-9]+)?)(?: ?s| ?min)?"
)
_AMOUNT = re.compile(r"([0-9]{1,7}(?:[.,][0-9]+)?) ?([a-z]*) ?")
_HOUR = 3600


class Timing(NamedTuple):
    id: str
    seconds: float
    player: str = ""
    hinted: bool = False
    #: The page was closed or reloaded on the way, and the clock ran on.
    reloaded: bool = False
    #: The puzzle's `Entry.key`, if the file has it.
    key: str = ""


def read_playtest(path: Path) -> list[Timing]:
    with at(str(path)):
        text = unix_lines(decode(read_bytes(path)))
        if not (header := table.find_header(text, ("id", "time"), _SYNONYMS)):
            raise InputError("no header line with the columns id and time")
        if telling := [name for name in header.names if name not in _COLUMNS and _TELLING.search(name)]:
            warn(
                f"ignoring the column {listed(map(quoted, telling))}; only hint and reloaded leave a row out"
            )
        timings, mangled = [], list[tuple[int, str]]()
        for number, row in table.rows(text, header, _COLUMNS):
            if isinstance(row, InputError):
                raise row
            if plain(row.get("id", "")).lower().rstrip(":") not in _SUMS:
                with at(f"line {number}"):
                    timings.append(_timing(row, header))
                if (
                    row["time"].count(":") == 2
                    and timings[-1].seconds >= _HOUR
                    and not timings[-1].seconds % 60
                ):
                    mangled.append((number, row["time"]))
        if not timings:
            raise InputError("there are no times below the header")
        # One long solve may end on the minute, if others show that the file's hours are real.
        if mangled and 2 * len(mangled) > sum(timing.seconds >= _HOUR for timing in timings):
            raise InputError(
                f"line {mangled[0][0]}: time {quoted(mangled[0][1])} is hours and whole minutes, as when a "
                "spreadsheet takes m:ss for h:mm; give the times in seconds, or as 0:mm:ss"
            )
        return timings


def write_playtest(timings: Iterable[Timing]) -> str:
    rows = (
        (
            s.id,
            f"{s.seconds:.4f}".rstrip("0").rstrip("."),
            s.player,
            "yes" if s.hinted else "",
            "yes" if s.reloaded else "",
            s.key,
        )
        for s in timings
    )
    return table.write([_COLUMNS, *rows])


def _timing(row: dict[str, str], header: table.Header) -> Timing:
    for column in ("id", "time"):
        if not row.get(column):
            raise InputError(f"the {column} is missing; fill it in, or delete the row")
    key = row.get("key", "").lower()
    return Timing(
        row["id"],
        _seconds(plain(row["time"]).lower(), header),
        row.get("player", ""),
        _is_yes(row, "hint", "yes, no, gentle or strong"),
        _is_yes(row, "reloaded", "yes or no"),
        key if re.fullmatch("[0-9a-f]{24}", key) else "",  # a column of that name may be the user's own
    )


def _is_yes(row: dict[str, str], column: str, choices: str) -> bool:
    word = plain(row.get(column, "")).lower()
    if word not in _NO and not _YES.fullmatch(word):
        raise InputError(f"{column} is {quoted(word)}; write {choices}, or leave it empty")
    return word not in _NO


def _seconds(text: str, header: table.Header) -> float:
    """From a clock's reading, or from amounts such as `2.5` or `2 min 30 s`."""
    heading = header.headings["time"]
    unit = header.units.get("time") or (heading if _scale(heading) else "s")
    if clock := _CLOCK.fullmatch(text):
        seconds = _HOUR * int(clock[1] or 0) + 60 * int(clock[2]) + float(clock[3].replace(",", "."))
        seconds *= 60 if not clock[1] and re.fullmatch("h+:m+", unit) else 1
    else:
        amounts = _AMOUNT.findall(text)
        if not amounts or _AMOUNT.sub("", text) or (amounts[1:] and not all(own for _, own in amounts)):
            raise InputError(f"time {quoted(text)} is not seconds, m:ss or h:mm:ss")
        seconds = sum(_amount(number, own or unit, header.delimiter) for number, own in amounts)
    if not (seconds := round(seconds, 4)):
        raise InputError("a time of 0 is not a solve; delete the row")
    return seconds


def _scale(unit: str) -> float | None:
    return next((scale for names, scale in _UNITS.items() if re.fullmatch(names, unit)), None)


def _amount(number: str, unit: str, delimiter: str) -> float:
    if ":" in unit and number.isdigit():
        unit = "s"  # under "Time (m:ss)", 45 is three quarters of a minute
    if not (scale := _scale(unit)):
        raise InputError(f"time {quoted(number)} is in {quoted(unit)}, but should be in seconds or minutes")
    # Files split by semicolons come from places with a decimal comma, and those split by commas do not.
    doubtful = {";": ".", ",": ","}.get(delimiter, ".,")
    if re.fullmatch(rf"[1-9][0-9]{{0,2}}[{doubtful}][0-9]{{3}}", number):
        raise InputError(
            f"time {quoted(number)} could be thousands or a decimal; write it without the separator"
        )
    return scale * float(number.replace(",", "."))
