"""Themes, checked from the deck's JSON alone."""

from collections import Counter

import pytest

import loopdeck
from support import read_json

SIDES = ("top", "bottom", "left", "right")


def made(genre="round-trip", count=3, **keys):
    return [board.to_dict() for board in loopdeck.generate(genre, count=count, pool=1, seed=1, **keys)]


def numbers(chart):
    return [value for side in SIDES for value in chart["clues"][side] if value is not None]


def marked(puzzle):
    """The places of its numbers or its blocked cells, from the board's centre, in half cells."""
    width, height, clues = puzzle["width"], puzzle["height"], puzzle["clues"]
    cells = [(ord(name[0]) - 65, int(name[1:]) - 1) for name in clues.get("blocked", ())]
    for side in SIDES:
        for n in (n for n, value in enumerate(clues.get(side, ())) if value is not None):
            cells.append({"top": (n, -1), "bottom": (n, height), "left": (-1, n), "right": (width, n)}[side])
    return {(2 * x - width + 1, 2 * y - height + 1) for x, y in cells}


def turns(puzzle):
    """The share of used cells that have just one horizontal link."""
    pairs = [link.split("-") for link in puzzle["solution"]]
    across = Counter(cell for a, b in pairs if a[1:] == b[1:] for cell in (a, b))
    return list(across.values()).count(1) / len({cell for pair in pairs for cell in pair})


MOVES = {
    "half-turn": lambda x, y: (-x, -y),
    "quarter-turn": lambda x, y: (-y, x),
    "mirror": lambda x, y: (-x, y),
    "diagonal": lambda x, y: (y, x),
}


@pytest.mark.parametrize("symmetry", MOVES)
@pytest.mark.parametrize("genre", ["round-trip", "borderless-walk"])
def test_symmetry(genre, symmetry):
    keys = {"blocked": 4} if genre == "borderless-walk" else {}
    for puzzle in made(genre, size="6x6", symmetry=symmetry, **keys):
        places = marked(puzzle)
        assert places == {MOVES[symmetry](*place) for place in places} != set()


@pytest.mark.slow
@pytest.mark.parametrize(("values", "allowed"), [("odd", {3, 5}), ("even", {0, 2, 4, 6}), ([2, 3], {2, 3})])
def test_values(values, allowed):
    assert all(set(numbers(chart)) <= allowed for chart in made(size="6x6", values=values, insights=0))


@pytest.mark.parametrize("count", [8, 20])
def test_clue_count(count):
    assert {len(numbers(chart)) for chart in made(size="6x6", clue_count=count, insights=0)} == {count}


@pytest.mark.parametrize("genre", ["round-trip", "borderless-walk"])
def test_fixed(genre):
    assert {len(puzzle["clues"]["fixed"]) for puzzle in made(genre, size="5x5", fixed=3)} == {3}


@pytest.mark.parametrize(
    ("genre", "size", "wish", "low", "high"),
    [
        ("round-trip", "10x10", 0.6, 0.6, 1),
        ("round-trip", "6x6", {"max": 0.4}, 0, 0.4),
        ("borderless-walk", "6x6", 0.8, 0.8, 1),
    ],
)
def test_turns(genre, size, wish, low, high):
    for puzzle in made(genre, 2, size=size, turns=wish, insights=0):
        assert low <= turns(puzzle) <= high
        assert genre != "round-trip" or "fixed" not in puzzle["clues"]


@pytest.mark.slow
def test_themes_combine_with_a_grade_and_replace_honours_them(cli):
    settings = ("symmetry=half-turn", "values=[2, 3, 4]", "clue_count={ max = 14 }", "turns=0.55", "fixed=1")
    options = [word for setting in settings for word in ("--set", setting)]
    options += ["--size", "6x6", "--grade", "hard", "--count", 2]
    cli("generate", "round-trip", *options, "--seed", 1, "-o", "deck.json", expect=0)
    before = read_json("deck.json")["puzzles"]
    cli("replace", "deck.json", "RT01", "--seed", 2, expect=0)
    after = read_json("deck.json")["puzzles"]
    assert after[0]["solution"] != before[0]["solution"]
    for chart in before + after:
        assert marked(chart) == {(-x, -y) for x, y in marked(chart)}
        assert set(numbers(chart)) <= {2, 3, 4}
        assert len(numbers(chart)) <= 14
        assert turns(chart) >= 0.55
        assert (len(chart["clues"]["fixed"]), chart["grade"]["level"]) == (1, "hard")


@pytest.mark.slow
def test_easy_cards_lean_on_blocked_cells_rather_than_fixed_links():
    cards = made("borderless-walk", 6, size="8x8", grade="easy")
    assert sum(len(card["clues"]["fixed"]) for card in cards) <= 14 * len(cards)


@pytest.mark.parametrize(
    ("genre", "keys", "cause"),
    [
        ("round-trip", {"size": "6x5", "symmetry": "quarter-turn"}, "needs a square board"),
        ("round-trip", {"size": "5x5", "values": [1, 9]}, "leave no place for a clue"),
        ("round-trip", {"size": "6x6", "symmetry": "half-turn", "clue_count": 9}, "clue_count cannot be met"),
        ("round-trip", {"size": "4x4", "fixed": 99}, "room for 0 to 20 given links"),
        ("borderless-walk", {"values": "odd"}, "does not apply"),
        ("borderless-walk", {"size": "6x6", "symmetry": "quarter-turn", "blocked": 2}, "no such"),
    ],
)
def test_a_theme_that_cannot_exist_is_refused(genre, keys, cause):
    with pytest.raises(loopdeck.LoopdeckError, match=cause) as refusal:
        made(genre, **keys)
    assert "tries" not in str(refusal.value)
