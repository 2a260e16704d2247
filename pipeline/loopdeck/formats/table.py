"""CSV as spreadsheets save it, and CSV that is safe to open in one."""

import io
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from loopdeck.errors import InputError, closest, quoted
from loopdeck.formats.tidy import lines, plain, trimmed

_TITLE_LINES = 50  # the most that may stand above the header
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")


class Header(NamedTuple):
    line: int
    delimiter: str


def _column(cell: str) -> str:
    """'Time (s)' is the column 'time'."""
    return re.sub(r"\s*[(\[].*|[:*]$", "", plain(cell[:100]).lower()).strip('"')


def find_header(text: str, wanted: Collection[str]) -> Header | None:
    """The first line that names every wanted column."""
    for number, line in islice(lines(text), _TITLE_LINES):
        for delimiter in ",;\t|":
            if {_column(cell) for cell in line.split(delimiter)}.issuperset(wanted):
                return Header(number, delimiter)
    return None


def rows(
    text: str, header: Header, known: Collection[str]
) -> Iterator[tuple[int, dict[str, str] | InputError]]:
    """Each row below the header, by column name, with its line. Columns that are not `known` are ignored,
    unless they look like a misspelling."""
    import csv

    source = islice(io.StringIO(text), header.line - 1, None)
    reader = csv.reader(source, delimiter=header.delimiter, skipinitialspace=True, strict=False)
    try:
        names = [_column(cell) for cell in next(reader)]
        _check_columns(names, known, header.line)
        end = header.line
        for cells in reader:
            number, end = end + 1, header.line - 1 + reader.line_num
            cells = [trimmed(cell) for cell in cells]
            is_comment = sum(map(bool, cells)) == 1 and cells[0].startswith("#")
            if not any(cells) or is_comment or [_column(cell) for cell in cells] == names:
                continue
            last = max(n for n, name in enumerate(names) if name)
            if extra := [cell for cell in cells[last + 1 :] if cell]:
                hint = "put quotes round a value that holds the separator"
                yield (
                    number,
                    InputError(f"line {number}: {quoted(extra[0])} lies beyond the last column; {hint}"),
                )
            elif end > number and any(
                "\n" in cell and cell.count(header.delimiter) >= last for cell in cells
            ):
                yield (
                    number,
                    InputError(f"line {number}: a quotation mark opens and swallows the lines below"),
                )
            else:
                yield (
                    number,
                    {
                        name: _unguarded(cell)
                        for name, cell in zip(names, cells, strict=False)
                        if name in known
                    },
                )
    except csv.Error as error:
        raise InputError(f"line {header.line - 1 + reader.line_num}: not valid CSV ({error})") from None


def _check_columns(names: list[str], known: Collection[str], line: int) -> None:
    absent = [name for name in known if name not in names]
    for name in dict.fromkeys(names):
        if name in known and names.count(name) > 1:
            raise InputError(f"line {line}: there are two columns named {name!r}")
        if name not in known and (close := closest(name, absent)):
            raise InputError(f"line {line}: unknown column {quoted(name)}; did you mean {close!r}?")


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    if isinstance(value, str) and _FORMULA.match(text):
        text = f"'{text}"
    # Semicolons and tabs too: in some countries they are what a spreadsheet splits on.
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\n\r]', text) else text


def write(table: Iterable[Iterable[object]]) -> str:
    """No cell can run as a formula. Excel needs a byte-order mark to read anything beyond ASCII."""
    text = "".join(",".join(map(_cell, row)) + "\n" for row in table)
    return text if text.isascii() else f"\ufeff{text}"
