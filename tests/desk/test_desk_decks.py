"""A deck at the desk: the commands' own messages, history and findings."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.desk.changes import Clues, Fill
from loopdeck.desk.deck_file import DeckEdit, DeckFile
from loopdeck.desk.finishing import finished
from loopdeck.sat.spare import spare_clues
from support import ROOT


@pytest.fixture
def small(tmp_path, made_once):
    def make(path):
        loopdeck.generate("round-trip", size="5x5", count=4, grade="easy", seed=1).save(path)

    return shutil.copy(made_once("four-charts.json", make), tmp_path / "d.json")


def edit(file, verb, *ids, **details):
    return file.edit(DeckEdit(verb, file.version(), [*ids], **details))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def reloaded_by(page, button):
    with page.expect_event("load"):
        press(page, button)
    page.wait_for_selector("#desk")


def test_the_desk_says_what_the_commands_say(cards, cli, tmp_path):
    file, first = DeckFile(cards), cards.read_bytes()
    at_desk = [
        edit(file, "move", "BW01", before="BW06"),
        edit(file, "drop", "BW02"),
        edit(file, "pin", "BW03"),
    ]
    after = cards.read_bytes()
    cards.write_bytes(first)
    commands = [["move", cards, "BW01", "--before", "BW06"], ["drop", cards, "BW02"], ["pin", cards, "BW03"]]
    assert at_desk == [cli("edit", *words, expect=0).out.splitlines() for words in commands]
    assert cards.read_bytes() == after and "dealt again" in at_desk[1][1]


def test_the_end_of_the_history_is_announced(small, monkeypatch):
    monkeypatch.setattr("loopdeck.files.history.MOST_VERSIONS", 2)
    file = DeckFile(small)
    for verb in ("drop", "pin", "unpin"):
        edit(file, verb, "RT01" if verb == "drop" else "RT02")
    assert ["end of the history" in " ".join(edit(file, "undo")) for _ in range(2)] == [False, True]


def test_a_reworded_hint_is_put_back_with_its_board(small, cli):
    cli("edit", "set", small, "--id", "RT02", "gentle=Mind the corners.", expect=0)
    file, old = DeckFile(small), load_deck(small).entries[1]
    sketch = file.sketch(board := old.key[:8])
    sketch.change(Fill(), "round-trip 5x5")
    sketch.change(Clues(spare_clues(sketch.read().sheet.puzzle, 60)[:1], False), "round-trip 5x5")
    assert file.drafts() == [board]
    file.put_back(board, finished(sketch.read().sheet, 60))
    new = load_deck(small).entries[1]
    assert new.puzzle != old.puzzle and new.hints.gentle == "Mind the corners." and not file.drafts()
    assert "Warning" not in cli("verify", small, expect=0).err


def test_a_released_draft_is_found_and_opens(tmp_path):
    shutil.copytree(ROOT / "tests/released/5043dbb/generated/pearls", tmp_path / "pearls")
    file = DeckFile(tmp_path / "pearls/deck.json")
    assert file.drafts() == ["94ecba3c"] and len(file.sketch("94ecba3c").read().sheet.filled) == 1


@pytest.mark.slow
def test_a_build_s_playtest_gives_the_report_s_findings(start_desk, tmp_path, cli):
    shelf = '[[deck.shelf]]\nsize = "5x5"\ngrades = { easy = 5, hard = 5 }\n'
    other = '[[deck]]\ngenre = "masyu"\n[[deck.shelf]]\ncount = 1\n'
    recipe = f'seed = 1\n[[deck]]\ngenre = "round-trip"\n{shelf}{other}'
    (tmp_path / "r.toml").write_text(recipe)
    rows = "".join(f"RT{n:02},{900 - 80 * n}\n" for n in range(1, 11))
    (tmp_path / "t.csv").write_text(f"id,seconds\nMA01,60\n{rows}")
    cli("build", "r.toml", "--playtest", "t.csv", "--jobs", "1", expect=0)
    page = start_desk(tmp_path, "generated/round-trip/deck.json").page()

    def flags(page):
        data = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', page)[1])
        return [(each.get("flags"), each.get("times")) for each in data["boards"] if each["id"][:2] == "RT"]

    assert flags(page) == flags((tmp_path / "reports/index.html").read_text("utf-8"))
    assert "Times against grades" in page and "not playtested" not in page and "MA01" not in page


@pytest.mark.slow
def test_ticks_stay_and_a_pin_and_a_draft_are_said_first(sit_at, start_desk, small):
    page = sit_at(start_desk(small.parent, "d.json"))
    for name in ("RT01", "RT02", "RT03"):
        page.get_by_label(f"Tick {name}").check()
    reloaded_by(page, "Pin RT04")
    expect(page.locator("#ticked")).to_have_text("3 ticked")
    expect(page.get_by_role("button", name="Unpin RT04")).to_be_focused()
    assert loopdeck.load(small)["RT04"].to_dict()["pinned"]

    press(page, "Set RT04")
    expect(page.locator(".notice")).to_contain_text("RT04 is pinned")
    press(page, "Unpin it")
    expect(page.locator(".notice")).to_have_count(0)
    press(page, "Put in all the loop's clues")
    expect(page.locator("#undo")).to_have_attribute("aria-disabled", "false")
    page.reload()
    expect(page.locator(".notice")).to_contain_text("This is a draft")
    page.wait_for_selector('[data-verdict="unique"]')
    setting = page.url
    reloaded_by(page, "Put back in its place")
    page.goto(setting)  # as Back would
    page.wait_for_selector("#desk")
    assert loopdeck.load(small).verify() == []


@pytest.mark.slow
def test_the_sheet_shows_the_games(sit_at, start_desk, cards):
    page = sit_at(start_desk(cards.parent, cards.name))
    first = load_deck(cards).games[0]
    expect(page.locator("#games span").first).to_have_text(f"Game 1 {', '.join(first)}")
    expect(page.locator(f'#sheet [data-board="{first[0]}"]')).to_contain_text("Game 1")


def test_a_puzzle_is_dropped_from_the_page(sit_at, start_desk, small):
    reloaded_by(sit_at(start_desk(small.parent, "d.json")), "Drop RT03")
    assert [board.id for board in loopdeck.load(small)] == ["RT01", "RT02", "RT04"]


@pytest.mark.slow
def test_a_deck_is_edited_from_its_report(sit_at, start_desk, small, cli):
    page, first = sit_at(start_desk(small.parent, "d.json")), loopdeck.load(small)

    def edit(button, words):
        reloaded_by(page, button)
        expect(page.locator("#desk-words")).to_contain_text(words)
        return {board.id: board.to_dict() for board in loopdeck.load(small)}

    assert edit("Replace RT02", "Replaced RT02")["RT02"]["clues"] != first["RT02"].to_dict()["clues"]
    press(page, "Move RT04")
    assert [*edit("Move", "RT04 now comes before RT03")] == ["RT01", "RT02", "RT04", "RT03"]
    assert "RT03" not in edit("Drop RT03", "Dropped: RT03")
    before = edit("Undo", "is back as it was")["RT03"]

    press(page, "Set RT03")
    page.wait_for_selector('[data-verdict="unique"]')
    press(page, "Put in all the loop's clues")
    reloaded_by(page, "Put back in its place")
    after = loopdeck.load(small)[3].to_dict()
    assert (after["id"], after["solution"]) == ("RT03", before["solution"])
    assert after["clues"] != before["clues"]
    cli("verify", small, expect=0)
    cli("edit", "undo", small, expect=0)
    assert loopdeck.load(small)["RT03"].to_dict() == before


@pytest.mark.slow
def test_a_replace_says_that_it_waits_for_the_compiler_while_it_does(sit_at, start_desk, small):
    page = sit_at(start_desk(small.parent, "d.json"))
    page.route("**/api/generator*", lambda route: route.fulfill(json={"waiting": "Compiling."}))
    press(page, "Replace RT01")
    expect(page.locator("#desk-words")).to_have_text("Compiling.")
    with page.expect_event("load"):
        page.unroute_all(behavior="ignoreErrors")
    expect(page.locator("#desk-words")).to_contain_text("Replaced RT01")
