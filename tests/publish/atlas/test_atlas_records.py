"""The atlas in Chromium: the clock, records, help and saved progress."""

import csv
import json
import re

import pytest
from playwright.sync_api import expect

from loopdeck.deck import load_deck
from loopdeck.formats.playtest import read_playtest
from player import PHONES, PUZZLES, Player, atlas_of, stop_the_clock
from support import CHARTS, TINY, boards, edit_json


def test_a_reload_keeps_links_history_and_clock_and_marks_the_record(play):
    player = play()
    player.tap("A1 B1 B1 B2 B2 C2")
    player.keys("z")
    player.wait(20)
    player.page.reload()
    assert player.links == {"A1-B1", "B1-B2"}
    player.keys("y z z z")
    assert player.links == set()
    player.solve()
    assert player.record() == "✓ 0:20 ↻"


def test_the_clock_starts_with_the_clues_and_runs_through_everything(play):
    player = play("RT02")
    player.wait(500)
    player.keys("Escape")
    player.open("RT01").wait(10)
    player.keys("r")
    player.wait(20)
    player.keys("Enter Escape")
    player.wait(40)
    assert player.open("RT01").text("#clock") == "1:10"
    player.solve()
    player.wait(99)
    assert player.text("#clock") == "1:10"
    assert player.record() == "✓ 1:10"


@pytest.mark.slow
def test_practice_never_changes_the_record(play):
    player = play()
    player.wait(30)
    player.solve()
    player.page.click("#again")
    assert "Practice" in player.text("#chart-note")
    player.keys("h")
    player.page.click('[data-help="gentle"]')
    player.wait(5)
    player.solve()
    assert player.text("#outcome-text") == "Practice solved in 0:05. Your record stays 0:30."
    assert player.record() == "✓ 0:30"


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["gentle", "strong", "answer"])
def test_help_forfeits_the_record_for_good(play, kind):
    player = play()
    player.take_help(kind)
    assert bool(player.hooks("hinted")) == (kind == "strong")
    assert bool(player.page.get_attribute("#stage .ghost", "d")) == (kind == "answer")
    player.keys("r Enter")
    player.page.reload()
    player.solve()
    player.page.click("#again")
    player.solve()
    assert player.record() == "✓ with help"


@pytest.mark.slow
def test_the_answer_asks_first_and_only_once(play):
    player = play()
    page = player.page
    page.click("#hint")
    page.dblclick("#show-answer")
    assert "will set no record" in player.text("dialog[open]") and "streak" not in player.text("dialog[open]")
    page.click("text=Keep trying")
    assert not page.get_attribute("#stage .ghost", "d")
    player.solve()
    assert player.record() == "✓ 0:00"
    player.open("RT02").take_help("answer")
    for shown in (False, True):
        page.click("#show-answer")
        assert bool(page.get_attribute("#stage .ghost", "d")) == shown


def test_a_tab_opened_in_the_background_waits_for_the_player(visit, atlases):
    page = visit(atlases["RT"], stop_the_clock)
    page.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
    page.goto(f"{page.url}#RT01")
    page.evaluate("localStorage.clear()")
    page.reload()
    player = Player(page)
    player.wait(3600)
    assert player.text("#clock") == "0:00" and not page.locator("#stage .clue:visible").count()
    player.tap("A1")
    player.wait(5)
    assert player.text("#clock") == "0:05" and page.locator("#stage .clue:visible").count()


@pytest.mark.slow
def test_progress_follows_content_not_ids(visit, cli, charts, tmp_path):
    player = Player(visit(atlas_of(charts, tmp_path / "a.html"), stop_the_clock))
    for name in ("RT60", "RT61"):
        player.open(name).solve()
        assert player.record() == "✓ 0:00"
    cli("replace", charts, "RT60", expect=0)
    edit_json(charts, lambda deck: deck["puzzles"][60].update(id="moved"))
    atlas_of(charts, tmp_path / "a.html")
    player.page.reload()
    assert [
        player.page.get_attribute(f'[data-chart="{name}"]', "data-progress") for name in ("RT60", "moved")
    ] == ["new", "done"]


def test_progress_saved_by_the_first_release_still_opens(visit, cli, tmp_path):
    saved = {
        "help": [],
        "first": {"seconds": 75.2, "reloaded": False, "help": ""},
        "play": {
            **{"started": 1_000_090_000, "visit": "x", "practice": True, "seconds": None},
            **{"links": ["B1-C1"], "marks": ["A1-A2"], "undo": [[["B1-C1", "", "link"]]], "redo": []},
        },
    }
    (tmp_path / "tiny.txt").write_text(TINY)
    cli("import", "tiny.txt", "-o", "deck.json", expect=0)
    page = visit(atlas_of(tmp_path / "deck.json", tmp_path / "a.html"), stop_the_clock)
    assert boards(TINY)[0].key == "e64bcb92d2804ee475a7f379"
    page.evaluate(
        "(saved) => localStorage.setItem('loopdeck/1/e64bcb92d2804ee475a7f379', JSON.stringify(saved))", saved
    )
    page.reload()
    player = Player(page).open("tiny")
    assert (player.links, player.text("#clock")) == ({"B1-C1"}, "0:10")
    player.keys("z")
    assert player.links == set()
    player.drag("B1 C1 C2 B2 B1")
    assert "Your record stays 1:15" in player.text("#outcome-text")


@pytest.mark.parametrize(
    "stored",
    [
        "{not json",
        "null",
        '{"first": 3, "help": 1, "play": {"started": 5, "links": ["Z9", 7], "undo": [[[1, 2, 3]], 4]}}',
    ],
)
def test_damaged_storage_does_not_stop_play(play, stored):
    keys = [load_deck(CHARTS).entries[0].key, "settings"]
    script = "".join(f"localStorage.setItem('loopdeck/1/{key}', {json.dumps(stored)});" for key in keys)
    player = play(before=lambda page: page.add_init_script(script))
    player.keys("z z y")
    player.solve()


def test_blocked_storage_does_not_stop_play(play):
    block = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked'); }})"
    player = play(before=lambda page: page.add_init_script(block))
    player.solve()
    assert re.fullmatch(r"✓ \d+:\d\d", player.record())
    assert player.page.is_visible("#storage-notice")


@pytest.mark.slow
def test_downloaded_times_are_a_playtest_csv(play):
    player = play()
    player.wait(42)
    player.solve()
    player.page.click("#next")
    player.name = "RT02"
    player.keys("h")
    player.page.click('[data-help="strong"]')
    player.wait(7)
    player.solve()
    player.page.click('#play [data-open="settings"]')
    player.page.fill('[name="player"]', "=zyr, é")
    with player.page.expect_download() as download:
        player.page.click("#download")
    assert [solve[:4] for solve in read_playtest(download.value.path())] == [
        ("RT01", 42, "=zyr, é", False),
        ("RT02", 7, "=zyr, é", True),
    ]
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [(row["player"], row["key"]) for row in rows] == [
        ("'=zyr, é", entry.key) for entry in load_deck(CHARTS).entries[:2]
    ]


@pytest.mark.slow
def test_two_tabs_follow_each_other(play):
    one = play(before=None)
    other = one.another_tab()
    one.drag("A1 D1 D4 A4")
    expect(other.page.locator("[data-link]")).to_have_count(9)
    other.tap("B2 C2")
    for tab in (one, other):
        expect(tab.page.locator("[data-link]")).to_have_count(10)
    one.keys("z")
    expect(other.page.locator("[data-link]")).to_have_count(9)
    for tab, setting in ((one, "clock"), (other, "checking")):
        tab.page.click('#play [data-open="settings"]')
        tab.page.uncheck(f'[name="{setting}"]')
        tab.keys("Escape")
    expect(one.page.locator('[name="checking"]')).not_to_be_checked()
    one.page.reload()
    assert [one.page.is_checked(f'[name="{name}"]') for name in ("clock", "checking")] == [False, False]
    one.keys("r Enter")
    one.solve()
    expect(other.page.locator("#outcome-text")).to_have_text(one.text("#outcome-text"))


@pytest.mark.slow
def test_a_tab_that_slept_through_a_win_neither_undoes_it_nor_claims_the_record(play):
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
    sleeper = play(before=lambda page: (stop_the_clock(page), page.add_init_script(deaf)))
    other = sleeper.another_tab()
    other.wait(30)
    other.solve()
    other.page.click("#again")
    other.wait(5)
    # Storage passes between tabs in its own time.
    sleeper.page.wait_for_function("Object.values(localStorage).join().includes('\"practice\":true')")
    assert sleeper.links == set()
    sleeper.solve()
    assert sleeper.text("#outcome-text") == "Practice solved in 0:05. Your record stays 0:30."


@pytest.mark.slow
def test_one_enter_too_many_leaves_the_win_on_show(play):
    player = play()
    *most, last = PUZZLES["RT01"]["solution"]
    player.tap(" ".join(most))
    start, end = last.split("-")
    player.tap(start)
    player.keys(f"{'ArrowDown' if start[0] == end[0] else 'ArrowRight'} Enter Enter Space Enter r Delete z")
    assert player.solved and player.text("#chart-name") == "RT01"
    player.keys("Escape")
    assert player.page.get_attribute('[data-chart="RT02"]', "data-progress") == "new"


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, PHONES["small"]], ids=["desktop", "phone"])
def test_a_double_click_does_one_thing(play, options):
    player = play(**options)
    player.solve()
    for _ in range(2):
        player.page.dblclick("#again")
        assert (player.solved, player.links, player.selected) == (False, set(), [])
        assert player.page.locator('[aria-pressed="true"], dialog[open], #hints:visible').count() == 0
        player.solve()
    player.page.dblclick("#next")
    player.page.dblclick("#hint")
    assert (player.text("#chart-name"), player.text("#chart-note")) == ("RT02", "4 × 4")
    assert player.page.is_visible("#hints")


@pytest.mark.slow
def test_the_answer_outlasts_a_reload_and_the_shelves_keep_their_place(play):
    player = play("RT80", before=None)
    player.take_help("answer")
    shown = player.page.get_attribute("#stage .ghost", "d")
    player.page.go_back()
    expect(player.page.locator('[data-chart="RT80"]')).to_be_in_viewport()
    assert player.page.evaluate("scrollY") > 0
    player.open("RT80").page.reload()
    assert player.page.get_attribute("#stage .ghost", "d") == shown != ""
