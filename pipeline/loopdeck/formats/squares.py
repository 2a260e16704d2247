"""A picture of the squares, as people type or paste it: a line for each row, and a character for each square.

Spaces between squares are optional. With tabs, commas, semicolons or bars between them, as from a
spreadsheet, a square may be left empty.
"""

import re
from statistics import mode

from loopdeck.errors import InputError, at, quoted
from loopdeck.formats.tidy import RULE, plain
from loopdeck.genres.squares import BLANK
from loopdeck.model import ClueKind, Grid, View, view_of
from loopdeck.words import counted

#: A sketch's marks: a clue of any value, and none.
FILLED, EMPTY = MARKS = "*!"
_BLANKS = ".-_·・"
_BLANKS_AMONG_NUMBERS = "X?•"  # elsewhere, some people write these for a clue
_PLAINLY_A_PICTURE = 3  # rows and columns
_DELIMITER = re.compile(r"[\t,;|]")
_IGNORED = re.compile(r"""[\[\]()"'“”‘’\ufe0e\ufe0f]|#.*""")  # FE0E and FE0F choose an emoji's style


def _meanings(kind: ClueKind) -> dict[str, str]:
    """Each character that may stand for a square, and the one that it is read as."""
    blanks = _BLANKS + _BLANKS_AMONG_NUMBERS if kind.is_number else _BLANKS
    return dict.fromkeys(blanks, BLANK) | {letter: letter for letter in (*kind.letters, *MARKS)}


def _characters(line: str) -> str:
    return "".join(_DELIMITER.sub("", plain(_IGNORED.sub("", line))).split()).upper()


def is_row(kind: ClueKind, line: str) -> bool:
    """Whether a line holds nothing but squares."""
    return set(_characters(line)) <= _meanings(kind).keys()


def is_like_row(kind: ClueKind, line: str) -> bool:
    """Whether it is a row, but for one slip."""
    strangers = [each for each in _characters(line).replace("/", "") if each not in _meanings(kind)]
    return not line.startswith("#") and len(strangers) <= (width_of(line) > _PLAINLY_A_PICTURE)


def width_of(row: str) -> int:
    """How many squares it holds."""
    return row.count("\t") + 1 if "\t" in row else len(_characters(row).replace("/", ""))


def is_picture(kind: ClueKind, rows: list[str]) -> bool:
    """Whether some lines hold both blanks and clues, and little else."""
    characters = set("".join(map(_characters, rows)))
    has_blanks = any(_meanings(kind).get(each) == BLANK for each in characters) or "\t" in "".join(rows)
    has_clues = not characters.isdisjoint(kind.letters)
    return has_blanks and has_clues and all(is_like_row(kind, row) for row in rows)


def size_of(kind: ClueKind, rows: list[str], expected: bool) -> str:
    """The size of the picture that some lines are, such as '5x5'; empty if they may be other text.
    Where a picture is `expected`, less will do."""
    if len(rows) < 2:
        return ""
    width = mode(map(width_of, rows))
    is_plain = min(width, len(rows)) >= _PLAINLY_A_PICTURE and is_picture(kind, rows)
    return f"{width}x{len(rows)}" if is_plain or (expected and width > 1) else ""


def _is_mistyped_row(kind: ClueKind, line: str, width: int) -> bool:
    """It has mostly squares or a character for each, and neither a key nor the name of a cell."""
    characters, meanings = _characters(line), _meanings(kind)
    mostly_squares = 2 * sum(each in meanings for each in characters) >= len(characters)
    spaced = len(characters) == width == len(line.split())
    return (mostly_squares or spaced) and not re.search(r"^\w+\s*[:=]|[a-z][0-9]", line, re.I)


def read_line(kind: ClueKind, grid: Grid, text: str) -> list[str]:
    """A picture in one field, with / between its rows."""
    if plain(text).lower() in ("", "n/a", "na", "none", "null"):
        return []
    rows = (_characters(row) for row in re.split(r"[/\n]", text.strip().rstrip("/")))
    return [row.translate(str.maketrans(_meanings(kind))) for row in rows]


def read_picture(
    kind: ClueKind, grid: Grid, raw: list[str], heading: int, below: list[tuple[int, str]]
) -> list[tuple[int, str]]:
    """The rows under a board's first line, each with its line's number; none if it has no picture.

    `below` has the board's lines that are not blank, and `raw` the whole text's lines as they stand.
    """
    view = view_of(grid)
    # A spreadsheet's empty columns stand before the heading as they do before each row.
    indent = raw[heading - 1][: len(raw[heading - 1]) - len(raw[heading - 1].lstrip("\t,;"))]
    typed: dict[int, str] = {}
    for number, line in below:
        text, fits = raw[number - 1].removeprefix(indent), len(_characters(line)) == view.width
        if RULE.fullmatch(line) and not (fits and is_row(kind, line)):
            continue
        if len(typed) >= view.height and not (fits or _DELIMITER.search(text)):
            continue  # a heading of the next board, such as "2."
        if is_row(kind, line) or _is_mistyped_row(kind, line, view.width):
            typed[number] = text
    if not typed:
        return []
    # Where no blank is written out, an editor may have trimmed the tabs that end a row.
    is_sparse = any("\t" in text for text in typed.values()) and not any(
        _meanings(kind).get(each) == BLANK for text in typed.values() for each in _characters(text)
    )
    if is_sparse and len(typed) < view.height:
        typed = _with_empty_rows(typed, raw, heading)
    rows = []
    for number, text in _without_padding(typed, view.height).items():
        cells = _characters(text).replace("/", "")
        is_whole = len(typed) == 1 and len(cells) == len(view.squares)
        with at(f"line {number}"):
            for part in [cells[row.start : row.stop] for row in view.rows] if is_whole else [text]:
                rows.append((number, _row(kind, view, part, is_sparse)))
    if len(rows) != view.height:
        found = f"the board has {counted(len(rows), 'row')} of cells"
        raise InputError(f"line {heading}: {found}, but a size of {view.size} has {view.height}")
    with at(f"line {heading}"):
        kind.read(grid, [row.replace(FILLED, BLANK).replace(EMPTY, BLANK) for _, row in rows])
    return rows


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


def _without_padding(typed: dict[int, str], height: int) -> dict[int, str]:
    """Extra rows are dropped if they are empty, or rules such as '---', and stand at one end only."""
    numbers = list(typed)
    extra = len(numbers) - height
    padding = [not _characters(text) or bool(RULE.fullmatch(text.strip())) for text in typed.values()]
    if extra > 0 and all(padding[-extra:]) and not padding[0]:
        numbers = numbers[:height]
    elif extra > 0 and all(padding[:extra]) and not padding[-1]:
        numbers = numbers[extra:]
    return {number: typed[number] for number in numbers}


def _row(kind: ClueKind, view: View, text: str, is_sparse: bool) -> str:
    text = _IGNORED.sub("", text)
    if text.strip().startswith("|") and text.strip().endswith("|"):
        text = text.strip()[1:-1]  # a table in Markdown
    fields = [_characters(field) for field in _DELIMITER.split(text)]
    filled = [field for field in fields if field]
    if len(filled) == view.width:
        squares = filled
    elif len(filled) == 1 and len(filled[0]) > 1:
        squares = list(filled[0])
    else:
        squares = fields + [""] * (view.width - len(fields)) if is_sparse else fields
        while len(squares) > view.width and not squares[-1]:
            squares.pop()
    if long := [square for square in squares if len(square) > 1]:
        raise InputError(f"{quoted(long[0])} is more than one cell can hold")
    if len(squares) != view.width:
        found = f"the row has {counted(len(squares), 'cell')}"
        raise InputError(f"{found}, but a size of {view.size} has {view.width}; write . for no clue")
    meanings = _meanings(kind) | {"": BLANK}
    return "".join(meanings.get(square, square) for square in squares)
