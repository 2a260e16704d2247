"""Cards of different sizes are dealt into games by effort."""

from dataclasses import replace

import pytest

from loopdeck.deduce.words.explanation import explanation
from loopdeck.edition.study import full_trace
from loopdeck.generator.driver import generate
from loopdeck.recipe import read_recipe
from loopdeck.workers.context import Context


@pytest.fixture(scope="module")
def deck():
    shelves = [{"size": size, "count": count, "grade": "easy"} for size, count in (("4x4", 6), ("6x6", 3))]
    return generate(read_recipe({"genre": "borderless-walk", "seed": 1, "shelf": shelves}), [], Context())


def played(deck):
    return [entry for game in deck.runs().values() for entry in game]


def test_games_of_mixed_sizes_rise_in_effort_not_score(deck):
    for entries in (played(deck)[3:], played(deck.dealt())):  # a new deck's first game is its introduction
        solves = [explanation(full_trace(entry.puzzle)) for entry in entries]
        assert solves == sorted(solves, key=lambda solved: solved.effort)
        assert solves != sorted(solves, key=lambda solved: solved.score)


def test_a_broken_card_is_dealt_last(deck):
    first, *others = played(deck)
    broken = replace(first, puzzle=replace(first.puzzle, clues=()))
    assert played(replace(deck, entries=(broken, *others)).dealt())[-1] is broken
