"""A picture of the squares, as people type or paste it: a line for each row, and a text for each square.

Spaces between squares are optional, unless a clue can take several characters. With tabs, commas, semicolons
or bars between them, as from a spreadsheet, a square may be left empty.
"""

import re
from collections.abc import Iterable
from functools import cache
from statistics import mode

from loopdeck.errors import InputError, at, quoted
from loopdeck.formats.tidy import RULE, plain
from loopdeck.model import BLANK, Grid, InSquares, View, view_of
from loopdeck.words import counted

#: A sketch's marks: a clue of any value, and none.
FILLED, EMPTY = MARKS = "*!"
_BLANKS = ".-_·・"
_PLAINLY_A_PICTURE = 3  # rows and columns
_DELIMITER = re.compile(r"[\t,;|]")
# FE0E and FE0F choose an emoji's style. A # with no word after it is no comment, but was meant as a cell.
_IGNORED = re.compile(r"""[\[\]()"'“”‘’\ufe0e\ufe0f]|#(?![#\s.,;|_-]*$).*""")


@cache
def _meanings(kind: InSquares) -> dict[str, str]:
    """Each text that may stand for a square, and the one that it is read as."""
    return dict.fromkeys(_BLANKS + kind.blanks, BLANK) | {text: text for text in (*kind.readings, *MARKS)}


def _squares(kind: InSquares, line: str) -> list[str]:
    """The texts of a line's squares, in capitals. A / may stand between rows."""
    words = _DELIMITER.sub(" ", plain(_IGNORED.sub("", line))).upper().replace("/", " / ").split()
    # Where a clue may be wide, a word is one square, unless its blanks show that it is several: "..3."
    is_run = (not kind.is_wide or any(blank in word for blank in _BLANKS) for word in words)
    return [square for word, run in zip(words, is_run, strict=True) for square in (word if run else [word])]


def _all_squares(kind: InSquares, text: str) -> list[str]:
    return [square for square in _squares(kind, text) if square != "/"]


def _has_blanks(kind: InSquares, text: str) -> bool:
    return any(_meanings(kind).get(square) == BLANK for square in _squares(kind, text))


def is_row(kind: InSquares, line: str) -> bool:
    """Whether a line holds nothing but squares."""
    return set(_squares(kind, line)) <= _meanings(kind).keys()


def is_like_row(kind: InSquares, line: str) -> bool:
    """Whether it is a row, but for one slip."""
    strangers = [each for each in _all_squares(kind, line) if each not in _meanings(kind)]
    return not line.startswith("#") and len(strangers) <= (width_of(kind, line) > _PLAINLY_A_PICTURE)


def width_of(kind: InSquares, row: str) -> int:
    """How many squares it holds."""
    return row.count("\t") + 1 if "\t" in row else len(_all_squares(kind, row))


def is_picture(kind: InSquares, rows: list[str]) -> bool:
    """Whether some lines hold both blanks and clues, and little else."""
    has_blanks = any(_has_blanks(kind, row) or "\t" in row for row in rows)
    has_clues = any(square in kind.readings for row in rows for square in _squares(kind, row))
    return has_blanks and has_clues and all(is_like_row(kind, row) for row in rows)


def size_of(kind: InSquares, rows: list[str], expected: bool) -> str:
    """The size of the picture that some lines are, such as '5x5'; empty if they may be other text.
    Where a picture is `expected`, less will do."""
    if len(rows) < 2:
        return ""
    width = mode(width_of(kind, row) for row in rows)
    is_plain = min(width, len(rows)) >= _PLAINLY_A_PICTURE and is_picture(kind, rows)
    return f"{width}x{len(rows)}" if is_plain or (expected and width > 1) else ""


def is_mistyped_row(kind: InSquares, line: str, width: int) -> bool:
    """It has mostly squares or a text for each, and neither a key nor the name of a cell."""
    squares, meanings = _squares(kind, line), _meanings(kind)
    mostly_squares = 2 * sum(each in meanings for each in squares) >= len(squares)
    spaced = len(squares) == width == len(line.split())
    strangers = " ".join(word for word in line.split() if word.upper() not in meanings)
    return (mostly_squares or spaced) and not re.search(r"^\w+\s*[:=]|[a-z][0-9]", strangers, re.I)


def read_line(kind: InSquares, text: str) -> list[str]:
    """A picture in one field, with / between its rows, as a deck has it."""
    if plain(text).lower() in ("", "n/a", "na", "none", "null"):
        return []
    rows = (_squares(kind, row) for row in re.split(r"[/\n]", text.strip().rstrip("/")))
    return [(" " if kind.is_wide else "").join(map(_meanings(kind).get, row, row)) for row in rows]


def read_picture(
    kind: InSquares, grid: Grid, raw: list[str], heading: int, below: list[tuple[int, str]]
) -> list[tuple[int, list[str]]]:
    """The rows under a board's first line, each with its line's number; none if it has no picture.

    `below` has the board's lines that are not blank, and `raw` the whole text's lines as they stand.
    """
    view = view_of(grid)
    # A spreadsheet's empty columns stand before the heading as they do before each row.
    indent = raw[heading - 1][: len(raw[heading - 1]) - len(raw[heading - 1].lstrip("\t,;"))]
    typed: dict[int, str] = {}
    for number, line in below:
        text, fits = raw[number - 1].removeprefix(indent), len(_squares(kind, line)) == view.width
        if RULE.fullmatch(line) and not (fits and is_row(kind, line)):
            continue
        if len(typed) >= view.height and not (fits or _DELIMITER.search(text)):
            continue  # a heading of the next board, such as "2."
        if is_row(kind, line) or is_mistyped_row(kind, line, view.width):
            typed[number] = text
    if not typed:
        return []
    # Where no blank is written out, an editor may have trimmed the tabs that end a row.
    is_sparse = any("\t" in text for text in typed.values()) and not any(
        _has_blanks(kind, text) for text in typed.values()
    )
    if is_sparse and len(typed) < view.height:
        typed = _with_empty_rows(typed, raw, heading)
    rows = []
    for number, text in _without_padding(kind, typed, view.height).items():
        cells = _all_squares(kind, text)
        is_whole = len(typed) == 1 and len(cells) == len(view.squares)
        with at(f"line {number}"):
            for part in [" ".join(cells[row.start : row.stop]) for row in view.rows] if is_whole else [text]:
                rows.append((number, _row(kind, view, part, is_sparse)))
    if len(rows) != view.height:
        found = f"the board has {counted(len(rows), 'row')} of cells"
        raise InputError(f"line {heading}: {found}, but a size of {view.size} has {view.height}")
    for (number, texts), squares in zip(rows, view.rows, strict=True):
        with at(f"line {number}"):
            kind.read_squares(grid, without_marks(texts), squares.start)
    return rows


def without_marks(squares: Iterable[str]) -> list[str]:
    return [BLANK if square in (FILLED, EMPTY) else square for square in squares]


def _with_empty_rows(typed: dict[int, str], raw: list[str], heading: int) -> dict[int, str]:
    """With the lines of nothing but tabs that stand among the rows, or next to them."""

    def is_empty(number: int) -> bool:
        return heading < number <= len(raw) and "\t" in raw[number - 1] and not raw[number - 1].strip()

    first, last = min(typed), max(typed)
    while is_empty(first - 1):
        first -= 1
    while is_empty(last + 1):
        last += 1
    return {n: typed.get(n, "") for n in range(first, last + 1) if n in typed or is_empty(n)}


def _without_padding(kind: InSquares, typed: dict[int, str], height: int) -> dict[int, str]:
    """Extra rows are dropped if they are empty, or rules such as '---', and stand at one end only."""
    numbers = list(typed)
    extra = len(numbers) - height
    padding = [not _squares(kind, text) or bool(RULE.fullmatch(text.strip())) for text in typed.values()]
    if extra > 0 and all(padding[-extra:]) and not padding[0]:
        numbers = numbers[:height]
    elif extra > 0 and all(padding[:extra]) and not padding[-1]:
        numbers = numbers[extra:]
    return {number: typed[number] for number in numbers}


def _row(kind: InSquares, view: View, text: str, is_sparse: bool) -> list[str]:
    text = _IGNORED.sub("", text)
    if text.strip().startswith("|") and text.strip().endswith("|"):
        text = text.strip()[1:-1]  # a table in Markdown
    fields = [_squares(kind, field) for field in _DELIMITER.split(text)]
    filled = [field for field in fields if field]
    if len(filled) == view.width:
        fields = filled
    elif len(filled) == 1 and len(filled[0]) > 1:
        fields = [[square] for square in filled[0]]
    else:
        fields += [[]] * (view.width - len(fields)) if is_sparse else []
        while len(fields) > view.width and not fields[-1]:
            fields.pop()
    squares = ["".join(field) for field in fields]
    if long := [square for square in squares if len(square) > 1 and not kind.is_wide]:
        raise InputError(f"{quoted(long[0])} is more than one cell can hold")
    if len(squares) != view.width:
        found = f"the row has {counted(len(squares), 'cell')}, but a size of {view.size} has {view.width}"
        raise InputError(f"{found}; write . for no clue{', and spaces between cells' * kind.is_wide}")
    return [_meanings(kind).get(square, square or BLANK) for square in squares]
