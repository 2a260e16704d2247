"""A player of the atlas, and the fixtures that seat one at a chart in Chromium."""

import re

import pytest

from loopdeck.jobs.export import export
from loopdeck.workers.context import Context
from support import CARDS, CHARTS, read_json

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


@pytest.fixture(scope="session")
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
