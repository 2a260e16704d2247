"""Penpa+ links that open a puzzle for solving, and check the answer. The layout is that of Penpa+ 3.2.3."""

import base64
import html
import json
import zlib
from collections.abc import Iterator
from itertools import pairwise

from loopdeck.deck import Deck, Entry
from loopdeck.genres import Genre
from loopdeck.genres.rulebook import plain, rulebook
from loopdeck.model import HOLLOW, SOLID, WALL, Grid, Ink, View, bits
from loopdeck.model.grid import ARROWS

_ADDRESS = "https://swaroopg92.github.io/penpa-edit/#m=solve"
_CELL_PIXELS = 38
_PADDING = 3  # on each side: our margin for clues and wraps, and two cells that Penpa+ adds
# Four layers of points follow one another: cells' centres, corners, lower sides and right sides.
_CENTRES, _CORNERS = 0, 1
_BLACK_TEXT, _BLACK_LINE, _BLACK_CELL = 1, 2, 4
_DISCS = {HOLLOW: [1, "circle_L", 1], SOLID: [2, "circle_L", 1]}
_ARROWS = dict(zip(ARROWS, ("_1", "_2", "_0", "_3"), strict=True))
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
    """The players' rules, unless the genre has words that suit Penpa+ better."""
    path = genre.folder / "penpa.txt"
    return (path.read_text("utf-8") if path.exists() else plain(rulebook(genre).rules)).splitlines()


def _link(entry: Entry, rules: list[str]) -> str:
    grid, view, ink = entry.puzzle.grid, entry.puzzle.view, entry.puzzle.ink()
    cells = [_point(view, *_place(view, square)) for square in view.squares]
    checked = "sol_loopedge" if grid.on_dots else "sol_ignoreloopline" if ink.givens else "sol_loopline"
    lines = [
        _header(entry, ink, rules),
        _compact([1, 1, 1, 1]),  # the margins
        _style(grid),
        _compact(_givens(view, ink)),
        "",
        _compact([after - before for before, after in pairwise([0, *cells])]),
        "[]",
        _compact({checked: True}),
        '"x"',
        '"x"',
        "[3,2,3]",
    ]
    # Penpa+ compares the drawing with this as text, so the segments are sorted as text.
    answer = sorted(f"{segment},1" for segment in _segments(view, entry.solution & ~ink.givens))
    lines_and_edges = ([], answer) if grid.on_dots else (answer, [])
    puzzle = "\n".join(lines).replace("z", "zZ")  # or the loader takes a z for one of its abbreviations
    return f"{_ADDRESS}&p={_packed(puzzle)}&a={_packed(_compact([[], *lines_and_edges, [], [], []]))}"


def _style(grid: Grid) -> str:
    """How the board is ruled, and the tool with which a drag draws the loop in green."""
    if grid.on_dots:
        return '["3","1","2"]~"combi"~["edgex",3]'  # dots, with no grid or frame
    solid, dashed = '["1","2","1"]', '["2","2","1"]'
    tool = '["yajilin",3]' if grid.shades else '["linex",3]'  # with the first, a click shades a cell
    return f'{solid if grid.has_margin else dashed}~"combi"~{tool}'


def _header(entry: Entry, ink: Ink, rules: list[str]) -> str:
    grid, view = entry.puzzle.grid, entry.puzzle.view
    across, down = view.width + 2, view.height + 2
    layer = {(1, 1): 0, (0, 0): 1, (1, 0): 2, (0, 1): 3}[across % 2, down % 2]
    centre = _point(view, (view.width - 1) // 2, (view.height - 1) // 2, layer)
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


def _givens(view: View, ink: Ink) -> dict[str, object]:
    # Where the player blackens cells, a black one would not pass for a clue.
    crossed, black = (ink.walls, []) if view.grid.shades else ([], ink.walls)
    texts = {_place(view, at): text for at, text in (ink.within | dict.fromkeys(crossed, WALL)).items()}
    for (side, line), text in ink.beside.items():
        margins = {
            "top": (line, -1),
            "bottom": (line, view.height),
            "left": (-1, line),
            "right": (view.width, line),
        }
        texts[margins[side]] = text
    glyphs = {_point(view, *place): text for place, text in texts.items()}
    return _UNUSED | {
        "symbol": {point: _DISCS[text] for point, text in glyphs.items() if text in _DISCS},
        "number": {point: _number(text) for point, text in glyphs.items() if text not in _DISCS},
        "surface": {_point(view, *_place(view, cell)): _BLACK_CELL for cell in black},
        "line": dict.fromkeys(_segments(view, ink.givens), _BLACK_LINE),
    }


def _number(text: str) -> list[object]:
    if text[-1] in _ARROWS:
        return [text[:-1] + _ARROWS[text[-1]], _BLACK_TEXT, "2"]
    return [text, _BLACK_TEXT, "1"]


def _segments(view: View, links: int) -> Iterator[str]:
    """Penpa+ has no torus, so a wrap is two segments, each from an edge cell into the margin."""
    grid = view.grid
    # A dot is the lower right corner of the square above and to the left of the one that it is named after.
    shift, layer = (-1, _CORNERS) if grid.on_dots else (0, _CENTRES)
    for link in bits(links):
        first, last = ((cell % grid.width + shift, cell // grid.width + shift) for cell in grid.ends[link])
        pairs = [(first, last)]
        if (grid.row_wraps | grid.column_wraps) >> link & 1:
            x, y = (1, 0) if grid.row_wraps >> link & 1 else (0, 1)
            pairs = [((first[0] - x, first[1] - y), first), (last, (last[0] + x, last[1] + y))]
        yield from (f"{_point(view, *start, layer)},{_point(view, *end, layer)}" for start, end in pairs)


def _place(view: View, square: int) -> tuple[int, int]:
    return square % view.width, square // view.width


def _point(view: View, x: int, y: int, layer: int = _CENTRES) -> int:
    across, down = view.width + 2 * _PADDING, view.height + 2 * _PADDING
    return (layer * down + y + _PADDING) * across + x + _PADDING


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _packed(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(), 9, wbits=-15)).decode()
