"""The site and the panels have the same puzzle on every day, whatever happens between their exports."""

import csv
import json
import shutil
import subprocess
from datetime import date
from pathlib import Path
from random import Random

import pytest
from daily_folder import SCHEDULE, rows

from loopdeck.deck import load_deck
from loopdeck.publish.daily.schedule import read_cell
from loopdeck.publish.print.panel import Column, Day, laid_out, read_width
from loopdeck.recipe.book import read_book
from support import edit_json, quick_and_slow, read_json


@pytest.fixture(autouse=True)
def panels_as_data(monkeypatch):
    def untypeset(fonts, layout):
        return {"json": json.dumps(layout).encode()}

    monkeypatch.setattr("loopdeck.jobs.daily.panels.typeset_panel", untypeset)


@pytest.fixture
def assert_agreement(week):
    """Each panel so far must draw the site's puzzle, and the answer to the site's day before."""
    decks = [*map(load_deck, week)]
    solved = {entry.puzzle: entry for deck in decks for entry in deck.entries}
    column = Column(read_width("84mm"), "", "", read_book({}, [deck.genre for deck in decks], Path()))

    def check(*folders):
        cells = [read_cell(row["puzzle"]) for row in rows()]
        days = [Day(day, solved[entry.puzzle]) for day, entry, _ in cells]
        assert len({day.entry for day in days}) == len(days)
        expected = {
            day.date: laid_out(column, day, last) for last, day in zip([None, *days], days, strict=False)
        }
        panels = [path for folder in folders for path in Path(folder).glob("*.json")]
        for path in panels:
            panel, site = read_json(path), expected[date.fromisoformat(path.stem)]
            assert panel["board"] == site["board"] and panel["answer"] in (None, site["answer"]), path
        return len(panels)

    return check


def edit_at_random(cli, rng, path):
    first, second = (puzzle["id"] for puzzle in rng.choices(read_json(path)["puzzles"], k=2))
    edits = [["drop", first], ["move", first, "--before", second], ["renumber"], ["undo"]]
    verb, *args = rng.choice(edits)
    cli("edit", verb, path, *args)
    if rng.random() < 0.5:
        edit_json(path, lambda deck: rng.shuffle(deck["puzzles"]))


@pytest.mark.parametrize("seed", quick_and_slow([0], range(1, 8)))
def test_they_agree_through_random_edits(cli, export, week, assert_agreement, seed):
    rng, today, folders = Random(seed), 1, []
    if seed % 2:
        edit_json(week[0], lambda deck: deck.pop("recipe"))
    for step in range(5):
        for form in rng.sample(["panels", "daily"], 2):
            edit_at_random(cli, rng, rng.choice(week))
            decks = rng.sample(week, 2)
            if form == "daily":
                export(form, 1, today := today + rng.randrange(3), decks=decks)
            else:
                first = max(1, today + rng.randrange(-3, 6))
                folders.append(f"panels{step}")
                export(form, first, first + 6, decks=decks, to=folders[-1])
    export("daily", 1, 24)
    assert assert_agreement(*folders) >= 10


def test_a_build_job_needs_only_the_files_that_are_committed(export, week, assert_agreement, monkeypatch):
    export("daily", 1, 1)
    export("panels", 2, 14)
    edit_json(week[0], lambda deck: deck["puzzles"].reverse())
    monkeypatch.chdir(
        shutil.copytree(".", "checkout", ignore=shutil.ignore_patterns(".*", "*.html", "*.xml"))
    )
    export("daily", 1, 14, decks=[week[0].name])  # the cards have left the daily, too
    assert assert_agreement("panels") == 7
    assert read_json(Path("panels/2027-01-06.json"))["answer"]


def test_the_site_does_not_show_what_only_the_panels_have_had(export):
    export("panels", 1, 14)
    export("daily", 1, 2)
    assert [row["date"] for row in rows()] == ["2027-01-04"]


def test_a_day_that_is_changed_on_the_site_calls_for_new_panels(export, week, assert_agreement):
    export("panels", 1, 3)
    export("daily", 1, 3)
    first, second = rows()
    spare = next(p["id"] for p in read_json(week[0])["puzzles"] if p["id"] != first["id"])
    with SCHEDULE.open("w", newline="") as file:
        csv.writer(file).writerows([first, (first["date"], spare, ""), second.values()])
    assert "the panels of 1 day (2027-01-04) have other puzzles" in export("daily", 1, 3)
    assert "the site has changed 1 day (2027-01-04)" in export("panels", 1, 3)
    assert assert_agreement("panels") == 2 and "other puzzles" not in export("daily", 1, 3)


def test_a_trial_site_binds_nothing_once_it_is_deleted(export, week, assert_agreement):
    export("daily", 1, 8, to="trial")
    edit_json(week[0], lambda deck: deck["puzzles"].reverse())
    export("daily", 1, 1)
    assert "differ on 2027-01-04" in export("panels", 1, 8, expect=2)
    shutil.rmtree("trial")
    export("panels", 1, 8)
    export("daily", 1, 8)
    assert assert_agreement("panels") == 5


def test_decks_that_have_gone_out_apart_are_not_joined_silently(export, week):
    edit_json(week[1], lambda deck: deck.pop("recipe"))
    for deck in week:
        export("panels", 1, 1, decks=[deck])
    assert "differ on 2027-01-04" in export("daily", 1, 1, expect=2)


def test_a_damaged_days_file_is_refused(export, week):
    export("panels", 1, 1)
    record = week[0].with_suffix(".days.csv")
    record.write_text(record.read_text().replace(",panels", ",print"))
    assert "charts.days.csv: line 2: where cannot be 'print'" in export("daily", 1, 1, expect=2)


def test_git_can_merge_an_editors_panels_with_a_nightly_jobs_days(export, week, assert_agreement):
    record = week[0].with_suffix(".days.csv")
    export("panels", 1, 7)
    export("daily", 1, 3)
    base = Path(shutil.copy(record, "base.csv"))
    export("panels", 8, 14, decks=week[:1])
    shutil.move(record, "editor.csv")
    shutil.copy(base, record)
    export("daily", 1, 5, decks=week[:1])
    subprocess.run(["git", "merge-file", record, base, "editor.csv"], check=True)
    edit_json(week[0], lambda deck: deck["puzzles"].reverse())
    export("daily", 1, 14, decks=week[:1])
    assert assert_agreement("panels") == 6


def test_what_is_kept_beside_a_private_deck_is_as_private(export, week):
    week[0].chmod(0o600)
    export("panels", 1, 7)
    export("daily", 1, 7)
    export("daily", 1, 1)
    kept = [*Path().glob("*.days.csv"), *Path().rglob("until-*.csv")]
    assert len(kept) == 3 and {path.stat().st_mode & 0o777 for path in kept} == {0o600}
    assert SCHEDULE.stat().st_mode == week[1].stat().st_mode
