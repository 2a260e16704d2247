"""The verifier as a gate."""

from pathlib import Path

import pytest

import loopdeck
from loopdeck.deck import Entry, load_deck
from loopdeck.generator.candidate import Candidate
from loopdeck.jobs.export import FORMATS
from loopdeck.model import symmetries
from loopdeck.verify import check_puzzle
from support import CHARTS, edit_json


def drop_clues(deck):
    deck["puzzles"][0]["clues"] = {}


def drop_link(deck):
    deck["puzzles"][0]["solution"].pop()


def drop_answer(deck):
    del deck["puzzles"][0]["solution"]


def two_loops(deck):
    rings = "B1-C1 C1-C2 C2-C3 C3-C4 B4-C4 B3-B4 B2-B3 B1-B2 A2-B2 B2-C2 C2-D2 D2-D3 C3-D3 B3-C3 A3-B3 A2-A3"
    deck["puzzles"][0] |= {"clues": {}, "solution": rings.split()}


def repeat_id(deck):
    deck["puzzles"][1]["id"] = "RT01"


def repeat_turned(deck):
    entry = load_deck(CHARTS).entries[20]
    turn = symmetries(entry.puzzle.grid)[5]
    deck["puzzles"].append(Entry("twin", entry.puzzle.moved(turn), turn.move(entry.solution)).to_json())


@pytest.mark.parametrize(
    ("damage", "kind"),
    [
        (drop_clues, "not-unique"),
        (drop_link, "wrong-answer"),
        (drop_answer, "wrong-answer"),
        (two_loops, "wrong-answer"),
        (repeat_id, "repeated-id"),
        (repeat_turned, "repeated-shape"),
    ],
)
def test_each_kind_of_damage_fails(cli, charts, damage, kind):
    edit_json(charts, damage)
    (report,) = cli("verify", charts, "--json", expect=1).lines
    assert not report["ok"]
    assert [problem["kind"] for problem in report["problems"]] == [kind]


@pytest.mark.parametrize("form", FORMATS)
def test_no_export_is_written_for_a_broken_deck(cli, charts, form):
    edit_json(charts, drop_clues)
    dates = ["--start", "2027-01-04", "--until", "all"] * (form in ("daily", "panels"))
    dates += ["--width", "84mm"] * (form == "panels")
    said = cli("export", charts, "--format", form, *dates, "-o", "out", expect=1).err
    assert "RT01: it has a second answer" in said
    assert not Path("out").exists()


def test_an_unfinished_search_is_not_a_pass(cli, cards):
    (report,) = cli("verify", cards, "--timeout", 1e-9, "--json", expect=3).lines
    assert {problem["kind"] for problem in report["problems"]} == {"undecided"}


def test_generate_writes_nothing_if_the_earlier_stages_are_fooled(cli, monkeypatch):
    honest = Candidate.entry
    monkeypatch.setattr(
        Candidate,
        "entry",
        lambda self, *args: honest(self._replace(puzzle=self.puzzle.with_clues(())), *args),
    )
    assert "second answer" in cli("generate", "round-trip", "--count", 2, "-o", "deck.json", expect=1).err
    assert not list(Path().iterdir())


@pytest.mark.slow
def test_a_deck_needs_no_grades_or_hints(cli, cards):
    """What it lacks is worked out again, so that all it publishes is what the whole deck publishes."""

    def published(folder):
        cli("verify", cards, expect=0)
        cli("export", cards, "--format", "pdf", "-o", folder, expect=0)
        cli("export", cards, "--format", "atlas", "-o", folder / "atlas.html", expect=0)
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    edit_json(cards, lambda deck: deck.update(show_grades=True))
    whole = published(Path("whole"))
    edit_json(cards, lambda deck: [(p.pop("grade"), p.pop("hints")) for p in deck["puzzles"]])
    assert published(Path("bare")) == whole


WINDING = (
    "https://puzz.link/p?roundtrip/20/20/g34ff4ad9g27a6292g3669g3264626729a42a52739ag573g756c7622g235288g"
    "3abb6d47232fe8g3"
)


def test_a_large_winding_chart_is_decided_as_sat_decides_it():
    """By links alone, with no word of turns, the search for its second answer does not finish."""
    (board,) = loopdeck.read(WINDING)
    entry = board.to_dict() | {"solution": board.solve()["solutions"][0]}
    assert check_puzzle("round-trip", entry)[1] == []
    entry["clues"]["top"] = [None] * 20
    assert [problem.kind for problem in check_puzzle("round-trip", entry)[1]] == ["not-unique"]
