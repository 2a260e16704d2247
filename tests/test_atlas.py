"""The atlas, played in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from loopdeck.deck import load_deck
from loopdeck.export.atlas import progress_key
from loopdeck.formats.playtest import read_playtest
from loopdeck.run.context import Context
from loopdeck.run.publishing import export
from support import AWKWARD_TITLE, CARDS, CHARTS, TINY, edit_json, puzzle, read_json

PUZZLES = {entry["id"]: entry for path in (CARDS, CHARTS) for entry in read_json(path)["puzzles"]}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
# A button stays down for exactly one poll, so that a slow machine cannot make it repeat.
PAD = """
    window.held = window.polls = -1;
    navigator.getGamepads = () => {
        const down = window.polls++ === 0 ? window.held : -1;
        return [null, {buttons: Array.from({length: 17}, (_, index) => ({pressed: index === down}))}];
    };
"""
BUTTONS = {
    "A": 0,
    "B": 1,
    "X": 2,
    "Y": 3,
    "LB": 4,
    "RB": 5,
    "Start": 9,
    "Up": 12,
    "Down": 13,
    "Left": 14,
    "Right": 15,
}


def atlas_of(deck, path):
    export(deck, "atlas", path, Context())
    return path


@pytest.fixture(scope="module")
def atlases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("atlas")
    return {"BW": atlas_of(CARDS, folder / "cards.html"), "RT": atlas_of(CHARTS, folder / "charts.html")}


class Player:
    def __init__(self, page):
        self.page = page

    def open(self, name):
        self.name = name
        self.page.click(f'[data-chart="{name}"]')
        return self

    def centres(self):
        return self.page.evaluate(
            """Object.fromEntries([...document.querySelectorAll("[data-cell]")].map((cell) => {
                const box = cell.getBoundingClientRect();
                return [cell.dataset.cell, [box.x + box.width / 2, box.y + box.height / 2]];
            }))"""
        )

    def tap(self, cells):
        centres = self.centres()
        for cell in re.findall(r"\w+", cells):
            self.page.mouse.click(*centres[cell])

    def drag(self, cells, release=True):
        centres, mouse = self.centres(), self.page.mouse
        for number, cell in enumerate(cells.split()):
            mouse.move(*centres[cell])
            if not number:
                mouse.down()
        if release:
            mouse.up()

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def pad(self, buttons):
        for button in buttons.split():
            self.page.evaluate(f"held = {BUTTONS[button]}; polls = 0")
            self.page.wait_for_function("polls > 1")

    def solve(self):
        self.tap(" ".join(sorted(set(PUZZLES[self.name]["solution"]) - self.links)))
        assert self.solved

    def wait(self, seconds):
        self.page.clock.fast_forward(seconds * 1000)

    def text(self, selector):
        return self.page.inner_text(selector)

    def record(self):
        self.keys("Escape")
        return self.text(f'[data-chart="{self.name}"] small:last-child')

    @property
    def links(self):
        return set(
            self.page.eval_on_selector_all("[data-link]", "all => all.map((node) => node.dataset.link)")
        )

    @property
    def solved(self):
        return self.page.locator('[data-state="solved"]').count() == 1

    @property
    def selected(self):
        return self.page.eval_on_selector_all(
            '[aria-selected="true"]', "all => all.map((node) => node.dataset.cell)"
        )


def stop_the_clock(page):
    page.clock.install(time=1_000_000)
    page.clock.pause_at(1_000_100)


@pytest.fixture
def play(visit, atlases):
    def start(name="RT01", before=stop_the_clock, **options):
        return Player(visit(atlases[name[:2]], before, **options)).open(name)

    return start


@pytest.mark.parametrize("batch", range(9))
def test_all_108_standard_boards_can_be_won(play, batch):
    names = list(PUZZLES)[12 * batch : 12 * batch + 12]
    assert (len(PUZZLES), len(names)) == (108, 12)
    player = play(names[0], before=None)
    for name in names:
        player.keys("Escape")
        *most, last = sorted(set(PUZZLES[name]["solution"]) - player.open(name).links)
        player.tap(" ".join(most))
        assert not player.solved
        player.tap(last)
        assert player.solved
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


def test_a_win_is_judged_by_the_rules_and_two_crossing_loops_do_not_win(visit, atlases, tmp_path):
    # With its clues taken out of the page, RT01 accepts any one loop, not only its stored answer.
    html = re.sub(r'"clues":\{.*?\}', '"clues":{}', atlases["RT"].read_text("utf-8"), count=1)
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
        return player.page.eval_on_selector_all("#stage .clue", "all => all.map((node) => node.ariaLabel)")

    assert clues() == ["Column A top clue 0, met", "Row 1 left clue 2"]
    player.tap("A1 A2 B1 C1")
    assert clues() == ["Column A top clue 0, broken", "Row 1 left clue 2, met"]
    assert "B1-C1 drawn. Row 1 left clue 2, met" in player.page.text_content("#announcer")
    signs = player.page.eval_on_selector_all(
        "#stage .clue", "all => all.map((n) => getComputedStyle(n, '::after').content)"
    )
    assert signs == ['" !"', '" ✓"']
    player.keys("z z m")
    player.drag("A1 C1")
    assert (player.links, clues()[1]) == (set(), "Row 1 left clue 2, broken")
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
    assert player.text("#stage .total >> nth=0") == f"H: {wraps + 1} of {card['clues']['h']}"
    player.keys("z")
    x, y = player.centres()["A1"]
    player.drag("A1", release=False)
    player.page.mouse.move(x - 90, y)
    player.page.mouse.up()
    assert player.links == fixed | {"A1-D1"}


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


@pytest.mark.parametrize("name", ["RT96", "BW04"])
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

    edit_json(charts, rename)
    page = visit(atlas_of(charts, tmp_path / "a.html"))
    assert page.title() == page.inner_text("#atlas h1") == AWKWARD_TITLE
    assert page.inner_text("footer") == "{{script}} <!-- &amp;"
    page.click(".tile")
    page.reload()
    assert page.inner_text("#chart-name") == "<i>é #1</i>"
    page.click("#hint")
    page.click('[data-help="gentle"]')
    assert page.inner_text("#hint-texts p") == AWKWARD_TITLE
