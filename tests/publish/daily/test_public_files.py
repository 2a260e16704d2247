"""What a daily folder shows the public: pages, a feed, and users' text as text."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from xml.etree import ElementTree

from daily_folder import MONDAY, SCHEDULE, files, rows

from loopdeck.deck import load_deck
from support import AWKWARD_TITLE, edit_json

ATOM = {"": "http://www.w3.org/2005/Atom"}


def test_a_folder_has_a_page_a_row_and_a_feed_entry_for_each_day(publish, deck):
    assert "runs out after 2027-01-24" in publish(None, "--url", "https://example.org/daily").err
    dates = [str(MONDAY + timedelta(n)) for n in range(21)]
    assert files().keys() == {"index.html", "feed.xml", "schedule.csv", *(f"{day}.html" for day in dates)}
    assert [row["date"] for row in rows()] == dates
    keys = {entry.id: entry.key.encode() for entry in load_deck(deck).entries}
    for row in rows():
        holders = [name for name, content in files().items() if keys[row["id"]] in content]
        assert holders == [f"{row['date']}.html"]
    assert not re.search(rb"[A-F]\d-[A-F]\d|clues", files()["index.html"] + files()["feed.xml"])
    assert b'"solution"' not in files()["schedule.csv"]
    feed = ElementTree.parse("site/feed.xml").getroot()
    assert all(feed.findtext(tag, namespaces=ATOM) for tag in ("id", "title", "updated", "author/name"))
    assert [link.get("href") for link in feed.findall("entry/link", ATOM)] == [
        f"https://example.org/daily/{day}.html" for day in reversed(dates)
    ]
    assert len({each.text for each in feed.findall(".//id", ATOM)}) == 22


def test_the_feed_is_dated_when_the_day_first_begins(publish):
    publish(2)
    stamps = [node.text for node in ElementTree.parse("site/feed.xml").findall(".//updated", ATOM)]
    assert [*map(datetime.fromisoformat, stamps)] == [
        datetime(2027, 1, day, 10, tzinfo=UTC) for day in (4, 4, 3)
    ]


def test_the_feed_keeps_its_id_wherever_it_moves(publish):
    def feed_id(folder="site"):
        return ElementTree.parse(f"{folder}/feed.xml").findtext("id", namespaces=ATOM)

    publish(1, "--url", "https://example.org/daily/")
    first = feed_id()
    for flags in (["--url", "https://example.org/moved/"], []):
        Path("site/feed.xml").unlink()
        publish(1, *flags)
        assert feed_id() == first
    publish(1, "--url", "https://example.org/another/", to="another")
    assert feed_id("another") != first


def test_users_text_stays_text_and_the_editors_own_stays_out(publish, deck):
    def label(data):
        data.update(title=AWKWARD_TITLE, imprint="<b>& co", desk="SECRET")
        for entry in data["puzzles"]:
            entry.update(title="<b>{{ 7 * 7 }}", author="]]><b>", note="SECRET", slot="SECRET")
            entry["hints"]["why"] = entry["grade"]["tester"] = "SECRET"

    edit_json(deck, label)
    publish(1)
    assert not [name for name, content in files().items() if b"SECRET" in content]
    feed = ElementTree.parse("site/feed.xml").getroot()
    assert [feed.findtext(tag, namespaces=ATOM) for tag in ("title", "entry/title", "entry/author/name")] == [
        AWKWARD_TITLE,
        "Monday 4 January 2027: <b>{{ 7 * 7 }}",
        "]]><b>",
    ]


def test_an_editors_keys_are_taken_out_of_an_older_schedule(publish):
    publish(2)
    clean = SCHEDULE.read_text()
    SCHEDULE.write_text(clean.replace('""level"":', '""tester"":""SECRET"",""level"":'))
    assert "SECRET" in SCHEDULE.read_text()
    publish(2)
    assert SCHEDULE.read_text() == clean
