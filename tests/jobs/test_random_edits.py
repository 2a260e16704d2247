"""Random edits, builds, undos, redos and daily exports, against a plain list of dictionaries."""

import csv
from copy import deepcopy
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest

from support import edit_json, read_json

RECIPE = """
genre = "{genre}"
name = "d"
title = "{title}"
[[shelf]]
size = "4x4"
count = {count}
grade = "easy"
[[book.chapter]]
puzzles = ["{prefix}01..{prefix}03"]
[[book.chapter]]
puzzles = ["{prefix}04"]
[[book.chapter]]
puzzles = ["{prefix}05..{prefix}08"]
"""
DECK = Path("generated/d/deck.json")
STEPS = 45
FIRST_DAY = date(2027, 1, 4)
pytestmark = pytest.mark.usefixtures("quick_exports")


class Edition:
    """Each step runs a command, and does to the model what the manual says that it does."""

    def __init__(self, cli, genre, rng):
        self.cli, self.genre, self.rng = cli, genre, rng
        self.prefix = {"round-trip": "RT", "borderless-walk": "BW"}[genre]
        self.write_recipe("First", 6)
        cli("build", "r.toml", "--seed", 1, "--jobs", 1, expect=0)
        self.model, self.past, self.future = self.observed(), [], []
        self.undone_to, self.days, self.said = set(), [], ""

    def write_recipe(self, title, count):
        Path("r.toml").write_text(
            RECIPE.format(genre=self.genre, prefix=self.prefix, title=title, count=count)
        )

    def observed(self):
        return {
            key: value for key, value in read_json(DECK).items() if key in ("title", "puzzles") or "x-" in key
        }

    @property
    def puzzles(self):
        return self.model["puzzles"]

    def word(self):
        return f'{self.rng.randrange(10**6)} "é" }}'

    def edit(self, verb, *args, expect=0):
        self.said = self.cli("edit", verb, DECK, *args, expect=expect).err

    def drop(self, puzzle):
        refused = puzzle.get("pinned") or len(self.puzzles) == 1
        self.edit("drop", puzzle["id"].lower(), expect=1 if refused else 0)
        if not refused:
            self.puzzles.remove(puzzle)

    def move(self, puzzle):
        anchor, after = self.rng.choice(self.puzzles), self.rng.randrange(2)
        self.edit(
            "move", puzzle["id"], ("--before", "--after")[after], anchor["id"], expect=2 * (anchor is puzzle)
        )
        if anchor is not puzzle:
            self.puzzles.remove(puzzle)
            self.puzzles.insert(self.puzzles.index(anchor) + after, puzzle)

    def rename(self, puzzle):
        self.edit("rename", puzzle["id"], name := self.word())
        puzzle["id"] = name

    def renumber(self, _):
        self.edit("renumber")
        for number, puzzle in enumerate(self.puzzles, 1):
            puzzle["id"] = f"{self.prefix}{number:02}"

    def pin(self, puzzle):
        self.edit("unpin" if puzzle.get("pinned") else "pin", puzzle["id"])
        if not puzzle.pop("pinned", False):
            puzzle["pinned"] = True

    def set(self, puzzle):
        key, text = self.rng.choice(["title", "author", "note", "gentle", "strong"]), self.word()
        self.edit("set", "--id", puzzle["id"], f"{key}={text}")
        (puzzle["hints"] if key in puzzle["hints"] else puzzle)[key] = text

    def regrade(self, _):
        self.edit("regrade")

    def add(self, _):
        size = f"{self.rng.randrange(5, 7)}x4"
        flags = ["--size", size, "--grade", "easy", "--count", 1, "--seed", self.rng.randrange(10**6)]
        self.cli("generate", self.genre, *flags, "--exclude", DECK, "--jobs", 1, "-o", "guest.json", expect=0)
        edit_json("guest.json", lambda deck: deck["puzzles"][0].update({"x-guest": 1, "title": "Guest"}))
        (guest,) = read_json("guest.json")["puzzles"]
        self.edit("add", "guest.json")
        if guest["id"] in [puzzle["id"] for puzzle in self.puzzles]:
            guest["id"] = self.observed()["puzzles"][-1]["id"]
        del guest["shelf"]
        self.puzzles.append(guest)

    def replace(self, puzzle):
        self.cli("replace", DECK, puzzle["id"], "--loose", expect=1 if puzzle.get("pinned") else 0)
        if not puzzle.get("pinned"):
            new = self.observed()["puzzles"][self.puzzles.index(puzzle)]
            assert new["solution"] != puzzle["solution"]
            puzzle.pop("author", None)
            puzzle.update({key: new[key] for key in ("clues", "solution", "grade", "hints", "stock_hints")})

    def rebuild(self, _):
        shelf = read_json(DECK)["recipe"]["shelf"][0]
        self.write_recipe(title := f"Title {self.rng.randrange(10**6)}", shelf["count"])
        self.cli("build", "r.toml", "--jobs", 1, expect=0)
        self.model["title"] = title

    def top_up(self, _):
        self.write_recipe(read_json(DECK)["recipe"]["title"], count := self.rng.randrange(4, 9))
        self.said = self.cli("build", "r.toml", "--top-up", "--jobs", 1, expect=0).err
        now = self.observed()["puzzles"]
        assert [puzzle for puzzle in now if puzzle in self.puzzles] == self.puzzles
        assert len(now) - len(self.puzzles) == max(0, count - sum(p["width"] == 4 for p in self.puzzles))
        self.model["puzzles"] = now

    def by_hand(self, puzzle):
        key, place = f"x-{self.rng.randrange(3)}", self.puzzles.index(puzzle)
        self.model[key] = puzzle[key] = value = [self.word(), {"deep": None}]
        edit_json(DECK, lambda deck: (deck.update({key: value}), deck["puzzles"][place].update({key: value})))

    def publish(self):
        """One more day, if the deck has a puzzle left. No day that is out may change."""
        until = FIRST_DAY + timedelta(len(self.days))
        self.cli(
            "export",
            DECK,
            "--format",
            "daily",
            "--start",
            FIRST_DAY,
            "--until",
            until,
            "-o",
            "site",
            expect=0,
        )
        with Path("site/schedule.csv").open(encoding="utf-8-sig", newline="") as file:
            days = list(csv.DictReader(file))
        assert days[: len(self.days)] == self.days
        assert len(days) > len(self.days) or len(days) >= len(self.puzzles)
        self.days = days

    def chapters(self):
        """Each puzzle's ID and chapter, by its clues."""
        book = read_json(DECK.with_name("book.pdf"))
        homes = {name: chapter for chapter, names in book.items() for name in names}
        assert sum(map(len, book.values())) == len(self.puzzles)
        return {str(puzzle["clues"]): (puzzle["id"], homes[puzzle["id"]]) for puzzle in self.puzzles}

    def travel(self, verb, source, target):
        now = DECK.read_bytes(), self.model
        self.edit(verb, expect=0 if source else 1)
        if source:
            target.append(now)
            content, self.model = source.pop()
            assert DECK.read_bytes() == content

    def step(self):
        chance, self.said = self.rng.random(), ""
        if chance < 0.25:
            self.travel("undo", self.past, self.future)
            self.undone_to.add(DECK.read_bytes())
        # Edits that come round to a version that was once undone to can redo from it again.
        elif (chance < 0.6 and self.future) or (chance < 0.3 and DECK.read_bytes() not in self.undone_to):
            self.travel("redo", self.future, self.past)
        else:
            self.change()
        if self.rng.random() < 0.1:
            self.publish()

    def change(self):
        if self.rng.random() < 0.2:
            self.by_hand(self.rng.choice(self.puzzles))
            self.future.clear()
            self.edit("regrade")  # changes nothing in the deck, but the manifest catches up
        before = DECK.read_bytes(), deepcopy(self.model)
        names = "drop move rename renumber pin set regrade add replace rebuild top_up"
        getattr(self, self.rng.choice(names.split()))(self.rng.choice(self.puzzles))
        if DECK.read_bytes() != before[0]:
            self.past.append(before)
            self.future.clear()


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("genre", ["round-trip", "borderless-walk"])
def test_the_deck_always_verifies_no_key_is_lost_and_undo_restores_the_bytes(cli, genre, seed):
    run = Edition(cli, genre, Random(f"{genre}/{seed}"))
    for _ in range(STEPS):
        was = run.chapters()
        run.step()
        assert run.observed() == run.model
        for clues, (name, chapter) in run.chapters().items():
            assert (chapter == "2") == (name == f"{run.prefix}04")
            if clues in was and was[clues][1] != chapter:
                assert any(line.startswith("In book.pdf") and name in line for line in run.said.splitlines())
        cli("verify", DECK, "--jobs", 1, expect=0)
        shown = [run.model["title"], [[puzzle["id"], puzzle.get("title", "")] for puzzle in run.puzzles]]
        assert read_json(DECK.with_name("atlas.html")) == shown
        games = read_json(DECK).get("games", [])
        assert [*map(len, games)] == [3] * (len(run.puzzles) // 3) * (run.prefix == "BW")
        assert {name for game in games for name in game} <= {puzzle["id"] for puzzle in run.puzzles}
    run.rebuild(None)
    run.publish()
