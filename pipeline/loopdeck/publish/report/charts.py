"""The charts. Each is drawn if the deck has data for it."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from loopdeck.deck import Deck
from loopdeck.deduce.solve.score import level_name
from loopdeck.deduce.solve.trace import known_techniques
from loopdeck.deduce.techniques.technique import is_given
from loopdeck.genres.sampler import Statistic
from loopdeck.model import BEYOND, Form
from loopdeck.model.view import view_of
from loopdeck.publish.report import Reviewed
from loopdeck.publish.report.playtest import Playtest
from loopdeck.publish.report.style import (
    BLUE,
    GREY,
    HALF,
    LEVEL_MARKS,
    SMALL,
    WIDE,
    Chart,
    bars,
    by_level,
    finish,
    id_label,
    in_words,
    short,
)
from loopdeck.words import capital, counted

_MOST_PANELS = 12
_MOST_NAMED = 12
_STAGES = ("sample", "prove", "grade", "dedupe", "curate")


def difficulty(deck: Deck, table: pd.DataFrame) -> Chart:
    runs = deck.run_places()
    if len(runs) > _MOST_PANELS:
        runs = {"In playing order": [place for run in runs.values() for place in run]}
    return _curves(deck, table, runs, WIDE, 4)._replace(narrow=_curves(deck, table, runs, 4.4, 2).png)


def _curves(deck: Deck, table: pd.DataFrame, runs: dict[str, list[int]], width: float, across: int) -> Chart:
    across = min(len(runs), across)
    down = math.ceil(len(runs) / across)
    figure = Figure(figsize=(width, 0.8 + 2.3 * down))
    widths = [len(run) ** 0.4 for run in runs.values()] if down == 1 else None
    panels = figure.subplots(down, across, sharey=True, squeeze=False, width_ratios=widths).flatten()
    top, summary, marks = 6 if (table["level"] == BEYOND).any() else 5, {}, dict[str, Artist]()
    for axes, (name, run) in zip(panels, runs.items(), strict=False):
        rows = table.iloc[run].assign(place=range(len(run)))
        axes.plot(rows["place"], rows["score"], color=GREY, linewidth=1)
        by_level(axes, rows, "place", "score")
        marks |= {label: mark for mark, label in zip(*axes.get_legend_handles_labels(), strict=True)}
        ticks = sorted({round(n) for n in np.linspace(0, len(run) - 1, 3 if width / across < 4 else 5)})
        axes.set_xticks(ticks, [id_label(rows["id"].iloc[n], run[n]) for n in ticks])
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
    if levels := [level for level in LEVEL_MARKS if level in marks]:
        handles = [marks[level] for level in levels]
        figure.legend(
            handles, levels, loc="outside lower center", ncols=5, columnspacing=0.6, handletextpad=0
        )
    return finish(figure, "difficulty", "Difficulty curves", in_words(summary))


def techniques(reviewed: Reviewed) -> Chart:
    steps = Counter(name for review in reviewed.reviews for name in review.techniques)
    puzzles = Counter(name for review in reviewed.reviews for name in set(review.techniques))
    table = [t for t in known_techniques(reviewed.deck.genre.techniques) if not is_given(t)]
    figure = Figure(figsize=(HALF, 0.9 + 0.2 * len(table)))
    axes = figure.subplots()
    drawn = axes.barh(
        [f"{t.name} ({level_name(t.level)})" for t in table],
        [puzzles[t.name] for t in table],
        color=[LEVEL_MARKS[level_name(t.level)][0] for t in table],
    )
    labels = [f"{puzzles[t.name]:,} ({steps[t.name]:,})" if steps[t.name] else "0" for t in table]
    axes.bar_label(drawn, labels, fontsize=8, padding=2)
    axes.set(xlabel=f"{reviewed.deck.genre.noun}s that use it (steps in all)", ylim=(len(table) - 0.4, -0.6))
    axes.margins(x=0.3)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    summary = in_words({t.name: puzzles[t.name] for t in table})
    return finish(figure, "techniques", "Use of each technique", summary)


def statistics(deck: Deck, table: pd.DataFrame) -> Iterator[Chart]:
    """Of the clues, and of the loops."""
    genre, nouns, kinds = deck.genre, f"{deck.genre.noun}s", deck.genre.rules.kinds.values()
    every_clue = [clue for entry in deck.entries for clue in entry.puzzle.clues]
    by_name = {kind.name: kind for kind in kinds if kind.is_counted}
    if values := sorted((clue.value, clue.kind) for clue in every_clue if clue.kind in by_name):
        shown = (value if by_name[name].is_number else by_name[name].glyph(value) for value, name in values)
        yield bars("clue-values", "Clue values", Counter(shown), "value", "clues")
    sides = [kind.name for kind in kinds if kind.form is Form.SLOTS]
    if by_side := Counter(clue.kind for clue in every_clue if clue.kind in sides):
        yield bars("clue-sides", "Clues by side", {side: by_side[side] for side in sides}, "side", "clues")
    optional = [kind for kind in kinds if kind.optional]
    clues = f"{optional[0].name} links" if [kind.form for kind in optional] == [Form.LINKS] else "clues"
    spare = "how many could each go, leaving it unique"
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
    most, figure = max(3, *counts.values()), Figure(figsize=SMALL)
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
    for stage, label in zip(
        _STAGES, ("given clues", "proven", "at its grade", "not a repeat", "kept"), strict=True
    ):
        left[label] = [*left.values()][-1] - sum(
            n for reason, n in reasons.items() if reason.startswith(stage)
        )
    figure = Figure(figsize=(HALF, 4.4))
    panels = (
        (left, BLUE, "candidates left after each stage"),
        (dict(reasons.most_common(8)), GREY, "candidates rejected"),
    )
    for axes, (counts, colour, label) in zip(figure.subplots(2, 1), panels, strict=True):
        drawn = axes.barh([short(key, 36) for key in counts], list(counts.values()), color=colour)
        axes.bar_label(drawn, fontsize=8, padding=2, fmt="{:,.0f}")
        axes.set(xlabel=label)
        axes.margins(x=0.18)
        axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
        axes.invert_yaxis()
    return finish(
        figure, "funnel", "From sampled to kept", f"{in_words(left)}. Rejected: {in_words(reasons)}"
    )


def times(playtest: Playtest) -> Chart:
    figure = Figure(figsize=(HALF, 3.8))
    axes = figure.subplots()
    by_level(axes, playtest.puzzles, "score", "seconds")
    named = playtest.disagreements.head(_MOST_NAMED)
    for place, row in zip(named.index, named.to_dict("records"), strict=True):
        point = (row["score"], row["seconds"])
        axes.annotate(id_label(row["id"], place), point, (5, 3), textcoords="offset points", fontsize=8)
    axes.set(xlabel="score (an estimate)", ylabel="median solve time (seconds, log scale)", yscale="log")
    axes.set_ylim(playtest.puzzles["seconds"].min() / 1.7, playtest.puzzles["seconds"].max() * 1.7)
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid()
    figure.legend(loc="outside lower center", ncols=5, columnspacing=0.6, handletextpad=0)
    summary = f"{counted(len(playtest.puzzles), 'puzzle')} with times"
    return finish(figure, "playtest", "Solve times against score", summary)
