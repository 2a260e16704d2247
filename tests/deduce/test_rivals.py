"""The generator's two quick looks for a second loop, against SAT's list of all loops."""

from random import Random

import pytest
from loopdeck.deduce.quick.flips import Flips
from loopdeck.deduce.quick.rival import has_rival

from loopdeck.deduce.engine import Engine
from loopdeck.deduce.techniques.technique import reach_of
from loopdeck.sat.prover import solutions
from support import SIZES, unique_puzzle

BY_GENRE = pytest.mark.parametrize("genre", SIZES, ids=lambda genre: genre.name)


def is_rectangle(grid, links):
    """Whether the links are the outline of their own bounding box."""
    ends = [divmod(cell, grid.width) for n, pair in enumerate(grid.ends) if links >> n & 1 for cell in pair]
    (top, bottom), (left, right) = ((min(axis), max(axis)) for axis in zip(*ends, strict=True))
    sides = grid.rows[top][left:right] + grid.rows[bottom][left:right]
    sides += grid.columns[left][top:bottom] + grid.columns[right][top:bottom]
    return links == sum(1 << link for link in set(sides))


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
def test_a_detour_fits_exactly_when_a_rival_differs_by_a_rectangle(genre):
    results = set()
    for board, loop, fewer, rivals in short_of_a_clue(genre):
        flips = Flips(board, loop)
        assert not flips.fit(board.clues)
        results.add((flips.fit(fewer.clues), any(is_rectangle(board.grid, loop ^ r) for r in rivals)))
    assert results == {(True, True), (False, False)}


@BY_GENRE
def test_the_search_finds_most_rivals_and_invents_none(genre):
    def search(board, loop):
        engine, grid = Engine(board, reach_of(genre.techniques)), board.grid
        answer = grid.facts(loop, grid.all_links ^ loop)
        return has_rival(engine, engine.start(), answer, answer)

    found = []
    for board, loop, fewer, _ in short_of_a_clue(genre):
        assert not search(board, loop)
        found.append(search(fewer, loop))
    assert sum(found) > len(found) / 2
