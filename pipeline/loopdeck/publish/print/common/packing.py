"""Laying boards out on pages, in their order. Lengths are in points.

Boards of one size have one size of cell throughout. Each size in turn tries every cell, from the least that
is comfortable to the largest that fits, and keeps the one that wastes least paper.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from loopdeck.model import Grid, view_of
from loopdeck.publish.frame import Frame, Style
from loopdeck.publish.print.common.typeface import lines

_STEP, _TINIEST = 0.5, 4  # of a cell
_PAGE_COST = 0.25  # what a page wastes just by being there; a blank one wastes 1 more
_MOST_SPACE = 48  # added between two rows, where a page has room to spare


class Board(NamedTuple):
    """All that decides the room that a puzzle takes."""

    grid: Grid
    totals: bool
    #: The length and the line height of each of its captions, which may run to several lines.
    captions: tuple[tuple[float, float], ...]


class Strip(NamedTuple):
    """What stands across the page between boards: a heading, or a lesson."""

    height: float


class Run(NamedTuple):
    """What starts on a new page, such as a chapter."""

    items: Sequence[Board | Strip]
    per_page: int | None = None


class Room(NamedTuple):
    """The text area of a page, and how boards are set in it."""

    width: float
    height: float
    #: The least cell that is comfortable, and the most that a cell should be.
    cells: tuple[float, float]
    least_type: float
    #: The height that a board needs round its captions, and the least space between boards.
    pad: float
    gap: float
    style: Style
    most_columns: int = 24
    #: A board of few cells gets larger ones, until it is this long.
    least_side: float = 0

    @property
    def legible(self) -> float:
        """The cell that leaves room for two characters above each column."""
        return 1.5 * self.least_type

    def less(self, height: float) -> "Room":
        return self._replace(height=self.height - height)

    def column(self, columns: int) -> float:
        return (self.width + self.gap) / columns - self.gap


class Row(NamedTuple):
    """Boards side by side, in columns of which the page has so many; or a strip, which has no frames."""

    frames: tuple[Frame, ...]
    columns: int
    height: float


Page = list[Row]
#: A size of board, and the `per_page` of its run.
_Kind = tuple[Grid, int | None]


def paginate(runs: Sequence[Run], room: Room) -> list[list[Page]]:
    """The pages of each run."""
    cells = _best_cells(tuple(run._replace(items=tuple(run.items)) for run in runs), room)
    return [_pages(run, cells, room) for run in runs]


@lru_cache(maxsize=4)  # the desk sets one book again and again
def _best_cells(runs: tuple[Run, ...], room: Room) -> Mapping[_Kind, float]:
    choices = _choices(runs, room)
    cells = {kind: sizes[0] for kind, sizes in choices.items()}
    for kind in [*choices] * min(2, len(choices)):  # twice, since each choice bears on the others
        homes = [run for run in runs if any((each.grid, run.per_page) == kind for each in _boards(run))]
        wastes = {
            cell: sum(_waste(run, cells | {kind: cell}, room) for run in homes) for cell in choices[kind]
        }
        cells[kind] = min(wastes, key=wastes.__getitem__)
    return cells


@lru_cache(maxsize=1024)
def largest_cell(board: Board, count: int, room: Room) -> float:
    """The largest at which a page holds so many of this board."""
    cell = room.cells[1] // _STEP * _STEP
    while cell > _TINIEST:
        (frame,), columns, height = _row(((board, cell),), room)
        rows = (room.height + room.gap) // (height + room.gap)
        if frame.width <= room.width and columns * rows >= count:
            break
        cell -= _STEP
    return cell


def spaces(page: Page, room: Room) -> list[float]:
    """What to add above each row, to spread them down the page. A heading stays at the top."""
    if not any(row.frames for row in page):
        return [0] * len(page)
    spare = max(0, room.height - _used(page, room))
    gaps = [bool(above.frames or row.frames) for above, row in pairwise(page)]  # strips keep together
    space = min(_MOST_SPACE, spare / (sum(gaps) + 1))
    top = 0.4 * (spare - space * sum(gaps)) if page[0].frames else 0
    return [top, *(space * gap for gap in gaps)]


def _boards(run: Run) -> list[Board]:
    return [*dict.fromkeys(item for item in run.items if isinstance(item, Board))]


def _choices(runs: Sequence[Run], room: Room) -> dict[_Kind, list[float]]:
    """The cells to try, rising. A size gets less than is comfortable only if nothing else would fit."""
    largest: dict[_Kind, float] = {}
    for run in runs:
        for board in _boards(run):
            kind, cell = (board.grid, run.per_page), largest_cell(board, run.per_page or 1, room)
            largest[kind] = min(cell, largest.get(kind, cell))
    choices = {}
    for kind, most in largest.items():
        view = view_of(kind[0])
        least = max(room.cells[0], room.least_side / max(view.width, view.height))
        choices[kind] = [most - n * _STEP for n in range(max(0, int((most - least) / _STEP)), -1, -1)]
    return choices


def _waste(run: Run, cells: Mapping[_Kind, float], room: Room) -> float:
    """Squaring makes one blank page worse than two that are half blank. To miss `per_page` is as bad."""
    pages, waste = _pages(run, cells, room), 0.0
    for page in pages:
        area = sum((sum(frame.width for frame in row.frames) or room.width) * row.height for row in page)
        waste += _PAGE_COST + max(0, 1 - area / (room.width * room.height)) ** 2
    return waste + sum(_count(page) < (run.per_page or 0) for page in pages[:-1])


def _pages(run: Run, cells: Mapping[_Kind, float], room: Room) -> list[Page]:
    """Each page takes all that it can. Then, unless there is a `per_page`, they are evened out."""
    pages: list[Page] = [[]]
    beside: list[tuple[Board, float]] = []  # the boards of the last row, with their cells
    for item in run.items:
        page = pages[-1]
        if isinstance(item, Strip):
            beside, row = [], Row((), 1, item.height)
        else:
            board = item, cells[item.grid, run.per_page]
            wider = _row((*beside, board), room)
            joins = beside and len(wider.frames) <= wider.columns
            if joins and _holds([*page[:-1], wider], run, room):
                beside, page[-1] = [*beside, board], wider
                continue
            beside, row = [board], _row((board,), room)
        if page and not _holds([*page, row], run, room):
            pages.append([])
        pages[-1].append(row)
    return pages if run.per_page else _evened(pages, room)


def _holds(page: Page, run: Run, room: Room) -> bool:
    return _used(page, room) <= room.height and (not run.per_page or _count(page) <= run.per_page)


def _count(page: Page) -> int:
    return sum(len(row.frames) for row in page)


def _evened(pages: list[Page], room: Room) -> list[Page]:
    """From the last page back, one that is emptier than the one before takes rows from it."""
    for before, page in reversed([*pairwise(pages)]):
        while len(before) > 1 and _used(before[:-1], room) > _used(page, room):
            page.insert(0, before.pop())
    return pages


def _used(page: Page, room: Room) -> float:
    return sum(row.height + room.gap for row in page) - room.gap


@lru_cache(maxsize=4096)
def _row(boards: tuple[tuple[Board, float], ...], room: Room) -> Row:
    columns = min(_columns(board.grid, cell, room) for board, cell in boards)
    frames = tuple(_frame(board.grid, board.totals, cell, room) for board, cell in boards)
    # The boards of a row stand level, under the tallest of their captions.
    captions = max(_captions(board, columns, room) for board, _ in boards)
    return Row(frames, columns, captions + max(frame.height for frame in frames))


def _frame(grid: Grid, totals: bool, cell: float, room: Room) -> Frame:
    return Frame(grid, cell, room.least_type, totals, room.style)


def _columns(grid: Grid, cell: float, room: Room) -> int:
    """How many such boards stand side by side. Those of bare dots need more space, or they run together."""
    width = _frame(grid, False, cell, room).width + (room.gap if grid.on_dots else 0)
    return max(1, min(room.most_columns, int((room.width + room.gap) / (width + room.gap))))


def _captions(board: Board, columns: int, room: Room) -> float:
    return room.pad + sum(lines(length, room.column(columns)) * height for length, height in board.captions)
