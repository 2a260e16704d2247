"""The playtest CSV: who solved what, and how quickly."""

import re
from pathlib import Path
from typing import NamedTuple

from loopdeck.errors import InputError, at, quoted
from loopdeck.files.reading import decode, read_bytes
from loopdeck.formats import table
from loopdeck.formats.tidy import plain, unix_lines

_NO_HINT = {"", "0", "0.0", "-", "no", "n", "none", "false", "f", "n/a", "na"}
_HINT = {
    "1",
    "1.0",
    "2",
    "2.0",
    "3",
    "yes",
    "y",
    "true",
    "t",
    "x",
    "✓",
    "hint",
    "gentle",
    "strong",
    "both",
    "answer",
}
_TIME = re.compile(
    r"(?:(?:([0-9]{1,3}):(?=[0-5]?[0-9]:))?"  # hours
    r"([0-9]{1,4}):(?=[0-5][0-9](?![0-9])))?"  # minutes
    r"([0-9]{1,7}(?:[.,][0-9]+)?) ?(?:s|secs?|seconds?)?"
)


class Solve(NamedTuple):
    id: str
    seconds: float
    player: str
    hinted: bool


def read_playtest(path: Path) -> list[Solve]:
    with at(str(path)):
        text = unix_lines(decode(read_bytes(path)))
        if not (header := table.find_header(text, ("id", "time"))):
            raise InputError("no header line with the columns id and time")
        solves = []
        for number, row in table.rows(text, header, ("id", "time", "player", "hint")):
            if isinstance(row, InputError):
                raise row
            with at(f"line {number}"):
                solves.append(_solve(row, header.delimiter))
        if not solves:
            raise InputError("there are no times below the header")
        if len(solves) >= 3 and all(solve.seconds >= 3600 and solve.seconds % 60 == 0 for solve in solves):
            raise InputError(
                "every time is whole minutes and over an hour, as when a spreadsheet takes m:ss for h:mm; "
                "give the times in seconds, or as 0:mm:ss"
            )
        return solves


def _solve(row: dict[str, str], delimiter: str) -> Solve:
    if not row.get("id"):
        raise InputError("the id is missing")
    hint = plain(row.get("hint", "")).lower()
    if hint not in _NO_HINT | _HINT:
        raise InputError(f"hint is {quoted(hint)}; write yes, no, gentle or strong, or leave it empty")
    return Solve(
        row["id"],
        _seconds(plain(row.get("time", "")).lower(), delimiter),
        row.get("player", ""),
        hint in _HINT,
    )


def _seconds(text: str, delimiter: str) -> float:
    if not (match := _TIME.fullmatch(text)):
        raise InputError(f"time {quoted(text)} is not seconds, m:ss or h:mm:ss")
    # Files split by semicolons come from places with a decimal comma, and those split by commas do not.
    doubtful = {";": ".", ",": ","}.get(delimiter, ".,")
    if not match[2] and re.fullmatch(rf"[1-9][0-9]{{0,2}}[{doubtful}][0-9]{{3}}", match[3]):
        raise InputError(
            f"time {quoted(text)} could be thousands or a decimal; write it without the separator"
        )
    seconds = 3600 * int(match[1] or 0) + 60 * int(match[2] or 0) + float(match[3].replace(",", "."))
    if not seconds:
        raise InputError("a time of 0 is not a solve; delete the row")
    return seconds
