"""The editor's report."""

import csv
import re
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pandas as pd
import pytest

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.formats.playtest import Solve
from loopdeck.jobs.report import report, review
from loopdeck.model import symmetries
from loopdeck.publish.report.findings import findings
from loopdeck.publish.report.playtest import compare
from loopdeck.workers.context import Context
from support import AWKWARD_TITLE, CARDS, CHARTS, edit_json, read_json


@pytest.fixture(scope="module")
def standard(tmp_path_factory):
    return report([CARDS, CHARTS], tmp_path_factory.mktemp("report"), None, Context())


def test_files(standard):
    rows = list(csv.DictReader(standard.with_name("puzzles.csv").read_text().splitlines()))
    stored = [entry for path in (CARDS, CHARTS) for entry in read_json(path)["puzzles"]]
    assert [(row["id"], row["level"], float(row["score"])) for row in rows] == [
        (p["id"], *p["grade"].values()) for p in stored
    ]
    assert [row["h"] for row in rows] == [str(entry["clues"].get("h", "")) for entry in stored]
    charts = {path.stem for path in standard.parent.glob("*.png")}
    for genre, own in (
        ("round-trip", "clue-values clue-sides crossings"),
        ("borderless-walk", "blocked-cells seam-totals"),
    ):
        assert {
            f"{genre}-{name}"
            for name in f"difficulty techniques clue-counts spare-clues coverage funnel {own}".split()
        } <= charts


def test_in_the_browser(visit, standard):
    page, stored = visit(standard), {entry["id"]: entry for entry in read_json(CHARTS)["puzzles"]}

    def shown():
        return page.eval_on_selector_all("[data-board]", "all => all.map((node) => node.dataset.board)")

    assert page.inner_text("h2 >> nth=0") == "Needs attention"
    assert "not playtested" in page.inner_text("#playtests")
    assert page.eval_on_selector_all(
        "img", "all => all.length > 15 && all.every((img) => img.naturalWidth && img.alt)"
    )
    assert len(shown()) == 108
    page.select_option('[name="deck"]', "Round Trip")
    page.select_option('[name="level"]', "expert")
    page.select_option('[name="sort"]', "score")
    page.check('[name="reverse"]')
    experts = [entry["grade"]["score"] for entry in stored.values() if entry["grade"]["level"] == "expert"]
    assert [stored[name]["grade"]["score"] for name in shown()] == sorted(experts, reverse=True)

    name = shown()[0]
    page.click(f'[data-board="{name}"]')
    assert page.inner_text("#gentle") == stored[name]["hints"]["gentle"]
    assert page.locator("#answer svg, #nearest svg, #replay-board svg").count() == 3
    before = page.inner_html("#replay-board")
    page.click("#forward")
    assert page.inner_text("#step").startswith("1 of ")
    assert page.inner_html("#replay-board") != before
    page.click("#key-step")
    assert "long-what-if" in page.inner_text("#step")
    nearest = page.inner_text("#likeness button")
    page.click("#likeness button")
    assert page.inner_text("#detail-name") == nearest != name


def test_findings_name_what_is_weak():
    deck = load_deck(CHARTS)
    shelf = deck.shelves()["6x5"]
    easy, hard = shelf[0], shelf[30]
    broken = replace(shelf[2], puzzle=shelf[2].puzzle.with_clues(()))
    weak = replace(deck, entries=(easy, hard, shelf[1], broken, *shelf[3:10]))
    found = [(finding.kind, finding.puzzles) for finding in findings(review(weak, Context()))]
    assert found[:3] == [("Broken", (3,)), ("Jump", (0, 1)), ("Dip", (1, 2))]
    assert found.count(("Thin level", ())) == 3


def test_look_alikes_openings_and_spare_clues_against_plain_counts(tmp_path):
    loopdeck.generate("round-trip", size="4x4", count=25, seed=1).save(tmp_path / "deck.json")
    deck = load_deck(tmp_path / "deck.json")
    reviewed, likeness = review(deck, Context()), [0] * 25
    for (i, a), (j, b) in combinations(enumerate(deck.entries), 2):
        for turned in (symmetry.move(b.solution) for symmetry in symmetries(a.puzzle.grid)):
            shared = (a.solution & turned).bit_count() / (a.solution | turned).bit_count()
            likeness[i], likeness[j] = max(likeness[i], shared), max(likeness[j], shared)
    assert [each.likeness for each in reviewed.reviews] == likeness
    flagged = {
        index for found in findings(reviewed) if found.kind == "Look-alikes" for index in found.puzzles
    }
    assert flagged == {index for index, value in enumerate(likeness) if value > 0.75} != set()

    full = loopdeck.generate("round-trip", size="5x5", count=1, clues="all", seed=1).table()
    assert full["spare_clues"][0] > 10
    cards = review(load_deck(CARDS), Context())
    closed = [n for found in findings(cards) if found.kind == "No easy opening" for n in found.puzzles]
    easy = {t.name for t in cards.deck.genre.techniques if t.level == 0}
    for index, each in enumerate(cards.reviews):
        first = next(
            step
            for step in each.steps
            if step.technique not in easy or (step.on and step.technique != "givens")
        )
        assert (index in closed) == (first.technique not in easy)


def test_rank_correlation_against_a_worked_case():
    table = pd.DataFrame({"id": list("abcdefghij"), "level": "easy", "score": range(10)})
    made_up = [9, 2, 3, 4, 5, 6, 7, 8, 1, 10]  # two ranks are 8 out: rho = 1 - 6 * 128 / 990
    solves = [Solve(name.upper(), time, "", False) for name, time in zip(table["id"], made_up, strict=True)]
    result = compare(table, [*solves, Solve("a", 1, "", True)])
    assert result.correlation == pytest.approx((0.2242, -0.4790, 0.7521), abs=1e-3)
    assert (list(result.disagreements["id"]), result.hinted) == (["a", "i"], 1)
    assert compare(table, solves[:7]).correlation is None


def test_playtests_on_the_page(cli, cards):
    made_up = {entry["id"]: 30 * entry["grade"]["score"] for entry in read_json(cards)["puzzles"]} | {
        "BW06": 999,
        "XX1": 5,
    }
    Path("times.csv").write_text(
        "id,time\n" + "".join(f"{name},{time:.1f}\n" for name, time in made_up.items())
    )
    cli("report", cards, "-o", "r", "--playtest", "times.csv", expect=0)
    text = re.sub("<[^>]*>", "", Path("r/index.html").read_text("utf-8").partition("<script")[0])
    for words in ("95% interval", "n = 12 puzzles", "Unknown IDs, left out: XX1", "Plays harderBW06"):
        assert words in text
    assert Path("r/borderless-walk-playtest.png").exists()

    Path("times.csv").write_text("id,time\nBW01,1:00\n")
    cli("report", cards, "-o", "r", "--playtest", "times.csv", expect=0)
    assert "Too little data" in Path("r/index.html").read_text("utf-8")
    assert "more than one" in cli("report", cards, cards, "-o", "r", "--playtest", "times.csv", expect=2).err


def test_users_text_stays_text_even_in_a_broken_deck(visit, cli, cards, tmp_path):
    def spoil(deck):
        deck.update(title=AWKWARD_TITLE, games=[])
        deck["puzzles"][0].update(id="=$\\y$<img src=x>", grade=None, hints=None)
        deck["puzzles"][1]["clues"].update(fixed=[], blocked=[], h=1, v=1)

    edit_json(cards, spoil)
    cli("report", cards, "-o", "r", expect=0)
    assert "'=$" in Path("r/puzzles.csv").read_text("utf-8")
    page = visit(tmp_path / "r/index.html")
    assert page.inner_text("h1") == AWKWARD_TITLE
    assert page.inner_text("[data-board] b >> nth=0").startswith("=$\\y$<img src=x>")
    page.click("#attention button")
    assert "more than one solution" in page.inner_text("#detail-facts")
