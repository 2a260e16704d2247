"""The desk in a browser: a puzzle of each game from an empty board to a verified deck, and editing a deck."""

import re

import pytest
from playwright.sync_api import expect

import loopdeck
from support import TINY


@pytest.fixture(scope="module")
def desk(start_desk, tmp_path_factory):
    return start_desk(tmp_path_factory.mktemp("desk"), "s.txt")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def start_empty(page, genre, size):
    press(page, "New or open…")
    page.select_option("[name=genre]", genre)
    page.get_by_label("Size").fill(size)
    press(page, "Start empty")
    page.wait_for_selector(f'#stage[data-kind="{genre} {size}"]')
    page.wait_for_selector('[data-verdict="multiple"]')


def type_in(page, clues):
    for place, key in clues.items():
        page.click(f'[data-place="{place}"]')
        page.keyboard.press(key)


def forced(page):
    return {*page.eval_on_selector_all("[data-forced]", "(all) => all.map((node) => node.dataset.forced)")}


def pick_a_finish(page):
    press(page, "Ask for the rest")
    expect(page.locator("[data-finish]")).to_have_count(3)
    page.locator("[data-finish]").last.click()


def add_to_deck(page, path):
    page.wait_for_selector('[data-verdict="unique"]')
    page.get_by_label("Deck", exact=True).fill(path.name)
    press(page, "Add to deck")
    expect(page.locator("#message")).to_contain_text("Verified, and added")
    deck = loopdeck.load(path)
    assert deck.verify() == [] and {*deck[-1].to_dict()["solution"]} == forced(page)
    return deck[-1].to_dict()


@pytest.mark.slow
def test_a_chart_is_typed_mended_settled_and_played(sit_at, desk, axe):
    page = sit_at(desk)
    start_empty(page, "round-trip", "4x4")
    type_in(page, {"top:A": "0", "top:D": "2", "left:1": "4"})
    page.wait_for_selector('[data-verdict="none"]')
    press(page, "Remove column A's top clue of 0")
    type_in(page, {"top:A": "4", "left:3": "2"})
    page.keyboard.press("Delete")
    page.wait_for_selector('[data-verdict="multiple"]')
    solved = loopdeck.read(desk.folder / "s.txt")[0].solve(count=True, forced=True)
    assert forced(page) == {*solved["forced"]["on"]} != set()
    expect(page.locator("[data-verdict]")).to_have_text(f"{solved['count']} solutions")
    page.locator("#advice button").first.click()
    assert add_to_deck(page, desk.folder / "charts.json")["clues"]["top"][0] == 4
    assert axe(page) == []
    press(page, "Replay the steps")
    press(page, "Next ›")
    expect(page.locator("#step")).to_contain_text(re.compile(r"^1 (to \d+ )?of"))
    page.keyboard.press("Escape")
    with page.expect_popup() as game:
        press(page, "Play")
    expect(game.value.locator("#stage [data-cell]")).to_have_count(16)


@pytest.mark.slow
def test_a_slitherlink_is_painted_and_finished(sit_at, desk):
    page = sit_at(desk)
    start_empty(page, "slitherlink", "4x4")
    press(page, "Paint")
    for face in (0, 4, 8, 12, 13, 14, 15, 9, 6, 10):
        page.click(f'[data-face="{face}"]')
    page.select_option("[name=grade]", "easy")
    pick_a_finish(page)
    made = add_to_deck(page, desk.folder / "fences.json")
    assert made["grade"]["level"] == "easy"
    assert "picture:\n#...\n#.#.\n###.\n####\n" in (desk.folder / "s.txt").read_text()


@pytest.mark.slow
def test_a_masyu_is_set_by_keyboard_alone(sit_at, desk):
    page = sit_at(desk)
    start_empty(page, "masyu", "5x5")
    page.focus("#stage")
    keys = "ArrowRight b ArrowRight w ArrowDown w Control+z d ArrowRight ArrowDown ArrowDown Shift+ArrowDown"
    for key in keys.split():
        page.keyboard.press(key)
    pick_a_finish(page)
    made = add_to_deck(page, desk.folder / "pearls.json")
    assert "A1" in made["clues"]["black"] and "B1" in made["clues"]["white"] and "A3-A4" in made["solution"]


def test_a_card_is_drawn_with_the_mouse(sit_at, desk):
    page = sit_at(desk)
    start_empty(page, "borderless-walk", "4x4")
    type_in(page, {"B3": "b", "B4": "b", "h": "0", "v": "2"})
    expect(page.locator('[data-place="v"]')).to_have_text("V = 2")
    press(page, "Given links")
    page.drag_and_drop('[data-cell="C1"]', '[data-cell="D1"]')
    made = add_to_deck(page, desk.folder / "cards.json")
    assert made["clues"] == {"blocked": ["B3", "B4"], "fixed": ["C1-D1"], "h": 0, "v": 2}


@pytest.mark.slow
def test_a_quick_hand_loses_nothing(sit_at, desk):
    page = sit_at(desk)
    start_empty(page, "masyu", "5x5")
    press(page, "Paint")
    page.drag_and_drop('[data-face="0"]', '[data-face="3"]')  # in one leap
    page.wait_for_selector("[data-verdict]")
    assert "picture:\n####\n" in (desk.folder / "s.txt").read_text()

    start_empty(page, "slitherlink", "3x3")  # which takes up the clues again, with the keyboard on the board
    held = []
    page.route("**/api/change*", lambda route: held.append(route))
    keys = "ArrowRight Enter Enter Enter d ArrowRight Shift+ArrowRight Shift+ArrowLeft"
    for key in keys.split():
        page.keyboard.press(key)
    page.unroute_all()
    page.wait_for_selector("[data-verdict]")
    assert (desk.folder / "s.txt").read_text().endswith("slitherlink 3x3\n2 . .\n. . .\n. . .\n")


def test_a_spare_clue_can_be_read_and_removed_by_keyboard(sit_at, desk):
    (desk.folder / "s.txt").write_text("round-trip 3x2\ntop: 0 2 .\nleft: 2 .\n")
    page = sit_at(desk)
    place = page.locator('.spare[data-place="top:B"]')
    with_number = place.screenshot()
    page.add_style_tag(content=".clue { visibility: hidden; }")
    assert place.screenshot() != with_number
    page.get_by_role("button", name="Remove column B's top clue of 2").press("Enter")
    expect(page.locator("#stage")).to_be_focused()


@pytest.mark.slow
def test_a_stale_verdict_is_never_shown_and_other_writers_are_noticed(sit_at, desk):
    (desk.folder / "s.txt").write_text("round-trip 3x2\ntop: 0 . .\nleft: 2 .\n")
    page, other = sit_at(desk), sit_at(desk)
    page.wait_for_selector('[data-verdict="unique"]')
    held = []
    page.route("**/api/change*", lambda route: held.append(route))
    with page.expect_request("**/api/change*"):
        type_in(page, {"left:2": "0"})
    assert page.locator("[data-verdict], [data-forced]").count() == 0
    page.unroute_all()  # which lets the change through
    other.wait_for_selector('[data-verdict="none"]')
    (desk.folder / "s.txt").write_text("round-trip 3x2\ntop: 9\n")
    expect(page.locator("#verdict")).to_contain_text("s.txt: line 2")
    assert page.locator("[data-verdict]").count() == 0


@pytest.mark.slow
def test_a_stroke_that_is_not_saved_does_not_stay(sit_at, start_desk, tmp_path):
    (tmp_path / "s.txt").write_text("borderless-walk 4x4\nblocked: B3 B4\n")
    page = sit_at(desk := start_desk(tmp_path, "s.txt"))
    press(page, "Given links")
    strokes = page.locator("#stage .link")
    page.drag_and_drop('[data-cell="A3"]', '[data-cell="B3"]')
    expect(page.locator("#message")).to_contain_text("blocked")
    expect(strokes).to_have_count(0)
    press(page, "Draw")
    page.drag_and_drop('[data-cell="A1"]', '[data-cell="B1"]')
    expect(page.locator("#undo")).to_have_attribute("aria-disabled", "false")
    desk.kill()
    page.drag_and_drop('[data-cell="C2"]', '[data-cell="D2"]')
    expect(page.locator("#message")).to_contain_text("not running")
    expect(strokes).to_have_count(1)


@pytest.mark.slow
def test_a_number_that_is_too_large_is_refused_whole(sit_at, desk):
    page = sit_at(desk)
    start_empty(page, "round-trip", "12x12")
    for place, keys in (("top:A", "12"), ("top:B", "13"), ("top:C", "5"), ("top:D", "4"), ("top:C", "23")):
        page.click(f'[data-place="{place}"]')
        page.keyboard.type(keys)
        page.wait_for_selector("[data-verdict]")
    expect(page.locator("#message")).to_contain_text("not '23'")
    assert "top: 12 . 5 4 ." in (desk.folder / "s.txt").read_text()


@pytest.mark.slow
def test_play_and_add_wait_for_the_id_and_stop_at_a_refusal(sit_at, desk):
    desk.change("load", text=TINY)
    page = sit_at(desk)
    page.wait_for_selector('[data-verdict="unique"]')
    page.fill("#id", "Zoë 1")
    with page.expect_popup() as game:
        page.click("#play", force=True)
    expect(game.value.locator("body")).to_contain_text("Zoë 1")
    page.fill("#id", "x" * 500)
    page.get_by_label("Deck", exact=True).fill("named.json")
    page.get_by_role("button", name="Add to deck").click(force=True)
    expect(page.locator("#id")).to_be_focused()
    assert page.locator("#message.bad").count() and not (desk.folder / "named.json").exists()
    page.fill("#id", "Zoë 2")
    page.get_by_role("button", name="Add to deck").click(force=True)
    expect(page.locator("#message")).to_contain_text("Added: Zoë 2.")


def test_the_symmetry_outlasts_a_reload_and_stepping_spares_a_partner(sit_at, desk):
    desk.change("load", text="masyu 4x4\nB . . .\n. . . .\n. . . .\n. . . B\n")
    page = sit_at(desk)
    page.wait_for_selector("[data-verdict]")
    page.select_option("#symmetry", "half-turn")
    page.wait_for_selector("[data-verdict]")
    page.reload()
    expect(page.locator("#symmetry")).to_have_value("half-turn")
    page.click('[data-place="A1"]')
    while page.locator('[data-place="A1"]').get_attribute("data-typed") in ("b", "w"):
        page.keyboard.press("Enter")
        page.wait_for_selector("[data-verdict]")
    assert desk.ask("/api/state")[1]["sheet"]["typed"] == {"A1": "*", "D4": "b"}
    desk.change("symmetric", "masyu 4x4", name="none")


@pytest.mark.slow
def test_a_broken_sketch_leaves_the_buttons_harmless(sit_at, desk):
    (desk.folder / "s.txt").write_text("round-trip 3x2\ntop: 9\n")
    page = sit_at(desk)
    expect(page.locator("#verdict")).to_contain_text("line 2")
    for name in ("Draw", "Paint", "Given links", "Clues", "Clear the drawing", "Play", "Easy"):
        page.get_by_role("button", name=name, exact=True).click(force=True)
    page.click("#stage")
    start_empty(page, "masyu", "4x4")  # and `sit_at` fails on any script error


@pytest.mark.slow
def test_stale_finishes_are_withdrawn_and_a_rival_is_pictured(sit_at, desk):
    page = sit_at(desk)
    start_empty(page, "round-trip", "4x4")
    press(page, "Ask for the rest")
    expect(page.locator("[data-finish]")).to_have_count(3)
    desk.change("name", "round-trip 4x4", id="theirs")
    expect(page.locator("#finish-words")).to_contain_text("withdrawn")
    assert page.locator("[data-finish]").count() == 0
    desk.change("load", text="masyu 4x4\nloop: A1 B1 B2 A2\n")
    expect(page.locator("#title")).to_contain_text("Masyu")
    press(page, "Others")
    expect(page.locator("#finishes figure svg")).to_have_count(2)


def test_a_board_starts_from_a_patterned_layout(sit_at, desk):
    page = sit_at(desk)
    press(page, "New or open…")
    page.select_option("[name=genre]", "slitherlink")
    page.get_by_label("Size").fill("9x8")
    choice = page.locator('#layout-list button:has([viewBox="0 0 9 8"])').first
    choice.wait_for()
    dots = choice.locator("circle").evaluate_all(
        "(all) => all.map((c) => [c.cx.baseVal.value, c.cy.baseVal.value])"
    )
    choice.click()
    page.wait_for_selector('#stage[data-kind="slitherlink 9x8"]')
    typed = desk.ask("/api/state")[1]["sheet"]["typed"]
    assert {place for place in typed if typed[place] == "*"} == {
        f"{'ABCDEFGHI'[int(x)]}{int(y) + 1}" for x, y in dots
    }
    assert len(typed) == 72 and 20 < len(dots) < 50


@pytest.mark.slow
def test_a_clue_with_an_arrow_is_typed_with_a_sign_or_an_arrow_key(sit_at, desk):
    page = sit_at(desk)
    start_empty(page, "yajilin", "5x5")
    page.click('[data-place="A1"]')
    for key in ("1", "ArrowDown", "ArrowRight", "0", ">"):
        page.keyboard.press(key)
    expect(page.locator("#stage [data-typed]")).to_have_count(2)
    assert desk.ask("/api/state")[1]["sheet"]["typed"] == {"A1": "1v", "B1": "0>"}
