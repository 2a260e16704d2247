"""One-trick puzzles, samey shelves and the weakest. The insights are made up, so that each case is exact."""

from dataclasses import replace

import pytest

from loopdeck.deck import Deck, Entry
from loopdeck.deduce.solve.insights import Insights
from loopdeck.deduce.techniques.technique import HARD
from loopdeck.model import Puzzle
from loopdeck.publish.report import Review, Reviewed
from loopdeck.publish.report.findings import findings
from loopdeck.publish.report.weakest import weakest
from support import ROUND_TRIP

GOOD = Insights((2, 9), ("even-cut", "short-split"), 0.2)
SAMEY = Insights((2, 9), ("row-and-column", "row-and-column"), 0.2)
ONE_TRICK = Insights((9,), ("even-cut",), 0.7)


def plainly(commands):
    return [(verb, [word.partition("@")[0] for word in words]) for verb, words in commands]


def shelf_of(insights, size=(6, 5), keys=None, **origin):
    """Hard charts RT1, RT2... as if just generated. A key of the origin that is None is left out."""
    grid = ROUND_TRIP.rules.grid(*size)
    shelf = {"size": grid.size, "count": len(insights), "grade": "hard", **(keys or {})}
    origin = {
        "grader": ROUND_TRIP.grader,
        "funnel": [],
        "recipe": {"genre": "round-trip", "shelf": [shelf]},
    } | origin
    blank = Puzzle.of(ROUND_TRIP.rules, grid, ())
    entries = tuple(Entry(f"RT{n + 1}", blank, shelf=1) for n in range(len(insights)))
    deck = Deck(ROUND_TRIP, "Made up", entries, origin={k: v for k, v in origin.items() if v is not None})
    return Reviewed(deck, [Review("", "hard", 3.5, opening=3, insights=each) for each in insights], {})


def pinning(reviewed, place):
    entries = list(reviewed.deck.entries)
    entries[place] = replace(entries[place], pinned=True)
    return reviewed._replace(deck=replace(reviewed.deck, entries=tuple(entries)))


def found_in(reviewed):
    return {each.kind: each for each in findings(reviewed)}


def test_one_trick_puzzles_are_named_worst_first():
    reviewed = shelf_of([GOOD._replace(onset=0.5), GOOD._replace(onset=0.51), ONE_TRICK])
    (found,) = findings(reviewed)
    assert found.kind == "One trick" and plainly(found.commands) == [("replace", ["RT2", "RT3"])]
    assert [text for text, _ in found.instances] == [
        "RT3 has 1 insight of the 2 expected, and 70% of its loop drawn before its first hard step.",
        "RT2 has 51% of its loop drawn before its first hard step.",
    ]
    assert findings(pinning(pinning(reviewed, 1), 2)) == []


def test_what_is_expected_goes_by_size():
    assert findings(shelf_of([ONE_TRICK] * 12, (5, 5))) == []
    assert "2 insights of the 3 expected" in found_in(shelf_of([GOOD], (8, 8)))["One trick"].instances[0].text


def test_a_shelf_of_twelve_is_samey_under_half():
    assert findings(shelf_of([GOOD] * 6 + [SAMEY] * 6)) == findings(shelf_of([SAMEY] * 11)) == []
    rarer = SAMEY._replace(techniques=("even-cut", "even-cut"))
    (found,) = findings(shelf_of([GOOD] * 4 + [rarer] + [SAMEY] * 7))
    assert found.kind == "Samey shelf" and plainly(found.commands) == [("replace", ["RT6", "RT7"])]
    assert (
        "only 4 of the 12 medium and hard 6x5 charts; 7 have only row-and-column" in found.instances[0].text
    )


def test_only_keys_that_prevent_variety_excuse_a_shelf():
    hard = [each.name for each in ROUND_TRIP.techniques if each.level == HARD]
    others = [name for name in hard if name != "row-and-column"]
    assert findings(shelf_of([SAMEY] * 12, keys={"avoid": others})) == []
    assert [*found_in(shelf_of([SAMEY] * 12, keys={"avoid": others[1:]}))] == ["Samey shelf"]
    just_one = {"insights": {"min": 1, "max": 1}}
    assert findings(shelf_of([ONE_TRICK._replace(onset=0.2)] * 12, keys=just_one)) == []


@pytest.mark.parametrize("insights", [0, {"max": 3}])
def test_a_shelf_that_turns_the_defaults_off_is_held_to_none(insights):
    dull = [ONE_TRICK] * 2 + [SAMEY] * 10
    assert {*found_in(shelf_of(dull))} == {"One trick", "Samey shelf"}
    reviewed = shelf_of(dull, keys={"insights": insights})
    assert findings(reviewed) == weakest(reviewed) == []


def test_a_shelf_is_held_to_its_own_number_of_insights():
    (found,) = findings(shelf_of([GOOD], keys={"insights": 3}))
    assert found.instances[0].text == "RT1 has 2 insights of the 3 expected."
    assert findings(shelf_of([ONE_TRICK._replace(onset=0.2)], keys={"insights": 1})) == []


def test_a_half_per_cent_is_rounded_up_as_on_the_contact_sheet():
    (found,) = findings(shelf_of([GOOD._replace(onset=10 / 16)]))
    assert "63% of its loop" in found.instances[0].text


ELSEWHERE = {
    "older": {"grader": ROUND_TRIP.grader - 1},
    "imported": {"recipe": None, "funnel": None},
    "relaxed": {"funnel": [{"size": "6x5", "level": "any", "relaxed": True}]},
}


@pytest.mark.parametrize("name", ELSEWHERE)
def test_a_deck_that_was_not_held_to_the_defaults_gets_one_note(name):
    (found,) = findings(shelf_of([ONE_TRICK] * 2 + [SAMEY] * 10, **ELSEWHERE[name]))
    ((text, boards),) = found.instances
    assert (found.kind, boards, found.commands) == ("Plain solves", (), ())
    assert "2 charts, out of 12" in text and "At 6x5, most" in text
    assert findings(shelf_of([GOOD] * 12, **ELSEWHERE[name])) == []


def test_regrading_an_older_deck_brings_no_flood():
    assert [*found_in(shelf_of([ONE_TRICK] * 40))] == ["Plain solves"]


def test_the_weakest_are_ranked_with_their_reasons():
    rich = Insights((2, 9, 14), ("even-cut", "short-split", "even-cut"), 0.1)
    reviewed = shelf_of([rich, SAMEY, rich, ONE_TRICK, rich])
    reviewed.reviews[4] = reviewed.reviews[4]._replace(nearest=0, likeness=0.74)
    assert [text for text, _ in weakest(reviewed)] == [
        "RT4 has 70% of its loop drawn before its first hard step, and has only 1 insight.",
        "RT2 has only 2 insights, and gets every insight from row-and-column.",
        "RT5 shares 74% of its links with RT1.",
    ]
    assert (3,) not in [boards for _, boards in weakest(pinning(reviewed, 3))]
