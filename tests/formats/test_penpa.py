"""Penpa+ links, unpacked as that page's loader does it, by code that shares nothing with the writer."""

import base64
import html
import json
import re
import zlib
from itertools import accumulate
from pathlib import Path

import pytest

from support import AWKWARD_TITLE, CARDS, CHARTS, edit_json, read_json


class Loaded:
    def __init__(self, link):
        match = re.fullmatch(r"https://swaroopg92\.github\.io/penpa-edit/#m=solve&p=(\S+)&a=(\S+)", link)
        puzzle, self.answer = (
            zlib.decompress(base64.b64decode(part, validate=True), -15).decode() for part in match.groups()
        )
        assert not re.search("z(?!Z)", puzzle), "the loader would expand this as an abbreviation"
        self.lines = puzzle.replace("zZ", "z").split("\n")
        self.header, self.givens = self.lines[0].split(","), json.loads(self.lines[3])
        assert (len(self.lines), len(self.header)) == (11, 21)
        self.width, self.height = int(self.header[1]) - 2, int(self.header[2]) - 2

    def place(self, point):
        y, x = divmod(int(point), self.width + 6)
        return x - 3, y - 3

    def cell(self, point):
        x, y = self.place(point)
        return f"{chr(65 + x % self.width)}{y % self.height + 1}"

    def links(self, segments):
        """A wrap counts only if it is there at both edges."""
        found = []
        for segment in segments:
            a, b = map(int, segment.split(",")[:2])
            assert b - a in (1, self.width + 6)
            inside = {a, b} <= set(accumulate(json.loads(self.lines[5])))
            found += [frozenset(map(self.cell, (a, b)))] * (2 if inside else 1)
        assert all(found.count(link) == 2 for link in found)
        return set(found)

    def shown(self, field):
        text = self.header[field].replace("%2C", ",")
        if field == 18:
            text = text.replace("%2D", "\n").replace("%2E", "&").replace("%2F", "=")
        assert "<" not in text
        return html.unescape(text)

    def centre(self):
        """In half cells from the centre of A1."""
        layer, point = divmod(int(self.header[9]), (self.width + 6) * (self.height + 6))
        (x, y), (right, down) = self.place(point), [(0, 0), (1, 1), (0, 1), (1, 0)][layer]
        return 2 * x + right, 2 * y + down


def exported(cli, deck, *flags):
    return [*map(Loaded, cli("export", deck, "--format", "penpa", "-o", "-", *flags, expect=0).out.split())]


def assert_same(page, entry):
    clues, width, height = entry["clues"], entry["width"], entry["height"]
    assert [page.place(point) for point in accumulate(json.loads(page.lines[5]))] == [
        (x, y) for y in range(height) for x in range(width)
    ]
    assert page.centre() == (width - 1, height - 1)
    numbers = {
        {"top": (n, -1), "bottom": (n, height), "left": (-1, n), "right": (width, n)}[side]: [
            str(clue),
            1,
            "1",
        ]
        for side in ("top", "bottom", "left", "right")
        for n, clue in enumerate(clues.get(side, ()))
        if clue is not None
    }
    assert {page.place(point): value for point, value in page.givens["number"].items()} == numbers
    assert sorted(map(page.cell, page.givens["surface"])) == sorted(clues.get("blocked", ()))
    fixed, answer = (
        {frozenset(link.split("-")) for link in links}
        for links in (clues.get("fixed", ()), entry["solution"])
    )
    assert page.links(page.givens["line"]) == fixed and set(page.givens["line"].values()) <= {2}
    assert json.loads(page.lines[7]) == {"sol_ignoreloopline" if fixed else "sol_loopline": True}
    drawn = json.loads(page.answer)[1]
    assert page.links(drawn) == answer - fixed
    assert page.answer == json.dumps([[], sorted(drawn), [], [], [], []]).replace(" ", "")
    assert all(segment.endswith(",1") for segment in drawn)


@pytest.mark.parametrize("deck", [CHARTS, CARDS], ids=["charts", "cards"])
def test_each_link_holds_its_puzzle_and_answer(cli, deck):
    for page, entry in zip(exported(cli, deck), read_json(deck)["puzzles"], strict=True):
        assert_same(page, entry)
        if deck == CARDS:
            assert f"H = {entry['clues']['h']}, V = {entry['clues']['v']}" in page.shown(18)


def ring(width, height):
    """The frame of a board, made unique by being given but for one link."""
    links = [f"{chr(65 + x)}{y}-{chr(66 + x)}{y}" for x in range(width - 1) for y in (1, height)]
    links += [f"{x}{y}-{x}{y + 1}" for y in range(1, height) for x in ("A", chr(64 + width))]
    clues = {"left": [width] + [None] * (height - 1), "fixed": links[1:]}
    return {"id": f"{width}x{height}", "width": width, "height": height, "clues": clues, "solution": links}


def test_given_links_are_drawn_and_left_out_of_the_answer(cli):
    entries = [ring(*size) for size in ((2, 2), (4, 5), (7, 7), (13, 12))]
    Path("d.json").write_text(json.dumps({"format": "loopdeck/1", "genre": "round-trip", "puzzles": entries}))
    for page, entry in zip(exported(cli, "d.json"), entries, strict=True):
        assert_same(page, entry)


def test_the_header_is_one_that_the_real_page_accepted(cli):
    Path("d.json").write_text(
        json.dumps({"format": "loopdeck/1", "genre": "round-trip", "puzzles": [ring(4, 4)]})
    )
    (page,) = exported(cli, "d.json")
    assert ",".join(page.header[:15]) == "square,6,6,38,0,1,1,266,266,144,144,0,0,0,0"
    assert page.lines[5] == "[33,1,1,1,7,1,1,1,7,1,1,1,7,1,1,1]"
    assert len(page.givens) == 16


def test_users_text_stays_text(cli, charts):
    text = f"{AWKWARD_TITLE}, zN %2C &amp; a=b"
    edit_json(charts, lambda deck: deck["puzzles"][0].update(id=text))
    (page,) = exported(cli, charts, "--id", text)
    assert page.shown(15) == f"Title: {text}"


def test_a_yajilin_has_arrows_and_no_clue_that_looks_shaded(cli, tmp_path):
    (tmp_path / "b.txt").write_text("yajilin 4x3\n. . . 1v\n. X . 0<\n. . . .\n")
    cli("import", "b.txt", "-o", "deck.json", expect=0)
    (page,) = exported(cli, "deck.json")
    numbers = {page.cell(point): number for point, number in page.givens["number"].items()}
    assert numbers == {"D1": ["1_3", 1, "2"], "B2": ["X", 1, "1"], "D2": ["0_1", 1, "2"]}
    assert not page.givens["surface"] and len(page.links(json.loads(page.answer)[1])) == 8
