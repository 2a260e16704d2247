"""Playtests, with made-up times."""

import csv
import math
import re
from pathlib import Path
from random import Random

import pandas as pd
import pytest

import loopdeck
from loopdeck.formats.playtest import Timing
from loopdeck.model import LEVELS
from loopdeck.publish.report.playtest import compare
from support import CHARTS, edit_json, read_json


def compared(scores, times, sizes="5x5", levels="easy"):
    """`times` has a list for each puzzle, of one time for each player."""
    keys = [f"P{n}" for n in range(len(scores))]
    table = pd.DataFrame({"id": keys, "size": sizes, "level": levels, "score": scores, "effort": 50.0})
    rows = [(key, time, n) for key, each in zip(keys, times, strict=True) for n, time in enumerate(each)]
    return compare(table, keys, [Timing(key, time, f"p{n}", key=key) for key, time, n in rows])


def words_of(cli, *args):
    cli("report", *args, "-o", "r", expect=0)
    return " ".join(
        re.sub("<[^>]*>", " ", Path("r/index.html").read_text("utf-8").split("<script")[0]).split()
    )


def steady(deck):
    return {entry["id"]: round(30 * entry["grade"]["score"], 1) for entry in read_json(deck)["puzzles"]}


def write_times(times, more=""):
    rows = "".join(f"{name},{time},,,\n" for name, time in times.items())
    Path("times.csv").write_text(f"id,time,player,hint,reloaded\n{rows}{more}", "utf-8")


def test_rank_correlation_against_a_worked_case():
    times = [[time] for time in (9, 2, 3, 4, 5, 6, 7, 8, 1, 10)]  # rho = 1 - 6 * 128 / 990
    assert compared(range(10), times).correlation == pytest.approx((0.2242, -0.4790, 0.7521), abs=1e-3)
    assert compared(range(7), times[:7]).correlation is None


def test_times_that_hardly_differ_are_no_disagreement():
    times = [[time] for time in (66, 57, 64, 56, 63, 58, 65, 59, 61, 60)]
    assert compared([1.1 + n / 20 for n in range(10)], times).disagreements.empty


@pytest.mark.slow
@pytest.mark.parametrize(("count", "players"), [(10, 1), (30, 1), (30, 4)])
def test_noise_is_seldom_listed_and_a_real_outlier_mostly_is(count, players):
    rng, false_alarms, caught = Random(1), 0, 0
    sizes = ["4x4", "8x8"] * (count // 2)
    for _ in range(40):
        scores = [rng.uniform(1, 5) for _ in range(count)]
        usual = [
            math.exp(3 + 0.6 * s) * (4 if size == "8x8" else 1) for s, size in zip(scores, sizes, strict=True)
        ]
        times = [[time * rng.lognormvariate(0, 0.35) for _ in range(players)] for time in usual]
        false_alarms += not compared(scores, times, sizes).disagreements.empty
        times[0] = [8 * time for time in times[0]]
        caught += "P0" in list(compared(scores, times, sizes).disagreements["id"])
    assert false_alarms <= 4 and caught >= 30  # one deck in ten, and three outliers in four


@pytest.mark.slow
def test_interrupted_and_repeated_rows_are_left_out_and_counted(cli, deck):
    times = steady(deck)
    again = "".join(f"{name},{time},,,\n" for name, time in times.items())
    write_times(times, f"{again}RT01,86417.3,,,yes\nRT02,90000,,,\nRT03,5,,strong,\nXX1,5,,,\n")
    words = words_of(cli, deck, "--playtest", "times.csv")
    assert "median time: 1.00 (" in words and "n = 12 puzzles, from 12 solves" in words
    assert "Left out: 2 rows interrupted, 12 rows repeated, 1 row with a hint." in words
    assert "Unknown IDs, left out: XX1 XX1: 0:05" in words and "Nothing needs attention" in words


@pytest.mark.slow
def test_a_disagreement_needs_attention_until_its_puzzle_is_replaced(cli, deck):
    cli("edit", "rename", deck, "RT02", "問1", expect=0)
    write_times(steady(deck) | {"問1": 999})
    assert "font lacks the letters" in cli("report", deck, "-o", "r", "--playtest", "times.csv", expect=0).err
    assert "Plays harder 問1 is easy" in words_of(cli, deck).partition("Contact sheet")[2]
    cli("edit", "drop", deck, "RT01", expect=0)
    cli("edit", "renumber", deck, expect=0)
    assert "Plays harder RT01 is easy" in words_of(cli, deck)
    cli("replace", deck, "RT01", expect=0)
    words = words_of(cli, deck)
    assert "Plays harder" not in words and "no longer here, left out: RT01, 問1" in words

    assert Path("r/round-trip-playtest.png").exists()
    Path("r/kept-times.csv").unlink()
    assert "give --playtest again" in cli("report", deck, "-o", "r", expect=0).err
    assert not Path("r/round-trip-playtest.png").exists()


@pytest.mark.slow
def test_times_in_reverse_are_a_finding_with_each_levels_median(cli, deck):
    write_times({f"RT{n:02}": 130 - 10 * n for n in range(1, 13)})
    words = words_of(cli, deck, "--playtest", "times.csv")
    assert "Times against grades" in words and "rank correlation is -1.00" in words
    assert "easy 1:50, medium 1:20, hard 0:50 and expert 0:20" in words
    assert "Median time easy 3 1:50 medium 3 1:20 hard 3 0:50 expert 3 0:20" in words
    assert "Nothing needs attention" not in words and "No puzzle's time differs" not in words


BOOK = {"5x5": (1.0, 2.4), "7x7": (1.8, 3.2), "10x10": (2.6, 4.0), "14x14": (3.4, 4.8)}


def book_playtest(factors):
    """Size and level rise together. At each size, a point of score multiplies the time by its factor."""
    rows = [
        (size, low + (high - low) * n / 9, factor)
        for (size, (low, high)), factor in zip(BOOK.items(), factors, strict=True)
        for n in range(10)
    ]
    times = [[int(size.split("x")[0]) ** 3 * factor ** (score - 1)] for size, score, factor in rows]
    sizes, scores, _ = zip(*rows, strict=True)
    return compared(scores, times, sizes, [LEVELS[int(score) - 1] for score in scores])


def test_size_does_not_pass_for_good_grading():
    backwards = book_playtest([0.82] * 4)
    assert backwards.puzzles["score"].rank().corr(backwards.puzzles["seconds"].rank()) > 0.5
    assert backwards.correlation.rho == pytest.approx(-1) and not backwards.confirms_scores
    assert len(backwards.upsets) >= 3 and all(up.quicker == up.pairs for up in backwards.upsets[:3])
    assert book_playtest([1] * 4).correlation is None
    right = book_playtest([1.5] * 4)
    assert right.confirms_scores and not (right.upsets or right.backward_sizes or len(right.disagreements))


def test_one_size_that_runs_backwards_is_not_hidden_by_the_rest():
    playtest = book_playtest([1.5, 0.82, 1.5, 1.5])
    assert playtest.confirms_scores and playtest.backward_sizes == {"7x7": pytest.approx(-1)}


def test_a_board_is_compared_only_with_its_own_size_or_that_on_its_side():
    times = [[10 * n] for n in range(1, 11)]
    assert compared(range(10), times, [f"{n}x{n}" for n in range(4, 14)]).correlation is None
    assert [*compared(range(10), times, ["6x5", "5x6"] * 5).sizes] == ["6x5"]
    with_a_giant = compared([*range(10), 5], [*times, [3000]], ["5x5"] * 10 + ["20x20"])
    assert with_a_giant.confirms_scores and with_a_giant.disagreements.empty


@pytest.mark.slow
def test_the_whole_page_compares_within_a_size(cli):
    puzzles = read_json(CHARTS)["puzzles"][4::4]
    cli("export", CHARTS, *(f"--id={each['id']}" for each in puzzles), "--format", "csv", "-o", "some.csv")
    cli("import", "some.csv", "-o", "some.json", expect=0)
    table = loopdeck.load("some.json").table()
    cells = table["size"].map(lambda size: math.prod(map(int, size.split("x"))))
    write_times(dict(zip(table["id"], (cells**1.5 * 0.82 ** (table["score"] - 1)).round(2), strict=True)))
    words = words_of(cli, "some.json", "--playtest", "times.csv")
    assert "Times against grades" in words and "median time: -1.00 (" in words
    assert "At 6x5, the median times are" in words and "5x5 Puzzles Median time" in words
    assert "Nothing needs attention" not in words and "No puzzle's time differs" not in words


def test_a_level_out_of_turn_is_found_though_the_rest_agree():
    levels = ["easy"] * 4 + ["medium"] * 4 + ["hard"] * 2 + ["expert"] * 4
    times = [[time] for time in (30, 31, 32, 33, 60, 61, 62, 63, 20, 21, 90, 91, 92, 93)]
    playtest = compared(range(14), times, levels=levels)
    assert playtest.correlation[0] > 0
    assert playtest.upsets == [("hard", "easy", 8, 8), ("hard", "medium", 8, 8)]


def test_a_smaller_board_may_be_quicker():
    times, levels = [[300], [310], [100], [110]], ["easy", "easy", "hard", "hard"]
    assert compared(range(4), times, ["10x10", "10x10", "4x4", "4x4"], levels).upsets == []
    assert compared(range(4), times, ["4x4", "4x4", "9x9", "9x9"], levels).upsets == [("hard", "easy", 4, 4)]
    assert compared(range(4), times, "4x4", levels).upsets == [("hard", "easy", 4, 4)]


@pytest.mark.slow
def test_every_time_is_on_its_board_in_the_sort_menu_and_in_the_table(cli, deck, visit):
    edit_json(deck, lambda data: data["puzzles"][11].update(clues={}, grade=None))
    write_times(
        {"RT02": 70, "RT12": 15}, "RT01,100,<b>Ann,,\nRT01,151,Bo,,\nRT01,9,Cy,strong,\nRT03,8,,,yes\n"
    )
    cli("report", deck, "-o", "r", "--playtest", "times.csv", expect=0)
    rows = csv.DictReader(Path("r/puzzles.csv").read_text("utf-8").splitlines())
    timed = {row["id"]: (float(row["seconds"]), row["solves"]) for row in rows if row["seconds"]}
    assert timed == {"RT01": (125.5, "2"), "RT02": (70, "1"), "RT12": (15, "1")}
    assert loopdeck.load(deck).table("times.csv")["seconds"].dropna().tolist() == [125.5, 70, 15]

    page = visit(Path("r/index.html").resolve())
    assert "took 2:06, median of 2" in page.inner_text('[data-board="RT01"]')
    assert "no time that counts" in page.inner_text('[data-board="RT03"]')
    page.select_option('[name="sort"]', label="playtest time")
    assert page.locator("[data-board] b").all_inner_texts()[:3] == ["RT12", "RT02", "RT01"]
    page.click('[data-board="RT01"]')
    page.get_by_text("1:40 by <b>Ann; 2:31 by Bo; 0:09 by Cy (with a hint, so left out)").wait_for()


@pytest.mark.slow
def test_too_few_times_and_ids_that_could_mean_two_puzzles(cli, deck):
    write_times({"RT01": "1:00"})
    words = words_of(cli, deck, "--playtest", "times.csv")
    assert "Too little data" in words and "does not confirm the grades" in words
    assert "Nothing needs attention" not in words
    assert "more than one" in cli("report", deck, deck, "-o", "r", "--playtest", "times.csv", expect=2).err


@pytest.mark.slow
def test_a_download_from_the_atlas_reaches_the_report(cli, deck, visit):
    cli("export", deck, "--format", "atlas", "-o", "atlas.html", expect=0)
    page = visit(Path("atlas.html").resolve(), lambda page: page.clock.install())
    for entry, seconds in zip(read_json(deck)["puzzles"], (40, 70, 100), strict=False):
        page.goto(f"{Path('atlas.html').resolve().as_uri()}#{entry['id']}")
        page.wait_for_selector("[data-cell]")
        page.clock.fast_forward(seconds * 1000)
        for link in entry["solution"]:
            for cell in link.split("-"):
                box = page.locator(f'[data-cell="{cell}"]').bounding_box()
                page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_selector('[data-state="solved"]')
    page.locator('[data-open="settings"]:visible').first.click()
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as("times.csv")

    cli("replace", deck, "RT03", expect=0)
    cli("edit", "move", deck, "RT01", "--after", "RT12", expect=0)
    cli("edit", "renumber", deck, expect=0)
    cli("report", deck, "-o", "r", "--playtest", "times.csv", expect=0)
    words = visit(Path("r/index.html").resolve()).inner_text("#playtests")
    assert "n = 2 puzzles, from 2 solves" in words and "no longer here, left out: RT03" in words
    rows = csv.DictReader(Path("r/puzzles.csv").read_text("utf-8").splitlines())
    downloaded = [float(row["time"]) for row in csv.DictReader(Path("times.csv").read_text().splitlines())]
    assert downloaded[0] >= 40 and downloaded[1] >= 70
    timed = {row["id"]: float(row["seconds"]) for row in rows if row["seconds"]}
    assert timed == {"RT12": downloaded[0], "RT01": downloaded[1]}


@pytest.mark.slow
def test_times_turn_effort_into_minutes_for_every_puzzle(cli, deck):
    efforts = {board.id: board.explain()["effort"] for board in loopdeck.load(deck)}
    assert "minute" not in words_of(cli, deck) + Path("r/puzzles.csv").read_text("utf-8")
    timed = {name: round(3 * effort) for name, effort in [*efforts.items()][::2]}
    write_times(timed | {"RT01": 3000})  # one sitting that went astray moves nothing
    words = words_of(cli, deck, "--playtest", "times.csv")
    assert "At the pace of the 6 timed puzzles, an effort of 100 is 5:00" in words
    assert f"the whole deck takes about {sum(efforts.values()) / 20:.0f} minutes" in words
    table = pd.read_csv("r/puzzles.csv", index_col="id")
    assert table["effort"].to_dict() == efforts
    assert table["minutes"].to_dict() == pytest.approx({k: v / 20 for k, v in efforts.items()}, abs=0.1)


def test_too_few_times_or_backward_ones_give_no_minutes(deck):
    loaded = loopdeck.load(deck)
    efforts = loaded.table().set_index("id")["effort"]
    for times in (efforts[:3], 9000 / efforts):
        write_times(times.round().to_dict())
        assert "minutes" not in loaded.table("times.csv")
