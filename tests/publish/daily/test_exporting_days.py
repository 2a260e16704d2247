"""Exporting again: published days stay, and withdrawn ones can come back."""

import json
import re
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from daily_folder import MONDAY, SCHEDULE, files, pages, renumber, rows

from support import CARDS, CHARTS, edit_json, read_json


@pytest.mark.slow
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


@pytest.mark.slow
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


def bring_back(cli, deck, message):
    """Do as the message says."""
    kept, over, until = re.search(
        r"kept as (.+)\n.* over (.+), and export .* --until (\S+)", message
    ).groups()
    shutil.copy(kept, over)
    return cli("export", deck, "--format", "daily", "-o", "site", "--start", MONDAY, "--until", until)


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


def test_a_folder_that_would_lose_something_is_refused(publish, deck):
    publish(2)
    shutil.copy(CARDS, deck)
    assert "the deck is borderless-walk" in publish(3, expect=2).err
    SCHEDULE.unlink()
    assert "no schedule.csv" in publish(3, expect=2).err
    Path("home").mkdir()
    Path("home/index.html").write_text("the site's home page")
    assert "would be lost" in publish(3, to="home", expect=2).err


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


@pytest.mark.parametrize(
    ("utc", "last"), [("2027-01-05T09:59", "2027-01-05"), ("2027-01-05T10:00", "2027-01-06")]
)
def test_today_is_the_latest_date_that_has_begun_anywhere(publish, monkeypatch, utc, last):
    class Clock(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.fromisoformat(f"{utc}Z").astimezone(zone)

    monkeypatch.setattr("loopdeck.publish.daily.dates.datetime", Clock)
    publish(None, "--until", "today")
    assert rows()[-1]["date"] == last


@pytest.mark.parametrize("folder", [".", "private", "link"])
def test_a_site_cannot_hold_its_deck(cli, deck, folder):
    Path("private").mkdir()
    Path("link").symlink_to("private")
    shutil.move(deck, "private/d.json")
    dates = ["--start", MONDAY, "--until", MONDAY]
    assert (
        "would serve"
        in cli("export", "private/d.json", "--format", "daily", *dates, "-o", folder, expect=2).err
    )
    assert not list(Path().rglob("*.html"))


def test_starting_over_keeps_the_old_days_and_warns_of_any_that_change(publish, deck):
    publish(2)
    before = files()
    shutil.rmtree("site")
    edit_json(deck, lambda data: data["puzzles"].reverse())
    message = publish(2).err
    assert "readers may have seen other puzzles on 2 days" in message
    shutil.copy(re.search("copy (.*) over", message)[1], SCHEDULE)
    publish(2)
    assert files()["schedule.csv"] == before["schedule.csv"]


@pytest.mark.parametrize("form", ["svg", "pzprv3"])
def test_an_earlier_exports_pictures_are_named(cli, deck, form):
    export = ["export", deck, "--format", form, "-o", "out"]
    assert "Warning" not in cli(*export, expect=0).err
    edit_json(deck, lambda data: data.update(puzzles=data["puzzles"][:-2]))
    named = re.findall(r"RT\d+(?=\.)", cli(*export, expect=0).err)
    assert named == ["RT58", "RT61"]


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
        (["--format", "daily", "--start", "2027-01-04"], "needs --until, to say how far"),
        (["--format", "daily", "--start", "4/1/2027"], "--start: '4/1/2027' is not a date"),
        (["--format", "daily", "--start", "2027-01-04", "--until", "2027-02-30"], "--until: '2027-02-30'"),
        (["--format", "daily", "--start", "2027-01-04", "--until", "2027-01-03"], "is before --start"),
        (["--format", "daily", "--start", "9999-12-30", "--until", "all"], "past the end of the calendar"),
        (
            ["--format", "daily", "--start", "2027-01-04", "--until", "all", "--url", "example.org"],
            "--url: 'example.org'",
        ),
        (["--format", "svg", "--until", "2027-01-04"], "only for the daily format"),
    ],
)
def test_a_bad_request_is_refused(cli, deck, flags, cause):
    assert cause in cli("export", deck, "-o", "site", *flags, expect=2).err
    assert not Path("site").exists()


@pytest.mark.parametrize("folder", ["site", "site/report"])
def test_a_report_stays_out_of_the_site(cli, deck, publish, folder):
    publish(1)
    before = files("site")
    assert "is a daily's site" in cli("report", deck, "-o", folder, expect=2).err
    assert files("site") == before
