"""A deck of 21 charts, and the command that publishes it."""

from datetime import timedelta

import pytest
from daily_folder import MONDAY

from support import edit_json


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
