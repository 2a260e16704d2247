"""How many boards go on each page, in their order, and how large. Lengths are in points."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from loopdeck.model import Grid
from loopdeck.publish.frame import Frame, Style
from loopdeck.publish.print.common.typeface import lines

_FINE = 4  # sizes of cell tried in each point
_UNEVEN = 1.25  # the most that one board's cells outgrow another's on its page


class Board(NamedTuple):
    """All that decides the room that a puzzle takes."""

    grid: Grid
    totals: bool
    #: The length and the line height of each of its captions, which may run to several lines.
    captions: tuple[tuple[float, float], ...]


class Page(NamedTuple):
    rows: tuple[tuple[Frame, ...], ...]
    #: The width of each board's column, row by row; and the height that is left over.
    columns: tuple[float, ...]
    spare: float

    @property
    def frames(self) -> list[Frame]:
        return [frame for row in self.rows for frame in row]

    @property
    def cell(self) -> float:
        return min(frame.cell for frame in self.frames)


class Room(NamedTuple):
    """The text area of a page, and how boards are set in it."""

    width: float
    height: float
    #: The least and the most that a cell should be.
    cells: tuple[float, float]
    least_type: float
    #: The height that a board needs round its captions, and the least space between boards.
    pad: float
    gap: float
    style: Style
    most_columns: int = 24

    @property
    def legible(self) -> float:
        """The cell that leaves room for two characters above each column."""
        return 1.5 * self.least_type

    def less(self, height: float) -> "Room":
        return self._replace(height=self.height - height)

    def column(self, columns: int) -> float:
        return (self.width + self.gap) / columns - self.gap


def paginate(boards: Sequence[Board], first: Room, room: Room, most: int, exact: bool = False) -> list[Page]:
    """`most` to a page if `exact`; otherwise as many as keep the least cell, up to `most`."""
    counts, start = list[int](), 0
    while start < len(boards):
        here, ahead = room if counts else first, tuple(boards[start : start + most])
        crowded = (n for n in range(1, len(ahead)) if arrange(ahead[: n + 1], here).cell < room.cells[0])
        counts.append(len(ahead) if exact else next(crowded, len(ahead)))
        start += counts[-1]
    if not exact and len(counts) > 1 and 2 * counts[-1] < counts[-2]:
        # A last page with a stray board or two shares with the one before.
        both = counts[-2] + counts[-1]
        if arrange(tuple(boards[-(both // 2) :]), room).cell >= room.cells[0]:
            counts[-2:] = both - both // 2, both // 2
    pages, start = list[Page](), 0
    for count in counts:
        pages.append(arrange(tuple(boards[start : start + count]), room if pages else first))
        start += count
    return pages


@lru_cache(maxsize=1024)
def arrange(boards: tuple[Board, ...], room: Room) -> Page:
    """The rows that give these boards the largest cells on one page."""
    counts = range(1, min(len(boards), room.most_columns) + 1)
    choices = dict.fromkeys(_rows(boards, room, n, least) for least in (room.cells[0], 0) for n in counts)
    pages = [_fitted(rows, room) for rows in choices]
    return max(pages, key=lambda page: (page.spare >= 0, page.cell, sum(f.cell for f in page.frames)))


def _rows(boards: Sequence[Board], room: Room, columns: int, least: float) -> tuple[tuple[Board, ...], ...]:
    """A board starts a new row if it would take any cell of this one under `least`."""
    rows: list[tuple[Board, ...]] = [(boards[0],)]
    for board in boards[1:]:
        row = (*rows[-1], board)
        if len(row) <= columns and all(_widest(each, room, len(row)) >= least for each in row):
            rows[-1] = row
        else:
            rows.append((board,))
    return tuple(rows)


@lru_cache(maxsize=1024)
def _widest(board: Board, room: Room, columns: int) -> float:
    # Side by side, boards of bare dots would run together.
    box = room.column(columns) - (room.gap if board.grid.on_dots and columns > 1 else 0), 1e6
    return Frame.fitting(board.grid, *box, room.cells[1], room.least_type, board.totals, room.style).cell


def _fitted(rows: Sequence[Sequence[Board]], room: Room) -> Page:
    """Boards of one size get one size of cell. A short row keeps to the page's columns if it can."""
    widest: dict[Grid, float] = {}
    for row in rows:
        for board in row:
            widest[board.grid] = min(widest.get(board.grid, room.cells[1]), _widest(board, room, len(row)))
    narrow = room.column(max(map(len, rows)))

    def page(cell: float) -> Page:
        frames, columns, spare = [], [], room.height + room.gap
        for row in rows:
            sized = [
                Frame(b.grid, min(cell, widest[b.grid]), room.least_type, b.totals, room.style) for b in row
            ]
            width = narrow if all(frame.width <= narrow for frame in sized) else room.column(len(row))
            text = max(sum(lines(length, width) * line for length, line in board.captions) for board in row)
            spare -= max(frame.height for frame in sized) + text + room.pad + room.gap
            frames.append(tuple(sized))
            columns.append(width)
        return Page(tuple(frames), tuple(columns), spare)

    most = min(room.cells[1], _UNEVEN * max(room.cells[0], min(widest.values())))
    sizes = range(int(most * _FINE), 4 * _FINE - 1, -1)
    place = bisect_left(sizes, True, key=lambda size: page(size / _FINE).spare >= 0)
    return page(sizes[min(place, len(sizes) - 1)] / _FINE)
