"""Conflicts and remedies, against brute force."""

from itertools import combinations
from random import Random

from loopdeck.sat import judge, solutions
from loopdeck.sat.conflict import conflict, conflict_words
from loopdeck.sat.remedy import remedy
from support import ROUND_TRIP, brute_force, puzzle, random_loop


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


def test_a_remedy_keeps_the_stored_answer():
    board = puzzle("round-trip 4x3\ntop: 3 . . .")
    loops, settled = list(solutions(board)), 0
    for loop in loops:
        if clues := remedy(board, drawn=loop).clues:
            assert judge(board.with_clues((*board.clues, *clues))).loops == (loop,)
            settled += 1
    assert settled > 3
