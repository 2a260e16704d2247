"""The charts. Each is drawn if the deck has data for it."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from loopdeck.deck import Deck
from loopdeck.deduce.score import level_name
from loopdeck.deduce.steps import is_given
from loopdeck.deduce.trace import known_techniques
from loopdeck.model import Form
from loopdeck.publish.report import Reviewed
from loopdeck.publish.report.playtest import Playtest
from loopdeck.publish.report.style import (
    BLUE,
    GREY,
    LEVEL_MARKS,
    SMALL,
    WIDE,
    Chart,
    bars,
    by_level,
    finish,
    in_words,
    short,
)
from loopdeck.words import capital

_MOST_PANELS = 24
_PANELS_ACROSS = 4
_STAGES = ("sample", "prove", "grade", "dedupe", "curate")


def difficulty(deck: Deck, table: pd.DataFrame) -> Chart:
    index_of = {entry.id: index for index, entry in enumerate(deck.entries)}
    runs = {name: [index_of[entry.id] for entry in run] for name, run in deck.runs().items()}
    if len(runs) > _MOST_PANELS:
        runs = {"In playing order": [index for run in runs.values() for index in run]}
    across = min(len(runs), _PANELS_ACROSS)
    down = math.ceil(len(runs) / across)
    figure = Figure(figsize=(WIDE, 0.6 + 2.6 * down))
    widths = [len(run) ** 0.6 for run in runs.values()] if down == 1 else None
    panels = figure.subplots(down, across, sharey=True, squeeze=False, width_ratios=widths).flatten()
    top = 6 if (table["level"] == "beyond").any() else 5
    summary = {}
    for axes, (name, run) in zip(panels, runs.items(), strict=False):
        rows = table.iloc[run].assign(place=range(len(run)))
        axes.plot(rows["place"], rows["score"], color=GREY, linewidth=1)
        by_level(axes, rows, "place", "score")
        ticks = sorted({round(place) for place in np.linspace(0, len(run) - 1, 3 if len(run) < 20 else 4)})
        axes.set_xticks(ticks, [short(rows["id"].iloc[place]) for place in ticks])
        axes.set(title=name, ylim=(1, top), yticks=range(1, top + 1), xlabel=f"{deck.genre.noun}s in order")
        axes.margins(x=0.12 if len(run) < 10 else 0.05)
        axes.grid(axis="y")
        summary[name] = f"{rows['score'].min():.2f} to {rows['score'].max():.2f}"
    for axes in panels[len(runs) :]:
        axes.remove()
    for axes in panels[::across]:
        axes.set_ylabel("score (an estimate)")
    marks = {
        label: mark
        for axes in figure.axes
        for mark, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    if levels := [level for level in LEVEL_MARKS if level in marks]:
        figure.legend([marks[level] for level in levels], levels, loc="upper right", ncols=5, borderaxespad=0)
    return finish(figure, "difficulty", "Difficulty curves", in_words(summary))


def techniques(reviewed: Reviewed) -> Chart:
    steps = Counter(step["technique"] for review in reviewed.reviews for step in review.steps)
    puzzles = Counter(
        name for review in reviewed.reviews for name in {step["technique"] for step in review.steps}
    )
    table = [t for t in known_techniques(reviewed.deck.genre.techniques) if not is_given(t)]
    figure = Figure(figsize=(WIDE, 0.9 + 0.22 * len(table)))
    labels = [f"{technique.name} ({level_name(technique.level)})" for technique in table]
    colours = [LEVEL_MARKS[level_name(technique.level)][0] for technique in table]
    panels = ((puzzles, f"{reviewed.deck.genre.noun}s that use it"), (steps, "steps in all"))
    for axes, (counts, label) in zip(figure.subplots(1, 2, sharey=True), panels, strict=True):
        drawn = axes.barh(labels, [counts[technique.name] for technique in table], color=colours)
        axes.bar_label(drawn, fontsize=8, padding=2, fmt="{:,.0f}")
        axes.set(xlabel=label, ylim=(len(table) - 0.4, -0.6))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return finish(
        figure, "techniques", "Use of each technique", in_words({t.name: puzzles[t.name] for t in table})
    )


def clue_statistics(deck: Deck, table: pd.DataFrame) -> Iterator[Chart]:
    nouns, kinds = f"{deck.genre.noun}s", deck.genre.rules.kinds
    sides = [name for name, kind in kinds.items() if kind.form is Form.SLOTS]
    if outside := [clue for entry in deck.entries for clue in entry.puzzle.clues if clue.kind in sides]:
        values, by_side = (
            Counter(sorted(clue.value for clue in outside)),
            Counter(clue.kind for clue in outside),
        )
        yield bars("clue-values", "Clue values", values, "value", "clues")
        yield bars("clue-sides", "Clues by side", {side: by_side[side] for side in sides}, "side", "clues")
    clue_noun = "clues" if sides else "fixed links"
    for column, name, title, label in (
        ("clues", "clue-counts", capital(f"{clue_noun} per {deck.genre.noun}"), clue_noun),
        ("spare_clues", "spare-clues", f"Spare {clue_noun}", "how many could each go, leaving it unique"),
        ("blocked", "blocked-cells", "Blocked cells", "blocked cells"),
        ("crossings", "crossings", "Crossings", "crossings in the answer"),
    ):
        if counts := Counter(sorted(map(int, table[column].dropna()))):
            yield bars(name, title, counts, label, nouns)
    if shares := Counter(sorted(int(share * 20 + 1e-9) * 5 for share in table["coverage"].dropna())):
        bands = {str(band): shares[band] for band in range(min(shares), max(shares) + 1, 5)}
        yield bars("coverage", "Coverage", bands, "% of cells used (at least)", nouns)
    if table["h"].notna().any():
        yield _seam_totals(table.dropna(subset="h"), nouns)


def _seam_totals(table: pd.DataFrame, nouns: str) -> Chart:
    counts = Counter(zip(map(int, table["h"]), map(int, table["v"]), strict=True))
    cells = np.zeros([max(4, *totals) + 1 for totals in zip(*counts, strict=True)])
    figure = Figure(figsize=SMALL)
    axes = figure.subplots()
    for (h, v), count in counts.items():
        cells[h, v] = count
        colour = "white" if count > 0.6 * max(counts.values()) else "black"
        axes.text(v, h, str(count), ha="center", va="center", color=colour, fontsize=min(9, 70 / len(cells)))
    shown = axes.imshow(cells, cmap="Blues", origin="lower")
    figure.colorbar(shown, label=nouns, ticks=MaxNLocator(4, integer=True))
    axes.set(xlabel="V (column wraps)", ylabel="H (row wraps)")
    axes.locator_params(integer=True)
    return finish(
        figure,
        "seam-totals",
        "Seam totals",
        in_words({f"H {h} V {v}": n for (h, v), n in sorted(counts.items())}),
    )


def funnel(deck: Deck) -> Chart | None:
    if not (records := deck.origin.get("funnel")):
        return None
    reasons = sum((Counter(record["rejected"]) for record in records), Counter[str]())
    left = {"sampled": sum(record["sampled"] for record in records)}
    for stage, label in zip(
        _STAGES, ("given clues", "proven", "at its grade", "not a repeat", "kept"), strict=True
    ):
        left[label] = [*left.values()][-1] - sum(
            n for reason, n in reasons.items() if reason.startswith(stage)
        )
    figure = Figure(figsize=(WIDE, 2.6))
    panels = (
        (left, BLUE, "candidates left after each stage"),
        (dict(reasons.most_common(8)), GREY, "candidates rejected"),
    )
    for axes, (counts, colour, label) in zip(figure.subplots(1, 2), panels, strict=True):
        drawn = axes.barh([short(key, 48) for key in counts], list(counts.values()), color=colour)
        axes.bar_label(drawn, fontsize=8, padding=2, fmt="{:,.0f}")
        axes.set(xlabel=label)
        axes.margins(x=0.1)
        axes.invert_yaxis()
    return finish(
        figure, "funnel", "From sampled to kept", f"{in_words(left)}. Rejected: {in_words(reasons)}"
    )


def times(playtest: Playtest) -> Chart:
    figure = Figure(figsize=(WIDE, 3.8))
    axes = figure.subplots()
    by_level(axes, playtest.puzzles, "score", "seconds")
    for _, row in playtest.disagreements.head(12).iterrows() if playtest.correlation else ():
        axes.annotate(
            short(row["id"]), (row["score"], row["seconds"]), (5, 3), textcoords="offset points", fontsize=8
        )
    axes.set(xlabel="score (an estimate)", ylabel="median solve time (seconds, log scale)", yscale="log")
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid()
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return finish(
        figure, "playtest", "Solve times against score", f"{len(playtest.puzzles)} puzzles with times"
    )
