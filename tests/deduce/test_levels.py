"""Levels, counted from `explain --json` by the manual's table; effort; and the benchmark against ratings."""

import shutil
import subprocess
import sys
from math import ceil
from pathlib import Path
from random import Random

import pytest

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.deduce.solve.score import level_name, score
from loopdeck.deduce.words.as_json import as_json
from loopdeck.edition.study import full_trace
from loopdeck.formats.puzzlink import url
from loopdeck.model import LEVELS
from support import CARDS, CHARTS, MASYU, ROOT, SLITHERLINK, unique_puzzle

RELEASED = ROOT / "tests/released/5043dbb/generated"
QUOTAS = {MASYU: {"medium": 1, "hard": 4, "expert": 4}, SLITHERLINK: {"medium": 5, "hard": 2, "expert": 4}}
GLANCED = {MASYU: ("forced-corner", "even-cut", "stay-connected"), SLITHERLINK: ()}


def by_the_manual(genre, cells, steps):
    def counts(step):
        marks = len(step["needs"]["on"] + step["needs"]["off"])
        return step["technique"] not in GLANCED[genre] or marks > ceil(12 * cells / 100)

    ranks = [LEVELS.index(step["level"]) for step in steps if counts(step)]
    for level in ("expert", "hard", "medium"):
        least = LEVELS.index(level)
        if sum(2 ** (rank - least) for rank in ranks if rank >= least) >= QUOTAS[genre][level] * cells / 100:
            return level
    return "easy"


@pytest.mark.parametrize("genre", QUOTAS, ids=lambda genre: genre.name)
def test_a_level_takes_enough_of_its_steps(genre):
    rng, levels, lowered = Random(3), set(), 0
    for size in {MASYU: [(6, 6), (7, 7)], SLITHERLINK: [(4, 4), (6, 5)]}[genre] * 12:
        told = as_json(full_trace(unique_puzzle(genre, size, rng)[0]))
        if told["level"] != "beyond":
            assert told["level"] == by_the_manual(genre, size[0] * size[1], told["steps"])
            assert int(told["score"]) == LEVELS.index(told["level"]) + 1
            levels.add(told["level"])
            lowered += max(LEVELS.index(step["level"]) for step in told["steps"]) > LEVELS.index(
                told["level"]
            )
    assert len(levels) >= 3 and lowered


@pytest.mark.parametrize(
    ("genre", "trick"), [("masyu", "no-early-closure"), ("slitherlink", "adjacent-threes")]
)
def test_an_easy_puzzle_is_more_than_counting(genre, trick):
    deck = loopdeck.generate(genre, size="7x7", count=4, grade="easy", seed=1)
    steps = [step for board in deck for step in board.explain()["steps"]]
    assert {step["level"] for step in steps} == {"easy"}
    assert trick in {step["technique"] for step in steps}


def test_the_standard_charts_and_cards_are_graded_as_they_are_stored():
    for deck in map(load_deck, (CHARTS, CARDS)):
        assert deck.grader == deck.genre.grader
        for entry in deck.entries[::4]:
            trace = full_trace(entry.puzzle)
            assert (level_name(trace.level), score(trace)) == entry.grade


@pytest.mark.slow
@pytest.mark.parametrize("name", ["pearls", "fences"])
def test_a_released_deck_keeps_its_levels_and_is_not_blamed_for_them(cli, name):
    path = Path(shutil.copy(RELEASED / name / "deck.json", "deck.json"))
    before, old = path.read_bytes(), loopdeck.load(path)
    cli("report", path, "-o", "r", expect=0)
    page = Path("r/index.html").read_text("utf-8")
    assert "Older grades" in page and "Wrong level" not in page and "Plain solves" not in page
    assert path.read_bytes() == before
    stored, today = [*old.table()["level"]], [board.explain()["level"] for board in old]
    assert stored == [board.to_dict()["grade"]["level"] for board in old] != today
    assert [*old.regrade().table()["level"]] == today


@pytest.mark.slow
def test_effort_grows_with_the_board_and_with_the_level():
    def efforts(size, grade):
        deck = loopdeck.generate("slitherlink", size=size, count=3, grade=grade, seed=1)
        assert [board.explain()["effort"] for board in deck] == [*deck.table()["effort"]]
        return sorted(deck.table()["effort"])

    small, large = efforts("5x5", "easy"), efforts("10x10", "easy")
    assert large[0] > 2 * small[-1]
    assert efforts("5x5", "expert")[1] > small[-1]


def test_the_benchmark_sets_our_levels_beside_made_up_ratings(tmp_path):
    entries = load_deck(CHARTS).entries
    easy, hard = ([e for e in entries if e.grade.level == level][:4] for level in ("easy", "hard"))
    ratings = [1, 1, "easy", 2, 3, 3, 5, 1]  # five agree; ours is easier twice, and harder once, by two
    rows = [
        f"{rating},{n % 3},{url(e)}" for n, (rating, e) in enumerate(zip(ratings, easy + hard, strict=True))
    ]
    rated = tmp_path / "rated.csv"
    rated.write_text("\n".join(["rating,setter,url", *rows, "2,0,not a link"]), "utf-8")
    command = [sys.executable, ROOT / "benchmarks/levels.py", rated]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    for line in (
        "| Round Trip: 8 puzzles | As graded | Cross-validated, 3 setters |",
        "| the same level as the setter's | 62% |",
        "| within one level | 88% |",
        "| harder than theirs, less easier than theirs | -12 points |",
        "| their easies that we call easy | 75% of 4 |",
    ):
        assert line in done.stdout
    assert "Left out 1: no link" in done.stderr


def test_the_benchmark_judges_and_solves_a_file_of_links(tmp_path):
    boards = (
        "yajilin/4/3/c21a0.a0.d",
        "yajilin/4/3/l",
        "yajilin/4/3/c25h",
        "yajilin/4/3/c2",
        "slither/1/1/4",
    )
    (tmp_path / "links.txt").write_text("".join(f"see https://puzz.link/p?{each}\n" for each in boards))
    command = [sys.executable, ROOT / "benchmarks/links.py", tmp_path / "links.txt"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    for line in (
        "| by the verifier: unique, multiple, none, undecided | 1, 1, 1, 0 |",
        "| verdicts that agree | 3 of 3 |",
        "| verdicts that agree | 1 of 1 |",
    ):
        assert line in done.stdout
    assert done.stdout.count("| with every step true of the answer | 1 of 1 (100%) |") == 2
    assert "Left out 1:" in done.stderr
