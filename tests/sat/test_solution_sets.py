"""Whole solution sets of random small boards: SAT, the verifier and `check` against brute force."""

from random import Random

import pytest

from loopdeck.model import mask_of, symmetries
from loopdeck.model.answer import faults
from loopdeck.model.canon import family, family_of_shape, puzzle_form, shape
from loopdeck.sat import judge, solutions
from loopdeck.verify import check_puzzle, load_puzzle
from support import BORDERLESS_WALK, ROUND_TRIP, SIZES, brute_force, links, random_loop, unique_puzzle

SMALL = {
    ROUND_TRIP: [(2, 4), (3, 3), (4, 3), (4, 4), (3, 5)],
    BORDERLESS_WALK: [(3, 3), (4, 3), (3, 5), (4, 4)],
}


def random_board(genre, rng):
    """Some of one loop's clues, and now and then one of another's, so that all three verdicts occur."""
    grid = genre.rules.grid(*rng.choice(SMALL[genre]))
    own, other = (genre.rules.fully_clued(grid, random_loop(genre, grid, rng)) for _ in range(2))
    share = rng.random() * 0.7
    clues = {
        clue[:2]: clue
        for clue in own.clues
        if not genre.rules.kinds[clue.kind].optional or rng.random() < share
    }
    if rng.random() < 0.3:
        stranger = rng.choice([clue for clue in other.clues if clue.kind not in ("blocked", "fixed")])
        clues[stranger[:2]] = stranger
    return own.with_clues(clues.values())


@pytest.mark.parametrize("genre", SMALL, ids=lambda genre: genre.name)
def test_every_solver_finds_exactly_the_brute_force_solutions(genre):
    rng, verdicts = Random(1), set()
    for _ in range(150):
        board = random_board(genre, rng)
        grid = board.grid
        entry = {"width": grid.width, "height": grid.height, "clues": board.fields()}
        truth = brute_force(*entry.values())
        assert {frozenset(grid.names(loop)) for loop in solutions(board)} == truth

        search = load_puzzle(genre.name, entry)
        assert {links(grid, " ".join(search.grid.names(loop))) for loop in search.answers()} == {
            mask_of(map(grid.link, loop)) for loop in truth
        }
        verdicts.add(verdict := judge(board).verdict)
        assert verdict == ("none", "unique", "multiple")[min(2, len(truth))]

        for answer in [*sorted(map(sorted, truth))[:3], grid.names(random_loop(genre, grid, rng))]:
            right = frozenset(answer) in truth
            assert (not faults(board, mask_of(map(grid.link, answer)))) == right
            kinds = [problem.kind for problem in check_puzzle(genre.name, entry | {"solution": answer})[1]]
            assert kinds == (["wrong-answer"] if not right else ["not-unique"] * (len(truth) > 1))
    assert verdicts == {"none", "unique", "multiple"}


@pytest.mark.parametrize("genre", SMALL, ids=lambda genre: genre.name)
def test_turning_a_puzzle_turns_its_answer_and_keeps_its_canonical_forms(genre):
    rng, forms = Random(2), set()
    for size in SIZES[genre]:
        board, loop = unique_puzzle(genre, size, rng)
        forms.add(puzzle_form(board))
        for symmetry in symmetries(board.grid):
            moved, moved_loop = board.moved(symmetry), symmetry.move(loop)
            assert judge(moved).loops == (moved_loop,)
            assert puzzle_form(moved) == puzzle_form(board)
            assert shape(moved.grid, moved_loop) == shape(board.grid, loop)
        assert family_of_shape(shape(board.grid, loop), genre.rules.wrap) == family(board.grid, loop)
    assert len(forms) == len(SIZES[genre])


def test_a_flat_shape_is_the_same_on_any_board():
    small, large = ROUND_TRIP.rules.grid(2, 3), ROUND_TRIP.rules.grid(6, 5)
    upright = shape(small, links(small, "A1-B1 A1-A2 B1-B2 A2-A3 B2-B3 A3-B3"))
    assert upright == shape(large, links(large, "C3-D3 D3-E3 C3-C4 E3-E4 C4-D4 D4-E4")) == "312/110"


def test_the_torus_sampler_reaches_all_four_parity_classes():
    grid, rng = BORDERLESS_WALK.rules.grid(4, 4), Random(3)
    measures = [
        BORDERLESS_WALK.sampler.measures(grid, random_loop(BORDERLESS_WALK, grid, rng)) for _ in range(60)
    ]
    assert len({(each["h"] % 2, each["v"] % 2) for each in measures}) == 4
