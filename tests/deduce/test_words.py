"""What a player reads: steps short enough to follow, walkthroughs, and hints."""

import re

import pytest

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.deduce.words.hints import hints
from loopdeck.edition.study import full_trace
from support import CARDS, CHARTS, ROUND_TRIP, quick_and_slow, read_json

LINK = r"[A-Z]\d+-[A-Z]\d+"
MOST_MOVES = {"easy": 0, "medium": 0, "hard": 4, "expert": 10}


@pytest.fixture(scope="module", params=quick_and_slow(["cards"], ["charts", "8x8 expert"]))
def deck(request, tmp_path_factory):
    if standard := {"cards": CARDS, "charts": CHARTS}.get(request.param):
        return standard
    path = tmp_path_factory.mktemp("expert") / "deck.json"
    loopdeck.generate("round-trip", size="8x8", grade="expert", count=10, pool=1, seed=1).save(path)
    return path


def test_steps_are_short_and_each_puzzle_opens_with_an_easy_link(cli, deck):
    for told, stored in zip(cli("explain", deck, "--json").lines, read_json(deck)["puzzles"], strict=True):
        steps = told["steps"]
        assert max(step["lookahead"] for step in steps) <= MOST_MOVES[told["level"]]
        assert (
            max(len(text.split()) for text in (stored["hints"]["strong"], *(s["text"] for s in steps))) <= 200
        )
        first = next(n for n, step in enumerate(steps) if step["on"] and step["technique"] != "givens")
        assert {step["level"] for step in steps[: first + 1]} == {"easy"}


def test_the_walkthrough_is_a_third_of_the_full_one_and_still_draws_the_loop(cli, deck):
    short, full = (cli("explain", deck, *flag, expect=0).out for flag in ([], ["--full"]))
    assert 3 * len(short.split()) <= len(full.split())
    assert 3 * len(short) <= len(full)
    last = read_json(deck)["puzzles"][-1]
    text = cli("explain", deck, "--id", last["id"], expect=0).out
    drawn = {frozenset(pair) for pair in re.findall(r"(?=\b([A-Z]\d+)-([A-Z]\d+))", text)}
    assert drawn >= {frozenset(link.split("-")) for link in last["solution"]}


def test_hints_keep_their_promises(deck):
    entries = load_deck(deck).entries
    for entry in entries:
        grid, (gentle, strong) = entry.puzzle.grid, entry.hints
        assert (gentle, strong) == hints(full_trace(entry.puzzle)).texts
        assert not re.search(LINK, gentle)
        given = re.findall(LINK, re.split("draw ", strong.splitlines()[-1])[-1].split("rule out")[0])
        assert given
        place = re.search(r"(?:row|column) \w\b", gentle)
        assert not place or place[0].lower() in strong.lower()
        assert set(given) <= set(grid.names(entry.solution)) - set(entry.puzzle.fields().get("fixed", ()))
    for kind in range(2):
        wordings = {re.sub(r"\b[A-Z]\d*\b|\d+", "", entry.hints[kind]) for entry in entries}
        assert len(wordings) > len(entries) / 2


def test_a_chart_that_gives_everything_away_still_has_hints():
    assert all(hints(full_trace(ROUND_TRIP.rules.fully_clued(ROUND_TRIP.rules.grid(2, 2), 0b1111))).texts)
