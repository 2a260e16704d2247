"""`generate`, recipes and editions."""

import os
import re
from collections import Counter
from pathlib import Path

import pytest

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.generator.search import attempt
from loopdeck.model import LEVELS
from loopdeck.model.canon import family
from loopdeck.recipe import load_recipes
from support import ROOT, read_json, run_process


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("genre", "size"), [("round-trip", "6x6"), ("borderless-walk", "4x4")])
def test_each_level_can_be_had_and_explain_agrees(cli, genre, size, level):
    options = ("--size", size, "--grade", level, "--count", 3, "--set", "pool=1", "--seed", 5)
    cli("generate", genre, *options, "-o", "deck.json", expect=0)
    assert [p["grade"]["level"] for p in read_json("deck.json")["puzzles"]] == [level] * 3
    assert [line["level"] for line in cli("explain", "deck.json", "--json", expect=0).lines] == [level] * 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("genre", "size"),
    [
        *(("round-trip", size) for size in ("2x2", "2x9", "26x3", "12x12")),
        *(("borderless-walk", size) for size in ("3x3", "7x5", "3x12", "10x10")),
    ],
)
def test_any_size(genre, size):
    (row,) = loopdeck.generate(genre, size=size, count=1, pool=1, seed=1).table().to_dict("records")
    assert (row["size"], row["trouble"]) == (size, "")
    assert row["level"] in LEVELS
    assert row["coverage"] >= 0.8 or size != "12x12"


@pytest.mark.slow
@pytest.mark.parametrize("genre", ["borderless-walk", "round-trip"])
def test_same_seed_same_bytes_whatever_the_jobs_or_hash_seed(tmp_path, genre):
    def made(seed, jobs, hash_seed):
        options = ("--count", 12, "--seed", seed, "--jobs", jobs, "-o", tmp_path / "deck.json")
        assert (
            run_process(
                "generate", genre, *options, env=os.environ | {"PYTHONHASHSEED": hash_seed}
            ).returncode
            == 0
        )
        return (tmp_path / "deck.json").read_bytes()

    assert made(1, 1, "1") == made(1, 3, "2") != made(2, 1, "1")


def test_a_fresh_seed_is_recorded(cli):
    job = ("generate", "round-trip", "--size", "5x4", "--count", 2)
    for name in "ab":
        cli(*job, "-o", name, expect=0)
    assert read_json("a")["seed"] != read_json("b")["seed"]
    cli(*job, "--seed", read_json("a")["seed"], "-o", "c", expect=0)
    assert Path("a").read_bytes() == Path("c").read_bytes()


@pytest.mark.slow
def test_a_small_pool_is_used_to_the_last_shape_and_then_runs_dry(cli):
    options = ("generate", "round-trip", "--size", "4x4", "--seed", 1)
    cli(*options, "--count", 30, "-o", "first.json", expect=0)
    error = cli(*options, "--count", 9, "--exclude", "first.json", "-o", "second.json", expect=1).err
    assert "found only 8 of the 9" in error
    assert "run dry" in error
    assert "used in an excluded deck" in error


@pytest.mark.slow
def test_slid_twins_come_only_when_nothing_else_is_left(cli):
    options = ("--blocked", 0, "--count", 22, "--grade", "easy", "--seed", 1)
    result = cli("generate", "borderless-walk", *options, "-o", "d.json", expect=0)
    assert (
        len({family(entry.puzzle.grid, entry.solution) for entry in load_deck(Path("d.json")).entries}) == 19
    )
    assert "3 slid twins" in result.err


@pytest.mark.slow
def test_a_second_edition_shares_no_shape(cli, cards):
    cli(
        "generate",
        "borderless-walk",
        "--count",
        40,
        "--exclude",
        cards,
        "-o",
        "second.json",
        "--seed",
        1,
        expect=0,
    )
    assert set(load_deck(cards).shapes()).isdisjoint(load_deck(Path("second.json")).shapes())


@pytest.mark.slow
def test_shelf_keys_are_obeyed():
    charts = loopdeck.generate(
        "round-trip", size="6x6", count=4, crossings=0, coverage=1, clues="all", pool=1, insights=0, seed=1
    ).table()
    assert set(zip(charts["crossings"], charts["coverage"], charts["clues"], strict=True)) == {(0, 1, 24)}
    crossed = loopdeck.generate(
        "round-trip", crossings={"min": 6}, grades={"easy": 2, "hard": 3}, pool=1, insights=0, seed=1
    ).table()
    assert crossed["crossings"].min() >= 6
    assert Counter(crossed["level"]) == {"easy": 2, "hard": 3}
    cards = loopdeck.generate(
        "borderless-walk", size="6x5", count=5, blocked=[1, 3], h=5, v=[0, 1], pool=1, insights=0, seed=1
    ).table()
    assert set(cards["blocked"]) <= {1, 3}
    assert set(zip(cards["h"], cards["v"], strict=True)) == {(5, 1)}


def test_the_printed_recipe_is_the_standard_one(cli):
    Path("recipe.toml").write_text(cli("recipe", expect=0).out)
    assert load_recipes(Path("recipe.toml")) == load_recipes(None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('genre = "round-trip"\ntitel = "x"', "unknown key 'titel'; did you mean 'title'"),
        ('genre = "round-trip"\n[[shelf]]\ncrosings = 1', "did you mean 'crossings'"),
        (
            'genre = "round-trip"\n[[shelf]]\n[[shelf]]\ngrades = { esy = 1 }',
            "shelf 2: grades: unknown key 'esy'",
        ),
        ('genre = "round-trip"\n[[shelf]]\ncount = 3\ngrades = { easy = 1 }', "add up to 1, but count is 3"),
        ('genre = "round-trip"\n[[shelf]]\ncoverage = 85', "from 0 to 1"),
        ('genre = "round-trip"\n[[shelf]]\ntitle = "x"', "title belongs to the deck"),
        ('genre = "round-trip"\ncount = 3', "count belongs under a [[shelf]]"),
        ('genre = "round-trip"\n[shelf]', "double brackets"),
        ('genre = "round-trip"\nname = "../x"', "plain folder name"),
        ('genre = "round-trip"\nexclude = ["absent.json"]', "absent.json: cannot be read"),
        ('genre = "borderless-walk"\n[[card]]\nclues = "all"', "whole answer"),
        ('[[deck]]\ngenre = "rt"\n[[deck]]\ngenre = "rt"', "deck 2: an earlier deck is also named"),
        ("title = ", "not valid TOML"),
        ("", "genre is missing"),
    ],
)
def test_a_bad_recipe_is_refused(cli, text, cause):
    Path("recipe.toml").write_text(text)
    assert cause in cli("build", "recipe.toml", expect=2).err
    assert [path.name for path in Path().iterdir()] == ["recipe.toml"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--size", "27x5"], "from 2 to 26"),
        (["--count", 0], "count must be"),
        (["--grade", "hrad"], "did you mean 'hard'"),
        (["--blocked", 2], "does not apply to Round Trip"),
        (["--jobs", 0], "jobs must be"),
        (["--size", "5x5", "--set", "size=6x6"], "size is given twice"),
        (["--set", "crossings"], "is not KEY=VALUE"),
        (["--set", "crossings=[1, 2"], "is not a TOML value"),
        (["--set", "crosings=1"], "did you mean 'crossings'"),
        (["-o", "."], "is a folder"),
    ],
)
def test_bad_options_are_refused(cli, options, cause):
    assert cause in cli("generate", "round-trip", "-o", "deck.json", *options, expect=2).err


def test_every_command_has_an_example(cli):
    assert loopdeck.__version__ in cli("--version", expect=0).out
    commands = re.findall(r"^  (\w+)  ", cli("--help", expect=0).out.partition("Commands:")[2], re.M)
    assert len(commands) == len(list((ROOT / "pipeline/loopdeck/cli/commands").glob("[a-z]*.py")))
    for command in commands:
        assert f"Example:\n    loopdeck {command}" in cli(command, "--help", expect=0).out


@pytest.mark.slow
@pytest.mark.parametrize(("genre", "size"), [("round-trip", "5x4"), ("borderless-walk", "4x4")])
def test_stopping_at_a_repeated_loop_changes_neither_the_deck_nor_its_funnel(cli, monkeypatch, genre, size):
    finished, real = [], attempt._finished

    def counted(*args):
        finished[-1] += 1
        return real(*args)

    monkeypatch.setattr(attempt, "_finished", counted)
    options = ("--size", size, "--count", 30, "--grade", "medium", "--seed", 1, "--jobs", 1)
    for name, shapes in (("told.json", 1000), ("untold.json", -1)):
        finished.append(0)
        monkeypatch.setattr(attempt, "_LIGHT_SIEVE", shapes)
        cli("generate", genre, *options, "-o", name, expect=0)
    assert read_json("told.json") == read_json("untold.json")
    assert finished[0] < finished[1]
