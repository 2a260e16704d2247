"""A genre with a new kind of clue is one folder and one verifier rule, dropped into a copy of the package."""

import json
import os
import shutil
from pathlib import Path

import pdfplumber
import pytest

from player import Player
from support import ROOT, edit_json, read_json, run_process

HERE = Path(__file__).parent
RECIPE = """
genre = "bends"
seed = 1
[[shelf]]
grades = { easy = 2, medium = 2, hard = 2 }
[book]
title = "Bends"
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("bends")


@pytest.fixture(scope="module")
def run(folder):
    package = shutil.copytree(ROOT / "pipeline/loopdeck", folder / "site/loopdeck")
    shutil.copytree(HERE / "bends", package / "genres/bends")
    shutil.copy(HERE / "bends_rule.py", package / "verify/rules/bends.py")

    def run(*args, expect=0):
        done = run_process(*args, cwd=folder, env=os.environ | {"PYTHONPATH": str(package.parent)})
        assert done.returncode == expect, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="module")
def deck(folder, run):
    (folder / "recipe.toml").write_text(RECIPE)
    run("build", "recipe.toml", "--jobs", 1)
    return folder / "generated/bends/deck.json"


@pytest.mark.slow
def test_it_is_graded_verified_and_goes_out_to_text_and_csv_and_back(run, deck, folder):
    puzzles = read_json(deck)["puzzles"]
    levels = [json.loads(line)["level"] for line in run("explain", deck, "--json").splitlines()]
    assert levels == ["easy"] * 2 + ["medium"] * 2 + ["hard"] * 2
    run("verify", deck)
    for form in ("text", "csv"):
        run("export", deck, "--format", form, "-o", f"boards.{form}")
        run("import", f"boards.{form}", "-o", f"{form}.json")
        back = read_json(folder / f"{form}.json")["puzzles"]
        assert [(p["clues"], p["solution"]) for p in back] == [(p["clues"], p["solution"]) for p in puzzles]

    broken = shutil.copy(deck, folder / "broken.json")
    edit_json(broken, lambda data: data["puzzles"][0]["clues"].update(bend=[]))
    (report,) = map(json.loads, run("verify", broken, "--json", expect=1).splitlines())
    assert "not-unique" in [problem["kind"] for problem in report["problems"]]


def test_it_prints_and_is_reported_on(deck, folder):
    puzzles = read_json(deck)["puzzles"]
    for name in ("players.pdf", "book.pdf"):
        with pdfplumber.open(deck.with_name(name)) as pdf:
            words = [word["text"] for page in pdf.pages for word in page.extract_words()]
        assert "turns wherever there is a T" in " ".join(words)
        assert words.count("T") >= sum(len(puzzle["clues"]["bend"]) for puzzle in puzzles)
    report = (folder / "reports/index.html").read_text("utf-8")
    assert all(puzzle["id"] in report for puzzle in puzzles)


@pytest.mark.slow
def test_it_is_won_in_the_browser_only_with_its_clues_met(run, deck, folder, visit):
    first, second = read_json(deck)["puzzles"][:2]
    run("export", deck, "--format", "atlas", "-o", "atlas.html")
    for links, wins in ((second["solution"], False), (first["solution"], True)):
        player = Player(visit(folder / "atlas.html")).open(first["id"])
        player.tap(" ".join(links))
        assert (player.links, player.solved) == (set(links), wins)
