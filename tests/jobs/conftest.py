import json
import shutil
from pathlib import Path

import pytest

import loopdeck
from loopdeck.edition import folder as edition
from loopdeck.edition.chapter_notes import chapters_in
from loopdeck.publish.print.book.chapters import divided
from support import run_process

RECIPE = 'genre = "round-trip"\nseed = 1\n[[shelf]]\nsize = "5x5"\ngrades = { easy = 2, hard = 2 }\n'


@pytest.fixture(scope="session")
def _first_build(made_once):
    def build_in(folder):
        folder.mkdir()
        (folder / "r.toml").write_text(RECIPE)
        assert run_process("build", "r.toml", "--jobs", 1, cwd=folder).returncode == 0

    return made_once("built", build_in)


@pytest.fixture
def built(cli, _first_build):
    """A built deck of four charts, from r.toml. It is built once, and copied for each test."""
    shutil.copytree(_first_build, Path(), dirs_exist_ok=True)
    return Path("generated/round-trip/deck.json")


@pytest.fixture
def quick_exports(monkeypatch, no_report):
    """Stand-ins for the slow renderers, which still show which deck they were made from. A book is the IDs
    of each chapter, by its number."""

    def render(deck, form, options, _, folder):
        shown = [deck.title, [(entry.id, entry.title) for entry in deck.entries]]
        if form == "book":
            parts = enumerate(divided(deck, chapters_in(options.book)), 1)
            shown = {number: [entry.id for entry in part] for number, part in parts if part}
        return {"players.pdf": b"", "guide.pdf": b""} if form == "pdf" else json.dumps(shown).encode()

    monkeypatch.setattr(edition, "render", render)


@pytest.fixture(scope="session")
def _small_deck(tmp_path_factory):
    path = tmp_path_factory.mktemp("small") / "deck.json"
    loopdeck.generate("round-trip", size="4x4", count=4, grade="easy", seed=1).save(path)
    return path


@pytest.fixture
def small(cli, _small_deck):
    """A deck of four easy charts, with no exports beside it."""
    return Path(shutil.copy(_small_deck, "deck.json"))
