"""The daily site that fd66452 published goes on, for its publisher and for its readers."""

import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

DECK, SCHEDULE = "generated/spring/deck.json", Path("daily/schedule.csv")
DAILY = ["export", DECK, "--format", "daily", "--start", "2027-01-04", "-o", "daily"]
ALL = ["--until", "all"]
URL = ["--url", "https://example.org/daily/"]

pytestmark = pytest.mark.usefixtures("fd66452")


def days(path):
    rows = csv.DictReader(Path(path).read_text("utf-8-sig").splitlines())
    return [(row["date"], row["id"], json.loads(row["puzzle"])["clues"]) for row in rows]


def feed_ids():
    """The feed's own, then its entries' from the latest back."""
    return [node.text for node in ElementTree.parse("daily/feed.xml").findall(".//{*}id")]


def keep_only_the_schedule():
    for path in set(Path("daily").iterdir()) - {SCHEDULE}:
        path.unlink()


@pytest.mark.parametrize("nightly", [False, True])
def test_the_schedule_and_the_feed_continue(cli, nightly):
    before, ids = SCHEDULE.read_bytes(), feed_ids()
    if nightly:
        keep_only_the_schedule()
    cli(*DAILY, *URL, "--until", "2027-01-07", expect=0)
    assert (SCHEDULE.read_bytes(), feed_ids()) == (before, ids)
    cli(*DAILY, *URL, *ALL, expect=0)
    assert SCHEDULE.read_bytes().startswith(before)
    assert days(SCHEDULE) == days("whole-schedule.csv")
    assert [feed_ids()[0], *feed_ids()[4:]] == ids
    assert len(list(Path("daily").glob("2027-*.html"))) == 7


def test_the_feed_keeps_its_id_at_a_new_address(cli):
    first, moved = feed_ids()[0], ["--url", "https://example.org/moved/"]
    for until in ("2027-01-07", "2027-01-08"):
        cli(*DAILY, *moved, "--until", until, expect=0)
        assert feed_ids()[0] == first
    keep_only_the_schedule()
    cli(*DAILY, *moved, *ALL, expect=0)
    assert feed_ids()[0] == first


def test_published_days_outlive_their_deck(cli):
    before = SCHEDULE.read_bytes()
    cli("export", "designed.json", *DAILY[2:], *ALL, expect=0)
    assert SCHEDULE.read_bytes().startswith(before) and len(days(SCHEDULE)) == 6


def test_an_earlier_until_withdraws_days(cli):
    cli(*DAILY, *ALL, expect=0)
    cli(*DAILY, "--until", "2027-01-05", expect=0)
    assert days(SCHEDULE) == days("whole-schedule.csv")[:2]
    assert sorted(path.stem for path in Path("daily").glob("2027-*")) == ["2027-01-04", "2027-01-05"]


def test_a_reader_keeps_results_and_streak(cli, visit):
    cli(*DAILY, *ALL, expect=0)
    folder = Path("daily").resolve()
    # Results go by the folder's path, which was /daily/ on the server that the reader used.
    here = folder.as_uri().removeprefix("file://")
    stored = json.loads(Path("daily-storage.json").read_bytes())
    stored = {key.replace("/daily/daily/", f"/daily{here}/"): value for key, value in stored.items()}

    def on_wednesday(page):
        page.clock.set_fixed_time("2027-01-06T09:00:00Z")

    page = visit(folder / "2027-01-07.html", on_wednesday, timezone_id="UTC")
    page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    page.goto((folder / "index.html").as_uri() + "#days")
    assert "2 of 3 solved" in page.inner_text("body") and "2-day streak" in page.inner_text("body")
    page.goto((folder / "2027-01-05.html").as_uri())
    page.wait_for_selector('[data-state="solved"]', state="attached")
    assert "5 January 2027 · solved in 2:41 with no help · 2-day streak" in page.inner_text("body")
