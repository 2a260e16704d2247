"""Conflicts and remedies, against brute force."""

import math
from itertools import combinations
from random import Random

import pytest

from loopdeck.sat import judge, solutions
from loopdeck.sat.conflict import conflict, conflict_words, narrowed
from loopdeck.sat.remedy import remedy
from support import ROUND_TRIP, SLITHERLINK, brute_force, puzzle, random_loop


@pytest.mark.slow
def test_no_fewer_clues_conflict():
    rng, grid, sizes = Random(1), ROUND_TRIP.rules.grid(4, 4), set()
    for _ in range(40):
        clued = [ROUND_TRIP.rules.fully_clued(grid, random_loop(ROUND_TRIP, grid, rng)) for _ in range(2)]
        board = clued[0].with_clues(
            rng.sample([*map(rng.choice, zip(*(p.clues for p in clued), strict=True))], 9)
        )
        if brute_force(4, 4, board.fields()):
            continue
        clues, smallest = conflict(board, 60)
        assert smallest
        assert not brute_force(4, 4, board.with_clues(clues).fields())
        for fewer in combinations(board.clues, len(clues) - 1):
            assert brute_force(4, 4, board.with_clues(fewer).fields())
        sizes.add(len(clues))
    assert sizes >= {2, 3, 4}


def test_a_cards_blocked_cells_are_taken_as_given():
    card = puzzle("borderless-walk 4x4\nblocked: B3 B4\nfixed: A1-D1 C2-C3\nH: 0\nV: 2")
    assert conflict_words(card, 60) == "the fixed link A1-D1 and the total H = 0 conflict"


def test_the_number_in_a_blocked_cell_can_be_at_fault():
    board = puzzle("yajilin 5x5\n. . . . .\n. 2> . . .\n. . . . .\n. . . 0^ .\n. . . . .")
    assert conflict_words(board, 60) == "no loop can meet the 2→ in B2"
    board = puzzle("yajilin 4x3\n. X . .\n. 0> . .\n. X . .")
    assert (
        conflict_words(board, 60) == "no loop and shading can fill the open cells, whatever the numbers are"
    )


def test_no_remedy_is_sought_where_none_can_be_offered(monkeypatch):
    monkeypatch.delattr("loopdeck.sat.remedy.solutions")
    assert remedy(puzzle("simple-loop 4x4\n" + ". . . .\n" * 4)).clues == ()


def test_a_remedy_keeps_the_stored_answer():
    board = puzzle("round-trip 4x3\ntop: 3 . . .")
    loops, settled = list(solutions(board)), 0
    for loop in loops:
        if clues := remedy(board, drawn=loop).clues:
            assert judge(board.with_clues((*board.clues, *clues))).loops == (loop,)
            settled += 1
    assert settled > 3


def mistyped(side):
    """A board with all of its numbers, and a 0 typed for a 3 near its middle; and the square of that."""
    grid = SLITHERLINK.rules.grid(side, side)
    board = SLITHERLINK.rules.fully_clued(grid, random_loop(SLITHERLINK, grid, Random(1)))
    wrong = next(clue for clue in board.clues[side * (side + 1) // 2 :] if clue.value == 3)
    return board.with_clues({*board.clues} - {wrong} | {wrong._replace(value=0)}), wrong.place


def test_a_typo_on_a_large_board_is_narrowed_to_where_it_is():
    board, square = mistyped(20)
    clues = narrowed(board, list(board.clues), math.inf)
    assert square in [clue.place for clue in clues] and len(clues) <= 12
    assert judge(board.with_clues(clues)).verdict == "none"


def test_a_conflict_that_was_not_narrowed_in_time_is_not_listed():
    words = conflict_words(mistyped(10)[0], -1)
    assert words == "its clues conflict, but time ran out before the place was found"
