"""The atlas in Chromium: the clock, records, help and saved progress."""

import json

import pytest

from loopdeck.deck import load_deck
from loopdeck.formats.playtest import read_playtest
from loopdeck.publish.atlas.page import progress_key
from player import PUZZLES, Player, atlas_of, stop_the_clock
from support import CHARTS, TINY, edit_json, puzzle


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


@pytest.mark.parametrize("kind", ["gentle", "strong", "answer"])
def test_help_forfeits_the_record_for_good(play, kind):
    player = play()
    player.page.click("#hint")
    player.page.click(f'[data-help="{kind}"]')
    shown = " ".join(player.text("#hint-texts").split())
    assert [key for key, text in PUZZLES["RT01"]["hints"].items() if " ".join(text.split()) in shown] == [
        kind
    ] * (kind != "answer")
    assert bool(player.page.get_attribute("#stage .ghost", "d")) == (kind == "answer")
    player.keys("r Enter")
    player.page.reload()
    player.solve()
    player.page.click("#again")
    player.solve()
    assert player.record() == "✓ with help"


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
    assert progress_key(puzzle(TINY)) == "e64bcb92d2804ee475a7f379"
    page.evaluate(
        "(saved) => localStorage.setItem('loopdeck/1/e64bcb92d2804ee475a7f379', JSON.stringify(saved))", saved
    )
    player = Player(page).open("tiny")
    assert (player.links, player.text("#clock")) == ({"B1-C1"}, "0:10")
    player.keys("z")
    assert (player.links, player.record()) == (set(), "✓ 1:15")


@pytest.mark.parametrize(
    "stored",
    [
        "{not json",
        "null",
        '{"first": 3, "help": 1, "play": {"started": 5, "links": ["Z9", 7], "undo": [[[1, 2, 3]], 4]}}',
    ],
)
def test_damaged_storage_does_not_stop_play(play, stored):
    keys = [progress_key(load_deck(CHARTS).entries[0].puzzle), "settings"]
    script = "".join(f"localStorage.setItem('loopdeck/1/{key}', {json.dumps(stored)});" for key in keys)
    player = play(before=lambda page: page.add_init_script(script))
    player.keys("z z y")
    player.solve()


def test_blocked_storage_does_not_stop_play(play):
    block = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked'); }})"
    player = play(before=lambda page: page.add_init_script(block))
    player.solve()
    assert player.record().startswith("✓ 0:")
    assert player.page.is_visible("#storage-notice")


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
    assert read_playtest(download.value.path()) == [
        ("RT01", 42, "=zyr, é", False),
        ("RT02", 7, "=zyr, é", True),
    ]
    assert "'=zyr" in download.value.path().read_text("utf-8")
