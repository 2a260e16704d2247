"""Decks, recipes, manifests and boards that the release wrote open whole."""

import csv
import json
from pathlib import Path

import pytest

import loopdeck

EDITED = ["generated/cards/deck.json", "generated/charts/deck.json"]
DECKS = [*EDITED, "imported/cards.json", "imported/charts.json", "sequel.json"]


def stored(path):
    return json.loads(Path(path).read_bytes())


def puzzles(entries):
    return [[entry[key] for key in ("id", "width", "height", "clues")] for entry in entries]


def rows(path):
    return list(csv.DictReader(Path(path).read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize("path", DECKS)
def test_a_deck_opens_verifies_and_saves_whole(path):
    deck, before = loopdeck.load(path), stored(path)
    assert deck.verify() == []
    deck.save("again.json")
    for key in before.keys() - {"puzzles", "x-desk"}:
        assert stored("again.json")[key] == before[key]
    for board, saved, entry in zip(deck, stored("again.json")["puzzles"], before["puzzles"], strict=True):
        for key in entry.keys() - {"x-slot"}:
            assert board.to_dict()[key] == saved[key] == entry[key]


@pytest.mark.slow
def test_build_keeps_the_edited_decks(cli):
    before = [Path(path).read_bytes() for path in EDITED]
    cli("build", "edition.toml", "--jobs", 1, expect=0)
    assert [Path(path).read_bytes() for path in EDITED] == before
    for path in map(Path, EDITED):
        manifest = stored(path.with_name("manifest.json"))
        assert {"format", "version", "recipe", "seed", "verified", "files"} <= manifest.keys()
        assert {"deck.json", "players.pdf", "guide.pdf", "atlas.html"} <= manifest["files"].keys()
        cli("verify", path, expect=0)
    assert Path("reports/index.html").exists()


def test_build_knows_that_the_decks_were_edited(cli):
    before = [Path(path).read_bytes() for path in EDITED]
    cli("build", "edition.toml", "--seed", 99, expect=2)
    assert [Path(path).read_bytes() for path in EDITED] == before


@pytest.mark.slow
def test_build_knows_that_a_deck_was_not_edited(cli):
    path = Path("generated/round-trip/deck.json")
    path.parent.mkdir()
    path.write_bytes(Path("sequel.json").read_bytes())
    cli("build", "sequel.toml", expect=0)
    assert path.read_bytes() == Path("sequel.json").read_bytes()
    cli("build", "sequel.toml", "--seed", 99, expect=0)
    assert stored(path)["seed"] == 99


@pytest.mark.slow
def test_the_recipe_still_makes_what_it_asks_for():
    cards, charts = loopdeck.build("edition.toml", out="fresh")
    assert sorted(len(card.to_dict()["clues"]["blocked"]) > 0 for card in cards) == [False, True, True, True]
    assert [
        (entry["height"], entry["grade"]["level"]) for entry in (chart.to_dict() for chart in charts)
    ] == [
        *[(4, "easy"), (4, "easy"), (4, "medium")],
        *[(5, "hard"), (5, "hard")],
    ]


@pytest.mark.parametrize("path", DECKS[:4])
def test_replace_keeps_all_else(cli, path):
    before = stored(path)
    cli("replace", path, before["puzzles"][-1]["id"], "--seed", 1, "--loose", expect=0)
    after = stored(path)
    assert after["puzzles"][:-1] == before["puzzles"][:-1]
    assert after["puzzles"][-1]["solution"] != before["puzzles"][-1]["solution"]
    assert after.get("x-desk") == before.get("x-desk")
    assert set(before.get("rejected", [])) < set(after["rejected"])


@pytest.mark.parametrize("path", EDITED)
def test_the_manifest_is_still_checked(cli, path):
    def problems():
        return sorted(each["kind"] for each in cli("verify", path, "--json", expect=1).lines[0]["problems"])

    assert problems() == ["missing-file"] * 3  # the two PDFs and the atlas are not kept here
    Path(path).with_name("boards.txt").write_text("changed")
    assert problems() == ["changed-file"] + ["missing-file"] * 3


@pytest.mark.parametrize(
    ("boards", "deck"),
    [
        *[
            (path.replace("deck.json", name), path)
            for path in EDITED
            for name in ("boards.txt", "boards.csv")
        ],
        ("imported/pzprv3", "imported/charts.json"),
        ("imported/links.txt", "imported/charts.json"),
    ],
)
def test_exported_boards_import_as_the_same_puzzles(cli, boards, deck):
    cli("import", boards, "-o", "back.json", expect=0)
    back, before = stored("back.json")["puzzles"], stored(deck)["puzzles"]
    assert puzzles(back) == puzzles(before)
    assert [set(entry["solution"]) for entry in back] == [set(entry["solution"]) for entry in before]


@pytest.mark.parametrize("deck", EDITED)
def test_the_board_csv_keeps_its_columns(cli, deck):
    cli("export", deck, "--format", "csv", "-o", "now.csv", expect=0)
    for now, then in zip(rows("now.csv"), rows(Path(deck).with_name("boards.csv")), strict=True):
        assert list(now.items())[: len(then)] == list(then.items())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cards", "charts"])
def test_the_report_reads_downloaded_times_and_keeps_its_columns(cli, name):
    deck = f"generated/{name}/deck.json"
    cli("report", deck, "-o", "out", "--playtest", f"player/{name}-times.csv", expect=0)
    before = [row for row in rows("puzzles.csv") if row["deck"] == stored(deck)["title"]]
    for now, then in zip(rows("out/puzzles.csv"), before, strict=True):
        assert then.keys() <= now.keys()
        for fact in ("id", "genre", "size", "clues", "coverage", "crossings", "blocked", "h", "v", "links"):
            assert now[fact] == then[fact]
