"""A player of the atlas, and the fixtures that seat one at a chart in Chromium."""

import re
from functools import partial
from random import Random

import pytest

from loopdeck.deck import Deck, Entry
from loopdeck.jobs.export import export
from loopdeck.model import Clue, bits
from loopdeck.workers.context import Context
from support import BORDERLESS_WALK, CARDS, CHARTS, ROUND_TRIP, quick_and_slow, random_loop, read_json

PUZZLES = {entry["id"]: entry for path in (CARDS, CHARTS) for entry in read_json(path)["puzzles"]}
SCREENS = {"small": (320, 568), "upright": (390, 780), "sideways": (844, 340)}
PHONES = {
    name: {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}
    for name, (width, height) in SCREENS.items()
}
PHONE = PHONES["upright"]
EACH_PHONE = quick_and_slow(["small"], ["upright", "sideways"])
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


@pytest.fixture(scope="session")
def atlases(made_once):
    return {
        "BW": made_once("cards.html", partial(atlas_of, CARDS)),
        "RT": made_once("charts.html", partial(atlas_of, CHARTS)),
    }


def nearly_drawn(genre, side):
    """A puzzle of any size that is quick to prove and to win: all but three of its links are given."""
    grid, rng = genre.rules.grid(side, side), Random(side)
    loop = random_loop(genre, grid, rng)
    links = bits(loop)
    missing = {links[0], links[len(links) // 2], links[-1]}
    clued = genre.rules.fully_clued(grid, loop)
    clues = {*clued.clues, *(Clue("fixed", link) for link in links)} - {
        Clue("fixed", link) for link in missing
    }
    return Entry(f"{genre.prefix}-{side}", clued.with_clues(clues), loop)


@pytest.fixture(scope="session")
def extremes(tmp_path_factory):
    """By names such as BW-26: the atlas that has a board of that side, and the board's answer."""
    folder, found = tmp_path_factory.mktemp("extremes"), {}
    for genre, sides in ((ROUND_TRIP, (2, 10, 26)), (BORDERLESS_WALK, (3, 10, 15, 26))):
        deck = Deck(genre, "Extremes", tuple(nearly_drawn(genre, side) for side in sides))
        (folder / "deck.json").write_text(deck.dumps(), "utf-8")
        path = atlas_of(folder / "deck.json", folder / f"{genre.name}.html")
        found |= {entry.id: (path, entry.to_json()["solution"]) for entry in deck.entries}
    return found


class Fingers:
    """Real touch events, which the browser turns into pointer events, clicks and gestures."""

    def __init__(self, page):
        self.screen = page.context.new_cdp_session(page)

    def send(self, kind, *points):
        touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self.screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

    def stroke(self, first, *rest):
        """One finger, with no event between these points. One point is a tap."""
        self.send("Start", first)
        for point in rest:
            self.send("Move", point)
        self.send("End")

    def both(self, start, end, steps=5):
        self.send("Start", start[0])
        self.send("Start", *start)
        for step in range(1, steps + 1):
            share = step / steps
            pairs = zip(start, end, strict=True)
            self.send("Move", *((x + (u - x) * share, y + (v - y) * share) for (x, y), (u, v) in pairs))
        self.send("End")


class Player:
    def __init__(self, page):
        self.page = page

    def hooks(self, name):
        script = "(all, name) => all.map((node) => node.dataset[name])"
        return set(self.page.eval_on_selector_all(f"[data-{name}]", script, name))

    def take_help(self, kind):
        self.page.click("#hint")
        self.page.click(f'[data-help="{kind}"]')
        if kind == "answer":
            self.page.click("#confirm-answer")

    def hint(self, kind):
        if not self.page.is_visible(f'[data-hint="{kind}"]'):
            self.page.click('[data-action="hints"]')
        self.page.click(f'[data-hint="{kind}"]')
        return " ".join(self.text("#hint-lines").split())

    def reach_a_supposition(self):
        """In a hint that ends by drawing a link."""
        self.page.click('[data-action="hints"]')
        self.page.evaluate("""() => {
            const press = (selector) => document.querySelector(selector).click();
            press('[data-hint="strong"]');
            const line = () => document.getElementById("hint-line").textContent.trim();
            while (!(line().startsWith("Suppose") && document.querySelector("[data-hinted]"))) {
                if (document.getElementById("hint-on").ariaDisabled === "false") press("#hint-on");
                else {
                    for (const halo of document.querySelectorAll("[data-hinted]")) {
                        halo.dataset.hinted.split("-").forEach((cell) => press(`[data-cell=${cell}]`));
                    }
                    press('[data-hint="strong"]');
                }
            }
        }""")

    def another_tab(self):
        page = self.page.context.new_page()
        page.goto(self.page.url)
        other = Player(page)
        other.name = self.name
        return other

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

    def fill(self, links):
        """Toggle links as a screen reader does, which is far quicker than a mouse: it waits for no frame."""
        click = "(cells) => cells.forEach((cell) => document.querySelector(`[data-cell=${cell}]`).click())"
        self.page.evaluate(click, [cell for link in links for cell in link.split("-")])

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
        *most, last = sorted(set(PUZZLES[self.name]["solution"]) - self.links)
        self.fill(most)
        assert not self.solved
        self.tap(last)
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
        return self.hooks("link")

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
