from pathlib import Path

import pytest

import loopdeck
from support import read_json


@pytest.fixture(scope="session")
def _twelve():
    return {}


@pytest.fixture
def deck(cli, _twelve):
    """Twelve 5x5 charts in rising order, three of each level, of which the report has nothing to say."""
    path = Path("my deck.json")
    if not _twelve:
        grades = dict.fromkeys(("easy", "medium", "hard", "expert"), 3)
        loopdeck.generate("round-trip", size="5x5", grades=grades, likeness=0.75, seed=1).save(path)
        _twelve["bytes"] = path.read_bytes()
    path.write_bytes(_twelve["bytes"])
    assert len(read_json(path)["puzzles"]) == 12
    return path
