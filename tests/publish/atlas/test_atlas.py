"""The atlas in Chromium: winning, the controls, and what the page shows."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from loopdeck.deck import Deck, Entry
from loopdeck.edition.example import example
from loopdeck.genres.clues import Blocked
from loopdeck.model import Clue, Puzzle
from loopdeck.model.routes import placements
from loopdeck.publish.atlas.page import atlas_page
from player import PAD, PHONE, PUZZLES, Player, atlas_of
from support import AWKWARD_TITLE, ROUND_TRIP, TINY, edit_json, links


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(9))
def test_all_108_standard_boards_can_be_won(play, batch):
    names = list(PUZZLES)[12 * batch : 12 * batch + 12]
    assert (len(PUZZLES), len(names)) == (108, 12)
    player = play(names[0], before=None)
    for name in names:
        player.keys("Escape")
        player.open(name).solve()
        assert player.links == set(PUZZLES[name]["solution"])
    player.keys("Escape")
    assert "12 solved" in player.text("#tally")


def test_taps_toggle_links_between_neighbours_only(play):
    player = play()
    player.tap("A1 B1  C3 A4")
    assert (player.links, player.selected) == ({"A1-B1"}, ["A4"])
    player.tap("A4  B1 A1")
    assert (player.links, player.selected) == (set(), [])


def test_a_drag_adds_on_release_never_erases_and_is_one_undo_step(play):
    player = play()
    player.tap("A1 B1")
    player.drag("A1 B1 B2 B1 D1", release=False)
    assert player.links == {"A1-B1"}
    player.page.mouse.up()
    assert player.links == {"A1-B1", "B1-B2", "B1-C1", "C1-D1"}
    player.keys("z")
    assert player.links == {"A1-B1"}


def test_arrows_enter_and_space(play):
    player = play()
    player.keys("ArrowLeft Enter ArrowRight Space ArrowDown Space ArrowDown Enter Shift+ArrowRight")
    assert player.links == {"A1-B1", "B2-B3", "B3-C3"}


@pytest.mark.parametrize("how", ["Delete", "Backspace", "button"])
def test_clear(play, how):
    player = play()
    player.drag("A1 B1 B2 C2 C3")
    player.tap("B2")
    player.page.click("#clear") if how == "button" else player.keys(how)
    assert player.links == {"A1-B1", "C2-C3"}


@pytest.mark.parametrize("by_button", [False, True], ids=["keys", "buttons"])
def test_undo_redo_and_restart(play, by_button):
    player = play()

    def press(key, button):
        player.page.click(button) if by_button else player.keys(key)

    player.tap("A1 B1 B1 B2")
    press("Z", "#undo")
    assert player.links == {"A1-B1"}
    press("y", "#redo")
    press("r", "#restart")
    player.page.click("#confirm [data-close]")
    assert player.links == {"A1-B1", "B1-B2"}
    press("r", "#restart")
    press("Enter", "#confirm-restart")
    assert player.links == set()


def test_escape_drops_the_selection_then_the_dialog_then_the_chart(play):
    player = play()
    player.tap("A1")
    player.keys("h Escape")
    assert (player.selected, player.page.is_visible("#hints")) == ([], True)
    player.keys("Escape")
    assert (player.page.is_visible("#hints"), player.page.is_visible("#play")) == (False, True)
    player.keys("Escape")
    assert player.page.is_visible("#atlas")
    assert player.page.locator("[data-cell], #atlas .clue").count() == 0


@pytest.mark.slow
def test_controller(play):
    player = play(before=lambda page: page.add_init_script(PAD))
    player.pad("A Right A Down A Down A")
    assert player.links == {"A1-B1", "B2-B3"}
    player.pad("X")
    assert player.links == {"A1-B1"}
    player.pad("LB")
    assert player.links == {"A1-B1", "B2-B3"}
    player.pad("RB Up Left A")
    assert (player.links, player.selected) == ({"A1-B1"}, ["A2"])
    player.pad("B Start")
    assert (player.selected, player.page.is_visible("#settings")) == ([], True)
    player.pad("Down A")
    assert player.page.input_value('[name="theme"]') == "light"
    player.pad("B B Right A")
    assert player.text("#chart-name") == "RT02"


def test_a_win_is_judged_by_the_rules_and_two_crossing_loops_do_not_win(visit, atlases, tmp_path):
    # With its clues taken out of the page, RT01 accepts any one loop, not only its stored answer.
    html = re.sub(r'"clues":\[.*?\]', '"clues":[]', atlases["RT"].read_text("utf-8"), count=1)
    (tmp_path / "open.html").write_text(html, "utf-8")
    player = Player(visit(tmp_path / "open.html")).open("RT01")
    assert not player.solved
    player.drag("B1 C1 C4 B4")
    player.drag("A2 D2 D3 A3 A2")
    player.drag("B4 B1")
    assert (len(player.links), player.solved) == (16, False)
    assert "2 separate loops" in player.text("#status")
    player.keys("r Enter")
    player.drag("A1 B1 B3 C3 C2 A2 A1")
    assert player.solved


def test_marks_and_clue_states(visit, cli, tmp_path):
    (tmp_path / "tiny.txt").write_text(TINY)
    cli("import", "tiny.txt", "-o", "deck.json", expect=0)
    player = Player(visit(atlas_of(tmp_path / "deck.json", tmp_path / "a.html"))).open("tiny")

    def clues():
        return player.page.eval_on_selector_all("#stage .clue", "all => all.map((node) => node.ariaLabel)")[
            ::-1
        ]

    assert clues() == ["Column A's top clue of 0, met", "Row 1's left clue of 2"]
    player.tap("A1 A2 B1 C1")
    assert clues() == ["Column A's top clue of 0, broken", "Row 1's left clue of 2, met"]
    assert "B1-C1 drawn. Row 1's left clue of 2, met" in player.page.text_content("#announcer")
    signs = player.page.eval_on_selector_all(
        "#stage .clue", "all => all.map((n) => getComputedStyle(n, '::after').content)"
    )
    assert signs == ['" ✓"', '" !"']
    player.keys("z z m")
    player.drag("A1 C1")
    assert (player.links, clues()[1]) == (set(), "Row 1's left clue of 2, broken")
    assert (
        player.page.get_attribute('[data-cell="B1"]', "aria-label")
        == "B1, empty, marked no link to A1 and C1"
    )
    player.keys("m")
    player.drag("B1 C1 C2 B2 B1")
    assert player.solved


def test_cards_have_wraps_locked_links_and_live_totals(play):
    name, card = next(
        (n, p)
        for n, p in PUZZLES.items()
        if p["clues"].get("blocked") == [] and "A1-D1" not in p["clues"]["fixed"]
    )
    player, fixed = play(name), set(card["clues"]["fixed"])
    wraps = sum(bool(re.fullmatch(r"A\d-D\d", link)) for link in fixed)
    player.tap(card["clues"]["fixed"][0])
    player.keys("Delete")
    assert player.links == fixed
    player.tap("D1 A1")
    assert player.links == fixed | {"A1-D1"}
    assert player.text("#captions .total >> nth=0") == f"H: {wraps + 1} of {card['clues']['h']}"
    player.keys("z")
    x, y = player.centres()["A1"]
    player.drag("A1", release=False)
    player.page.mouse.move(x - 90, y)
    player.page.mouse.up()
    assert player.links == fixed | {"A1-D1"}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["BW04", "RT96"])
def test_on_a_phone_in_the_dark(play, name):
    player = play(name, color_scheme="dark", **PHONE)
    page = player.page
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 24, 31)"
    assert page.locator('[data-cell="A1"]').bounding_box()["width"] >= 44
    expect(page.locator("#hint")).to_be_in_viewport(ratio=1)
    for link in set(PUZZLES[name]["solution"]) - player.links:
        for cell in link.split("-"):
            page.tap(f'[data-cell="{cell}"]')
    assert player.solved


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_demonstration_plays_by_itself_unless_motion_is_reduced(play, motion):
    player = play(reduced_motion=motion)
    player.page.click('#play [data-open="help"]')
    player.page.evaluate(
        "new Promise((done) => { demo.addEventListener('toggle', done); demo.open = true; })"
    )
    player.page.clock.run_for(300_000)
    assert ("The loop is whole" in player.text("#demo-text")) == (motion != "reduce")
    assert player.links == set()


def test_titles_and_ids_stay_text(visit, charts, tmp_path):
    def rename(deck):
        deck.update(title=AWKWARD_TITLE, imprint="{{script}} <!-- &amp;")
        deck["puzzles"][0].update(id="<i>é #1</i>", hints={"gentle": AWKWARD_TITLE, "strong": ""})
        deck["puzzles"][0].update(title="<u>One</u>", author="{{ 7 * 7 }}", note="SECRET", desk="SECRET")
        del deck["puzzles"][2:]

    edit_json(charts, rename)
    page = visit(atlas_of(charts, tmp_path / "a.html"))
    assert page.title() == page.inner_text("#atlas h1") == AWKWARD_TITLE
    assert page.inner_text("footer") == "{{script}} <!-- &amp;"
    page.click(".tile")
    page.reload()
    assert page.inner_text("#chart-name") == "<i>é #1</i>"
    assert page.inner_text("#byline") == "<u>One</u> by {{ 7 * 7 }}"
    assert AWKWARD_TITLE in Player(page).hint("gentle")
    assert "SECRET" not in (tmp_path / "a.html").read_text("utf-8")


def test_an_atlas_of_one_chart_opens_on_it_with_its_given_links(visit, cli, tmp_path):
    (tmp_path / "tiny.txt").write_text(TINY + "fixed: B1-C1\n")
    cli("import", "tiny.txt", "-o", "deck.json", expect=0)
    player = Player(visit(atlas_of(tmp_path / "deck.json", tmp_path / "a.html")))
    assert player.links == {"B1-C1"} and player.page.locator(".link.given").count() == 1
    player.tap("B1 C1")
    assert "is given" in player.text("#status")
    player.keys("r Enter Escape")
    assert player.links == {"B1-C1"}
    player.drag("C1 C2 B2 B1")
    assert player.solved and not player.page.is_visible("#next")


class Turn(Blocked):
    name, blocks = "turn", False

    def glyph(self, value):
        return "T"

    def constraint(self, grid, clue):
        return placements(grid, clue.place, ["R D"])

    def describe(self, grid, clue):
        return f"the turn at {grid.cell_names[clue.place]}"


class TurnRules(type(ROUND_TRIP.rules)):
    kinds = ROUND_TRIP.rules.kinds | {"turn": Turn()}


def test_a_new_kind_of_clue_is_judged_by_its_table(visit, tmp_path, monkeypatch):
    (tmp_path / "players.html").write_text("<p>Turn at each T.</p>")
    rules = TurnRules()
    grid = rules.grid(3, 2)
    entry = Entry("T", Puzzle(rules, grid, (Clue("turn", 1),)), links(grid, "A1-B1 B1-B2 A2-B2 A1-A2"))
    worked = example(Deck(ROUND_TRIP, "", ()))
    worked = worked._replace(entry=entry, explanation=worked.explanation._replace(steps=[]))
    monkeypatch.setattr(type(ROUND_TRIP), "folder", tmp_path)
    deck = Deck(replace(ROUND_TRIP, rules=rules), "Turns", (entry,))
    (tmp_path / "a.html").write_text(atlas_page(deck, worked, [None]), "utf-8")
    player = Player(visit(tmp_path / "a.html"))
    assert player.text('[data-cell="B1"]') == "T"
    assert player.hint("strong") == "Draw A1-B1."  # with no steps, a hint still gives a link
    player.drag("A1 C1 C2 A2 A1")
    assert not player.solved and "1 clue still to meet" in player.text("#status")
    player.keys("z")
    player.drag("A1 B1 B2 A2 A1")
    assert player.solved
    assert player.page.get_attribute('[data-cell="B1"]', "aria-label").startswith("B1, The turn at B1, met")
