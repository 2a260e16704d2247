"""The playable atlas: one HTML file, with its script, styles and puzzles inlined."""

import hashlib
import json
from pathlib import Path
from typing import Any

from loopdeck._version import __version__
from loopdeck.deck import Deck, Entry
from loopdeck.model import Puzzle
from loopdeck.publish import Worked
from loopdeck.publish.webpage import Markup, bundle, fill, json_island

_WEB = Path(__file__).parent / "web"


def progress_key(puzzle: Puzzle) -> str:
    """What a player's progress is stored under. Saved games depend on it, so it must never change."""
    content = [puzzle.rules.name, puzzle.grid.width, puzzle.grid.height, puzzle.fields()]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:24]


def _chart(entry: Entry, show_grade: bool) -> dict[str, Any]:
    chart = {key: value for key, value in entry.to_json().items() if key not in ("grade", "shelf")}
    level = entry.grade.level if entry.grade and show_grade else ""
    return chart | {
        "key": progress_key(entry.puzzle),
        "level": level,
        "facts": " ".join(entry.puzzle.spoken()),
    }


def atlas_page(deck: Deck, worked: Worked) -> str:
    genre = deck.genre
    data = {
        "title": deck.title,
        "genre": {"noun": genre.noun, "wrap": genre.rules.wrap, "mayCross": genre.rules.may_cross},
        "games": deck.games,
        "charts": [_chart(entry, deck.show_grades) for run in deck.runs().values() for entry in run],
        "demo": _chart(worked.entry, False) | {"steps": worked.explanation.steps},
    }
    styles = "\n".join((_WEB / name).read_text("utf-8") for name in ("page.css", "board.css"))
    return fill(
        (_WEB / "page.html").read_text("utf-8"),
        title=deck.title,
        imprint=deck.imprint,
        game=genre.title,
        noun=genre.noun,
        version=__version__,
        rules=Markup((genre.folder / "players.html").read_text("utf-8")),
        styles=Markup(styles),
        data=json_island(data),
        script=bundle(_WEB / "main.js"),
    )
