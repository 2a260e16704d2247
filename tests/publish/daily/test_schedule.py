"""The daily folder: which puzzle each day has, and that it keeps it."""

import csv
import io
import json
import re
import shutil
from datetime import UTC, date, datetime, timedelta
from itertools import groupby
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from loopdeck.deck import load_deck
from loopdeck.errors import InputError
from loopdeck.publish.daily.dates import parse_like
from loopdeck.publish.daily.plan import plan
from support import AWKWARD_TITLE, CARDS, CHARTS, edit_json, read_json

MONDAY = date(2027, 1, 4)
ATOM = {"": "http://www.w3.org/2005/Atom"}
SCHEDULE = Path("site/schedule.csv")


@pytest.fixture
def deck(charts):
    edit_json(charts, lambda deck: deck.update(puzzles=deck["puzzles"][:63:3]))
    return charts


@pytest.fixture
def publish(cli, deck):
    def run(days=None, *flags, start=MONDAY, to="site", expect=0):
        until = ["--until", MONDAY + timedelta(days - 1)] if days else []
        return cli(
            "export", deck, "--format", "daily", "-o", to, "--start", start, *until, *flags, expect=expect
        )

    return run


def files(folder="site"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def pages():
    return {name: content for name, content in files().items() if name[0].isdigit()}


def rows():
    return list(csv.DictReader(SCHEDULE.read_text("utf-8-sig").splitlines()))


def save(table, encoding="utf-8", **dialect):
    writer = csv.DictWriter(text := io.StringIO(), table[0], **dialect)
    writer.writeheader()
    writer.writerows(table)
    SCHEDULE.write_bytes(text.getvalue().encode(encoding))


def assert_weeks_rise(days):
    for _, week in groupby(days, lambda day: day.isocalendar()[:2]):
        scores = [days[day].grade.score for day in week]
        assert scores == sorted(scores)


@pytest.mark.parametrize("path", [CHARTS, CARDS], ids=["charts", "cards"])
@pytest.mark.parametrize("weekday", range(7))
def test_weeks_rise_from_monday_whatever_day_comes_first(path, weekday):
    entries, start = load_deck(path).entries, MONDAY + timedelta(weekday)
    days = plan(entries, {}, start)
    assert list(days) == [start + timedelta(n) for n in range(len(entries))]
    assert sorted(entry.id for entry in days.values()) == sorted(entry.id for entry in entries)
    scores = [[days[day].grade.score for day in days if day.weekday() == n] for n in range(7)]
    assert all(max(scores[n]) <= min(scores[n + 1]) for n in range(6))
    mondays = [entries.index(days[day]) for day in days if not day.weekday()]
    assert mondays == sorted(mondays)
    for cut in range(1, len(days), 5):
        assert plan(entries, dict(list(days.items())[:cut]), start) == days


@pytest.mark.parametrize("seed", range(10))
def test_random_edits_change_no_day_and_repeat_no_puzzle(seed):
    rng, entries, days = Random(seed), load_deck(CHARTS).entries, {}
    hardest = sorted(entries, key=lambda entry: entry.grade.score)[-30:]
    while len(days) < 30:
        edited = list(dict.fromkeys(rng.sample(entries, rng.randint(5, 90)) + hardest))
        planned = plan(edited, days, MONDAY)
        assert days.items() <= planned.items()
        assert len({entry.id for entry in planned.values()}) == len(planned)
        days = dict(list(planned.items())[: len(days) + rng.randint(1, 4)])
    assert_weeks_rise(days)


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


def test_until_leaves_no_trace_of_later_days_even_after_a_longer_export(publish):
    publish(3, to="fresh")
    publish()
    later, whole = rows()[3:], files()
    Path("site/2030-01-01.html").write_text("a page of the site's own")
    assert "Withdrawing 18 days" in publish(3).err
    assert files() == files("fresh") | {"2030-01-01.html": b"a page of the site's own"}
    everything = b"".join(files("fresh").values()).decode()
    assert not [row for row in later if row["date"] in everything or row["id"] in everything]
    publish()
    assert whole.items() < files().items()


def renumber(deck):
    names = [entry["id"] for entry in deck["puzzles"]]
    deck["puzzles"].reverse()
    for entry, name in zip(deck["puzzles"], names, strict=True):
        entry.update(id=name, title="New", hints={"gentle": "New.", "strong": "New."})


@pytest.mark.parametrize("only_schedule", [False, True])
def test_published_days_outlive_every_edit(publish, cli, deck, only_schedule):
    publish(9)
    before, published = pages(), rows()
    edit_json(deck, lambda data: data["puzzles"].extend(read_json(CHARTS)["puzzles"][1:12:3]))
    cli("replace", deck, published[0]["id"], "--seed", 1, "--loose", expect=0)

    def edit(data):
        data["puzzles"] = [entry for entry in data["puzzles"] if entry["id"] != published[1]["id"]]
        renumber(data)

    edit_json(deck, edit)
    for name in files().keys() - {"schedule.csv"} if only_schedule else ():
        Path("site", name).unlink()
    publish()
    assert before.items() < pages().items() and rows()[:9] == published
    clues = [str(json.loads(row["puzzle"])["clues"]) for row in rows()]
    assert len(set(clues)) == len(clues) == 21 + 1 + 4


def test_a_loop_does_not_come_again_under_other_clues(publish, deck):
    publish(1)

    def give_a_link(data):
        (entry,) = [entry for entry in data["puzzles"] if entry["id"] == rows()[0]["id"]]
        entry.update(id="again", clues=entry["clues"] | {"fixed": entry["solution"][:1]})

    edit_json(deck, give_a_link)
    publish()
    assert len(rows()) == 21 and "again" not in [row["id"] for row in rows()]


def test_a_later_start_skips_days_and_keeps_the_published_ones(publish):
    publish(2)
    before = pages()
    publish(9, start=MONDAY + timedelta(7))
    assert before.items() < pages().items()
    assert [row["date"][-2:] for row in rows()] == ["04", "05", "11", "12"]


@pytest.mark.parametrize(
    ("dates", "encoding", "delimiter"),
    [("%m/%d/%Y", "cp1252", ","), ("%d/%m/%y", "utf-8-sig", ";"), ("%d.%m.%Y", "utf-16", "\t")],
)
def test_the_schedule_survives_a_spreadsheet(publish, deck, dates, encoding, delimiter):
    def rename(data):
        for n, entry in enumerate(data["puzzles"]):
            entry.update(id=[f"00{n}", f"=é{n}", f"{n}-1"][n % 3], title='a; "b", 問')

    edit_json(deck, rename)
    publish(14)
    before = files()
    assert not [row for row in rows() if row["id"].startswith("=")]
    mangled = [
        row
        | {"date": date.fromisoformat(row["date"]).strftime(dates), "remark": "seen"}
        | {"id": row["id"].removeprefix("00").replace("-1", "-Jan")}
        for row in reversed(rows())
    ]
    save(mangled, encoding, delimiter=delimiter)
    publish(14)
    assert files() == before


def test_a_day_is_changed_by_emptying_its_puzzle_cell(publish):
    publish(to="whole")
    spare = list(csv.reader(Path("whole/schedule.csv").read_text().splitlines()))[-1][1]
    publish(2)
    first, second = rows()
    save([first, second | {"id": spare}])
    assert "line 3" in publish(2, expect=2).err
    save([first, second | {"id": spare, "puzzle": ""}])
    publish()
    names = [row["id"] for row in rows()]
    assert names[:2] == [first["id"], spare] and len(set(names)) == 21


def loosened(row):
    record = json.loads(row["puzzle"])
    return {"puzzle": json.dumps(record | {"clues": {}})}


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        (lambda first, row: {"date": "2027-01-09"}, 2, "line 3: this row was published"),
        (lambda first, row: {"puzzle": row["puzzle"][:-9]}, 2, "line 3: the puzzle cell is damaged"),
        (lambda first, row: {"puzzle": "7"}, 2, "line 3: the puzzle cell is damaged"),
        (lambda first, row: {"puzzle": "", "id": "gone"}, 2, "no ID 'gone'"),
        (lambda first, row: {"puzzle": "", "date": "1/5/2027"}, 2, "could be 2027-01-05 or 2027-05-01"),
        (lambda first, row: {"puzzle": "", "date": "5-Jan"}, 2, "line 3: '5-Jan' is not a date"),
        (lambda first, row: {"puzzle": "", "id": first["id"]}, 2, "would repeat the chart of 2027-01-04"),
        (lambda first, row: first, 2, "2027-01-04 has two rows"),
        (lambda first, row: loosened(row), 1, "2027-01-05 in schedule.csv: it has a second answer"),
    ],
)
def test_a_damaged_schedule_is_refused_and_nothing_changes(publish, change, status, cause):
    publish(2)
    first, second = rows()
    save([first, second | change(first, second)])
    before = files()
    assert cause in publish(5, expect=status).err
    assert files() == before


@pytest.mark.parametrize("column", ["date", "id", "puzzle"])
@pytest.mark.parametrize("renamed", [False, True])
def test_a_schedule_without_a_column_is_refused(publish, deck, column, renamed):
    publish(2)
    edit_json(deck, renumber)
    table = rows()
    for row in table:
        value = row.pop(column)
        row |= {"mine": value} if renamed else {}
    save(table)
    before = files()
    assert f"has no column '{column}'" in publish(2, expect=2).err
    assert files() == before


@pytest.mark.parametrize(
    ("left", "cause"),
    [
        ((0, 1, 3), "no row for 1 day (2027-01-05)"),
        ((0, 1, 2), "no row for 1 day (2027-01-06)"),
        ((0, 3), "no row for 2 days (2027-01-04 and 2027-01-05)"),
        ((0,), "has no rows"),
    ],
)
def test_a_schedule_that_has_lost_rows_is_refused(publish, left, cause):
    publish(3)
    lines = SCHEDULE.read_text().splitlines(keepends=True)
    SCHEDULE.write_text("".join(lines[number] for number in left))
    before = files()
    assert cause in publish(3, expect=2).err
    assert cause in publish(9, start=MONDAY + timedelta(7), expect=2).err
    assert files() == before


def test_a_day_without_row_or_page_is_planned_again_with_a_warning(publish):
    publish(3)
    save(rows()[::2])
    Path("site/2027-01-05.html").unlink()
    assert "Warning: planned 1 day (2027-01-05), before the published day 2027-01-06" in publish(3).err


def bring_back(cli, deck, message):
    """Do as the message says."""
    kept, over, until = re.search(
        r"kept as (.+)\n.* over (.+), and export .* --until (\S+)", message
    ).groups()
    shutil.copy(kept, over)
    return cli("export", deck, "--format", "daily", "-o", "site", "--start", MONDAY, "--until", until)


def test_a_cleared_puzzle_column_is_refused(publish, deck):
    publish(2)
    edit_json(deck, renumber)
    save([row | {"puzzle": ""} for row in rows()])
    before = files()
    assert "column 'puzzle' is empty" in publish(2, expect=2).err
    assert files() == before


def test_withdrawn_days_get_other_puzzles_only_with_a_warning(publish, deck):
    publish(2)
    before = files()
    publish(1)
    assert "other puzzles" not in publish(2).err and files() == before
    publish(1)
    edit_json(deck, lambda data: data["puzzles"].reverse())
    message = publish(2).err
    assert "other puzzles on 1 day (2027-01-05)" in message
    shutil.copy(re.search("copy (.*) over", message)[1], SCHEDULE)
    assert "other puzzles" not in publish(2).err and files() == before


def test_a_mistyped_year_can_be_taken_back(publish, cli, deck):
    publish(3)
    before = files()
    edit_json(deck, renumber)
    typo = [
        "export",
        deck,
        "--format",
        "daily",
        "-o",
        "site",
        "--start",
        "2026-01-04",
        "--until",
        "2026-01-06",
    ]
    message = cli(*typo, expect=0).err
    assert sorted(pages()) == ["2026-01-04.html", "2026-01-05.html", "2026-01-06.html"]
    cli(*typo, expect=0)
    result = bring_back(cli, deck, message)
    assert result.status == 0 and "Withdrawing 3 days (2026-01-04, " in result.err
    assert files() == before


def test_an_old_schedule_does_not_plan_later_pages_again(publish, cli, deck):
    publish(2)
    message = publish(1).err
    publish(3)
    shutil.copy(re.search("kept as (.+)", message)[1], SCHEDULE)
    assert "no row for 1 day (2027-01-06)" in publish(3, expect=2).err


@pytest.mark.parametrize(
    ("spelling", "ending"),
    [
        ("{0.month}/{0.day}/{0.year}".format, "\r"),
        ("{0.day}/{0.month}/{0.year}".format, "\r\n"),
        ("{:%d.%m.%y}".format, "\n"),
        ("{:%y/%m/%d}".format, "\n"),
        ("{:%d-%b-%y}".format, "\n"),
        ("{:%B %d, %Y}".format, "\n"),
        ("{:%m/%d/%Y} 0:00".format, "\n"),
        ("{} 00:00:00".format, "\n"),
        (lambda day: 46391 + (day - MONDAY).days, "\n"),
    ],
)
def test_an_emptied_row_is_dated_as_the_others_are(publish, spelling, ending):
    publish(2)
    before = files()
    first, second = (row | {"date": spelling(date.fromisoformat(row["date"]))} for row in rows())
    save([first | {"puzzle": ""}, second], lineterminator=ending)
    assert f"2027-01-04 takes {first['id']} from the deck" in publish(2).err
    assert files() == before


@pytest.mark.parametrize("known", [[], [("1/1/2027", date(2027, 1, 1))], [("1/2/2027", date(2027, 3, 3))]])
def test_a_date_is_not_guessed(known):
    with pytest.raises(InputError, match="could be 2027-01-05 or 2027-05-01"):
        parse_like("1/5/2027", known)
    assert parse_like("1/25/2027", known) == parse_like("25/1/2027", known) == date(2027, 1, 25)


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


def test_a_folder_that_would_lose_something_is_refused(publish, deck):
    publish(2)
    shutil.copy(CARDS, deck)
    assert "the deck is borderless-walk" in publish(3, expect=2).err
    SCHEDULE.unlink()
    assert "no schedule.csv" in publish(3, expect=2).err
    Path("index.html").write_text("the site's home page")
    assert "would be lost" in publish(3, to=".", expect=2).err


@pytest.mark.parametrize(
    ("days", "words"),
    [
        (7, "The deck runs out after 2027-01-24, with 14 charts"),
        (8, "Warning: the deck runs out after 2027-01-24, with 13 charts"),
        (22, "Warning: the deck ran out after 2027-01-24"),
    ],
)
def test_it_says_when_the_deck_runs_out(publish, days, words):
    assert words in publish(days).err
    assert len(pages()) == min(days, 21)


def test_users_text_stays_text_and_the_editors_own_stays_out(publish, deck):
    def label(data):
        data.update(title=AWKWARD_TITLE, imprint="<b>& co", desk="SECRET")
        for entry in data["puzzles"]:
            entry.update(title="<b>{{ 7 * 7 }}", author="]]><b>", note="SECRET", slot="SECRET")

    edit_json(deck, label)
    publish(1)
    assert not [name for name, content in files().items() if b"SECRET" in content]
    feed = ElementTree.parse("site/feed.xml").getroot()
    assert [feed.findtext(tag, namespaces=ATOM) for tag in ("title", "entry/title", "entry/author/name")] == [
        AWKWARD_TITLE,
        "Monday 4 January 2027: <b>{{ 7 * 7 }}",
        "]]><b>",
    ]


def test_new_days_take_only_the_chosen_puzzles(publish):
    publish(1)
    (first,) = rows()
    spare = [name for name in ("RT04", "RT07", "RT10") if name != first["id"]][:2]
    publish(None, "--id", spare[0], "--id", spare[1])
    assert rows()[0] == first and sorted(row["id"] for row in rows()[1:]) == spare


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--format", "daily"], "needs --start"),
        (["--format", "daily", "--start", "4/1/2027"], "--start: '4/1/2027' is not a date"),
        (["--format", "daily", "--start", "2027-01-04", "--until", "2027-02-30"], "--until: '2027-02-30'"),
        (["--format", "daily", "--start", "2027-01-04", "--until", "2027-01-03"], "is before --start"),
        (["--format", "daily", "--start", "9999-12-30"], "past the end of the calendar"),
        (["--format", "daily", "--start", "2027-01-04", "--url", "example.org"], "--url: 'example.org'"),
        (["--format", "svg", "--until", "2027-01-04"], "only for the daily format"),
    ],
)
def test_a_bad_request_is_refused(cli, deck, flags, cause):
    assert cause in cli("export", deck, "-o", "site", *flags, expect=2).err
    assert not Path("site").exists()
