"""A daily folder in Chromium: today's board, the calendar, the streak and the result."""

import csv
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from loopdeck.jobs.export import ExportOptions, export
from loopdeck.workers.context import Context
from player import PUZZLES, Player
from support import AWKWARD_TITLE, CARDS, CHARTS, edit_json


def publish(deck, folder):
    export(deck, "daily", folder, Context(), ExportOptions(start="2027-01-04", until="2027-01-10"))
    return folder


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    return {deck: publish(deck, tmp_path_factory.mktemp("daily")) for deck in (CARDS, CHARTS)}


def on(day, hour=12):
    return lambda page: page.clock.set_fixed_time(datetime(2027, 1, day, hour, tzinfo=UTC))


def seated(page, site, day):
    rows = csv.DictReader((site / "schedule.csv").read_text("utf-8").splitlines())
    page.wait_for_url(f"**/2027-01-{day:02}.html")
    player = Player(page)
    player.name = {row["date"]: row["id"] for row in rows}[f"2027-01-{day:02}"]
    return player


@pytest.mark.parametrize(("zone", "day"), [("America/Los_Angeles", 5), ("UTC", 6), ("Pacific/Auckland", 6)])
def test_the_index_goes_to_the_readers_today(visit, sites, zone, day):
    page = visit(sites[CHARTS] / "index.html", on(6, hour=2), timezone_id=zone)
    seated(page, sites[CHARTS], day).solve()
    page.click("#days")
    expect(page.locator("[data-day]:visible")).to_have_text([str(each) for each in range(4, day + 1)])
    assert page.locator("[data-day].solved").all_inner_texts() == [str(day)]
    assert page.inner_text("#tally") == f"1 of {day - 3} solved · 1-day streak"


@pytest.mark.parametrize(
    ("day", "words"), [(1, "The first puzzle comes on Monday 4"), (20, "no new puzzle today")]
)
def test_with_no_puzzle_today_the_index_says_so(visit, sites, axe, day, words):
    page = visit(sites[CHARTS] / "index.html", on(day), timezone_id="UTC")
    assert words in page.inner_text("main") and axe(page) == []
    assert page.locator("[data-day]:visible").count() == (0 if day == 1 else 7)


@pytest.mark.parametrize("deck", [CARDS, CHARTS], ids=["cards", "charts"])
def test_a_day_is_small_and_plays_in_a_360_px_frame(visit, sites, tmp_path, deck):
    assert max(path.stat().st_size for path in sites[deck].iterdir()) < 150_000
    source = (sites[deck] / "index.html").as_uri()
    (tmp_path / "host.html").write_text(f'<iframe src="{source}" width="360" height="640"></iframe>')
    frame = visit(tmp_path / "host.html", on(10), timezone_id="UTC").frames[1]
    name = seated(frame, sites[deck], 10).name

    def fits():
        return frame.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]")

    frame.click('[data-action="hints"]')
    assert fits() == [360, 640] and frame.locator('[data-cell="A1"]').bounding_box()["width"] >= 32
    while not Player(frame).solved:
        frame.click('[data-hint="strong"]')
        Player(frame).fill(Player(frame).hooks("hinted"))
    assert fits() == [360, 640] and Player(frame).links == set(PUZZLES[name]["solution"])
    assert "with a strong hint" in frame.inner_text("#result-line")


def test_a_streak_counts_days_won_on_the_day_without_the_answer(visit, sites):
    site = sites[CHARTS]
    page = visit(site / "index.html", on(4), timezone_id="UTC")

    def win(day, today, help=None):
        on(today)(page)
        page.goto((site / f"2027-01-{day:02}.html").as_uri())
        player = seated(page, site, day)
        if help:
            page.click("#hint")
            page.click(f'[data-help="{help}"]')
        player.solve()
        return page.inner_text("#streak").partition(".")[0]

    page.wait_for_url("**/2027-01-04.html")
    assert win(4, 4) == "You have a 1-day streak"
    assert win(5, 5, "strong") == "You have a 2-day streak"
    assert win(7, 7) == "You have a 1-day streak"
    assert win(6, 7) == "You have a 1-day streak"  # too late to mend the gap
    assert win(8, 8, "answer") == "You have a 1-day streak"
    assert win(9, 9) == "You have a 1-day streak"
    assert win(10, 10) == "You have a 2-day streak"


def test_the_result_is_copied_as_text_and_gives_nothing_away(visit, charts, tmp_path, axe):
    edit_json(charts, lambda deck: deck.update(title=AWKWARD_TITLE, puzzles=deck["puzzles"][:7]))
    site = publish(charts, tmp_path / "site")
    page = visit(
        site / "index.html", on(4), timezone_id="UTC", permissions=["clipboard-read", "clipboard-write"]
    )
    seated(page, site, 4).solve()
    page.click("#copy")
    expect(page.locator("#copied")).to_have_text("Copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == f"{AWKWARD_TITLE}, 4 January 2027 · solved in 0:00 with no help"
    assert page.title() == f"{AWKWARD_TITLE}, Monday 4 January 2027" and axe(page) == []
    page.click("#days")
    assert page.inner_text("h1") == AWKWARD_TITLE
