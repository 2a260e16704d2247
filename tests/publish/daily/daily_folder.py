"""What the daily tests read from a folder, and an edit that must not reach it."""

import csv
from datetime import date
from pathlib import Path

from support import edit_json

MONDAY = date(2027, 1, 4)
SCHEDULE = Path("site/schedule.csv")


def files(folder="site"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def pages():
    return {name: content for name, content in files().items() if name[0].isdigit()}


def rows():
    return list(csv.DictReader(SCHEDULE.read_text("utf-8-sig").splitlines()))


def renumber(deck):
    names = [entry["id"] for entry in deck["puzzles"]]
    deck["puzzles"].reverse()
    for entry, name in zip(deck["puzzles"], names, strict=True):
        entry.update(id=name, title="New", hints={"gentle": "New.", "strong": "New."})


def set_weekdays(path, by_size):
    """As if the deck's recipe had named them."""

    def change(deck):
        for shelf in (*deck["recipe"].get("shelf", ()), *deck["recipe"].get("card", ())):
            if weekday := by_size.get(shelf.get("size", "4x4")):
                shelf["weekday"] = weekday

    edit_json(path, change)
