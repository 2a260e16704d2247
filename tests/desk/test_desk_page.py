"""The desk in a browser: a puzzle of each game from an empty board to a verified deck, and editing a deck."""

import re

import pytest
from playwright.sync_api import expect

import loopdeck

PATIENCE = 120_000  # milliseconds


@pytest.fixture
def sit_at(browser):
    """Open a desk's page. The test fails if the page throws, or asks any other address for anything."""
    context, troubles = browser.new_context(viewport={"width": 1200, "height": 800}), []
    context.set_default_timeout(PATIENCE)
    context.on("weberror", lambda error: troubles.append(error.error))

    def open_page(desk):
        ours = (desk.address, "data:", "blob:")
        context.on("request", lambda ask: ask.url.startswith(ours) or troubles.append(ask.url))
        page = context.new_page()
        page.goto(desk.address)
        return page

    yield open_page
    context.close()
    assert not troubles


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
def test_a_deck_is_edited_from_its_report(sit_at, start_desk, tmp_path, cli):
    loopdeck.generate("round-trip", size="5x5", count=4, grade="easy", seed=1).save(
        path := tmp_path / "d.json"
    )
    page, first = sit_at(start_desk(tmp_path, "d.json")), loopdeck.load(path)

    def edit(button, words):
        with page.expect_event("load"):
            press(page, button)
        expect(page.locator("#desk-words")).to_contain_text(words)
        return {board.id: board.to_dict() for board in loopdeck.load(path)}

    assert edit("Pin RT01", "Pinned RT01")["RT01"]["pinned"]
    expect(page.get_by_role("button", name="Unpin RT01")).to_be_focused()
    assert edit("Replace RT02", "Replaced RT02")["RT02"]["clues"] != first["RT02"].to_dict()["clues"]
    press(page, "Move RT04")
    assert [*edit("Move", "Moved RT04")] == ["RT01", "RT02", "RT04", "RT03"]
    assert "RT03" not in edit("Drop RT03", "Dropped RT03")
    before = edit("Undo", "Undone")["RT03"]

    press(page, "Set RT03")
    page.wait_for_selector('[data-verdict="unique"]')
    page.get_by_role("button", name="Put in all the loop's clues").click()
    with page.expect_event("load"):
        press(page, "Put back in its place")
    after = loopdeck.load(path)[3].to_dict()
    assert (after["id"], after["solution"]) == ("RT03", before["solution"]) and after["clues"] != before[
        "clues"
    ]
    cli("verify", path, expect=0)
    cli("edit", "undo", path, expect=0)
    assert loopdeck.load(path)["RT03"].to_dict() == before


@pytest.mark.slow
def test_a_replace_says_that_it_waits_for_the_compiler_while_it_does(sit_at, start_desk, tmp_path):
    loopdeck.generate("round-trip", size="4x4", count=1, grade="easy", seed=1).save(tmp_path / "d.json")
    page = sit_at(start_desk(tmp_path, "d.json"))
    page.route("**/api/generator*", lambda route: route.fulfill(json={"waiting": "Compiling."}))
    press(page, "Replace RT01")
    expect(page.locator("#desk-words")).to_have_text("Compiling.")
    with page.expect_event("load"):
        page.unroute_all(behavior="ignoreErrors")
    expect(page.locator("#desk-words")).to_have_text("Replaced RT01.")
