"""Insights, counted from `explain --json` by their definition; corridors; and boards seen at a glance."""

from itertools import pairwise
from statistics import correlation

import pytest

import loopdeck
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import is_cell_rule
from support import CARDS, CHARTS, ROUND_TRIP, insights_in, puzzle, read_json


@pytest.fixture(scope="module", params=[CARDS, CHARTS], ids=["cards", "charts"])
def explained(request):
    boards = loopdeck.load(request.param)
    return request.param, [(board.to_dict(), board.explain()) for board in boards]


def test_insights_and_onset_are_as_defined(explained):
    for stored, told in explained[1]:
        assert (told["insights"], told["onset"]) == insights_in(stored, told)
        assert not told["insights"] or told["steps"][told["sticking"]]["level"] == told["level"]
    assert any(told["insights"] for _, told in explained[1])


def test_the_short_walkthrough_spells_out_every_insight_and_expert_step(cli, explained):
    path, boards = explained
    text = " ".join(cli("explain", path, expect=0).out.split())
    for _, told in boards:
        for index, step in enumerate(told["steps"]):
            if index in told["insights"] or step["level"] == "expert":
                assert " ".join(step["text"].split()) in text


def test_the_score_rises_with_the_insights():
    hard = [board.explain() for board in loopdeck.load(CHARTS) if board.to_dict()["grade"]["level"] == "hard"]
    assert correlation([len(told["insights"]) for told in hard], [told["score"] for told in hard]) > 0.4


def test_a_line_is_never_followed_cell_by_cell():
    """Where one move draws a link, the cell rule's carrying it on is the same move."""
    corridors = 0
    for chart in read_json(CHARTS)["puzzles"]:
        grid = ROUND_TRIP.rules.grid(chart["width"], chart["height"])
        for step in Trace(ROUND_TRIP.rules.read(grid, chart["clues"]), ROUND_TRIP.techniques).steps:
            for moves in (step.moves, *(case.moves for case in step.moves[-1].cases)):
                by_cells = [move.deduction if is_cell_rule(move.technique) else None for move in moves]
                corridors += sum(len(each.cells) > 1 for each in by_cells if each)
                for one, then in pairwise(by_cells):
                    if one and then and 0 < max(one.facts, then.facts) <= grid.all_links and then.facts > 0:
                        end, start = one.cells[-1], then.cells[min(1, len(then.cells) - 1)]
                        joint = grid.around[end.bit_length() - 1] & grid.around[start.bit_length() - 1]
                        turns = (one.needs | then.needs) >> 2 * grid.link_count
                        assert turns or not joint & one.facts & then.needs, chart["id"]
    assert corridors > 50


def test_a_corridor_is_one_sentence():
    (board,) = loopdeck.read("round-trip 7x3\nfixed: A1-A2\ntop: . 0 0 0 0 0 3\nleft: . 0 .\n")
    step = next(step for step in board.explain()["steps"] if "B1-C1" in step["on"])
    assert step["text"] == "The line has only one way on from A1 to C1, so draw A1-B1, B1-C1 and C1-D1."


@pytest.mark.parametrize("text", ["3x2\ntop: . 0 .", "3x3\ntop: . 0 .\nleft: . 0 ."])
def test_a_board_that_is_seen_at_a_glance_is_easy(text):
    solve = Trace(puzzle(f"round-trip {text}\n"), ROUND_TRIP.techniques)
    assert (solve.solved, solve.level) == (True, 0)


def test_a_recipe_that_asks_more_of_such_a_board_still_builds():
    with pytest.warns(loopdeck.LoopdeckWarning, match="so few loops"):
        (board,) = loopdeck.generate("round-trip", size="3x3", grade="expert", count=1, seed=1)
    assert board.explain()["level"] == "easy"
