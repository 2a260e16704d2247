"""What the released atlas stored in Chromium opens in today's, seen through the released hooks."""

import json
from pathlib import Path

import pytest

import loopdeck


class Returning:
    """A player who comes back to a new atlas, with the storage that the old one left."""

    def __init__(self, page, name):
        self.page, self.boards = page, list(loopdeck.load(f"generated/{name}/deck.json"))
        stored = json.loads(Path(f"player/{name}-storage.json").read_bytes())
        page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
        page.reload()
        self.before = {key: json.loads(value) for key, value in stored.items()}

    def open(self, place):
        self.page.click(f'[data-chart="{self.boards[place].id}"]')

    def links(self):
        return set(self.page.eval_on_selector_all("[data-link]", "all => all.map((n) => n.dataset.link)"))

    def solved(self):
        return self.page.locator('[data-state="solved"]').count() > 0

    def stored(self, key):
        return self.page.evaluate("(key) => JSON.parse(localStorage.getItem(key))", key)

    def key_where(self, test):
        (key,) = [key for key, value in self.before.items() if "play" in value and test(value)]
        return key


@pytest.fixture(params=["cards", "charts"])
def returning(request, cli, visit, tmp_path):
    cli("export", f"generated/{request.param}/deck.json", "--format", "atlas", "-o", "atlas.html", expect=0)
    return Returning(visit(tmp_path / "atlas.html"), request.param)


def test_a_begun_puzzle_keeps_its_links_marks_and_history(returning):
    key = returning.key_where(lambda progress: not progress["first"])
    play, entry = returning.before[key]["play"], returning.boards[0].to_dict()
    returning.open(0)
    assert returning.links() == set(play["links"]) and not returning.solved()
    returning.page.keyboard.press("y")
    assert returning.links() == {*play["links"], play["redo"][0][0][0]}
    assert returning.stored(key)["play"]["marks"] == play["marks"] != []
    for _ in play["undo"] + play["redo"]:
        returning.page.keyboard.press("z")
    assert returning.links() == set(entry["clues"].get("fixed", []))
    now = returning.stored(key)["play"]
    assert (now["marks"], now["started"]) == ([], play["started"])
    for link in set(entry["solution"]) - returning.links():
        for cell in link.split("-"):
            returning.page.click(f'[data-cell="{cell}"]', force=True)
    assert returning.solved()


@pytest.mark.parametrize(("place", "helped"), [(1, False), (2, True)])
def test_a_solved_puzzle_keeps_its_loop_record_and_help(returning, place, helped):
    key = returning.key_where(lambda progress: progress["first"] and bool(progress["help"]) == helped)
    returning.open(place)
    assert returning.solved() and returning.links() == set(returning.boards[place].to_dict()["solution"])
    now, before = returning.stored(key), returning.before[key]
    assert before["first"].items() <= now["first"].items()
    assert (now["help"], now["play"]["seconds"]) == (before["help"], before["play"]["seconds"])


def test_settings_still_hold(returning):
    page, settings = returning.page, returning.before["loopdeck/1/settings"]
    assert page.input_value('[name="theme"]') == settings["theme"] == "dark"
    assert page.input_value('[name="player"]') == settings["player"]
    for name in ("clock", "checking", "chain", "still"):
        assert page.is_checked(f'[name="{name}"]') == settings[name]


def test_an_address_opens_its_puzzle(returning):
    returning.page.goto(f"{returning.page.url}#{returning.boards[1].id}")
    returning.page.reload()
    assert returning.solved()
