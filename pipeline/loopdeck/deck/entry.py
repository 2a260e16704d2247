"""One puzzle of a deck."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from loopdeck.deck.stored import LABELS, StoredEntry, StoredGrade, StoredHints, checked_id
from loopdeck.errors import InputError, at, quoted
from loopdeck.genres import Genre
from loopdeck.model import Grid, Puzzle, mask_of
from loopdeck.schema import checked, read_table


class Grade(NamedTuple):
    level: str
    score: float


class Hints(NamedTuple):
    gentle: str
    strong: str


_NESTED = {"grade": Grade._fields, "hints": Hints._fields}


@dataclass(frozen=True)
class Entry:
    """One puzzle of a deck, or a board just read, which may have no answer yet."""

    id: str
    puzzle: Puzzle
    solution: int = 0
    grade: Grade | None = None
    hints: Hints | None = None
    #: Which shelf of the deck's recipe asked for it, from 1.
    shelf: int | None = None
    title: str = ""
    author: str = ""
    #: The editor's own, never shown to players.
    note: str = ""
    pinned: bool = False
    #: The keys that a user added, within "grade" and "hints" too. Players never see them.
    own: dict[str, Any] = field(default_factory=dict, hash=False)

    @property
    def key(self) -> str:
        """The puzzle itself, whatever its ID. Saved games and playtests depend on it, so it never changes."""
        puzzle = self.puzzle
        content = [puzzle.rules.name, puzzle.grid.width, puzzle.grid.height, puzzle.fields()]
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:24]

    def bare(self) -> "Entry":
        """Without what an editor has attached to it."""
        return Entry(self.id, self.puzzle, self.solution, self.grade, self.hints, self.shelf)

    def to_json(self) -> dict[str, Any]:
        grid = self.puzzle.grid
        data = {
            "id": self.id,
            **{key: getattr(self, key) or None for key in LABELS},
            "width": grid.width,
            "height": grid.height,
            "clues": self.puzzle.fields(),
            "solution": grid.names(self.solution),
            "grade": self.grade and self.grade._asdict() | self.own.get("grade", {}),
            "hints": self.hints and self.hints._asdict() | self.own.get("hints", {}),
            "shelf": self.shelf,
        }
        data = {key: value for key, value in data.items() if value is not None}
        return data | {key: value for key, value in self.own.items() if key not in (*data, *_NESTED)}

    @classmethod
    def from_json(cls, genre: Genre, data: object) -> "Entry":
        if not isinstance(data, dict):
            raise InputError(f"expected an object, not {quoted(data)}")
        stored = read_table(data, StoredEntry)
        grid = genre.rules.grid(stored.width, stored.height)
        puzzle = genre.rules.read(grid, stored.clues)
        with at("solution"):
            solution = _links(grid, stored.solution or [])
        grade = hints = None
        if stored.grade:
            with at("grade"):
                # The score stays as written, since 2 and 2.0 give different digests.
                grade = Grade(read_table(stored.grade, StoredGrade).level, stored.grade["score"])
        if stored.hints:
            with at("hints"):
                texts = read_table(stored.hints, StoredHints)
            hints = Hints(texts.gentle, texts.strong)
        labels, own = _attached(data)
        return cls(checked_id(stored.id), puzzle, solution, grade, hints, stored.shelf, **labels, own=own)


def _links(grid: Grid, names: list[Any]) -> int:
    try:
        return mask_of(map(_numbers(grid).__getitem__, names))  # as we write them, which halves a load
    except (KeyError, TypeError):
        return mask_of(map(grid.link, names))


@cache
def _numbers(grid: Grid) -> dict[str, int]:
    return {name: link for link, name in enumerate(grid.link_names)}


def _attached(data: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """An entry's labels, and its users' own keys."""
    own = {key: value for key, value in data.items() if key not in StoredEntry.__struct_fields__}
    labels = {}
    for key in LABELS.keys() & own.keys():
        with suppress(InputError):
            labels[key] = checked(own[key], LABELS[key], key)
    # An empty label is left out when it is written, so it is kept as a key of the user's.
    own = {key: value for key, value in own.items() if not labels.get(key)}
    for table, known in _NESTED.items():
        if more := {key: value for key, value in (data.get(table) or {}).items() if key not in known}:
            own[table] = more
    return labels, own
