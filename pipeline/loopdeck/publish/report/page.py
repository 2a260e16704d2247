"""Putting the report together."""

import base64
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from loopdeck._version import __version__
from loopdeck.deck.naming import keyed
from loopdeck.formats.playtest import Timing
from loopdeck.publish.report import Address, Reviewed, charts
from loopdeck.publish.report.findings import findings
from loopdeck.publish.report.pace import FEWEST_TIMED, about_minutes
from loopdeck.publish.report.playtest import FEWEST_OF_A_SIZE, FEWEST_PUZZLES, clock, compare, strays
from loopdeck.publish.report.replay import BOARDS_PER_PACK
from loopdeck.publish.report.style import LEVEL_MARKS, Chart, house_style
from loopdeck.publish.report.table import puzzle_table, puzzles_csv, with_times
from loopdeck.publish.report.weakest import weakest
from loopdeck.publish.webpage import render
from loopdeck.words import counted, listed

MOST_PACKED = 8_000_000  # bytes within the page; any further packs are files beside it
_SORTS = (
    "score",
    "effort",
    "insights",
    "onset",
    "clues",
    "spare_clues",
    "coverage",
    "likeness",
    "steps",
    "lookahead",
)


class _Section:
    """One deck's part of the page."""

    def __init__(
        self,
        reviewed: Reviewed,
        address: Address,
        timings: list[Timing],
        name: str,
        earlier: Sequence["_Section"],
    ) -> None:
        self.reviewed, self.address, self.name = reviewed, address, name
        self.deck, self.handles = (deck := reviewed.deck), deck.handles()
        self.number, self.first = len(earlier), sum(len(other.handles) for other in earlier)
        repeats = sum(other.deck.genre is deck.genre for other in earlier)
        self.prefix = f"{deck.genre.name}-{repeats + 1}" if repeats else deck.genre.name
        table = puzzle_table(reviewed).assign(deck=name)
        self.playtest = compare(table, list(table["key"]), timings) if timings else None
        self.table = with_times(table, self.playtest) if self.playtest else table
        self.findings, self.weakest = findings(reviewed, self.playtest), weakest(reviewed)
        levels = Counter(table["level"])
        mix = listed(f"{levels[level]:,} {level}" for level in LEVEL_MARKS if levels[level])
        self.summary = counted(len(table), deck.genre.noun) + (f": {mix}." if mix else ".")
        named = table.assign(id=self.handles)
        self.difficulty, self.statistics = charts.difficulty(deck, named), [*charts.statistics(deck, table)]
        self.techniques, self.funnel = charts.techniques(reviewed), charts.funnel(deck)
        self.times = charts.times(self.playtest) if self.playtest and len(self.playtest.puzzles) else None

    def file_of(self, chart: Chart) -> str:
        return f"{self.prefix}-{chart.name}.png"

    def files(self) -> dict[str, bytes]:
        drawn = (self.difficulty, *self.statistics, self.techniques, self.funnel, self.times)
        return {self.file_of(chart): chart.png for chart in drawn if chart}

    def boards(self, sorts: Sequence[str]) -> Iterator[dict[str, Any]]:
        """What the contact sheet filters and sorts by."""
        flags, times = defaultdict(list), defaultdict(list)
        for finding in self.findings:
            for text, places in finding.instances:
                for place in places:
                    flags[place].append((finding.kind, text))
        for place, timing, left_out in self.playtest.times if self.playtest else ():
            times[place].append((clock(timing.seconds), timing.player, left_out))
        weaknesses = {places[0]: text for text, places in self.weakest}
        columns = self.table.reindex(columns=["size", "level", "hardest", *sorts])
        rows = columns.astype(object).where(columns.notna(), None).to_dict("records")
        for place, (entry, review) in enumerate(zip(self.deck.entries, self.reviewed.reviews, strict=True)):
            extras = {key: getattr(entry, key) for key in ("title", "author", "note", "pinned")}
            extras |= {"flags": flags[place], "times": times[place], "weakness": weaknesses.get(place)}
            if seconds := rows[place].get("seconds"):
                extras["median"] = clock(seconds)
            if "minutes" in self.table and review.effort:
                extras["estimate"] = about_minutes(self.table["minutes"][place])
            yield {
                "id": self.handles[place],
                "deck": self.number,
                "key": entry.key[:8],
                "keyed": keyed(self.handles[place], entry),
                **{str(key): value for key, value in rows[place].items()},
                **{key: value for key, value in extras.items() if value},
                # Not the table's, which would be rounded twice.
                "onset": review.insights.onset if review.level else None,
                "likeness": review.likeness,
                "levels": "".join(map(str, review.step_levels)),
                "insightSteps": review.insights.steps,
                "techniques": sorted(set(review.techniques)),
                "nearest": None if review.nearest is None else self.first + review.nearest,
            }


def _names(decks: Sequence[tuple[Reviewed, Address]]) -> list[str]:
    """Titles; where two are the same, with their files, and failing that with numbers."""
    titles = Counter(reviewed.deck.title for reviewed, _ in decks)
    names = [
        each.deck.title if titles[each.deck.title] == 1 else f"{each.deck.title} ({address.typed})"
        for each, address in decks
    ]
    return [name if names.count(name) == 1 else f"{name} {n}" for n, name in enumerate(names, 1)]


def _packs(sections: Sequence[_Section]) -> Iterator[tuple[str, str, bool]]:
    """Each one's name, its content, and whether the page has room for it."""
    size = 0
    for part, kind in enumerate(("pictures", "replays")):
        for section in sections:
            for number, pair in enumerate(section.reviewed.packs):
                size += len(pair[part])
                yield f"{kind}-{section.number}-{number}", pair[part], size <= MOST_PACKED


def report_page(decks: Sequence[tuple[Reviewed, Address]], timings: list[Timing]) -> dict[str, bytes]:
    """The report's files by name."""
    sections: list[_Section] = []
    with house_style():
        for (reviewed, address), name in zip(decks, _names(decks), strict=True):
            sections.append(_Section(reviewed, address, timings, name, sections))
    statistics = (each for section in sections for each in section.deck.genre.sampler.statistics)
    sorts = [*dict.fromkeys([*_SORTS, *(measure for each in statistics for measure in each.axes)])]
    if timings:
        sorts.insert(1, "seconds")
    boards, packs = [board for section in sections for board in section.boards(sorts)], [*_packs(sections)]
    levels = {board["level"] for board in boards}
    page = render(
        "publish/report/web/page.html",
        title=listed(dict.fromkeys(section.deck.title for section in sections)),
        version=__version__,
        sections=sections,
        tested=bool(timings),
        strays=strays(timings, [section.deck for section in sections]),
        fewest_timed=FEWEST_TIMED,
        about_minutes=about_minutes,
        fewest_puzzles=FEWEST_PUZZLES,
        fewest_of_a_size=FEWEST_OF_A_SIZE,
        sizes=dict.fromkeys(board["size"] for board in boards),
        levels=[level for level in LEVEL_MARKS if level in levels],
        techniques=sorted({name for board in boards for name in board["techniques"]}),
        sorts=sorts,
        packs=packs,
        data={
            "boards": boards,
            "decks": [{"name": s.name, "first": s.first, **s.address._asdict()} for s in sections],
            "colours": [colour for colour, _ in LEVEL_MARKS.values()],
            "perPack": BOARDS_PER_PACK,
        },
        marks=LEVEL_MARKS,
        clock=clock,
        counted=counted,
        listed=listed,
        quote=shlex.quote,
        embedded=lambda png: f"data:image/png;base64,{base64.b64encode(png).decode()}",
    )
    files = {name: png for section in sections for name, png in section.files().items()}
    for name, content, within in packs:
        if not within:
            files[f"boards/{name}.js"] = (
                f'document.getElementById("{name}").textContent = "{content}";\n'.encode()
            )
    table = puzzles_csv([section.table for section in sections])
    return files | {"puzzles.csv": table.encode(), "index.html": page.encode()}
