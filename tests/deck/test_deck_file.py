"""A deck's file: what is refused and why, what is kept, and how an edit is written into it."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from loopdeck.deck import Deck, edits, load_deck, parse_json
from loopdeck.errors import InputError
from loopdeck.files.reading import decode
from support import CARDS, CHARTS, read_json

RELEASED = Path(__file__).parent.parent / "released"


def changed(top=(), first=()):
    data = read_json(CARDS)
    data["puzzles"][0].update(first)
    return data | dict(top)


@pytest.mark.parametrize(
    ("top", "first", "message"),
    [
        ({"title": 3}, {}, "title must be one line of text"),
        ({"imprint": "a\nb"}, {}, "imprint must be one line"),
        ({"show_grades": "yes"}, {}, "show_grades must be true or false, not 'yes'"),
        ({"seed": 1.5}, {}, "seed must be a whole number, not 1.5"),
        ({"games": ["BW01"]}, {}, "games must be lists of IDs"),
        ({"games": [["BW01"], ["BW01"]]}, {}, "listed more than once"),
        ({"rejected": ["9"]}, {}, "rejected: '9' is not a shape"),
        ({"funnel": [{"sampled": 1, "kept": -1, "rejected": {}}]}, {}, "funnel: kept must be a whole number"),
        ({"puzzles": []}, {}, "the deck has no puzzles"),
        ({"puzzles": [3]}, {}, "puzzle 1: expected an object"),
        ({}, {"id": " "}, "the id is missing"),
        ({}, {"id": "x" * 65}, "limit of 64"),
        ({}, {"solution": "A1-B1"}, "puzzle 1 ('BW01'): solution must be a list"),
        ({}, {"grade": {"level": "esay", "score": 1}}, "grade: level cannot be 'esay'; did you mean 'easy'?"),
        ({}, {"grade": {"level": "easy", "score": float("nan")}}, "grade: score must be a number, not nan"),
        ({}, {"hints": {"gentle": "Look."}}, "hints: strong is missing"),
        ({}, {"hints": {"gentle": "\ud800", "strong": ""}}, "hints: gentle must be text"),
    ],
)
def test_a_mistake_is_named(top, first, message):
    with pytest.raises(InputError) as error:
        Deck.from_json(changed(top, first))
    assert message in str(error.value)


def test_users_keys_are_kept_even_under_names_that_now_mean_something():
    first = {"title": ["a"], "author": "two\nlines", "pinned": False, "note": "\ud800", 'a "b"': None}
    first["hints"] = {"gentle": "g", "strong": "s", "fr": "Regardez."}
    data = changed({"grader": "Ann", "desk": [{"clues": 1}]}, first)
    deck = Deck.from_json(data)
    assert (deck.entries[0].title, deck.entries[0].author, deck.grader) == ("", "", 1)
    assert json.loads(deck.dumps().encode()) == data


def test_old_digests_and_keys_hold():
    deck = load_deck(RELEASED / "sequel.json")
    assert deck.dumps() == (RELEASED / "sequel.json").read_text("utf-8")
    assert deck.is_as_made() and edits.pin(deck, [deck.entries[0].id]).is_as_made()
    assert not edits.rename(deck, deck.entries[0].id, "other").is_as_made()
    saved = (RELEASED / "player/charts-storage.json").read_text("utf-8")
    assert any(entry.key in saved for entry in load_deck(RELEASED / "generated/charts/deck.json").entries)


def test_a_size_that_comes_back_is_a_run_of_its_own():
    deck = edits.move(load_deck(CHARTS), "RT96", after="RT02")
    assert [*deck.runs()] == ["4x4", "6x5", "4x4 (2)", "5x4", "5x5", "6x5 (2)"]
    assert tuple(entry for run in deck.runs().values() for entry in run) == deck.entries


def reshaped(deck):
    deck = edits.move(edits.drop(deck, ["BW01"]), "BW12", before="BW02")
    deck = edits.set_values(edits.pin(deck, ["BW04"]), {"title": "Zoë", "gentle": 'a "b"\nc'}, "BW05")
    return edits.renumber(edits.set_values(deck, {"imprint": "Spring"}))


LAYOUTS = {
    "one line": lambda data: json.dumps(data, separators=(",", ":")).encode(),
    "sorted, tabs": lambda data: json.dumps(data, indent="\t", sort_keys=True).encode(),
    "Notepad": lambda data: json.dumps(data, indent=4).replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda data: json.dumps(data, indent=1).encode("utf-16"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_file_in_any_layout_is_left_alone_or_else_laid_out_whole(layout):
    content = LAYOUTS[layout](changed({"desk": {"a": [1, "}"]}}))
    before = Deck.from_json(parse_json(decode(content)))
    assert replace(before).rewritten(before, content) == content
    after = reshaped(before)
    written = json.loads(after.rewritten(before, content))
    assert written == after.to_json() and written["desk"] == {"a": [1, "}"]}


def test_an_edit_changes_only_its_own_lines():
    before = load_deck(CARDS)
    lines = edits.pin(before, ["BW04"]).rewritten(before, CARDS.read_bytes()).splitlines()
    lines.remove(b'      "pinned": true,')
    assert lines == CARDS.read_bytes().splitlines()


def test_a_new_puzzle_goes_among_its_own_size_by_score_and_no_other_moves():
    whole = load_deck(CHARTS)
    new = [entry for entry in whole.entries if entry.puzzle.grid.size == "5x4"] + [whole.entries[-1]]
    rest = replace(whole, entries=tuple(entry for entry in whole.entries if entry not in new))
    assert edits.slotted(rest, new).entries == whole.entries
    shuffled = replace(rest, entries=rest.entries[::-1])
    assert tuple(e for e in edits.slotted(shuffled, new).entries if e not in new) == shuffled.entries
