"""What a solve may and must use, how far clues are thinned, and what a disagreement of provers does."""

import os
from pathlib import Path

import pytest

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import HARD, MEDIUM
from loopdeck.generator.search import prove
from loopdeck.sat import Judgement, Verdict
from support import ROUND_TRIP, boards


def steps_of(genre="round-trip", **keys):
    return [board.explain()["steps"] for board in loopdeck.generate(genre, count=4, pool=1, seed=1, **keys)]


@pytest.mark.parametrize(("grade", "most"), [("hard", 0), ("hard", 2), ("expert", 6)])
def test_lookahead_is_kept(grade, most):
    for steps in steps_of(size="6x6", grade=grade, lookahead=most):
        assert max(step["lookahead"] for step in steps) <= most
        assert grade in {step["level"] for step in steps}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("genre", "needs", "avoid"),
    [
        ("round-trip", ["short-split", "opposite-clues"], ["short-what-if"]),
        ("round-trip", ["neighbouring-clues"], ["no-early-closure"]),
        ("borderless-walk", ["cut-parity"], ["short-what-if", "short-split"]),
    ],
)
def test_needs_and_avoid_are_kept(genre, needs, avoid):
    for steps in steps_of(genre, size="6x6", insights=0, needs=needs, avoid=avoid):
        used = {step["technique"] for step in steps}
        inner = {move["technique"] for step in steps for case in step["cases"] for move in case["moves"]}
        assert used >= set(needs)
        assert (used | inner).isdisjoint(avoid)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (["needs=overlp"], "did you mean 'overlap'"),
        (["needs=overlap", "avoid=overlap"], "in both needs and avoid"),
        (["grade=easy", "needs=even-cut"], "would make a puzzle hard, not easy"),
        (["grade=expert", "lookahead=3"], "at least 5 moves"),
    ],
)
def test_limits_that_cannot_be_met_are_refused(cli, settings, cause):
    options = [word for setting in settings for word in ("--set", setting)]
    assert cause in cli("generate", "round-trip", *options, "-o", "deck.json", expect=2).err


@pytest.mark.slow
def test_a_small_pool_relaxes_the_defaults_aloud_but_never_a_limit_that_was_set(cli):
    options = ("generate", "round-trip", "--size", "4x4", "--count", 38, "--seed", 1, "-o", "deck.json")
    assert "relaxed" in cli(*options, expect=0).err
    assert "run dry" in cli(*options, "--set", "lookahead=0", expect=1).err


@pytest.mark.slow
@pytest.mark.parametrize(("grade", "level"), [("medium", MEDIUM), ("hard", HARD)])
def test_no_clue_is_spare_to_the_levels_techniques(tmp_path, grade, level):
    """Unless the easy opening needs it."""
    deck = loopdeck.generate(
        "round-trip", size="7x7", grade=grade, lookahead=0, count=8, pool=1, insights=0, seed=1
    )
    deck.save(tmp_path / "deck.json")
    for entry in load_deck(tmp_path / "deck.json").entries:
        for clue in (clues := set(entry.puzzle.clues)):
            path = Trace(entry.puzzle.with_clues(clues - {clue}), ROUND_TRIP.techniques, level, lookahead=0)
            assert not (path.solved and path.opening)


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_provers_that_disagree_stop_the_run_and_print_the_board(cli, monkeypatch, tmp_path_factory, jobs):
    monkeypatch.setattr(prove, "judge", lambda _: Judgement(Verdict.MULTIPLE, (1, 2)))
    for_workers = tmp_path_factory.mktemp("site")
    (for_workers / "sitecustomize.py").write_text(
        "from loopdeck.generator.search import prove\n"
        "from loopdeck.sat import Judgement, Verdict\n"
        "prove.judge = lambda _: Judgement(Verdict.MULTIPLE, (1, 2))\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(for_workers), prepend=os.pathsep)
    result = cli("generate", "round-trip", "--seed", 1, "--jobs", jobs, "-o", "deck.json", expect=1)
    assert "the provers disagree" in result.err
    assert "run dry" not in result.err
    (board,) = boards(result.err[result.err.index("round-trip 6x5") :])
    assert Trace(board.puzzle, ROUND_TRIP.techniques).solved
    assert not list(Path().iterdir())
