"""Penpa+ links that open a puzzle for solving, and check the answer. The layout is that of Penpa+ 3.2.3."""

import base64
import html
import json
import zlib
from collections.abc import Iterator
from itertools import pairwise

from loopdeck.deck import Deck, Entry
from loopdeck.genres import Genre
from loopdeck.model import Grid, Ink, bits

_ADDRESS = "https://swaroopg92.github.io/penpa-edit/#m=solve"
_CELL_PIXELS = 38
_PADDING = 3  # on each side: our margin for clues and wraps, and two cells that Penpa+ adds
_BLACK_TEXT, _BLACK_LINE, _BLACK_CELL = 1, 2, 4
# Our givens replace Penpa's own object, so even its unused keys must be there.
_UNUSED: dict[str, object] = {
    **{key: {} for key in ("numberS", "symbol", "lineE", "wall", "cage", "deletelineE")},
    **{key: [] for key in ("thermo", "arrows", "direction", "squareframe", "polygon")},
    **{key: [] for key in ("killercages", "nobulbthermo")},
}
# These look like URL escapes, but are Penpa's own. A title or an author has only the comma's.
_RULES_CODES = str.maketrans({"\n": "%2D", "&": "%2E", "=": "%2F"})
_GIVENS_RULE = "The black lines are part of the loop. You need not draw over them."
_WRAP_RULE = (
    "Draw a wrap at both of its ends: from each edge cell, out to the centre of the empty cell beyond it."
)


def write(deck: Deck) -> str:
    rules = _rules(deck.genre)
    return "".join(f"{_link(entry, rules)}\n" for entry in deck.entries)


def _rules(genre: Genre) -> list[str]:
    path = genre.folder / "penpa.txt"
    return path.read_text("utf-8").splitlines() if path.exists() else [f"A {genre.title} {genre.noun}."]


def _link(entry: Entry, rules: list[str]) -> str:
    grid, ink = entry.puzzle.grid, entry.puzzle.ink()
    cells = [_point(grid, *_place(grid, cell)) for cell in grid.cells]
    lines = [
        _header(entry, ink, rules),
        _compact([1, 1, 1, 1]),  # the margins
        '["1","2","1"]~"combi"~["linex",3]',  # a plain grid, on which a drag draws a green line
        _compact(_givens(grid, ink)),
        "",
        _compact([after - before for before, after in pairwise([0, *cells])]),
        "[]",
        _compact({"sol_ignoreloopline" if ink.givens else "sol_loopline": True}),
        '"x"',
        '"x"',
        "[3,2,3]",
    ]
    # Penpa+ compares the drawing with this as text, so the segments are sorted as text.
    answer = sorted(f"{segment},1" for segment in _segments(grid, entry.solution & ~ink.givens))
    puzzle = "\n".join(lines).replace("z", "zZ")  # or the loader takes a z for one of its abbreviations
    return f"{_ADDRESS}&p={_packed(puzzle)}&a={_packed(_compact([[], answer, [], [], [], []]))}"


def _header(entry: Entry, ink: Ink, rules: list[str]) -> str:
    grid = entry.puzzle.grid
    across, down = grid.width + 2, grid.height + 2
    # Four layers of points follow one another: cells' centres, corners, lower sides and right sides.
    layer = {(1, 1): 0, (0, 0): 1, (1, 0): 2, (0, 1): 3}[across % 2, down % 2]
    centre = _point(grid, (grid.width - 1) // 2, (grid.height - 1) // 2) + layer * (across + 4) * (down + 4)
    captions = [", ".join(ink.captions)] if ink.captions else []
    rules = [*captions, *rules, *[_GIVENS_RULE] * bool(ink.givens), *[_WRAP_RULE] * grid.wrap]
    fields = [
        *("square", across, down, _CELL_PIXELS, 0, 1, 1),
        *((across + 1) * _CELL_PIXELS, (down + 1) * _CELL_PIXELS, centre, centre, 0, 0, 0, 0),
        f"Title: {_as_text(' · '.join(filter(None, [entry.id, entry.title, *captions])))}",
        f"Author: {_as_text(entry.author)}",
        "",
        _as_text("\n".join(rules)).translate(_RULES_CODES),
        *("OFF", "false"),
    ]
    return ",".join(map(str, fields))


def _as_text(text: str) -> str:
    """Penpa+ expands its codes in a header's field, and then shows it as HTML."""
    return html.escape(text, quote=False).replace("%", "&#37;").replace(",", "%2C")


def _givens(grid: Grid, ink: Ink) -> dict[str, object]:
    texts = {_place(grid, cell): text for cell, text in ink.within.items()}
    for (side, line), text in ink.beside.items():
        margins = {
            "top": (line, -1),
            "bottom": (line, grid.height),
            "left": (-1, line),
            "right": (grid.width, line),
        }
        texts[margins[side]] = text
    return _UNUSED | {
        "number": {_point(grid, *place): [text, _BLACK_TEXT, "1"] for place, text in texts.items()},
        "surface": {_point(grid, *_place(grid, cell)): _BLACK_CELL for cell in ink.walls},
        "line": dict.fromkeys(_segments(grid, ink.givens), _BLACK_LINE),
    }


def _segments(grid: Grid, links: int) -> Iterator[str]:
    """Penpa+ has no torus, so a wrap is two segments, each from an edge cell into the margin."""
    for link in bits(links):
        first, last = (_place(grid, cell) for cell in grid.ends[link])
        pairs = [(first, last)]
        if (grid.row_wraps | grid.column_wraps) >> link & 1:
            x, y = (1, 0) if grid.row_wraps >> link & 1 else (0, 1)
            pairs = [((first[0] - x, first[1] - y), first), (last, (last[0] + x, last[1] + y))]
        yield from (f"{_point(grid, *start)},{_point(grid, *end)}" for start, end in pairs)


def _place(grid: Grid, cell: int) -> tuple[int, int]:
    return cell % grid.width, cell // grid.width


def _point(grid: Grid, x: int, y: int) -> int:
    return (y + _PADDING) * (grid.width + 2 * _PADDING) + x + _PADDING


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _packed(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(), 9, wbits=-15)).decode()
