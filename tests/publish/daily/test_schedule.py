"""schedule.csv as editors change it: read as meant, or refused by name."""

import csv
import io
import json
import re
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest
from daily_folder import MONDAY, SCHEDULE, files, pages, renumber, rows

from loopdeck.errors import InputError
from loopdeck.publish.daily.dates import parse_like
from support import edit_json


def save(table, encoding="utf-8", **dialect):
    writer = csv.DictWriter(text := io.StringIO(), table[0], **dialect)
    writer.writeheader()
    writer.writerows(table)
    SCHEDULE.write_bytes(text.getvalue().encode(encoding))


@pytest.mark.slow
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


@pytest.mark.slow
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


def test_lost_last_rows_are_refused_even_without_their_pages(publish, deck):
    publish(4)
    whole = rows()
    for name in pages():
        Path("site", name).unlink()
    save(whole[:2])
    edit_json(deck, lambda data: data["puzzles"].reverse())
    message = publish(4, expect=2).err
    assert "no row for 2 days (2027-01-06 and 2027-01-07)" in message and not pages()
    with open(re.search(r"they are in (\S+),", message)[1], encoding="utf-8") as record:
        save([{key: row[key] for key in whole[0]} for row in csv.DictReader(record)])
    publish(4)
    assert rows() == whole


def test_a_day_that_is_given_up_is_planned_again_with_a_warning(publish, deck):
    publish(3)
    save(rows()[::2])
    Path("site/2027-01-05.html").unlink()
    deck.with_suffix(".days.csv").unlink()
    assert "Warning: planned 1 day (2027-01-05), before the published day 2027-01-06" in publish(3).err


def test_a_cleared_puzzle_column_is_refused(publish, deck):
    publish(2)
    edit_json(deck, renumber)
    save([row | {"puzzle": ""} for row in rows()])
    before = files()
    assert "column 'puzzle' is empty" in publish(2, expect=2).err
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
