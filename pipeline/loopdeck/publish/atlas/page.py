"""The playable atlas: one HTML file, with its script, styles and puzzles inlined."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from markupsafe import Markup

from loopdeck._version import __version__
from loopdeck.deck import Deck
from loopdeck.publish import Worked
from loopdeck.publish.atlas.chart import Study, chart_data
from loopdeck.publish.atlas.texts import Texts
from loopdeck.publish.webpage import render

_SHELF = 3  # puzzles; shorter runs of a size share a shelf


def atlas_page(deck: Deck, worked: Worked, studies: Iterable[Study | None]) -> str:
    """`studies` go with the deck's entries. With None, a puzzle's hints give links but no reasons."""
    return render("publish/atlas/web/page.html", **page_values(deck, worked, studies))


def page_values(deck: Deck, worked: Worked, studies: Iterable[Study | None]) -> dict[str, Any]:
    """What page.html needs, as does any template that extends it."""
    genre, texts = deck.genre, Texts()
    pairs = zip(deck.entries, studies, strict=True)
    charts = [chart_data(entry, study, deck.show_grades, texts) for entry, study in pairs]
    demo = chart_data(worked.entry, Study(worked.explanation), False, texts)
    return {
        "deck": deck,
        "version": __version__,
        "rules": Markup(genre.players_html),
        "data": {
            "noun": genre.noun,
            "shelves": _shelves(deck),
            "charts": charts,
            "demo": demo,
            **texts.packed(),
        },
    }


def _shelves(deck: Deck) -> list[dict[str, Any]]:
    runs = list(deck.run_places().items())
    games = len(deck.games)
    shelves = [{"name": name, "places": places} for name, places in runs[:games]]
    for short, group in groupby((places for _, places in runs[games:]), lambda run: len(run) < _SHELF):
        for places in [[place for run in group for place in run]] if short else group:
            sizes = {deck.entries[place].puzzle.grid.size.replace("x", " × ") for place in places}
            shelves.append({"name": sizes.pop() if len(sizes) == 1 else "Mixed sizes", "places": places})
    return shelves
