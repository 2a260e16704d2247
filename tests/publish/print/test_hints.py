"""Printed hints, against the steps that `explain` gives."""

import pytest
from paper import Printed, saved, small_deck, unwrapped

import loopdeck


@pytest.fixture(params=["round-trip", "borderless-walk"])
def expert(request, tmp_path, monkeypatch):
    """An expert puzzle, its guide, its first expert step, and the links that are drawn before that."""
    monkeypatch.chdir(tmp_path)
    deck = small_deck(request.param)
    (puzzle,) = deck["puzzles"] = [p for p in deck["puzzles"] if p["grade"]["level"] == "expert"]
    loopdeck.export(saved(deck), "pdf", ".")
    steps = loopdeck.load("deck.json")[0].explain()["steps"]
    place = next(n for n, step in enumerate(steps) if step["level"] == "expert")
    return puzzle, Printed("guide.pdf"), steps[place], {link for step in steps[:place] for link in step["on"]}


def test_a_hint_shows_the_position_and_the_argument_at_the_sticking_point(expert):
    puzzle, guide, step, drawn = expert
    (gentle,) = guide.boards("Gentle hints")
    assert guide.links(*gentle, puzzle) == unwrapped(drawn)
    cases = [case for case in step["cases"] if case["moves"]]
    pictures = guide.boards("Strong hints")
    assert len(pictures) >= len(cases) > 0
    for case, (number, box) in zip(cases, pictures, strict=False):
        near = guide.pages[number].within_bbox(
            (box["x0"] - 3, box["top"] - 3, box["x1"] + 3, box["bottom"] + 3)
        )
        badges = [
            char["text"] for char in near.chars if "Bold" in char["fontname"] and char["text"].isdigit()
        ]
        assert "".join(badges) == "".join(str(n + 1) for n in range(len(case["moves"])))
        supposed = set(case["suppose"]["on"]) - drawn
        follows = {link for move in case["moves"] for link in move["on"]} | set(step["needs"]["on"])
        black = guide.links(number, box, puzzle) - supposed - set(puzzle["clues"].get("fixed", []))
        assert black >= unwrapped(follows) - supposed - set(puzzle["clues"].get("fixed", []))
        assert black <= follows | set(case["suppose"]["on"])
        for n, move in enumerate(case["moves"], 1):
            assert f"{n} {move['text']}" in guide.words("Strong hints")


def test_a_reworded_hint_has_no_picture_of_another_step(cli):
    deck = small_deck()
    deck["puzzles"] = [deck["puzzles"][1] | {"hints": {"gentle": "Mind the gap.", "strong": "Draw A1-B1."}}]
    cli("export", saved(deck), "--format", "pdf", "-o", ".", expect=0)
    guide = Printed("guide.pdf")
    for title, words in (("Gentle hints", "Mind the gap."), ("Strong hints", "Draw A1-B1.")):
        assert words in guide.words(title)
        assert not guide.boards(title)
