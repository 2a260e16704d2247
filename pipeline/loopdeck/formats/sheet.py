"""Writing a sketch as board text."""

from loopdeck.deck import Entry
from loopdeck.formats.board_text import write_board
from loopdeck.formats.picture import is_outline, picture_rows
from loopdeck.formats.squares import EMPTY, FILLED
from loopdeck.model import ClueKind, Form, Grid, bits
from loopdeck.model.grid import NO_LINK
from loopdeck.model.loop import is_closed_loop
from loopdeck.model.sketch import Sheet


def takes_marks(kind: ClueKind) -> bool:
    """Whether its places are written out one by one, so that each can hold a * or a !."""
    return kind.form is Form.SLOTS or bool(kind.letters)


def write_sheet(sheet: Sheet) -> str:
    puzzle, grid = sheet.puzzle, sheet.puzzle.grid
    marks = dict.fromkeys(sheet.filled, FILLED) | dict.fromkeys(sheet.empty, EMPTY)
    lines = write_board(Entry(sheet.id, puzzle.with_clues(()))).splitlines()[: 2 if sheet.id else 1]
    for kind in puzzle.rules.kinds.values():
        clues = puzzle.of_kind(kind.name)
        value = kind.write(grid, clues)
        if kind.form is Form.SLOTS:
            slots = [marks.get((kind.name, n), ".") if v is None else str(v) for n, v in enumerate(value)]
            lines.append(f"{kind.name}: {' '.join(slots)}")
        elif kind.letters:
            letters = "".join(value)
            for row in puzzle.view.rows:
                lines.append(" ".join(marks.get((kind.name, square), letters[square]) for square in row))
        elif clues and kind.form is Form.NUMBER:
            lines.append(f"{kind.name.upper()}: {value}")
        elif clues:
            lines.append(f"{kind.name}: {' '.join(value)}")
    return "\n".join([*lines, *_drawing(grid, sheet.drawn, sheet.is_painted), ""])


def _drawing(grid: Grid, links: int, is_painted: bool) -> list[str]:
    if not links:
        return []
    if is_painted and is_outline(grid, links):
        return ["picture:", *picture_rows(grid, links)]
    key = "loop" if is_closed_loop(grid, links) else "path"
    if grid.wrap:  # corners alone would not say which way round the board a line goes
        return [f"{key}: {' '.join(grid.names(links))}"]
    routes = []
    while links:
        corners, links = _one_route(grid, links)
        routes.append(f"{key}: {' '.join(grid.cell_names[cell] for cell in corners)}")
    return routes


def _one_route(grid: Grid, links: int) -> tuple[list[int], int]:
    """The corners of one route, from a loose end if there is any; and the links that are left."""
    loose = (cell for cell in grid.cells if (links & grid.around[cell]).bit_count() % 2)
    cell = next(loose, grid.ends[bits(links)[0]][0])
    corners, heading = [], None
    while ways := [way for way, link in enumerate(grid.exits[cell]) if link != NO_LINK and links >> link & 1]:
        if heading is None or heading not in ways:
            corners.append(cell)
            heading = ways[0]
        link = grid.exits[cell][heading]
        links ^= 1 << link
        cell = sum(grid.ends[link]) - cell
    return [*corners, cell], links
