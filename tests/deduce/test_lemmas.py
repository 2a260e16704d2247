"""Every lemma that thinning keeps holds of all the loops of a small board."""

from itertools import islice
from random import Random

import pytest

from loopdeck.deduce.quick.solver import QuickSolver
from loopdeck.deduce.quick.thinning import Thinning
from loopdeck.deduce.solve.limits import Limits
from loopdeck.model import mask_of
from loopdeck.sat.prover import solutions
from support import MASYU, ROUND_TRIP, SLITHERLINK


def lemmas(board):
    """Each as its facts and its needs."""
    numbers = iter(board._lemmas[: board._state["lemmas_end"][0]].tolist())
    for facts in numbers:
        needs = next(numbers)
        yield [*islice(numbers, facts)], [*islice(numbers, needs)]


@pytest.mark.parametrize(
    ("genre", "size", "thinnings"),
    [(ROUND_TRIP, (5, 4), 600), (MASYU, (5, 5), 1000), (SLITHERLINK, (4, 3), 650)],
    ids=lambda value: getattr(value, "name", ""),
)
def test_no_loop_has_a_lemmas_needs_without_its_facts(genre, size, thinnings):
    rng, grid = Random(1), genre.rules.grid(*size)
    loops = sorted(solutions(genre.rules.fully_clued(grid, 0).with_clues(())))
    every_loop = (1 << len(loops)) - 1

    def those(holds):
        return mask_of(number for number, loop in enumerate(loops) if holds(loop))

    def is_turn(cell):
        across = mask_of(link for link in grid.exits[cell][:2] if link >= 0)
        return lambda loop: (loop & across).bit_count() == 1

    # The loops that have each fact: of a link, of a turn, and of a link beyond the board.
    yes = [those(lambda loop, link=link: loop >> link & 1) for link in range(grid.link_count)]
    yes += [*(those(is_turn(cell)) for cell in grid.cells), 0]
    with_fact = dict(enumerate(each for some in yes for each in (some, every_loop ^ some)))
    with_clue, checked = {}, 0
    for loop in rng.choices(loops, k=thinnings):
        puzzle = genre.rules.fully_clued(grid, loop)
        solver = QuickSolver(genre.techniques, Limits(lookahead=rng.randint(2, 8)))
        if not solver.doubt(puzzle, loop):
            groups = [(clue,) for clue in rng.sample(puzzle.clues, len(puzzle.clues))]
            Thinning(solver, puzzle, loop).take_out(groups)
        for clue, fact in solver.board.clue_facts.items():
            if clue not in with_clue:
                with_clue[clue] = those(puzzle.constraints[clue].holds)
            with_fact[fact] = with_clue[clue]
        for facts, needs in lemmas(solver.board):
            fitting = every_loop
            for need in needs:
                fitting &= with_fact[need]
            assert not any(fitting & ~with_fact[fact] for fact in facts)
            checked += 1
    assert checked > 100
