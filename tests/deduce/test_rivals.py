"""The generator's quick search for a second loop, against SAT's list of all loops."""

from random import Random

import pytest

from loopdeck.deduce.quick.solver import quick_board
from loopdeck.sat.prover import solutions
from support import SIZES, unique_puzzle

BY_GENRE = pytest.mark.parametrize("genre", SIZES, ids=lambda genre: genre.name)


def short_of_a_clue(genre):
    """Small boards: a puzzle, its loop, the puzzle less one clue, and the other loops that this has."""
    rng = Random(5)
    for size in [(4, 4), (5, 4)] * 8:
        board, loop = unique_puzzle(genre, size, rng)
        for clue in board.clues:
            if genre.rules.kinds[clue.kind].optional:
                fewer = board.with_clues(set(board.clues) - {clue})
                yield board, loop, fewer, set(solutions(fewer)) - {loop}


@BY_GENRE
def test_the_search_finds_nearly_all_rivals_and_invents_none(genre):
    def search(board, loop):
        quick = quick_board(genre.techniques)
        quick.take_up(board, loop)
        return quick.reaches(quick.answer, True, 0, 0) is False

    found = []
    for board, loop, fewer, rivals in short_of_a_clue(genre):
        assert rivals and not search(board, loop)
        found.append(search(fewer, loop))
    assert sum(found) > 0.9 * len(found)
