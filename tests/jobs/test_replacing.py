"""A replacement is no weaker than the old puzzle by the report's own measure, or `replace` says so."""

import shutil
from pathlib import Path

import pytest

from loopdeck.deck import load_deck
from loopdeck.edition.review import review, weigher
from loopdeck.jobs import replace as replace_job
from loopdeck.publish.report.weakest import weaknesses
from loopdeck.workers.context import Context
from support import CARDS


def weights(deck):
    found = weaknesses(review(deck, Context()), range(len(deck.entries)))
    return {entry.id: found[place].weight for place, entry in enumerate(deck.entries)}


@pytest.fixture(scope="module")
def before():
    return weights(load_deck(CARDS))


def weaker_and_told(cli, before, names):
    path = Path(shutil.copy(CARDS, "deck.json"))
    said, after = cli("replace", path, *names, expect=0).err, weights(load_deck(path))
    weaker = [name for name in names if after[name] > before[name]]
    return weaker, [name for name in names if f"The new {name} is weaker than the old" in said]


def test_one_puzzle_weighs_what_it_does_in_the_whole_report(before):
    deck, weigh = load_deck(CARDS), weigher()
    assert [weigh(deck, place).weight for place in range(len(before))] == [*before.values()]


@pytest.mark.slow
def test_the_three_weakest_cards_come_back_no_weaker_or_it_says_so(cli, before):
    weaker, told = weaker_and_told(cli, before, sorted(before, key=before.get)[-3:])
    assert weaker == told
    assert len(weaker) <= 1  # a later one may come to be its nearest loop


def test_the_weakest_card_comes_back_no_weaker(cli, before):
    assert weaker_and_told(cli, before, [max(before, key=before.get)]) == ([], [])


@pytest.mark.slow
def test_a_weaker_replacement_is_owned_up_to(cli, before, monkeypatch):
    monkeypatch.setattr(replace_job, "_MOST_PASSED_OVER", 0)
    weaker, told = weaker_and_told(cli, before, sorted(before, key=before.get)[:3])
    assert weaker == told != []
