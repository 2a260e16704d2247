"""A deck with no grade asked for."""

from collections import Counter

import pytest

import loopdeck
from loopdeck.model import LEVELS


def mix(genre, **keys):
    levels = Counter(board.to_dict()["grade"]["level"] for board in loopdeck.generate(genre, seed=1, **keys))
    return [levels[level] for level in LEVELS]


@pytest.mark.parametrize(
    ("genre", "size"),
    [
        pytest.param("masyu", "6x6", marks=pytest.mark.slow),
        ("slitherlink", "5x5"),
        ("round-trip", "5x5"),
        pytest.param("borderless-walk", "5x4", marks=pytest.mark.slow),
    ],
)
def test_each_level_has_its_share_and_the_easier_take_what_is_over(genre, size):
    assert mix(genre, size=size, count=10) == [3, 3, 2, 2]


@pytest.mark.slow
def test_levels_that_the_keys_rule_out_leave_their_shares_to_the_rest():
    assert mix("slitherlink", size="5x5", count=6, lookahead=2) == [2, 2, 2, 0]
    assert mix("slitherlink", size="5x5", count=6, needs="shut-corner") == [0, 2, 2, 2]


@pytest.mark.slow
def test_a_size_too_small_for_a_level_still_fills_its_shelf():
    counts = mix("masyu", size="4x4", count=4)
    assert sum(counts) == 4 and 0 in counts
