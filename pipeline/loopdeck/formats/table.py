"""CSV as spreadsheets save it, and CSV that is safe to open in one."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from loopdeck.errors import InputError, closest, quoted
from loopdeck.formats.tidy import lines, plain, trimmed

_TITLE_LINES = 50  # the most that may stand above the header
_TYPO = 0.85  # likeness; "plyer" is a slip for "player", but "played" is another word
# A unit follows a bracket, a slash or "in"; or it is a last word, as in time_s.
_UNIT = re.compile(r"\s*(?:[(\[/]|\bin\b)|\s+(?=(?:m?s|secs?|seconds|mins?|minutes|hours)$)")
# Where a formula could start. In some countries a spreadsheet splits on semicolons or tabs.
_FORMULA = r"""(?=['"\s]*[=+\-@＝＋－＠])"""
_UNGUARDED, _GUARDED = re.compile(rf"(^|[;\t]){_FORMULA}"), re.compile(rf"(^|[;\t])'{_FORMULA}")


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]  # of the columns, in order
    headings: dict[str, str]  # each column's own words: "puzzle id" for the column "id"
    units: dict[str, str]  # "min" for "Time (min)"


def _heading(cell: str) -> tuple[str, str]:
    """A heading's words, and its unit."""
    words, *unit = _UNIT.split(re.sub(r'[_."-]', " ", plain(cell[:100]).lower()).strip(), maxsplit=1)
    return " ".join(words.strip(" :*?").split()), "".join(unit).strip(" ()[]:*")


def find_header(
    text: str, wanted: Collection[str], synonyms: Mapping[str, str] | None = None
) -> Header | None:
    """The first line that names every wanted column. `synonyms` gives the column that a heading means."""
    for number, line in islice(lines(text), _TITLE_LINES):
        for delimiter in ",;\t|":
            if {*wanted} <= {*_names([*map(_heading, line.split(delimiter))], synonyms or {})}:
                found = [*map(_heading, next(_records(text, number, delimiter))[1])]
                columns = dict(zip(names := _names(found, synonyms or {}), found, strict=True))
                headings = {name: words for name, (words, _) in columns.items()}
                units = {name: unit for name, (_, unit) in columns.items() if unit}
                return Header(number, delimiter, names, headings, units)
    return None


def _names(found: list[tuple[str, str]], synonyms: Mapping[str, str]) -> list[str]:
    """A column's own name beats a synonym."""
    own = [words for words, _ in found]
    return [words if synonyms.get(words, words) in own else synonyms[words] for words in own]


def _records(text: str, first: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The cells of each record from line `first` on, with the line that it starts on."""
    reader = csv.reader(
        islice(io.StringIO(text), first - 1, None), delimiter=delimiter, skipinitialspace=True
    )
    number = first
    try:
        for cells in reader:
            yield number, [trimmed(cell) for cell in cells]
            number = first + reader.line_num
    except csv.Error as error:
        raise InputError(f"line {number}: not valid CSV ({error})") from None


def rows(
    text: str, header: Header, known: Collection[str]
) -> Iterator[tuple[int, dict[str, str] | InputError]]:
    """Each row below the header, by column name, with its line. Columns that are not `known` come too."""
    _check_columns(header, known)
    records = _records(text, header.line, header.delimiter)
    headings = _headings(next(records)[1])
    for number, cells in records:
        is_comment = sum(map(bool, cells)) == 1 and cells[0].startswith("#")
        again = _headings(cells)
        if again[1:] and all(a == b for a, b in zip(again, headings, strict=False)):
            # Files were pasted together, and a newer one may have more columns.
            header = header._replace(names=[*header.names[: len(headings)], *dict(again[len(headings) :])])
        elif any(cells) and not is_comment:
            yield number, _row(cells, header, number)


def _headings(cells: list[str]) -> list[tuple[str, str]]:
    """Without the empty cells that a spreadsheet pads a row with."""
    last = max((n for n, cell in enumerate(cells) if cell), default=-1)
    return [*map(_heading, cells[: last + 1])]


def _row(cells: list[str], header: Header, number: int) -> dict[str, str] | InputError:
    last = max((n for n, name in enumerate(header.names) if name), default=0)
    if extra := [cell for cell in cells[last + 1 :] if cell]:
        hint = "put quotes round a value that holds the separator"
        return InputError(f"line {number}: {quoted(extra[0])} lies beyond the last column; {hint}")
    if any("\n" in cell and cell.count(header.delimiter) >= last for cell in cells):
        return InputError(f"line {number}: a quotation mark opens and swallows the lines below")
    return {name: _GUARDED.sub(r"\1", cell) for name, cell in zip(header.names, cells, strict=False)}


def _check_columns(header: Header, known: Collection[str]) -> None:
    absent = [name for name in known if name not in header.names]
    for name in dict.fromkeys(header.names):
        if name in known and header.names.count(name) > 1:
            raise InputError(f"line {header.line}: there are two columns named {name!r}")
        if name not in known and (close := closest(name, absent, _TYPO)):
            raise InputError(f"line {header.line}: unknown column {quoted(name)}; did you mean {close!r}?")


def write(table: Iterable[Iterable[object]]) -> str:
    """No cell can run as a formula. Excel needs a byte-order mark to read anything beyond ASCII."""
    csv.writer(out := io.StringIO(), lineterminator="\n").writerows(
        [_UNGUARDED.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row] for row in table
    )
    text = out.getvalue()
    return text if text.isascii() else f"\ufeff{text}"
