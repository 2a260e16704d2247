"""The look that the charts share. Colours are Okabe and Ito's, and a level also has its own marker."""

import io
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

import matplotlib.style
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator
from PIL import Image

from loopdeck.errors import warn

BLUE, GREY = "#0072B2", "#B4B9C0"
LEVEL_MARKS = {
    "easy": ("#56B4E9", "o"),
    "medium": ("#009E73", "s"),
    "hard": ("#E69F00", "^"),
    "expert": ("#D55E00", "D"),
    "beyond": ("#000000", "X"),
}
_RC = {
    "text.parse_math": False,  # IDs are text, whatever dollar signs they hold
    "text.hinting": "none",  # slow, and of no use to a picture that the browser scales
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#777777",
    "axes.axisbelow": True,
    "axes.titley": 1.0,  # or each panel is measured again and again, to find the same place for its title
    "grid.color": "#E6E6E6",
    "legend.frameon": False,
    "legend.columnspacing": 0.6,
    "legend.handletextpad": 0,
    "legend.borderaxespad": 0,
    "figure.dpi": 150,
}
#: In inches. All but the widest can be read on a phone.
SMALL, HALF, WIDE = (3.6, 2.7), 5.0, 10.8
#: The room for a line of type beside an axis, and for its ticks and a margin.
LINE, TICKS = 0.22, 0.15


class Chart(NamedTuple):
    name: str
    title: str
    #: The figures in words, for a screen reader.
    summary: str
    png: bytes
    #: A wide chart, laid out again for a phone.
    narrow: bytes | None = None


def house_style() -> AbstractContextManager[None]:
    return matplotlib.style.context(["default", _RC])


def id_label(name: str, place: int) -> str:
    """An ID, or where the charts' font would draw boxes, the puzzle's place in its deck."""
    font = get_font(findfont(FontProperties()))
    if all(font.get_char_index(ord(letter)) for letter in name):
        return short(name)
    warn("the charts' font lacks the letters of some IDs, so there those puzzles go by place, as in 'no. 1'")
    return f"no. {place + 1}"


def widest(labels: Iterable[object], size: float | None = None) -> float:
    """In inches."""
    font, measure = FontProperties(size=size), text_to_path.get_text_width_height_descent
    return max((measure(str(label), font, ismath=False)[0] for label in labels), default=0) / 72


def blank(
    size: tuple[float, float], left: float, right: float = 0.15, above: int = 0, below: int = 0
) -> Figure:
    """With margins in inches, and room for so many more lines of type. Matplotlib's own layouts take as long
    as the drawing."""
    (width, height), top, bottom = size, 0.28 + above * LINE, 0.48 + below * LINE
    figure = Figure(size)
    figure.subplots_adjust(left / width, bottom / height, 1 - right / width, 1 - top / height)
    return figure


def finish(figure: Figure, name: str, title: str, summary: str) -> Chart:
    top = 1 - 0.05 / figure.get_figheight()
    figure.suptitle(title, x=0.01, y=top, ha="left", fontweight="bold", fontsize=10.5)
    canvas, content = FigureCanvasAgg(figure), io.BytesIO()
    pixels, size = canvas.print_to_buffer()  # type: ignore[no-untyped-call]
    Image.frombytes("RGBA", size, pixels).convert("RGB").save(content, "png", dpi=(figure.dpi, figure.dpi))
    return Chart(name, title, summary, content.getvalue())


def in_words(counts: Mapping[Any, Any]) -> str:
    return ", ".join(f"{key}: {value}" for key, value in counts.items())


def bars(name: str, title: str, counts: Mapping[Any, int], x_label: str, y_label: str) -> Chart:
    figure = blank(SMALL, LINE + TICKS + widest([round(1.12 * max(counts.values()))]))
    axes = figure.subplots()
    if all(isinstance(key, int) for key in counts):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    drawn = axes.bar(list(counts), list(counts.values()), color=BLUE)
    if len(counts) <= 14:
        axes.bar_label(drawn, fontsize=8)
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.margins(y=0.12)
    return finish(figure, name, title, in_words(counts))


def by_level(axes: Axes, rows: pd.DataFrame, x: str, y: str) -> None:
    xs, ys, levels = (rows[column].to_numpy() for column in (x, y, "level"))
    for level, (colour, marker) in LEVEL_MARKS.items():
        if (chosen := levels == level).any():
            size = 5.5 if len(rows) < 100 else 2.8
            axes.plot(xs[chosen], ys[chosen], marker, markersize=size, color=colour, label=level, zorder=3)


def short(text: str, limit: int = 12) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"
