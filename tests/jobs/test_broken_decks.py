"""A deck with a typo in one puzzle can be mended, and is never published."""

import shutil
from pathlib import Path

import pytest

import loopdeck
from loopdeck.deck import load_deck
from support import CARDS, edit_json, read_json

TYPOS = {
    "a clue of 9": lambda puzzle: puzzle["clues"].update(top=[9, None, None, None]),
    "a short list": lambda puzzle: puzzle["clues"]["top"].pop(),
    "no clues": lambda puzzle: puzzle.pop("clues"),
    "no such link": lambda puzzle: puzzle["solution"].append("A1-C1"),
    "a size in words": lambda puzzle: puzzle.update(width="four"),
    "no such level": lambda puzzle: puzzle["grade"].update(level="esay"),
    "half the hints": lambda puzzle: puzzle["hints"].pop("strong"),
}


def spoil(path, typo, place=1):
    edit_json(path, lambda deck: TYPOS[typo](deck["puzzles"][place]))
    return read_json(path)["puzzles"]


@pytest.mark.parametrize("typo", TYPOS)
def test_an_unreadable_puzzle_is_kept_as_written_and_never_published(cli, small, typo):
    puzzles = spoil(small, typo)
    deck = load_deck(small, tolerant=True)
    assert [bool(entry.fault) for entry in deck.entries] == [False, True, False, False]
    assert deck.to_json() == read_json(small)
    cli("edit", "move", small, "RT02", "--after", "RT03", expect=0)
    cli("edit", "set", small, "--id", "RT02", "note=Mend it", expect=0)
    assert read_json(small)["puzzles"] == [
        puzzles[0],
        puzzles[2],
        puzzles[1] | {"note": "Mend it"},
        puzzles[3],
    ]
    assert "'RT02'" in cli("export", small, "--format", "text", "-o", "-", expect=2).err
    cli("verify", small, expect=2)
    with pytest.raises(loopdeck.Refused, match="RT02: cannot be read"):
        loopdeck.load(small, tolerant=True).save("copy.json")


@pytest.mark.parametrize("typo", TYPOS)
def test_unreadable_puzzles_are_replaced_or_dropped_one_at_a_time(cli, small, typo):
    spoil(small, typo, 0)
    puzzles = spoil(small, typo, 2)
    cli("replace", small, "RT01", "--loose", expect=0)
    cli("edit", "drop", small, "RT03", expect=0)
    new, *rest = read_json(small)["puzzles"]
    assert (new["id"], new["width"], rest) == ("RT01", 4, [puzzles[1], puzzles[3]])
    cli("verify", small, expect=0)


def test_an_unreadable_card_is_replaced_in_python(cli):
    path = Path(shutil.copy(CARDS, "cards.json"))
    edit_json(path, lambda deck: deck["puzzles"][0]["clues"].update(fixed=["A1-C1"]))
    deck = loopdeck.load(path, tolerant=True)
    assert [problem[:20] for problem in deck.verify()] == ["BW01: cannot be read"]
    with pytest.raises(loopdeck.InputError, match="A1-C1"):
        deck["BW01"]
    deck.replace("BW01", loose=True).save(path)
    assert loopdeck.load(path).verify() == []


def test_exports_wait_for_a_puzzle_that_only_the_verifier_can_read(cli, built):
    spoil(built, "no such level")
    atlas = built.with_name("atlas.html").read_bytes()
    assert "RT02: cannot be read" in cli("edit", "drop", built, "RT01", expect=0).err
    assert built.with_name("atlas.html").read_bytes() == atlas
