"""Printed hints are for where a player stalls."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

import loopdeck
from loopdeck.deduce.words.as_json import as_json
from loopdeck.deduce.words.hints import hints
from loopdeck.edition.study import full_trace
from support import MASYU, SLITHERLINK, boards, puzzle, random_loop

BY_GENRE = pytest.mark.parametrize("genre", [MASYU, SLITHERLINK], ids=lambda genre: genre.name)
OPENINGS = {"adjacent-threes", "diagonal-threes", "corner-number", "border-pair"}
OPENINGS |= {"adjacent-blacks", "three-whites", "black-facing-whites", "flanked-black"}
LEVELS = ("easy", "medium", "hard", "expert")
LONG_CLOSURE = """masyu 10x10
. W . . B . . B W .
. . . . . . . . . .
W . B . . . W . . .
. . . B . . W . . B
B . . . . . . . W .
. . . . . . W W . .
. W . . B . . . . .
B . . W . . . W W .
. . . . B . . . . .
. . . . . . . . B .
"""


@BY_GENRE
def test_a_hint_is_for_the_hardest_kind_of_step_but_never_an_opening(genre):
    met = set()
    for entry in boards((genre.folder / "techniques.txt").read_text("utf-8")):
        told = as_json(full_trace(entry.puzzle))
        steps, step = told["steps"], told["steps"][told["sticking"]]
        met.update(each["technique"] for each in steps)
        assert told["stalls"] == [told["sticking"]]
        assert step["technique"] not in OPENINGS
        if step["level"] == "easy" and entry.id != "few-loops":  # whose whole solve is one step
            assert step["needs"]["on"] or step["needs"]["off"]
        last = max(index for index, each in enumerate(steps) if each["on"])
        midway = [
            each for each in steps[: last + 1] if each["needs"]["on"] and each["technique"] not in OPENINGS
        ]
        assert all(LEVELS.index(each["level"]) <= LEVELS.index(step["level"]) for each in midway)
    assert met & OPENINGS


def test_a_three_beside_a_zero_is_an_opening():
    told = as_json(full_trace(puzzle("slitherlink 4x4\n3 . 2 .\n. . 0 2\n3 0 . .\n. 3 . 3")))
    zeros = {link for step in told["steps"] if "the 0" in step["text"][:5].lower() for link in step["off"]}
    needs = told["steps"][told["sticking"]]["needs"]
    assert zeros
    assert needs["on"] or not set(needs["off"]) <= zeros


@pytest.mark.parametrize(("size", "count"), [((12, 12), 1), ((15, 10), 2), ((15, 15), 3)])
def test_a_large_board_has_hints_spread_through_its_solve(size, count):
    grid = SLITHERLINK.rules.grid(*size)
    trace = full_trace(SLITHERLINK.rules.fully_clued(grid, random_loop(SLITHERLINK, grid, Random(1))))
    told = as_json(trace)
    drawn = [sum(len(step["on"]) for step in told["steps"][:index]) for index in told["stalls"]]
    assert len(drawn) == count
    assert told["sticking"] in told["stalls"]
    assert all(after - before >= trace.loop.bit_count() / 5 for before, after in pairwise(drawn))
    assert [len(text.split("\n\n")) for text in hints(trace).texts] == [count, count]
    assert len({hint.gentle.split(":")[0] for hint in hints(trace).each}) == count


def test_a_strong_hint_does_not_list_every_link_of_a_long_loop(monkeypatch):
    trace = full_trace(puzzle(LONG_CLOSURE))
    closures = [n for n, step in enumerate(trace.steps) if step.technique.name == "no-early-closure"]
    longest = max(closures, key=lambda n: trace.steps[n].needs.bit_count())
    monkeypatch.setattr("loopdeck.deduce.words.hints.stalls", lambda trace: [longest])
    assert 45 < trace.steps[longest].needs.bit_count() < 150
    assert "would close" in hints(trace).texts[1] and not hints(trace).each[0].premises


@pytest.mark.slow
@pytest.mark.parametrize(
    ("genre", "size", "seed"),
    [("masyu", "7x7", 11), ("masyu", "10x10", 1), ("slitherlink", "10x10", 1), ("round-trip", "6x5", 1)],
)
def test_no_technique_is_the_hint_for_more_than_half_of_twenty_medium_puzzles(genre, size, seed):
    deck = loopdeck.generate(genre, size=size, grade="medium", count=20, seed=seed)
    told = [board.explain() for board in deck]
    assert max(Counter(each["steps"][each["sticking"]]["technique"] for each in told).values()) <= 10


@pytest.mark.parametrize(
    ("board", "technique"),
    [
        ("masyu 7x7\nB......\n....WW.\n..WBW..\n..B..W.\n......W\n..B..W.\n..W....", "short-what-if"),
        (
            "slitherlink 7x7\n.2333..\n.1.1..2\n.12..31\n22...12\n31..00.\n2..3.1.\n..2233.",
            "corner-to-corner",
        ),
    ],
    ids=["masyu", "slitherlink"],
)
def test_a_late_step_with_no_way_round_does_not_outrank_the_first_stall(board, technique):
    trace = full_trace(puzzle(board))
    first, second, *_ = (step for step in trace.steps if step.technique.level == LEVELS.index("hard"))
    assert second.options == 1 < first.options
    assert trace.steps[hints(trace).sticking] is first
    assert first.technique.name == technique


def test_the_ways_round_a_step_are_those_of_every_technique_of_its_level():
    rows = "33..2..\n.1.2022\n.2...3.\n2..3..3\n.3...3.\n3212.2.\n..1..11"
    trace = full_trace(puzzle(f"slitherlink 7x7\n{rows}"))
    corners = (step for step in trace.steps if step.technique.name == "shut-corner")
    assert any(step.options == 1 < trace.ways_on(step) for step in corners)
