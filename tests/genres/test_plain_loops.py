"""Masyu and Slitherlink against exact counts, and a brute force that shares no code with the package."""

from functools import cache
from itertools import islice, product
from random import Random

import pytest

from loopdeck.deck import Entry
from loopdeck.genres import GENRES
from loopdeck.model import symmetries
from loopdeck.model.answer import faults
from loopdeck.sat import Verdict, judge, solutions
from loopdeck.verify import check_puzzle, load_puzzle
from support import links, puzzle, random_loop

BOTH = pytest.mark.parametrize("name", ["masyu", "slitherlink"])
#: By the points that the loop can visit. OEIS A140517 and A231829.
COUNTS = {(2, 2): 1, (3, 2): 3, (3, 3): 13, (4, 3): 40, (4, 4): 213, (5, 4): 1049}


def size_for(name, across, down):
    return (across, down) if name == "masyu" else (across - 1, down - 1)


def by_sat(name, width, height, clues):
    rules = GENRES[name].rules
    board = rules.read(rules.grid(width, height), clues)
    return sorted(sorted(board.grid.names(loop)) for loop in solutions(board))


def by_verifier(name, width, height, clues):
    search = load_puzzle(name, {"width": width, "height": height, "clues": clues})
    return sorted(sorted(search.grid.names(loop)) for loop in search.answers())


@BOTH
@pytest.mark.parametrize("solver", [by_sat, by_verifier])
def test_an_empty_board_has_the_known_number_of_loops(name, solver):
    for points, count in COUNTS.items():
        found = solver(name, *size_for(name, *points), {})
        assert len(found) == len(set(map(tuple, found))) == count


# The brute force. A point is (x, y), and a loop is its points in order.


@cache
def every_loop(across, down):
    points, loops = set(product(range(across), range(down))), []

    def extend(path):
        x, y = path[-1]
        for point in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if point == path[0] and len(path) > 2 and path[1] < path[-1]:
                loops.append(path)
            elif point in points and point > path[0] and point not in path:
                extend([*path, point])

    for start in points:
        extend([start])
    return loops


def point_name(point):
    return f"{'ABCDE'[point[0]]}{point[1] + 1}"


def link_names(loop):
    pairs = (sorted(pair) for pair in zip(loop, loop[1:] + loop[:1], strict=True))
    return sorted(f"{point_name(a)}-{point_name(b)}" for a, b in pairs)


def true_marks(name, loop, width, height):
    """The pearl or the number that each cell could show."""
    if name == "slitherlink":
        steps = list(zip(loop, loop[1:] + loop[:1], strict=True))
        corners = {(x, y): set(product((x, x + 1), (y, y + 1))) for x in range(width) for y in range(height)}
        return {cell: str(sum({*step} <= dots for step in steps)) for cell, dots in corners.items()}
    around = zip(loop[-1:] + loop[:-1], loop[1:] + loop[:1], strict=True)
    turns = [a[0] != b[0] and a[1] != b[1] for a, b in around]
    marks = {}
    for place, point in enumerate(loop):
        if turns[place] != (turns[place - 1] or turns[(place + 1) % len(loop)]):
            marks[point] = "B" if turns[place] else "W"
    return marks


def as_clues(name, marks, width, height):
    if name == "slitherlink":
        return {"numbers": ["".join(marks.get((x, y), ".") for x in range(width)) for y in range(height)]}
    colours = (("black", "B"), ("white", "W"))
    return {key: [point_name(cell) for cell in marks if marks[cell] == mark] for key, mark in colours}


@BOTH
@pytest.mark.parametrize("points", [(3, 4), (4, 4), (5, 4)], ids=str)
def test_both_find_the_loops_that_the_brute_force_does(name, points):
    rng, size = Random(f"{name}{points}"), size_for(name, *points)
    known = [(link_names(loop), true_marks(name, loop, *size)) for loop in every_loop(*points)]
    assert len(known) == COUNTS[max(points), min(points)]
    counts = set()
    for _ in range(40):
        share = rng.uniform(0.3, 1)
        marks = {cell: mark for cell, mark in rng.choice(known)[1].items() if rng.random() < share}
        if not marks or rng.random() < 0.3:
            marks[rng.randrange(size[0]), rng.randrange(size[1])] = rng.choice(
                "BW" if name == "masyu" else "01234"
            )
        expected = sorted(names for names, true in known if marks.items() <= true.items())
        clues = as_clues(name, marks, *size)
        assert by_sat(name, *size, clues) == by_verifier(name, *size, clues) == expected
        counts.add(min(len(expected), 2))
    assert counts == {0, 1, 2}


@BOTH
def test_a_loop_has_the_clues_that_the_brute_force_sees_however_it_is_turned(name):
    rules, size = GENRES[name].rules, size_for(name, 5, 4)
    grid = rules.grid(*size)
    for points in Random(1).sample(every_loop(5, 4), 30):
        loop = links(grid, " ".join(link_names(points)))
        board = rules.fully_clued(grid, loop)
        assert board == rules.read(grid, as_clues(name, true_marks(name, points, *size), *size))
        for turn in symmetries(grid):
            assert board.moved(turn) == rules.fully_clued(turn.target, turn.move(loop))


@BOTH
def test_the_verifier_agrees_with_sat_on_boards_that_are_only_just_unique_or_not(name):
    genre, rng, verdicts = GENRES[name], Random(2), set()
    grid = genre.rules.grid(8, 7)
    loops = (random_loop(genre, grid, rng) for _ in range(1000))
    clued = ((loop, genre.rules.fully_clued(grid, loop)) for loop in loops)
    for loop, full in islice((each for each in clued if judge(each[1]).verdict is Verdict.UNIQUE), 2):
        board = full
        for clue in rng.sample(board.clues, len(board.clues)):
            fewer = board.with_clues(set(board.clues) - {clue})
            is_unique = judge(fewer).verdict is Verdict.UNIQUE
            _, problems = check_puzzle(name, Entry("x", fewer, loop).to_json())
            assert [problem.kind for problem in problems] == ([] if is_unique else ["not-unique"])
            verdicts.add(is_unique)
            board = fewer if is_unique else board
    assert verdicts == {True, False}


def test_the_widest_board_is_judged_and_a_wider_one_is_not():
    board = puzzle(f"slitherlink 60x1\n3{'2' * 58}3\n")
    (loop,) = judge(board).loops
    data = Entry("wide", board, loop).to_json()
    assert {"Z1-AA1", "BI1-BI2"} <= set(data["solution"]) and len(data["solution"]) == 122
    assert check_puzzle("slitherlink", data)[1] == []
    assert "past the limits" in check_puzzle("slitherlink", data | {"width": 61})[1][0].message


@pytest.mark.parametrize("rows", [["33."], ["3"], ["33", ".."], ["35"], "33", [33]], ids=str)
def test_the_verifier_refuses_numbers_that_do_not_fit(rows):
    data = {"width": 2, "height": 1, "clues": {"numbers": rows}, "solution": ["A1-B1"]}
    assert [problem.kind for problem in check_puzzle("slitherlink", data)[1]] == ["unreadable"]


RIM = "A1-B1 B1-C1 C1-C2 C2-C3 B3-C3 A3-B3 A2-A3 A1-A2"


@pytest.mark.parametrize(
    ("text", "drawn", "fault"),
    [
        (
            "masyu 3x3\nwhite: A1",
            RIM,
            "The loop must go straight through the white pearl at A1, and turn in a cell beside it.",
        ),
        (
            "masyu 3x3\nblack: B1",
            RIM,
            "The loop must turn at the black pearl at B1, and go straight through both cells beside it.",
        ),
        ("masyu 3x3\nblack: B2", RIM, "The loop misses the black pearl at B2."),
        (
            "slitherlink 2x2\n..\n.3",
            RIM,
            "B2 has a 3, but the loop uses 2 of its edges: the bottom and right sides of B2.",
        ),
        (
            "slitherlink 2x2",
            "B3-C3",
            "There are loose ends at the bottom left corner of B2 and the bottom right corner of B2.",
        ),
    ],
)
def test_a_wrong_answer_is_told_in_a_players_words(text, drawn, fault):
    board = puzzle(text)
    assert faults(board, links(board.grid, drawn)) == [fault]
