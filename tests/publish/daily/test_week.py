"""Shelves that name their weekdays, and several decks in one daily."""

import json
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from daily_folder import MONDAY, files, rows

from loopdeck.deck import load_deck
from loopdeck.errors import InputError
from loopdeck.publish.daily.plan import Offer, plan, scores
from loopdeck.recipe import load_recipes, one_shelf, puzzle_keys
from player import Player
from support import CHARTS, ROOT, edit_json, read_json


def kinds():
    """The weekday, game and size of each row of the schedule."""
    cells = [json.loads(row["puzzle"]) for row in rows()]
    return [(date.fromisoformat(c["date"]).weekday(), c["genre"], c["width"]) for c in cells]


def test_each_shelf_comes_on_its_own_days_in_one_calendar_and_feed(export):
    export("daily", 1, 14)
    one = [(0, "round-trip", 4), (2, "borderless-walk", 4), (4, "borderless-walk", 4), (6, "round-trip", 5)]
    assert kinds() == one * 2
    feed = ElementTree.parse("site/feed.xml")
    assert feed.findtext("{*}title") == "The Week"
    games = [node.text.split()[1] for node in feed.findall(".//{*}summary")]
    assert games == ["Round", "Borderless", "Borderless", "Round"] * 2
    site = files()
    assert site["index.html"].count(b" data-day=") == 8 and b"Monday is gentle" not in site["index.html"]
    assert b"Craig Kasper" in site["2027-01-04.html"] and b"Craig Kasper" not in site["2027-01-06.html"]


def test_it_warns_by_weekday(export):
    said = export("daily", 1, 5)
    assert "Warning" not in export("daily", 1, 2, to="early")
    assert "Wednesday's puzzles run out first: there is none for 2027-01-20" in export(
        "daily", 1, 2, to="early"
    )
    assert "Friday's puzzles are running low: there is none for 2027-01-22" in said and "Sunday" not in said
    said = export("daily", 1, 17)
    assert "Wednesday's puzzles have run out" in said and "Sunday's puzzles are running low" in said
    assert "Monday" not in said


def test_a_deck_may_leave_and_its_days_stay(export, week):
    export("daily", 1, 3)
    before = rows()
    export("daily", 1, 8, decks=week[:1])
    assert rows()[:2] == before and [kind[0] for kind in kinds()] == [0, 2, 6, 0]


def test_a_guest_and_a_shelf_that_has_moved_keep_to_their_kind(export, week):
    def change(deck):
        deck["recipe"]["shelf"].reverse()
        del deck["puzzles"][8]["shelf"]

    edit_json(week[0], change)
    export("daily", 1, 21, decks=week[:1])
    assert kinds() == [(0, "round-trip", 4), (6, "round-trip", 5)] * 3


def test_decks_without_weekdays_take_turns_and_repeat_no_loop(export, week):
    for path in week:
        edit_json(path, lambda deck: deck.pop("recipe"))
    Path("twin.json").write_bytes(week[0].read_bytes())
    export("daily", 1, 30, decks=[*week, "twin.json"])
    assert len(rows()) == 11 + 4 and rows()[-1]["date"] == "2027-01-18"


def test_a_week_of_several_sizes_rises_by_effort(publish, cli, deck):
    publish(7)
    told = [json.loads(cli("explain", deck, "--id", row["id"], "--json", expect=0).out) for row in rows()]
    efforts = [each["effort"] for each in told]
    assert efforts == sorted(efforts) and len({kind[2] for kind in kinds()}) > 1


@pytest.mark.parametrize("seed", range(20))
def test_any_mix_of_weekdays_is_heeded_night_by_night(seed):
    rng = Random(seed)
    piles = [frozenset(rng.sample(range(7), rng.randrange(4))) for _ in range(4)]
    offers = [Offer(entry, rng.choice(piles)) for entry in rng.sample(load_deck(CHARTS).entries, 30)]
    start, allowed = MONDAY + timedelta(rng.randrange(7)), dict(offers)
    days = plan(offers, {}, start, scores).days
    assert len(days) == len(set(days.values())) == 30
    for day, entry in days.items():
        assert day.weekday() in (allowed[entry] or range(7))
        if not allowed[entry]:  # only once the day's own have gone
            assert not [later for later in days if later > day and day.weekday() in allowed[days[later]]]
    for cut in range(1, 30, 4):
        assert plan(offers, dict(list(days.items())[:cut]), start, scores).days == days


def test_a_weekday_is_checked_and_does_not_change_the_puzzles():
    with pytest.raises(InputError, match="weekday cannot be 'sundy'; did you mean 'sunday'"):
        one_shelf("masyu", weekday="sundy")
    plain, dated = one_shelf("masyu", count=2), one_shelf("masyu", count=2, weekday=["Monday", "sunday"])
    assert dated.shelves[0].weekdays == {0, 6} and puzzle_keys(dated.source) == puzzle_keys(plain.source)


def test_the_example_is_a_year_of_whole_weeks():
    shelves = [shelf for recipe in load_recipes(ROOT / "recipes/dailies.toml") for shelf in recipe.shelves]
    assert sorted(day for shelf in shelves for day in shelf.weekdays) == [*range(7)]
    assert {sum(count for _, count in shelf.demands) for shelf in shelves} == {53}


@pytest.mark.slow
def test_one_streak_runs_through_the_games_and_over_days_with_no_puzzle(export, week, visit):
    export("daily", 1, 7)
    answers = {each["id"]: each["solution"] for path in week for each in read_json(path)["puzzles"]}

    def on(day):
        return lambda page: page.clock.set_fixed_time(datetime(2027, 1, day, 12, tzinfo=UTC))

    page = visit(Path("site/index.html").resolve(), on(3), timezone_id="UTC")
    for length, row in enumerate(rows()[:2], 1):
        on(int(row["date"][-2:]))(page)
        page.goto(Path(f"site/{row['date']}.html").resolve().as_uri())
        Player(page).fill(answers[row["id"]])
        assert page.inner_text("#streak") == f"You have a {length}-day streak."
        assert page.inner_text("#game") in page.inner_text("#result-line")
    for day, tally in ((8, "2 of 3 solved · 2-day streak"), (9, "2 of 3 solved")):
        on(day)(page)
        page.goto(Path("site/index.html").resolve().as_uri() + "#days")
        page.reload()
        assert page.inner_text("#tally") == tally
    page.set_viewport_size({"width": 390, "height": 720})
    assert "Round Trip" in page.inner_text('[data-day="2027-01-04"]')
