"""The climb, and the shaking of loops that gives it its changes."""

from random import Random
from typing import NamedTuple

import pytest

import loopdeck
from loopdeck.generator.search.climb import Aim, climb
from loopdeck.genres.flips import Taste, sheet_for
from loopdeck.model import mask_of
from loopdeck.model.loop import is_closed_loop
from loopdeck.model.theme import Theme
from loopdeck.sat import solutions
from support import MASYU, ROUND_TRIP, SLITHERLINK, random_loop


class Walker(NamedTuple):
    """In place of a draft: a number that changes by one."""

    at: int

    @property
    def loop(self):
        return 1 << self.at

    def changed(self, near, rng, lean):
        return Walker(max(0, self.at + rng.choice((-1, 1))))


def aim(gap, heat=0):
    return Aim(lambda walker: gap(walker.at), lambda _: 0, 200, heat)


def test_it_reaches_its_aim_or_stops_where_a_held_one_would_be_lost():
    to_twenty, under_twelve = aim(lambda at: abs(20 - at)), aim(lambda at: at > 11)
    assert climb(Walker(3), to_twenty, [], Random(1)).at == 20
    assert climb(Walker(3), to_twenty, [under_twelve], Random(1)).at == 11


def test_heat_gets_it_out_of_a_dip_and_it_gives_its_best():
    gaps = {0: 3, 1: 2, 2: 3, 3: 1}
    ends = [climb(Walker(1), aim(lambda at: gaps.get(at, 2), heat), [], Random(1)).at for heat in (0, 50)]
    assert ends == [1, 3]


@pytest.mark.parametrize("genre", [MASYU, ROUND_TRIP], ids=lambda genre: genre.name)
def test_shaking_gives_every_loop_of_a_board_and_nothing_else(genre):
    rng, grid = Random(1), genre.rules.grid(4, 3)
    sheet, taste = sheet_for(genre.rules, grid, Theme()), Taste(1, 1, genre.rules.may_cross)
    loop, met = mask_of(grid.sides[0]), set()
    for _ in range(3000):
        met.add(loop := sheet.shake(loop, 10, taste, rng))
    assert met == set(solutions(genre.rules.read(grid, {})))


@pytest.mark.parametrize("genre", [MASYU, SLITHERLINK], ids=lambda genre: genre.name)
def test_cooling_finds_a_loop_with_the_clues_asked_for(genre):
    rng, grid = Random(2), genre.rules.grid(7, 7)
    clues = rng.sample(genre.rules.fully_clued(grid, random_loop(genre, grid, rng)).clues, 6)
    theme = Theme(
        allowed={c[:2]: frozenset([c.value]) for c in clues}, needed=frozenset(c[:2] for c in clues)
    )
    loops = [genre.sampler.sample(grid, {}, theme, rng, 0) for _ in range(10)]
    assert all(is_closed_loop(grid, loop) for loop in loops)
    by_chance = [genre.sampler.sample(grid, {}, Theme(), rng, 0) for _ in range(10)]
    fits = [sum(bool(theme.fullest(genre.rules, grid, loop)) for loop in each) for each in (by_chance, loops)]
    assert fits[0] == 0 and fits[1] >= 3


def test_a_hard_card_can_do_with_two_given_links():
    keys = {"size": "7x7", "grade": "hard", "fixed": {"max": 2}, "pool": 1}
    (card,) = loopdeck.generate("borderless-walk", count=1, seed=1, jobs=1, **keys)
    assert len(card.to_dict()["clues"]["fixed"]) <= 2 and card.to_dict()["grade"]["level"] == "hard"
