"""A daily folder in Chromium: today's board, the calendar, the streak and the result."""

import csv
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from loopdeck.jobs.export import ExportOptions, export
from loopdeck.workers.context import Context
from player import PHONE, PUZZLES, Fingers, Player
from support import AWKWARD_TITLE, CARDS, CHARTS, edit_json


def publish(deck, folder):
    export(deck, "daily", folder, Context(), ExportOptions(start="2027-01-04", until="2027-01-10"))
    return folder


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    copies = {deck: Path(shutil.copy(deck, tmp_path_factory.mktemp("deck"))) for deck in (CARDS, CHARTS)}
    edit_json(copies[CHARTS], lambda deck: deck.update(puzzles=deck["puzzles"][5::6]))
    return {deck: publish(copy, tmp_path_factory.mktemp("daily")) for deck, copy in copies.items()}


def on(day, hour=12, second=0):
    return lambda page: page.clock.set_fixed_time(datetime(2027, 1, day, hour, 0, second, tzinfo=UTC))


def host_page(folder, site, above=0):
    """Somebody's page with the daily in it, so many pixels down."""
    (folder / "host.html").write_text(
        '<meta name="viewport" content="width=device-width">'
        f'<div style="height:{above}px"></div>'
        f'<iframe src="{(site / "index.html").as_uri()}" width="360" height="640"></iframe>'
        '<div style="height:2000px"></div>'
    )
    return folder / "host.html"


def seated(page, site, day):
    rows = csv.DictReader((site / "schedule.csv").read_text("utf-8").splitlines())
    page.wait_for_url(f"**/2027-01-{day:02}.html")
    player = Player(page)
    player.name = {row["date"]: row["id"] for row in rows}[f"2027-01-{day:02}"]
    return player


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize("deck", [CARDS, CHARTS], ids=["cards", "charts"])
def test_a_day_is_small_and_plays_in_a_360_px_frame(visit, sites, tmp_path, deck):
    assert max(path.stat().st_size for path in sites[deck].iterdir()) < 150_000
    frame = visit(host_page(tmp_path, sites[deck]), on(10), timezone_id="UTC").frames[1]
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


@pytest.mark.slow
def test_a_streak_counts_days_won_on_the_day_without_the_answer(visit, sites):
    site = sites[CHARTS]
    page = visit(site / "index.html", on(4), timezone_id="UTC")

    def win(day, today, help=None):
        on(today)(page)
        page.goto((site / f"2027-01-{day:02}.html").as_uri())
        player = seated(page, site, day)
        if help:
            player.take_help(help)
        player.solve()
        return page.inner_text("#streak").partition(".")[0]

    page.wait_for_url("**/2027-01-04.html")
    assert win(4, 4) == "You have a 1-day streak"
    assert win(5, 5, "strong") == "You have a 2-day streak"
    assert win(7, 7) == "You have a 1-day streak"
    assert win(6, 7) == "You have a 1-day streak"  # too late to mend the gap
    assert win(8, 8, "answer").startswith("A streak counts")
    assert win(9, 9) == "You have a 1-day streak"
    assert win(10, 10) == "You have a 2-day streak"


@pytest.mark.slow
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


@pytest.fixture
def site(sites):
    return sites[CHARTS]


@pytest.mark.slow
def test_a_calendar_left_open_overnight_offers_the_new_day(visit, site):
    page = visit(site / "2027-01-05.html", on(5), timezone_id="UTC")
    page.click("#days")
    expect(page.locator("[aria-current]")).to_have_text("5")
    on(6)(page)
    expect(page.locator("[aria-current]")).to_have_text("6")
    page.click("text=Play today’s puzzle")
    page.wait_for_url("**/2027-01-06.html")


@pytest.mark.slow
def test_an_open_calendar_finds_a_day_that_was_published_since(visit, deck, tmp_path):
    def publish_until(day):
        export(deck, "daily", tmp_path / "site", Context(), ExportOptions(start="2027-01-04", until=day))

    publish_until("2027-01-04")
    page = visit(tmp_path / "site/2027-01-04.html", on(4), timezone_id="UTC")
    page.click("#days")
    expect(page.locator("#latest")).to_have_text("Play today’s puzzle")
    publish_until("2027-01-05")
    on(5)(page)
    page.click("text=Look for today’s puzzle")
    page.wait_for_url("**/2027-01-05.html")


@pytest.mark.slow
@pytest.mark.parametrize("reloads", [True, False], ids=["bookmark", "open tab"])
def test_yesterdays_page_is_one_tap_from_todays(visit, site, axe, reloads):
    page = visit(site / "2027-01-05.html", on(5), timezone_id="UTC", **PHONE)
    assert not page.is_visible("#other-day")
    on(6)(page)
    if reloads:
        page.reload()
    expect(page.locator("#other-day")).to_be_in_viewport(ratio=1)
    assert axe(page) == []
    page.tap("#other-day")
    page.wait_for_url("**/2027-01-06.html")


def test_in_a_frame_the_clock_starts_when_the_reader_does(visit, site, tmp_path):
    page = visit(host_page(tmp_path, site, above=3000), on(6, hour=8), timezone_id="UTC")
    frame = page.frames[1]
    player = seated(frame, site, 6)
    page.evaluate("scrollTo(0, 3000)")  # on the way past, in the morning
    assert not frame.locator("#stage .clue:visible").count()
    on(6, hour=20)(page)
    frame.click("#start")
    assert frame.locator("#stage .clue:visible").count()
    on(6, hour=20, second=12)(page)
    player.fill(PUZZLES[player.name]["solution"])
    assert "solved in 0:12 with no help" in frame.inner_text("#result-line")


@pytest.mark.slow
def test_fingers_on_the_host_page_neither_start_the_clock_nor_draw(visit, site, tmp_path):
    page = visit(host_page(tmp_path, site, above=100), on(6), timezone_id="UTC", **PHONE)
    frame, fingers = page.frames[1], Fingers(page)
    player = seated(frame, site, 6)

    def at(cell):
        box = frame.locator(f'[data-cell="{cell}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    frame.click("#start")
    for order in (1, -1):
        fingers.both([at("A2"), (100, 50)][::order], [at("D2"), (130, 50)][::order])
        assert player.links == set()
    frame.evaluate("localStorage.clear()")
    page.reload()
    frame = page.frames[1]
    seated(frame, site, 6)
    fingers.stroke(at("B4"), at("B3"), at("B2"), at("B1"))
    page.wait_for_function("scrollY > 0")
    assert frame.is_visible("#start") and Player(frame).links == set()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("device", "chosen", "paper"),
    [("light", "dark", "20, 24, 31"), ("dark", "auto", "20, 24, 31"), ("dark", "light", "247, 244, 236")],
)
def test_the_calendar_has_the_readers_colours(visit, site, axe, device, chosen, paper):
    page = visit(site / "2027-01-05.html", on(5), timezone_id="UTC", color_scheme=device)
    page.click('#play [data-open="settings"]')
    page.select_option('[name="theme"]', chosen)
    page.keyboard.press("Escape")
    page.click("#days")
    expect(page.locator("#latest")).to_be_visible()
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == f"rgb({paper})"
    assert axe(page) == []


def tally_on(page, site, day):
    on(day)(page)
    page.goto((site / "index.html").as_uri() + "#days")
    return page.inner_text("#tally")


@pytest.mark.slow
@pytest.mark.parametrize("reloads", [True, False], ids=["bookmark", "open tab"])
def test_tomorrows_page_hides_its_clues_and_starts_no_clock(visit, site, axe, reloads):
    page = visit(site / "2027-01-05.html", on(4), timezone_id="UTC")
    expect(page.locator("#opens")).to_contain_text("opens on Tuesday 5 January 2027")
    assert not page.locator(".clue").count() and not page.is_visible("#open-day") and axe(page) == []
    on(5, hour=8)(page)
    if reloads:
        page.reload()
    else:
        page.click("#open-day")
    on(5, hour=8, second=5)(page)
    seated(page, site, 5).solve()
    assert "solved in 0:05" in page.inner_text("#result-line")
    assert page.inner_text("#streak") == "You have a 1-day streak."


@pytest.mark.slow
@pytest.mark.parametrize("wins", [True, False])
def test_the_answer_ends_a_streak_at_once(visit, site, wins):
    page = visit(site / "2027-01-04.html", on(4), timezone_id="UTC")
    seated(page, site, 4).solve()
    assert tally_on(page, site, 5) == "1 of 2 solved · 1-day streak"
    page.click("#latest")
    player = seated(page, site, 5)
    player.take_help("answer")
    if wins:
        player.solve()
        assert "-day streak" not in page.inner_text("#result")
    assert tally_on(page, site, 5) == f"{1 + wins} of 2 solved"


def test_a_chart_won_in_an_atlas_makes_no_streak(visit, site, tmp_path):
    page = visit(site / "2027-01-04.html", on(4), timezone_id="UTC")
    name = seated(page, site, 4).name
    export(CHARTS, "atlas", tmp_path / "a.html", Context(), ExportOptions(ids=(name,)))
    page.goto((tmp_path / "a.html").as_uri())
    Player(page).open(name).solve()
    page.goto((site / "2027-01-04.html").as_uri())
    assert page.inner_text("#streak").startswith("A streak counts")
    assert tally_on(page, site, 4) == "1 of 1 solved"


def test_the_result_stays_through_practice(visit, site):
    page = visit(site / "2027-01-04.html", on(4), timezone_id="UTC", **PHONE)
    player = seated(page, site, 4)
    assert not page.is_visible("#result")
    player.solve()
    line = page.inner_text("#result-line")
    for action in (lambda: page.click("#again"), page.reload):
        action()
        assert not player.solved and page.inner_text("#result-line") == line
        expect(page.locator("#copy")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("day", [4, 5])
def test_the_answer_warns_of_the_streak_on_its_own_day(visit, site, day):
    page = visit(site / "2027-01-04.html", on(day), timezone_id="UTC")
    page.click("#hint")
    page.click("#show-answer")
    assert ("streak" in page.inner_text("dialog[open]")) == (day == 4)
