"""The look that the charts share. Colours are Okabe and Ito's, and a level also has its own marker."""

import io
from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

import matplotlib.style
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ticker import MaxNLocator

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
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#777777",
    "axes.axisbelow": True,
    "axes.titley": 1.0,  # or each panel is measured again and again, to find the same place for its title
    "grid.color": "#E6E6E6",
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
}
#: In inches. All but the widest can be read on a phone.
SMALL, HALF, WIDE = (3.6, 2.7), 5.0, 10.8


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


def finish(figure: Figure, name: str, title: str, summary: str) -> Chart:
    figure.suptitle(title, x=0.01, ha="left", fontweight="bold", fontsize=10.5)
    figure.set_dpi(150)
    # Not `savefig`, which draws a figure that has a layout twice.
    canvas, content = FigureCanvasAgg(figure), io.BytesIO()
    canvas.print_png(content, metadata={"Software": None})  # type: ignore[no-untyped-call]
    return Chart(name, title, summary, content.getvalue())


def in_words(counts: Mapping[Any, Any]) -> str:
    return ", ".join(f"{key}: {value}" for key, value in counts.items())


def bars(name: str, title: str, counts: Mapping[Any, int], x_label: str, y_label: str) -> Chart:
    figure = Figure(figsize=SMALL)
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
    for level, (colour, marker) in LEVEL_MARKS.items():
        if len(chosen := rows[rows["level"] == level]):
            size = 30 if len(rows) < 100 else 8
            axes.scatter(chosen[x], chosen[y], size, color=colour, marker=marker, label=level, zorder=3)


def short(text: str, limit: int = 12) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"
