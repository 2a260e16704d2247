"""Every command, flag, exit status, JSON key and Python call in the released manual."""

import io
import json
import runpy
import shlex
import tomllib
from pathlib import Path

import pytest

import loopdeck

TINY = "https://puzz.link/p?roundtrip/3/2/0k2i"
LOOSE = "round-trip 3x3\nid: loose\n"
CARDS, CHARTS = "imported/cards.json", "imported/charts.json"


@pytest.mark.slow
def test_the_python_program_runs():
    assert len(runpy.run_path("program.py")["built"]) == 2


@pytest.mark.parametrize(
    ("command", "status", "files"),
    [
        ("--version", 0, ""),
        ("-h", 0, ""),
        # An unknown flag is refused even beside --help, and so no cluster is needed.
        ("build --scheduler ADDRESS --help", 0, ""),
        ("generate --scheduler ADDRESS --help", 0, ""),
        pytest.param(
            "build sequel.toml --out o --seed 2 --jobs 1 --force",
            0,
            "o/generated/round-trip/guide.pdf",
            marks=pytest.mark.slow,
        ),
        ("generate round-trip --size 3x3 --count 5 --seed 1 --jobs 1 -o o", 1, ""),
        ("generate round-trip --size 99x99 -o o", 2, ""),
        (f"check {TINY} 'B1 C1 C2 B2 B1'", 0, ""),
        (f"check {TINY} 'B1-C1 C1-C2'", 1, ""),
        (f"check {TINY} A1-C2", 2, ""),
        (f"solve {CARDS} {CHARTS} --timeout 60", 0, ""),
        (f"explain {CARDS} --id 'guest #1' --timeout 60", 0, ""),
        (f"verify {CARDS} --timeout 60 --jobs 1", 0, ""),
        (f"verify {CHARTS} --timeout 1e-9", 3, ""),
        (f"export {CARDS} --format pdf --paper letter --large-print -o o", 0, "o/players.pdf o/guide.pdf"),
        (f"export {CHARTS} --format pdf --paper a4 --output o", 0, "o/players.pdf o/guide.pdf"),
        (f"export {CHARTS} --format atlas -o o.html", 0, "o.html"),
        (f"export {CARDS} --format svg -o o", 0, "o/BW02.svg o/BW02-answer.svg"),
        (f"export {CHARTS} --format png -o o", 0, "o/RT01.png o/RT01-answer.png"),
        (f"export {CHARTS} --format pzprv3 -o o", 0, "o/RT01.txt"),
        (f"export {CARDS} --format puzzlink -o o", 2, ""),
        (f"report {CARDS} {CHARTS} --output o", 0, "o/index.html o/puzzles.csv"),
    ],
)
def test_a_command_ends_as_it_did(cli, command, status, files):
    cli(*shlex.split(command), expect=status)
    assert all(Path(name).stat().st_size for name in files.split())
    assert not status or not Path("o").exists()


def test_recipe_prints_a_recipe(cli):
    decks = tomllib.loads(cli("recipe", expect=0).out)["deck"]
    assert [deck["genre"] for deck in decks] == ["borderless-walk", "round-trip"]


def test_generate_obeys_its_flags(cli):
    flags = f"--size 4x4 --count 2 --seed 5 --grade easy --blocked 2 --exclude {CARDS} --title Two --jobs 1"
    cli("generate", "borderless-walk", *flags.split(), "--output", "two.json", expect=0)
    deck = json.loads(Path("two.json").read_bytes())
    assert [deck[key] for key in ("format", "genre", "title", "seed")] == [
        "loopdeck/1",
        "borderless-walk",
        "Two",
        5,
    ]
    for entry in deck["puzzles"]:
        assert (entry["grade"]["level"], len(entry["clues"]["blocked"])) == ("easy", 2)
        assert {"blocked", "fixed", "h", "v"} == entry["clues"].keys()
        assert {"gentle", "strong"} <= entry["hints"].keys()
    assert len(deck["puzzles"]) == 2


def test_solve_keeps_its_keys(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(LOOSE.encode())))
    Path("none.txt").write_text("round-trip 2x2\ntop: 0 0\n")
    lines = cli("solve", TINY, "-", "none.txt", "--json", "--count", expect=1).lines
    assert [
        (line["id"], line["verdict"], len(line["solutions"]), min(line["count"], 2)) for line in lines
    ] == [
        ("board-1", "unique", 1, 1),
        ("loose", "multiple", 2, 2),
        ("board-3", "none", 0, 0),
    ]
    (line,) = cli("solve", CHARTS, "--id", "RT02", "--json", "--count", "--timeout", 1e-9, expect=3).lines
    assert (line["id"], line["verdict"], line["count"]) == ("RT02", "undecided", None)


@pytest.mark.parametrize("path", [CARDS, CHARTS])
def test_explain_keeps_its_keys(cli, path):
    for line, board in zip(cli("explain", path, "--json", expect=0).lines, loopdeck.load(path), strict=True):
        assert line["id"] == board.id and line["score"] > 0
        assert line["level"] in ("easy", "medium", "hard", "expert")
        assert all({"technique", "on", "off", "text", "clues"} <= step.keys() for step in line["steps"])
        entry = board.to_dict()
        drawn = {link for step in line["steps"] for link in step["on"]}
        assert drawn | set(entry["clues"].get("fixed", [])) == set(entry["solution"])
        Path("answer.txt").write_text(" ".join(entry["solution"]))
        cli("check", path, "answer.txt", "--id", board.id, expect=0)
    Path("loose.txt").write_text(LOOSE)
    (line,) = cli("explain", "loose.txt", "--json", expect=1).lines
    assert (line["verdict"], line["level"], line["steps"]) == ("multiple", None, [])


def test_verify_keeps_its_keys_and_kinds(cli):
    (line,) = cli("verify", CHARTS, "--json", expect=0).lines
    assert [line[key] for key in ("ok", "puzzles", "files", "problems")] == [True, 3, 0, []]
    deck = json.loads(Path(CHARTS).read_bytes())
    first, second, third = deck["puzzles"]
    second["solution"].pop()
    third["clues"] = {side: [None] * len(clues) for side, clues in third["clues"].items()}
    deck["puzzles"].append(first)
    Path("broken.json").write_text(json.dumps(deck))
    (line,) = cli("verify", "broken.json", "--json", expect=1).lines
    assert not line["ok"] and all(problem["message"] for problem in line["problems"])
    assert {(problem["id"], problem["kind"]) for problem in line["problems"]} == {
        *[("RT01", "repeated-id"), ("RT01", "repeated-shape")],
        *[("RT02", "wrong-answer"), ("RT03", "not-unique")],
    }


def test_import_obeys_its_flags(cli):
    Path("loose.txt").write_text(LOOSE)
    command = ["import", TINY, "loose.txt", "--output", "in.json", "--title", "In", "--timeout", 60]
    cli(*command, expect=1)
    assert not Path("in.json").exists()
    cli(*command, "--skip-broken", expect=0)
    assert [board.id for board in loopdeck.load("in.json")] == ["RT01"]


@pytest.mark.parametrize(
    ("deck", "form", "before"),
    [
        ("generated/cards/deck.json", "text", "generated/cards/boards.txt"),
        ("generated/charts/deck.json", "text", "generated/charts/boards.txt"),
        (CHARTS, "puzzlink", "imported/links.txt"),
    ],
)
def test_standard_output_is_as_it_was(cli, deck, form, before):
    assert cli("export", deck, "--format", form, "-o", "-", expect=0).out == Path(before).read_text("utf-8")
