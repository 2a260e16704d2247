"""Putting the report together."""

import base64
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import pandas as pd

from loopdeck._version import __version__
from loopdeck.deck import Deck
from loopdeck.formats.playtest import Solve
from loopdeck.publish.report import Reviewed, charts
from loopdeck.publish.report.findings import Finding, findings
from loopdeck.publish.report.playtest import FEWEST_PUZZLES, Playtest, compare, unknown_ids
from loopdeck.publish.report.sheet import sheet_data
from loopdeck.publish.report.style import LEVEL_MARKS, Chart, house_style
from loopdeck.publish.report.table import puzzle_table, puzzles_csv
from loopdeck.publish.webpage import Markup, bundle, fill, json_island, tag
from loopdeck.words import counted, listed

_WEB = Path(__file__).parent / "web"
_SHOWN = 8  # of each kind of finding, before the rest are folded away
_MOST_BUTTONS = 40
NOT_PLAYTESTED = "These grades are a solver's estimate, and are not playtested."


class _Section:
    """One deck's parts of the page."""

    def __init__(self, reviewed: Reviewed, first: int, prefix: str, saved: dict[str, bytes]) -> None:
        self.reviewed, self.deck, self.first, self.prefix, self.saved = (
            reviewed,
            reviewed.deck,
            first,
            prefix,
            saved,
        )
        self.table = puzzle_table(reviewed)
        self.findings = list(findings(reviewed))

    def button(self, index: int) -> Markup:
        return tag("button", self.deck.entries[index].id, class_="chip", data_open=self.first + index)

    def figure(self, chart: Chart) -> Markup:
        self.saved[f"{self.prefix}-{chart.name}.png"] = chart.png
        source = f"data:image/png;base64,{base64.b64encode(chart.png).decode()}"
        return tag("figure", tag("img", src=source, alt=f"{chart.title}. {chart.summary}"))

    def attention(self) -> Markup:
        def item(finding: Finding) -> Markup:
            buttons = map(self.button, finding.puzzles[:_MOST_BUTTONS])
            return tag("li", tag("b", finding.kind), tag("span", finding.text, " ", *buttons))

        seen, shown, folded = Counter[str](), list[Markup](), list[Markup]()
        for finding in self.findings:
            seen[finding.kind] += 1
            (shown if seen[finding.kind] <= _SHOWN else folded).append(item(finding))
        parts = [tag("ul", *shown, class_="findings") if shown else tag("p", "Nothing needs attention.")]
        if folded:
            parts.append(
                tag("details", tag("summary", f"{len(folded):,} more"), tag("ul", *folded, class_="findings"))
            )
        return tag(
            "div",
            tag("h3", self.deck.title),
            tag("p", _summary(self.deck, self.table), class_="quiet"),
            *parts,
        )

    def charts(self) -> Markup:
        deck, funnel = self.deck, charts.funnel(self.deck)
        return tag(
            "section",
            tag("h2", deck.title),
            self.figure(charts.difficulty(deck, self.table)),
            self.figure(charts.techniques(self.reviewed)),
            tag("div", *map(self.figure, charts.clue_statistics(deck, self.table)), class_="small-charts"),
            self.figure(funnel)
            if funnel
            else tag("p", "This deck was not generated, so it has no funnel.", class_="quiet"),
            id=self.prefix,
        )

    def playtest(self, result: Playtest) -> Iterator[Markup]:
        yield tag("h3", self.deck.title)
        puzzles = result.puzzles
        hinted = (
            f" {counted(result.hinted, 'solve')} with a hint "
            f"{'is' if result.hinted == 1 else 'are'} left out." * bool(result.hinted)
        )
        if puzzles.empty:
            yield tag("p", f"There are no unaided times for this deck. {NOT_PLAYTESTED}{hinted}")
            return
        sample = (
            f"n = {counted(len(puzzles), 'puzzle')}, from {counted(int(puzzles['solves'].sum()), 'solve')}"
        )
        if result.correlation:
            rho, low, high = result.correlation
            unsure = " The interval includes 0, so these times do not confirm the scores." * (
                low <= 0 <= high
            )
            text = (
                "Rank correlation of score with median time: "
                f"{rho:.2f} (95% interval {low:.2f} to {high:.2f}; {sample}).{unsure}"
            )
        else:
            text = (
                f"Too little data for a rank correlation ({sample}). "
                f"It needs {FEWEST_PUZZLES} puzzles, with differing scores and times."
            )
        yield tag("p", text + hinted)
        yield self.figure(charts.times(result))
        if result.correlation:
            yield tag("h4", "Where people and the grade disagree")
            apart = result.disagreements
            rows = [
                tag(
                    "li",
                    tag("b", "Plays harder" if row["gap"] > 0 else "Plays easier"),
                    tag(
                        "span",
                        self.button(index),
                        f" is {row['level']} ({row['score']:.2f}), "
                        f"and took {row['seconds']:.0f} s over {counted(int(row['solves']), 'solve')}.",
                    ),
                )
                for index, row in zip(apart.index, apart.to_dict("records"), strict=True)
            ]
            yield tag("ul", *rows, class_="findings") if rows else tag("p", "Nowhere by much.")


def _summary(deck: Deck, table: pd.DataFrame) -> str:
    levels = Counter(table["level"])
    mix = listed(f"{levels[level]:,} {level}" for level in LEVEL_MARKS if levels[level])
    return f"{counted(len(table), deck.genre.noun)}{': ' * bool(mix)}{mix}."


def _playtests(sections: Sequence[_Section], solves: list[Solve] | None) -> Iterator[Markup]:
    if not solves:
        yield tag(
            "p",
            f"{NOT_PLAYTESTED} To compare them with solve times, add ",
            tag("code", "--playtest times.csv"),
            ".",
        )
        return
    if unknown := unknown_ids([section.table for section in sections], solves):
        yield tag("p", tag("b", "Unknown IDs, left out: "), ", ".join(unknown))
    for section in sections:
        yield from section.playtest(compare(section.table, solves))
    yield tag(
        "p",
        "A score measures reasoning, not length, so a larger board can take longer at the same score.",
        class_="quiet",
    )


def report_page(decks: Sequence[Reviewed], solves: list[Solve] | None) -> dict[str, bytes]:
    """The report's files by name."""
    saved: dict[str, bytes] = {}
    sections, genres = [], Counter[str]()
    for reviewed, first in zip(
        decks, accumulate((len(item.reviews) for item in decks), initial=0), strict=False
    ):
        name = reviewed.deck.genre.name
        genres[name] += 1
        sections.append(
            _Section(reviewed, first, name if genres[name] == 1 else f"{name}-{genres[name]}", saved)
        )

    def each(part: Callable[[_Section], Markup]) -> Markup:
        return Markup("".join(map(part, sections)))

    tables = [section.table for section in sections]
    flagged = [{index for finding in section.findings for index in finding.puzzles} for section in sections]
    with house_style():
        page = fill(
            (_WEB / "page.html").read_text("utf-8"),
            title=listed(section.deck.title for section in sections),
            caveat="Grades are a solver's estimate; see the playtest below." if solves else NOT_PLAYTESTED,
            version=__version__,
            links=each(lambda section: tag("a", section.deck.title, href=f"#{section.prefix}")),
            attention=each(_Section.attention),
            decks=each(_Section.charts),
            playtests=Markup("".join(_playtests(sections, solves))),
            styles=Markup((_WEB / "page.css").read_text("utf-8")),
            data=json_island(sheet_data(decks, tables, flagged)),
            script=bundle(_WEB / "sheet.js"),
        )
    return saved | {"puzzles.csv": puzzles_csv(tables).encode(), "index.html": page.encode()}
