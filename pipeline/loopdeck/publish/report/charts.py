"""The charts. Each is drawn if the deck has data for it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from loopdeck.deck import Deck
from loopdeck.deduce.solve.score import level_name
from loopdeck.deduce.solve.trace import known_techniques
from loopdeck.deduce.techniques.technique import is_given
from loopdeck.genres.sampler import Statistic
from loopdeck.model import BEYOND, InMargin, view_of
from loopdeck.publish.report import Reviewed
from loopdeck.publish.report.playtest import Playtest
from loopdeck.publish.report.style import (
    BLUE,
    GREY,
    HALF,
    LEVEL_MARKS,
    SMALL,
    TICKS,
    WIDE,
    Chart,
    bars,
    blank,
    by_level,
    finish,
    id_label,
    in_words,
    short,
    widest,
)
from loopdeck.words import capital, counted

_MOST_PANELS = 12
_MOST_NAMED = 12
#: What is left of the tries after some stages of the generator, in their order.
_STAGES = {
    "with a loop": ("layout", "sample", "wind"),
    "not a repeat": ("dedupe",),
    "with its clues": ("climb", "repair", "thin"),  # "wind" and "repair" are in older decks
    "at its grade": ("grade",),
    "proven": ("prove",),
    "kept": ("curate",),
}


def difficulty(deck: Deck, table: pd.DataFrame) -> Chart:
    runs = deck.run_places()
    if len(runs) > _MOST_PANELS:
        runs = {"In playing order": [place for run in runs.values() for place in run]}
    return _curves(deck, table, runs, WIDE, 4)._replace(narrow=_curves(deck, table, runs, 4.4, 2).png)


def _curves(deck: Deck, table: pd.DataFrame, runs: dict[str, list[int]], width: float, across: int) -> Chart:
    across = min(len(runs), across)
    down = math.ceil(len(runs) / across)
    ticks = {name: _ticks(table, run, 3 if width / across < 4 else 5) for name, run in runs.items()}
    # An ID at the end of an axis juts out by up to half its width.
    jut = widest(label for each in ticks.values() for label in each.values()) / 2
    figure = blank((width, 0.8 + 2.3 * down), max(0.47, jut), max(0.1, jut), above=1, below=1)
    figure.subplots_adjust(wspace=2 * jut / (width / across - 2 * jut), hspace=0.5)
    widths = [len(run) ** 0.4 for run in runs.values()] if down == 1 else None
    panels = figure.subplots(down, across, sharey=True, squeeze=False, width_ratios=widths).flatten()
    top, summary = 6 if (table["level"] == BEYOND).any() else 5, {}
    for axes, (name, run) in zip(panels, runs.items(), strict=False):
        rows = table.iloc[run].assign(place=range(len(run)))
        axes.plot(rows["place"], rows["score"], color=GREY, linewidth=1)
        by_level(axes, rows, "place", "score")
        axes.set_xticks([*ticks[name]], ticks[name].values())
        axes.set(title=name, ylim=(0.9, top + 0.1), yticks=range(1, top + 1))
        axes.set_xlabel(f"{deck.genre.noun}s in order")
        axes.margins(x=0.12 if len(run) < 10 else 0.05)
        axes.grid(axis="y")
        scores = rows["score"].dropna()
        summary[name] = f"{scores.min():.2f} to {scores.max():.2f}" if len(scores) else "no scores"
    for axes in panels[len(runs) :]:
        axes.remove()
    for axes in panels[::across]:
        axes.set_ylabel("score (an estimate)")
    _level_legend(figure)
    return finish(figure, "difficulty", "Difficulty curves", in_words(summary))


def _level_legend(figure: Figure) -> None:
    marks = {line.get_label(): line for axes in figure.axes for line in axes.lines}
    if levels := [level for level in LEVEL_MARKS if level in marks]:
        figure.legend([marks[level] for level in levels], levels, loc="lower center", ncols=5)


def _ticks(table: pd.DataFrame, run: list[int], most: int) -> dict[int, str]:
    places = (round(n) for n in np.linspace(0, len(run) - 1, most))
    return {n: id_label(table["id"].iloc[run[n]], run[n]) for n in places}


def _lying_bars(
    axes: Axes, names: list[str], counts: list[int], labels: list[str], colours: Sequence[str]
) -> None:
    """From the top down, with room for the label at the end of each."""
    axes.bar_label(axes.barh(names, counts, color=colours), labels, fontsize=8, padding=2)
    room = widest([max(labels, key=len, default="")], 8) + 0.05
    axes.margins(x=room / (axes.get_position().width * HALF - room))
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.invert_yaxis()


def techniques(reviewed: Reviewed) -> Chart:
    steps = Counter(name for review in reviewed.reviews for name in review.techniques)
    puzzles = Counter(name for review in reviewed.reviews for name in set(review.techniques))
    table = [t for t in known_techniques(reviewed.deck.genre.techniques) if not is_given(t)]
    names = [f"{t.name} ({level_name(t.level)})" for t in table]
    figure = blank((HALF, 0.9 + 0.2 * len(table)), TICKS + widest(names), 0.25)
    axes, colours = figure.subplots(), [LEVEL_MARKS[level_name(t.level)][0] for t in table]
    labels = [f"{puzzles[t.name]:,} ({steps[t.name]:,})" if steps[t.name] else "0" for t in table]
    _lying_bars(axes, names, [puzzles[t.name] for t in table], labels, colours)
    axes.set(xlabel=f"{reviewed.deck.genre.noun}s that use it (steps in all)", ylim=(len(table) - 0.4, -0.6))
    summary = in_words({t.name: puzzles[t.name] for t in table})
    return finish(figure, "techniques", "Use of each technique", summary)


def statistics(deck: Deck, table: pd.DataFrame) -> Iterator[Chart]:
    """Of the clues, and of the loops."""
    genre, nouns, kinds = deck.genre, f"{deck.genre.noun}s", deck.genre.rules.kinds.values()
    every_clue = [clue for entry in deck.entries for clue in entry.puzzle.clues]
    by_name = {kind.name: kind for kind in kinds if kind.is_counted}
    if values := sorted((clue.value, clue.kind) for clue in every_clue if clue.kind in by_name):
        of_kind = ((by_name[name], value) for value, name in values)
        shown = Counter(
            kind.number(value) if kind.is_number else kind.glyph(value) for kind, value in of_kind
        )
        del shown[None]  # among numbers, a clue that has none
        yield bars("clue-values", "Clue values", shown, "value", "clues")
    sides = [kind.name for kind in kinds if isinstance(kind, InMargin)]
    if by_side := Counter(clue.kind for clue in every_clue if clue.kind in sides):
        yield bars("clue-sides", "Clues by side", {side: by_side[side] for side in sides}, "side", "clues")
    optional = [kind for kind in kinds if kind.optional]
    clues = f"{optional[0].name} links" if optional == [genre.rules.link_kind] else "clues"
    spare = "how many it could do without, one at a time"
    counts = {
        "clue-counts": Statistic(capital(f"{clues} per {genre.noun}"), {"clues": clues}),
        "spare-clues": Statistic(f"Spare {clues}", {"spare_clues": spare}),
        **{"-".join(each.title.lower().split()): each for each in genre.sampler.statistics},
    }
    for name, (title, axes) in counts.items():
        rows = table.reindex(columns=[*axes]).dropna()
        if len(rows) and len(axes) == 1:
            (label,) = axes.values()
            yield bars(name, title, Counter(sorted(rows.iloc[:, 0].tolist())), label, nouns)
        elif len(rows):
            yield _heat_map(name, counts[name], rows, nouns)
    if shares := Counter(sorted(int(share * 20 + 1e-9) * 5 for share in table["coverage"].dropna())):
        bands = {str(band): shares[band] for band in range(min(shares), max(shares) + 1, 5)}
        yield bars(
            "coverage",
            "Coverage",
            bands,
            f"% of {view_of(deck.entries[0].puzzle.grid).cell_noun}s used (at least)",
            nouns,
        )


def _heat_map(name: str, statistic: Statistic, rows: pd.DataFrame, nouns: str) -> Chart:
    counts = Counter((int(y), int(x)) for y, x in rows.itertuples(index=False))
    cells = np.zeros([max(4, *values) + 1 for values in zip(*counts, strict=True)])
    most, figure = max(3, *counts.values()), blank(SMALL, 0.55, 0.4)
    axes = figure.subplots()
    for (y, x), count in counts.items():
        cells[y, x] = count
        colour = "white" if count > 0.6 * most else "black"
        axes.text(x, y, str(count), ha="center", va="center", color=colour, fontsize=min(9, 70 / len(cells)))
    shown = axes.imshow(cells, cmap="Blues", origin="lower", vmax=most)
    figure.colorbar(shown, label=nouns, ticks=MaxNLocator(4, integer=True))
    up, across = statistic.axes.values()
    axes.set(xlabel=across, ylabel=up)
    axes.locator_params(integer=True)
    summary = in_words({f"{y} and {x}": count for (y, x), count in sorted(counts.items())})
    return finish(figure, name, statistic.title, f"By {up} and {across}. {summary}")


def funnel(deck: Deck) -> Chart | None:
    if not (records := deck.origin.get("funnel")):
        return None
    reasons = sum((Counter(record["rejected"]) for record in records), Counter[str]())
    left = {"sampled": sum(record["sampled"] for record in records)}
    for label, stages in _STAGES.items():
        rejected = sum(count for reason, count in reasons.items() if reason.startswith(stages))
        left[label] = [*left.values()][-1] - rejected
    commonest = {short(reason, 36): count for reason, count in reasons.most_common(8)}
    figure = blank((HALF, 4.4), TICKS + widest(left | commonest), 0.25)
    figure.subplots_adjust(hspace=0.33)
    panels = ((left, BLUE, "candidates left after each stage"), (commonest, GREY, "candidates rejected"))
    for axes, (counts, colour, label) in zip(figure.subplots(2, 1), panels, strict=True):
        _lying_bars(axes, [*counts], [*counts.values()], [f"{n:,}" for n in counts.values()], [colour])
        axes.set(xlabel=label)
    return finish(
        figure, "funnel", "From sampled to kept", f"{in_words(left)}. Rejected: {in_words(reasons)}"
    )


def times(playtest: Playtest) -> Chart:
    """A panel for each size: on one pair of axes, larger boards would make any grades look right."""
    sizes, named = playtest.sizes, playtest.disagreements.head(_MOST_NAMED)
    fullest = sorted(sizes, key=lambda size: -len(sizes[size]))[:_MOST_PANELS]
    shown = {size: rows for size, rows in sizes.items() if size in fullest}
    labels = {place: id_label(name, place) for place, name in zip(named.index, named["id"], strict=True)}
    across = min(len(shown), 2)
    down = math.ceil(len(shown) / across)
    figure = blank((HALF, 2 + 1.8 * down), 0.75, max(0.15, widest(labels.values(), 8)), above=1, below=1)
    figure.subplots_adjust(wspace=0.3, hspace=0.4)
    for number, (size, rows) in enumerate(shown.items()):
        axes = figure.add_subplot(down, across, number + 1, title=size)
        _times_of_a_size(axes, rows, labels)
        axes.set_xlabel("score (an estimate)" if number >= len(shown) - across else "")
    figure.supylabel("median solve time (seconds, log scale)", fontsize=9)
    _level_legend(figure)
    which = f"the {len(shown)} commonest sizes" if len(shown) < len(sizes) else "size"
    summary = in_words({size: counted(len(rows), "puzzle") for size, rows in shown.items()})
    return finish(figure, "playtest", f"Solve times against score, by {which}", summary)


def _times_of_a_size(axes: Axes, rows: pd.DataFrame, labels: dict[int, str]) -> None:
    by_level(axes, rows, "score", "seconds")
    for place, score, seconds in zip(rows.index, rows["score"], rows["seconds"], strict=True):
        if place in labels:
            axes.annotate(labels[place], (score, seconds), (5, 3), textcoords="offset points", fontsize=8)
    axes.set(yscale="log", ylim=(rows["seconds"].min() / 1.7, rows["seconds"].max() * 1.7))
    axes.xaxis.set_major_locator(MaxNLocator(4))
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid()
