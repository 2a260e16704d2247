"""One puzzle of a deck."""

import hashlib
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from loopdeck.deck.stored import ENTRY, LABELS, StoredGrade, StoredHints, checked_id
from loopdeck.errors import InputError, at, quoted
from loopdeck.genres import Genre
from loopdeck.model import Puzzle, mask_of
from loopdeck.schema import checked, read_table


class Grade(NamedTuple):
    level: str
    score: float


class Hints(NamedTuple):
    gentle: str
    strong: str


class Stock(NamedTuple):
    """Checksums of the hints as the solver wrote them, and of the clues that it wrote them for. A flag would
    not do, since an editor may change either in the file."""

    gentle: str
    strong: str
    clues: str


class Unread(NamedTuple):
    """A value that could not be read, as it was written."""

    value: Any
    why: str


_STOCK = "stock_hints"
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
    #: None if nobody knows who wrote the hints, as in an older deck.
    stock: Stock | None = None
    #: The keys that a user added, within "grade" and "hints" too. Players never see them.
    own: dict[str, Any] = field(default_factory=dict, hash=False)
    #: The keys that a tolerant reading could not read. Each has a blank in its place: a board with no
    #: clues, no answer, no grade. They are written back as they were.
    unread: dict[str, Unread] = field(default_factory=dict, hash=False)

    @property
    def fault(self) -> str:
        """Why it could not be read in full; empty if it could."""
        return next((part.why for part in self.unread.values()), "")

    @property
    def has_clues(self) -> bool:
        """False if `puzzle` is only a blank, which must not be solved or judged."""
        return "clues" not in self.unread

    @property
    def key(self) -> str:
        """The puzzle itself, whatever its ID. Saved games and playtests depend on it, so it never changes."""
        puzzle = self.puzzle
        content = [puzzle.rules.name, puzzle.view.width, puzzle.view.height, self._clues()]
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:24]

    def _clues(self) -> Any:
        return self.puzzle.fields() if self.has_clues else self.unread["clues"].value

    def with_stock_hints(self, hints: Hints) -> "Entry":
        """With hints that the solver has just written for it."""
        return self.mended(hints=hints, stock=Stock(*map(_checksum, (*hints, self.key))))

    def has_stock_hint(self, kind: str) -> bool:
        """Whether its "gentle" or "strong" hint is known to be in the solver's words."""
        return bool(self.hints and self.stock) and _checksum(getattr(self.hints, kind)) == getattr(
            self.stock, kind
        )

    @property
    def has_new_clues(self) -> bool:
        """Whether its clues are known to have changed since the solver wrote its hints."""
        return self.stock is not None and self.stock.clues != _checksum(self.key)

    def mended(self, **parts: Any) -> "Entry":
        """With new values, which also take the place of any that could not be read."""
        return replace(
            self, **parts, unread={key: old for key, old in self.unread.items() if key not in parts}
        )

    def bare(self) -> "Entry":
        """Without what an editor has attached to it."""
        return replace(self, title="", author="", note="", pinned=False, own={})

    def to_json(self) -> dict[str, Any]:
        grid, view = self.puzzle.grid, self.puzzle.view
        data = {
            "id": self.id,
            **{key: getattr(self, key) or None for key in LABELS},
            "width": view.width,
            "height": view.height,
            "clues": self._clues(),
            "solution": grid.names(self.solution),
            "grade": self.grade and self.grade._asdict() | self.own.get("grade", {}),
            "hints": self.hints and self.hints._asdict() | self.own.get("hints", {}),
            _STOCK: self.stock and " ".join(self.stock),
            "shelf": self.shelf,
        }
        data |= {key: part.value for key, part in self.unread.items()}
        data = {key: value for key, value in data.items() if value is not None}
        return data | {key: value for key, value in self.own.items() if key not in (*data, *_NESTED)}

    @classmethod
    def from_json(cls, genre: Genre, data: object, *, tolerant: bool = False) -> "Entry":
        """Even a `tolerant` reading needs an ID, since no command could name the puzzle without one."""
        if not isinstance(data, dict):
            raise InputError(f"expected an object, not {quoted(data)}")
        unread: dict[str, Unread] = {}

        @contextmanager
        def part(*keys: str) -> Iterator[None]:
            try:
                yield
            except InputError as error:
                if not tolerant:
                    raise
                for key in keys:
                    unread.setdefault(key, Unread(data.get(key), str(error)))

        def stored(key: str) -> Any:
            return checked(data.get(key), ENTRY[key], key)

        rules = genre.rules
        grid = rules.grid(rules.min_side, rules.min_side)
        with part("width", "height", "clues", "solution"):
            grid = rules.grid(data.get("width"), data.get("height"))
        puzzle, solution, grade, hints, shelf = Puzzle(rules, grid, ()), 0, None, None, None
        if not unread:
            with part("clues"):
                puzzle = rules.read(grid, data.get("clues"))
            with part("solution"):
                names = stored("solution") or []
                with at("solution"):
                    solution = mask_of(map(grid.link, names))
        with part("grade"):
            if table := stored("grade"):
                with at("grade"):
                    # The score stays as written, since 2 and 2.0 give different digests.
                    grade = Grade(read_table(table, StoredGrade).level, table["score"])
        with part("hints"):
            if table := stored("hints"):
                with at("hints"):
                    texts = read_table(table, StoredHints)
                hints = Hints(texts.gentle, texts.strong)
        with part("shelf"):
            shelf = stored("shelf")
        labels, own = _attached({key: value for key, value in data.items() if key not in unread})
        name = checked_id(data.get("id"))
        # In any other form, it is a user's own key.
        is_stock = re.fullmatch("[0-9a-f]{8}( [0-9a-f]{8}){2}", str(own.get(_STOCK)))
        stock = Stock(*own.pop(_STOCK).split()) if is_stock else None
        return cls(name, puzzle, solution, grade, hints, shelf, **labels, stock=stock, own=own, unread=unread)


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def _attached(data: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """An entry's labels, and its users' own keys."""
    own = {key: value for key, value in data.items() if key not in ENTRY}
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
