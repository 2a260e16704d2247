"""Generated puzzles are hard from early on, more than once, and not all by one trick."""

import pytest

import loopdeck
from support import CHARTS, insights_in, read_json


def solves(boards):
    """For each board, the techniques of its insights, and its onset."""
    for board in boards:
        told = board.explain()
        insights, onset = insights_in(board.to_dict(), told)
        yield [told["steps"][index]["technique"] for index in insights], onset


def meet(boards, least):
    return all(len(techniques) >= least and onset <= 0.5 for techniques, onset in solves(boards))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("genre", "size", "grade", "least"),
    [
        ("round-trip", "8x8", "medium", 3),
        ("round-trip", "8x8", "hard", 3),
        ("borderless-walk", "6x5", "medium", 2),
        ("borderless-walk", "6x5", "hard", 2),
    ],
)
def test_the_defaults_hold(genre, size, grade, least, capsys):
    assert meet(loopdeck.generate(genre, size=size, grade=grade, count=2, pool=1, seed=1), least)
    assert "relaxed" not in capsys.readouterr().err


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
def test_the_standard_charts_meet_them_from_30_cells(level):
    stored = [(board, board.to_dict()) for board in loopdeck.load(CHARTS)]
    boards = [board for board, each in stored if each["width"] == 6 and each["grade"]["level"] == level]
    assert len(boards) >= 10
    assert meet(boards, 2)
    assert level == "expert" or 2 * sum(len({*names}) > 1 for names, _ in solves(boards)) >= len(boards)
    assert not any(record.get("relaxed") for record in read_json(CHARTS)["funnel"])


@pytest.mark.slow
def test_half_of_a_shelf_has_insights_of_two_techniques_even_with_no_spares():
    deck = loopdeck.generate("borderless-walk", size="6x5", grade="hard", count=12, pool=1, seed=1)
    assert sum(len({*names}) > 1 for names, _ in solves(deck)) >= 6


def test_design_and_replace_keep_them():
    deck = loopdeck.design("round-trip 6x6\ntop: . 3 . . . .\n", grade="medium", count=2, seed=1)
    assert meet(deck, 2)
    assert meet(deck.replace(deck[0].id, seed=1), 2)


def test_the_key_sets_the_number_and_0_turns_the_defaults_off():
    def made(size, insights, count):
        keys = {"grade": "medium", "insights": insights, "count": count, "pool": 1, "seed": 1}
        return loopdeck.generate("round-trip", size=size, **keys)

    assert {len(names) for names, _ in solves(made("6x5", {"max": 1}, 6))} <= {0, 1}
    assert min(len(names) for names, _ in solves(made("5x5", 3, 2))) >= 3
    assert not meet(made("6x5", 0, 12), 2)


SKETCH = "round-trip 6x5\nloop: B1 C1 C2 D2 D1 F1 F2 E2 E3 F3 F5 E5 E4 C4 C3 D3 D5 A5 A4 B4 B3 A3 A2 B2 B1\n"


@pytest.mark.slow
def test_the_default_relaxes_with_a_message_but_the_key_never_does(capsys):
    boards = loopdeck.design(SKETCH, grade="medium", clues="all", seed=1)
    assert "may lack insights" in capsys.readouterr().err
    assert not meet(boards, 2)
    with pytest.raises(loopdeck.Refused, match="no medium"):
        loopdeck.design(SKETCH, seed=1, grade="medium", clues="all", insights=2)


@pytest.mark.parametrize(
    ("keys", "words"),
    [({"insights": 2, "grade": "easy"}, "easy puzzle has none"), ({"insights": "two"}, "insights")],
)
def test_insights_that_make_no_sense_are_refused(keys, words):
    with pytest.raises(loopdeck.InputError, match=words):
        loopdeck.generate("round-trip", **keys)
