"""`design`: sketches of both games, finished or refused with a reason."""

import re
from pathlib import Path
from random import Random

import pytest

import loopdeck
from loopdeck.sat import solutions
from support import (
    BORDERLESS_WALK,
    ROOT,
    ROUND_TRIP,
    brute_force,
    quick_and_slow,
    random_loop,
    read_json,
    run_process,
)

FLAG = "round-trip 5x4\nid: flag\nloop: A1 E1 E3 B3 B4 A4 A1\n"
FLAG_LINKS = {
    *("A1-B1", "B1-C1", "C1-D1", "D1-E1", "E1-E2", "E2-E3", "D3-E3"),
    *("C3-D3", "B3-C3", "B3-B4", "A4-B4", "A3-A4", "A2-A3", "A1-A2"),
}


def finished(sketch, **keys):
    return [board.to_dict() for board in loopdeck.design(sketch, seed=1, **keys)]


def is_unique(puzzle):
    return brute_force(puzzle["width"], puzzle["height"], puzzle["clues"]) == {frozenset(puzzle["solution"])}


@pytest.fixture
def design(cli):
    def run(sketch, *options, expect=0):
        Path("sketch.txt").write_text(sketch, "utf-8")
        result = cli("design", "sketch.txt", "--seed", 1, "-o", "deck.json", *options, expect=expect)
        assert Path("deck.json").exists() == (not expect)
        return result

    return run


@pytest.mark.parametrize(
    "loop",
    [
        "A1 E1 E3 B3 B4 A4 A1",
        "a1, e1, e3, b3, b4, a4",
        "B4 → B3 → E3 → E1 → A1 → A4 → B4",
        "A1 B1 C1 D1 E1 E2 E3 D3 C3 B3 B4 A4 A3 A2 A1",
        " ".join(sorted(FLAG_LINKS)),
    ],
)
def test_a_loop_may_be_typed_in_many_ways_and_its_marks_are_kept(loop):
    (chart,) = finished(f"round-trip 5x4\nid: flag\nloop: {loop}\ntop: 4 . ! . *\n")
    assert (chart["id"], set(chart["solution"])) == ("flag", FLAG_LINKS)
    assert chart["clues"]["top"][::2] == [4, None, 3]
    assert is_unique(chart)
    assert chart["grade"]
    assert chart["hints"]


def test_a_pzprv3_drawing_and_a_deck_are_sketches_too(cli, design):
    design(FLAG)
    clues = [". . . . . . ."] * 6
    across, down = ["1 1 1 1", "0 0 0 0", "0 1 1 1", "1 0 0 0"], ["1 0 0 0 1", "1 0 0 0 1", "1 1 0 0 0"]
    Path("drawn.txt").write_text("\n".join(["pzprv3", "roundtrip", "4", "5", *clues, *across, *down]))
    for source in ("deck.json", "drawn.txt"):
        cli("design", source, "--set", "clue_count=12", "-o", "again.json", expect=0)
        assert set(read_json("again.json")["puzzles"][0]["solution"]) == FLAG_LINKS


@pytest.mark.parametrize("seed", quick_and_slow(range(2, 5), [0, 1, *range(5, 12)]))
@pytest.mark.parametrize("genre", [ROUND_TRIP, BORDERLESS_WALK], ids=lambda genre: genre.name)
def test_any_loop_is_finished_unaltered_or_has_a_rival_that_nothing_excludes(genre, seed):
    rng = Random(seed)
    sides = (10, 10) if seed < 2 else (rng.randint(genre.rules.min_side, 10) for _ in range(2))
    grid = genre.rules.grid(*sides)
    loop = random_loop(genre, grid, rng)
    links = grid.names(loop)
    sketch = f"{genre.name} {grid.size}\nloop: {' '.join(links)}\n"
    clued = genre.rules.fully_clued(grid, loop).fields() | {"fixed": links}
    if any(other != loop for other in solutions(genre.rules.read(grid, clued))):
        with pytest.raises(loopdeck.Refused, match="No clue or given link can exclude it"):
            finished(sketch, fixed={"max": len(links)})
    else:
        deck = loopdeck.design(sketch, seed=seed, insights=0, pool=1, fixed={"max": len(links)})
        assert deck[0].to_dict()["solution"] == links
        assert deck.verify() == []


@pytest.mark.slow
def test_an_ambiguous_loop_shows_its_rival_until_given_links_are_allowed(design):
    heart = (ROOT / "recipes/heart.txt").read_text("utf-8")
    error = design(heart, expect=1).err
    assert "has a rival" in error
    shown = design(heart, "--set", re.search(r"--set '(.*?)'", error)[1]).out
    clues = read_json("deck.json")["puzzles"][0]["clues"]
    links = len(clues.pop("fixed"))
    assert 0 < links < 15
    numbers = sum(value is not None for side in clues.values() for value in side)
    assert f"{numbers} clues, {links} given links" in shown


def test_finishes_of_one_loop_are_shown_and_one_is_written(design):
    shown = design(FLAG, "--count", 3).out
    assert re.search(r"1\. flag +2\. not written +3\. not written", shown)
    assert len(re.findall(r"(?:easy|medium|hard|expert) \d\.\d\d, \d+ clues", shown)) == 3
    (first,) = read_json("deck.json")["puzzles"]
    design(FLAG, "--count", 3, "--pick", 2)
    (second,) = read_json("deck.json")["puzzles"]
    assert first["clues"] != second["clues"]
    assert first["solution"] == second["solution"]


def test_clues_are_kept_and_the_loops_differ():
    charts = finished("round-trip 5x4\ntop: 3 . ! . *\nleft: . 2 . .\nfixed: C2-C3\n", count=3)
    assert len({tuple(chart["solution"]) for chart in charts}) == 3
    for chart in charts:
        top, left = chart["clues"]["top"], chart["clues"]["left"]
        assert (top[0], top[2], top[4] is None, left[1]) == (3, None, False, 2)
        assert chart["clues"]["fixed"] == ["C2-C3"]
        assert is_unique(chart)


@pytest.mark.slow
def test_a_pattern_of_places_is_filled_exactly():
    pattern = {"top": "!****!", "bottom": "!****!", "left": "**!!**", "right": "**!!**"}
    sketch = "round-trip 6x6\n" + "".join(f"{side}: {' '.join(marks)}\n" for side, marks in pattern.items())
    (chart,) = finished(sketch, grade="hard")
    assert {s: "".join("!*"[v is not None] for v in row) for s, row in chart["clues"].items()} == pattern
    assert chart["grade"]["level"] == "hard"


def test_a_cards_blocked_cells_and_total_stay():
    for card in finished("borderless-walk 5x4\nblocked: B2 C2 B3 D4\nH: 2\n", count=3):
        assert (card["clues"]["blocked"], card["clues"]["h"]) == (["B2", "C2", "B3", "D4"], 2)
        assert is_unique(card)


def test_blocked_cells_are_added_to_a_sketch_only_on_request():
    (card,) = finished("borderless-walk 5x5\nblocked: B2 C2\n", blocked=4, symmetry="half-turn")
    assert card["clues"]["blocked"] == ["B2", "C2", "C4", "D4"]


def test_a_route_by_corners_goes_over_the_edge_between_named_cells():
    (card,) = finished("borderless-walk 5x3\nloop: D2 E2-A2 B2 B3 A3-E3 D3\n")
    assert {"A2-E2", "A3-E3", "B2-B3", "D2-D3"} < set(card["solution"])
    assert len(card["solution"]) == 8


@pytest.mark.parametrize(
    ("sketch", "options", "status", "cause"),
    [
        (
            "round-trip 4x4\ntop: 4 . 2 .\nbottom: 2 . . .\nleft: . 3 . .",
            [],
            1,
            ": column A's bottom clue of 2 and column A's top clue of 4 conflict",
        ),
        (FLAG + "top: 3 . . . .", [], 1, "its loop and its clues disagree"),
        ("round-trip 4x3\nloop: A1 D1 D3 A3", ["--grade", "expert"], 1, "it can be easy"),
        (FLAG, ["--set", "turns=0.9"], 1, "never altered.*it has turns = 0.429"),
        (FLAG, ["--set", "crossings=2"], 1, "it has crossings = 0"),
        (FLAG + "top: . . . . *", ["--set", "values=even"], 1, "needs column E's top clue of 3, which"),
        (FLAG + "top: 4 . . . .", ["--set", "values=odd"], 1, "clue of 4 is not among the values"),
        (
            "round-trip 6x6\nloop: A1 C1 C4 F4 F6 A6",
            ["--set", "values=odd"],
            1,
            "only a clue that the theme .* keep out, such as .* clue of [0246]",
        ),
        ("borderless-walk 6x6\nblocked: B2 B3 B4", [], 1, "--set blocked=N, for an N above its 3"),
        ("borderless-walk 6x6\nblocked: B2 B3 B4 C4", ["--set", "blocked=2"], 1, "own cells too.* has 4"),
        (FLAG, ["--set", "values=2,3"], 2, r"a list such as \[2, 3\]"),
        ("round-trip 6x6", ["--set", "fixed=53"], 1, "room for 0 to 52 given links"),
        ("borderless-walk 4x4", ["--set", "fixed=17"], 1, "room for 0 to 16 given links"),
        ("round-trip 6x6", ["--set", "clue_count=0"], 1, "nothing settles the loop"),
        ("round-trip 6x6", ["--set", "turns={max=0.1}"], 1, "4 or more of the 36 cells"),
        ("borderless-walk 5x5\nblocked: B2 C2", ["--set", "symmetry=half-turn"], 1, "also fill C4 and D4"),
        ("borderless-walk 3x3\nloop: A1 B1 B2 A2", ["--set", "symmetry=mirror"], 1, "C1, which breaks"),
        ("borderless-walk 5x5\nH: 2", ["--set", "h=3"], 1, "H = 2 is not the h asked for"),
        ("borderless-walk 5x5\nblocked: B1 A2 C2", [], 1, "B2 must be visited"),
        (
            "borderless-walk 8x7\nblocked: B3 B4 B5 C4 D3 D4 D5 F3 F4 F5",
            ["--set", "blocked=12"],
            1,
            "C3 and C5 must be visited.* Block such a cell too",
        ),
        ("borderless-walk 5x5\nloop: A1 C1 C3 E3 B3 B1", [], 2, "name the cells on both sides"),
        ("round-trip 3x2\ntop: 2 0 2", ["--count", 2], 1, "allow only 1 shape of loop, not 2"),
        ("round-trip 4x4\nloop: A1 C3 A3", [], 2, "A1 to C3 is not along a row or a column"),
        ("round-trip 4x4\nloop: A1-B1 B1-B2", [], 2, "loose ends"),
        ("round-trip 4x4\nlop: A1 B1 B2 A2", [], 2, "did you mean 'loop'"),
        ("borderless-walk 4x4\nblocked: A1 C1", [], 1, "no loop fits: .*checkerboard colours"),
    ],
)
def test_what_cannot_be_done_says_why(design, sketch, options, status, cause):
    assert re.search(cause, design(sketch, *options, expect=status).err)


@pytest.mark.slow
def test_the_same_seed_gives_the_same_bytes_on_any_number_of_workers(tmp_path):
    (tmp_path / "sketch.txt").write_text("round-trip 5x5\ntop: 3 . . . 3\n")
    for jobs in (1, 3):
        options = ("--count", 8, "--grade", "hard", "--seed", 1, "--jobs", jobs, "-o", f"{jobs}.json")
        assert run_process("design", "sketch.txt", *options, cwd=tmp_path).returncode == 0
    assert (tmp_path / "1.json").read_bytes() == (tmp_path / "3.json").read_bytes()
