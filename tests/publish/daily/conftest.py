"""A deck of 21 charts, and the command that publishes it."""

from datetime import timedelta
from functools import cache

import pytest
from daily_folder import MONDAY, set_weekdays

from loopdeck.edition import study
from support import edit_json

_explained = cache(study._packed_explanation)


@pytest.fixture(autouse=True)
def each_puzzle_is_solved_once(monkeypatch):
    monkeypatch.setattr(study, "_packed_explanation", _explained)


@pytest.fixture
def deck(charts):
    edit_json(charts, lambda deck: deck.update(puzzles=deck["puzzles"][:63:3]))
    return charts


@pytest.fixture
def publish(cli, deck):
    def run(days=None, *flags, start=MONDAY, to="site", expect=0):
        until = ["--until", MONDAY + timedelta(days - 1)] if days else ["--until", "all"]
        return cli(
            "export", deck, "--format", "daily", "-o", to, "--start", start, *until, *flags, expect=expect
        )

    return run


@pytest.fixture
def week(charts, cards):
    """Two decks: 4x4 charts on Mondays, four cards on Wednesdays and Fridays, and 5x4 charts on Sundays."""
    edit_json(charts, lambda deck: deck.update(puzzles=deck["puzzles"][:11], title="The Week"))
    edit_json(cards, lambda deck: deck.update(puzzles=deck["puzzles"][:4], games=[]))
    set_weekdays(charts, {"4x4": "monday", "5x4": "Sunday"})
    set_weekdays(cards, {"4x4": ["wednesday", "friday"]})
    return [charts, cards]


@pytest.fixture
def export(cli, week):
    """Days are counted from the first Monday, as 1."""

    def run(form, first, last, *flags, decks=week, to=None, expect=0):
        dates = ["--start", MONDAY + timedelta(first - 1), "--until", MONDAY + timedelta(last - 1)]
        own = ["-o", to or "site"] if form == "daily" else ["-o", to or "panels", "--width", "84mm"]
        return cli("export", *decks, "--format", form, *dates, *own, *flags, expect=expect).err

    return run
