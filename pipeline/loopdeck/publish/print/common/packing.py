"""Laying boards out on pages, in their order. Lengths are in points.

Boards of one size have one size of cell throughout. Each size in turn tries every cell, from the least that
is comfortable to the largest that fits, and keeps the one whose best page breaks waste least paper.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from loopdeck.model import Grid, view_of
from loopdeck.publish.frame import Frame, Style
from loopdeck.publish.print.common.typeface import lines

_STEP, _TINIEST = 0.5, 4  # of a cell
_PAGE_COST = 0.25  # what a page wastes just by being there
_PARTED = 0.05  # and by ending with a strip, away from the board that follows it
_MISSED = 16  # and for each board that it lacks of its `per_page`: more than if it were blank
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


class _Layout(NamedTuple):
    waste: float
    pages: list[Page]


def paginate(runs: Sequence[Run], room: Room) -> list[list[Page]]:
    """The pages of each run."""
    cells = _best_cells(tuple(run._replace(items=tuple(run.items)) for run in runs), room)
    return [_layout(run, cells, room).pages for run in runs]


@lru_cache(maxsize=4)  # the desk sets one book again and again
def _best_cells(runs: tuple[Run, ...], room: Room) -> Mapping[_Kind, float]:
    choices = _choices(runs, room)
    cells = {kind: sizes[0] for kind, sizes in choices.items()}
    for kind in [*choices] * min(2, len(choices)):  # twice, since each choice bears on the others
        homes = [run for run in runs if any((each.grid, run.per_page) == kind for each in _boards(run))]
        wastes = {
            cell: sum(_layout(run, cells | {kind: cell}, room).waste for run in homes)
            for cell in choices[kind]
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
    """What to add above each row, to spread them down the page. A heading stays at the top, and strips keep
    closer than boards. What is still left over goes above and below the boards."""
    spare = max(0, room.height + room.gap - sum(row.height + room.gap for row in page))
    shares = [0, *(1 if above.frames or row.frames else 0.4 for above, row in pairwise(page))]
    added = [share * min(_MOST_SPACE, spare / (sum(shares) + 1)) for share in shares]
    first = next((n for n, row in enumerate(page) if row.frames), None)
    if first is not None:
        added[first] += 0.4 * max(0, spare - sum(added) - added[first])
    return added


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


def _rows(run: Run, cells: Mapping[_Kind, float], room: Room) -> list[Row]:
    """Each row takes all the boards that it can, but none past a multiple of `per_page`."""
    rows: list[Row] = []
    beside: list[tuple[Board, float]] = []  # the boards of the last row, with their cells
    count = 0
    for item in run.items:
        if isinstance(item, Strip):
            beside = []
            rows.append(Row((), 1, item.height))
            continue
        board = item, cells[item.grid, run.per_page]
        wider = _row((*beside, board), room)
        if beside and len(wider.frames) <= wider.columns and wider.height <= room.height:
            beside, rows[-1] = [*beside, board], wider
        else:
            beside = [board]
            rows.append(_row((board,), room))
        count += 1
        if run.per_page and count % run.per_page == 0:
            beside = []
    return rows


def _layout(run: Run, cells: Mapping[_Kind, float], room: Room) -> _Layout:
    """The page breaks that waste least over the whole run. A row that is too tall still gets a page."""
    rows = _rows(run, cells, room)
    areas = [(sum(frame.width for frame in row.frames) or room.width) * row.height for row in rows]
    best = [(0.0, 0)]  # for the rows up to each: the least waste, and where their last page starts
    for stop in range(1, len(rows) + 1):
        height, area, count, options = -room.gap, 0.0, 0, list[tuple[float, int]]()
        for start in reversed(range(stop)):
            row = rows[start]
            height, area, count = height + row.height + room.gap, area + areas[start], count + len(row.frames)
            if options and (height > room.height or count > (run.per_page or count)):
                break
            waste = _waste(height / room.height, area / (room.width * room.height))
            if run.per_page and stop < len(rows):
                waste += _MISSED * (run.per_page - count)
            if not rows[stop - 1].frames:
                waste += _PARTED
            options.append((best[start][0] + waste, start))
        best.append(min(options))
    pages, stop = list[Page](), len(rows)
    while stop:
        start = best[stop][1]
        pages.insert(0, rows[start:stop])
        stop = start
    return _Layout(best[-1][0], pages)


def _waste(height: float, area: float) -> float:
    """Of a page whose rows fill these shares of it. The powers make one blank page worse than two that are
    half blank, and blank paper shows more below the boards than beside them."""
    return _PAGE_COST + max(0, 1 - area) ** 2 + 12 * max(0, 1 - height) ** 3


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
