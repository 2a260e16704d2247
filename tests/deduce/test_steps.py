"""The solver's steps: sound, symmetric, and honest about what they lean on."""

import re
from random import Random
from statistics import quantiles

import pytest
from soundness import assert_sound, follows

import loopdeck
from loopdeck.deduce.engine import UNLIMITED, Engine
from loopdeck.deduce.solve.score import score
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import Search, reach_of
from loopdeck.deduce.words.as_json import as_json
from loopdeck.edition.study import full_trace
from loopdeck.genres import GENRES
from loopdeck.model import symmetries
from loopdeck.sat import solutions
from support import MASYU, ROUND_TRIP, RT, SIZES, TINY, boards, puzzle, quick_and_slow, unique_puzzle

LINK = r"[A-Z]\d+-[A-Z]\d+"
EXAMPLES = [
    e for genre in GENRES.values() for e in boards((genre.folder / "techniques.txt").read_text("utf-8"))
]
BEYOND = RT + "7/7/3i6i222h3232g3i2g3262"
BY_GENRE = pytest.mark.parametrize("genre", SIZES, ids=lambda genre: genre.name)


def test_the_soundness_check_can_fail():
    board = puzzle(TINY)
    first, *_, last = (step for step in as_json(full_trace(board))["steps"] if step["on"] or step["clues"])
    assert follows(board, first)
    assert not follows(board, first | {"clues": []})
    assert not follows(board, last | {"clues": [], "needs": {"on": [], "off": []}})


@BY_GENRE
@pytest.mark.parametrize("seed", quick_and_slow(range(2), range(2, 8)))
def test_each_step_follows_from_its_clues_and_needs_alone(genre, seed):
    rng = Random(seed)
    for size in SIZES[genre]:
        board, loop = unique_puzzle(genre, size, rng)
        steps = as_json(full_trace(board))["steps"]
        assert_sound(board, steps)
        assert sorted(link for step in steps for link in step["on"]) == sorted(board.grid.names(loop))
        assert sum(len(step["on"] + step["off"]) for step in steps) == board.grid.link_count
        for step in () if board.grid.on_dots else steps:  # test_patterns.py reads the words for edges
            assert step["technique"] == "finished-loop" or set(re.findall(LINK, step["text"])) >= {
                *step["on"],
                *step["off"],
            }
            assert not re.search(LINK, step["nudge"])


@pytest.mark.slow
def test_giving_up_early_loses_no_refutation(monkeypatch):
    bounded = [full_trace(entry.puzzle).steps for entry in EXAMPLES]
    monkeypatch.setattr("loopdeck.deduce.engine.trial.horizon", lambda *_: UNLIMITED)
    assert [full_trace(entry.puzzle).steps for entry in EXAMPLES] == bounded


@pytest.mark.parametrize("rounds", quick_and_slow([1], [15]))
@BY_GENRE
def test_no_technique_assumes_that_the_answer_is_unique(genre, rounds):
    """On an ambiguous board, all that the solver finds holds for every solution."""
    rng, used = Random(7), set()
    for size in SIZES[genre][:4] * rounds:
        board, _ = unique_puzzle(genre, size, rng)
        optional = [clue for clue in board.clues if genre.rules.kinds[clue.kind].optional]
        board = board.with_clues(set(board.clues) - set(optional[:1]))
        grid, common, path = board.grid, -1, Trace(board, genre.techniques)
        for loop in solutions(board):
            common &= grid.facts(loop, grid.all_links ^ loop)
        known, engine = 0, Engine(board, reach_of(genre.techniques))
        for step in map(path.turned_back, path.steps):
            known |= step.facts
            used.add(step.technique.name)
            for search in (technique for technique in genre.techniques if isinstance(technique, Search)):
                assert not any(deduction.facts & ~common for deduction in search.find(engine, known)), (
                    search.name
                )
        assert not known & ~common
    assert len(used) > 3 and (rounds == 1 or {"no-early-closure", "short-what-if", "long-what-if"} <= used)


@pytest.mark.slow
@pytest.mark.parametrize("genre", SIZES, ids=lambda genre: genre.name)
def test_grades_do_not_change_when_the_board_is_turned(genre):
    rng, levels = Random(11), set()
    # A small Masyu is seldom more than medium.
    for size in SIZES[genre] * 4 + [(8, 7)] * 6 * (genre is MASYU):
        board, loop = unique_puzzle(genre, size, rng)
        turns = symmetries(board.grid)
        paths = [full_trace(board.moved(turn)) for turn in turns]
        assert (
            len({(path.level, score(path), max(step.lookahead for step in path.steps)) for path in paths})
            == 1
        )
        assert [path.loop for path in paths] == [turn.move(loop) for turn in turns]
        assert int(score(paths[0])) == paths[0].level + 1
        levels.add(paths[0].level)
        assert not Trace(board, genre.techniques, paths[0].level - 1).solved
    assert len(levels) >= 3


@pytest.mark.parametrize("entry", EXAMPLES, ids=lambda entry: f"{entry.puzzle.rules.name}-{entry.id}")
def test_each_technique_is_used_soundly_in_its_example(entry):
    told = as_json(full_trace(entry.puzzle))
    assert_sound(entry.puzzle, told["steps"])
    assert {step["level"] for step in told["steps"] if step["technique"] == entry.id} == {told["level"]}


@pytest.mark.slow
def test_a_puzzle_beyond_expert_is_explained_to_the_end(cli):
    board = puzzle(BEYOND)
    assert not Trace(board, ROUND_TRIP.techniques).solved
    assert len({score(full_trace(board.moved(turn))) for turn in symmetries(board.grid)}) == 1
    (line,) = cli("explain", BEYOND, "--json", expect=0).lines
    assert line["level"] == "beyond"
    assert_sound(board, line["steps"])
    nested = next(step for step in line["steps"] if step["technique"] == "nested-cases")
    assert "\n  Suppose" in nested["text"]
    assert sum(len(step["on"] + step["off"]) for step in line["steps"]) == board.grid.link_count


@pytest.mark.slow
@pytest.mark.parametrize("size", ["5x5", "8x8"])
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_scores_spread_through_each_level(size, level):
    """The deciles of a few dozen charts would say more about the seed than about the scale."""
    deck = loopdeck.generate("round-trip", size=size, grade=level, count=200, insights=0, seed=1)
    scores = [board.to_dict()["grade"]["score"] for board in deck]
    first, *_, last = quantiles(scores, n=10, method="inclusive")
    assert last - first > 0.35


def test_turns_at_the_edge_are_an_early_move():
    board = puzzle(
        "round-trip 6x6\n" + "".join(f"{side}: 2 6 0 0 6 2\n" for side in ("top", "bottom", "left", "right"))
    )
    assert as_json(full_trace(board))["level"] in ("easy", "medium")


def test_given_links_are_marked_first():
    board = puzzle("round-trip 3x3\nfixed: A1-B1 B2-B3 B2-C2\nleft: 2 . 2\n")
    steps = as_json(Trace(board, ROUND_TRIP.techniques))["steps"]
    assert_sound(board, steps)
    assert [step["technique"] for step in steps[:3]] == ["givens"] * 3


def test_a_chart_with_no_clues_has_its_one_loop():
    board = ROUND_TRIP.rules.fully_clued(ROUND_TRIP.rules.grid(2, 2), 0b1111).with_clues(())
    assert full_trace(board).loop == 0b1111
