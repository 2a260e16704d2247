from pathlib import Path

import pytest

RECIPE = 'genre = "round-trip"\nseed = 1\n[[shelf]]\nsize = "5x5"\ngrades = { easy = 2, hard = 2 }\n'


@pytest.fixture(scope="session")
def _first_build():
    return {}


@pytest.fixture
def built(cli, _first_build):
    """A built deck of four charts, from r.toml. It is built once, and copied for each test."""
    if not _first_build:
        Path("r.toml").write_text(RECIPE)
        cli("build", "r.toml", "--jobs", 1, expect=0)
        _first_build.update({path: path.read_bytes() for path in Path().rglob("*") if path.is_file()})
    for path, content in _first_build.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return Path("generated/round-trip/deck.json")
