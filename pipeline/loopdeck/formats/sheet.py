"""Writing a sketch as board text."""

from loopdeck.deck import Entry
from loopdeck.formats.board_text import write_board
from loopdeck.formats.picture import is_outline, picture_rows
from loopdeck.formats.squares import EMPTY, FILLED
from loopdeck.model import Grid, bits
from loopdeck.model.grid import NO_LINK
from loopdeck.model.loop import is_closed_loop
from loopdeck.model.sketch import Sheet


def write_sheet(sheet: Sheet) -> str:
    marks = dict.fromkeys(sheet.filled, FILLED) | dict.fromkeys(sheet.empty, EMPTY)
    drawing = _drawing(sheet.puzzle.grid, sheet.drawn, sheet.is_painted)
    return write_board(Entry(sheet.id, sheet.puzzle), marks) + "".join(f"{line}\n" for line in drawing)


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
