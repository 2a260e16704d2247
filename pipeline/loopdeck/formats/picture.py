"""A sketch's picture: rows of # and ., whose outline is the loop. It has a character for each face."""

import re

from loopdeck.errors import InputError, quoted
from loopdeck.formats.tidy import plain
from loopdeck.model import Grid
from loopdeck.model.loop import inside
from loopdeck.words import counted

KEY = "picture"
_PAINTED, _BARE = "#■█⬛", ".·_-□⬜"
_SPACING = re.compile(r"""[\s,;|/"'\ufe0f]""")


def _squares(line: str) -> str:
    return _SPACING.sub("", plain(line))


def _is_row(line: str) -> bool:
    return bool(_squares(line)) and set(_squares(line)) <= set(_PAINTED + _BARE)


def find_rows(grid: Grid, raw: list[str], start: int) -> dict[int, str]:
    """The rows of the picture whose key is on line `start`, by their line numbers. They come from the
    lines as they stand, since anywhere else a # starts a comment."""
    width, height = grid.width - 1, grid.height - 1
    size = f"a {grid.size} board's picture has {counted(height, 'row')} of {width}"
    size += "" if grid.on_dots else ", as its squares lie between the cells' centres"
    after_key = re.sub(r"^\W*\w+\s*[:=]?", "", plain(raw[start - 1]))
    first = [(start, after_key)] if _is_row(after_key) else []
    rows: dict[int, str] = {}
    for number, line in [*first, *enumerate(raw[start:], start + 1)]:
        squares = _squares(line)
        if not squares:
            continue
        if len(rows) == height:
            # A row with nothing painted may be the first row of the clues.
            if _is_row(line) and len(squares) == width and set(squares) & set(_PAINTED):
                raise InputError(f"line {number}: the picture has a row too many; {size}")
            break
        if not _is_row(line):
            raise InputError(f"line {number}: {quoted(line.strip())} is not a row of # and . ; {size}")
        if len(squares) != width:
            raise InputError(f"line {number}: the row has {counted(len(squares), 'square')}, but {size}")
        rows[number] = squares
    if len(rows) < height:
        raise InputError(f"line {start}: the picture has {counted(len(rows), 'row')}, but {size}")
    return rows


def read_picture(grid: Grid, squares: str) -> int:
    """The links that have a painted square on one side only."""
    outline = 0
    for face, square in enumerate(squares):
        for link in grid.sides[face] if square in _PAINTED else ():
            outline ^= 1 << link
    return outline


def picture_rows(grid: Grid, outline: int) -> list[str]:
    painted, width = set(inside(grid, outline)), grid.width - 1
    squares = "".join("#" if face in painted else "." for face in range(len(grid.sides)))
    return [squares[start : start + width] for start in range(0, len(squares), width)]


def is_outline(grid: Grid, links: int) -> bool:
    """Whether some picture has just these links round it."""
    return read_picture(grid, "".join(picture_rows(grid, links))) == links
