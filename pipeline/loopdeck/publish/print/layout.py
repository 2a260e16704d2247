"""Page geometry for the print kit, in points: how many boards fit, and how large."""

from typing import NamedTuple

from loopdeck.model import Grid
from loopdeck.publish.drawing import Frame

#: Each paper, then the sheet twice its size, for the rare board that large print cannot fit on it.
_SHEETS = {"a4": ((595.28, 841.89), (841.89, 1190.55)), "letter": ((612, 792), (792, 1224))}
_SIDE_MARGIN, _TOP_MARGIN, _BOTTOM_MARGIN = 50, 50, 64
GUTTER = 22
_ID_LINE = 12  # characters of an ID that are sure to fit on one line of a caption


class Spread(NamedTuple):
    """Boards of one size, laid out on sheets."""

    frame: Frame
    columns: int
    rows: int
    sheet: tuple[float, float]


class Paper(NamedTuple):
    name: str
    large: bool

    @property
    def sheet(self) -> tuple[float, float]:
        return _SHEETS[self.name][0]

    @property
    def body_type(self) -> float:
        return 17 if self.large else 10.5

    @property
    def small_type(self) -> float:
        return 16 if self.large else 8.5

    @property
    def least_type(self) -> float:
        return 16 if self.large else 6

    def text_area(self, sheet: tuple[float, float] | None = None) -> tuple[float, float]:
        width, height = sheet or self.sheet
        return width - 2 * _SIDE_MARGIN, height - _TOP_MARGIN - _BOTTOM_MARGIN

    def to_json(self) -> dict[str, object]:
        return {
            "sheet": self.sheet,
            "margin": {"x": _SIDE_MARGIN, "top": _TOP_MARGIN, "bottom": _BOTTOM_MARGIN},
            "gutter": GUTTER,
            "body": self.body_type,
            "small": self.small_type,
            "large": self.large,
        }

    def spread(
        self,
        grid: Grid,
        choices: list[tuple[int, int]],
        cells: tuple[float, float],
        reserved: float,
        id_length: int = 0,
        totals: bool = False,
    ) -> Spread:
        """The first (columns, rows) that gives cells of at least `cells[0]`; they grow to `cells[1]`.

        `reserved` is height that the page needs for other things. Each board also has a caption.
        """
        legible = 1.6 * self.least_type  # room for two characters above each column
        least, most = max(cells[0], legible), cells[1]
        caption = self.body_type * (2.9 + 1.5 * (id_length // _ID_LINE))
        for sheet in _SHEETS[self.name]:
            width, height = self.text_area(sheet)
            for columns, rows in choices:
                box = (width + GUTTER) / columns - GUTTER, (height - reserved) / rows - caption
                frame = Frame.fitting(grid, *box, max(most, least), self.least_type, totals)
                if frame.cell >= least:
                    return Spread(frame, columns, rows, sheet)
            if frame.cell >= legible:
                break
        return Spread(frame, columns, rows, sheet)
