"""A deck: puzzles with their answers, grades and hints, and its file format."""

import hashlib
import json
import math
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from loopdeck.errors import InputError, at, quoted
from loopdeck.files.reading import decode, read_bytes
from loopdeck.genres import Genre, genre_named
from loopdeck.model import BEYOND, LEVELS, Puzzle, mask_of
from loopdeck.model.canon import is_shape, shape
from loopdeck.model.loop import is_one_loop

FORMAT = "loopdeck/1"
MAX_PUZZLES = 50_000
MAX_ID = 64
MAX_TITLE = 200
_LABELS = {"title": str, "author": str, "note": str, "pinned": bool}
_CONTROL = "[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]"


class Grade(NamedTuple):
    level: str
    score: float


class Hints(NamedTuple):
    gentle: str
    strong: str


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
    #: The keys that a user added, which are never shown to players either.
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
            **{key: value for key in _LABELS if (value := getattr(self, key))},
            "width": grid.width,
            "height": grid.height,
            "clues": self.puzzle.fields(),
            "solution": grid.names(self.solution),
            "grade": self.grade and self.grade._asdict(),
            "hints": self.hints and self.hints._asdict(),
            "shelf": self.shelf,
        }
        return self.own | {key: value for key, value in data.items() if value is not None}

    @classmethod
    def from_json(cls, genre: Genre, data: object) -> "Entry":
        if not isinstance(data, dict):
            raise InputError(f"expected an object, not {quoted(data)}")
        grid = genre.rules.grid(data.get("width"), data.get("height"))
        puzzle = genre.rules.read(grid, data.get("clues"))
        with at("solution"):
            solution = mask_of(map(grid.link, _optional(data, "solution", list) or ()))
        grade, hints = _optional(data, "grade", dict), _optional(data, "hints", dict)
        labels = {key: data[key] for key, kind in _LABELS.items() if type(data.get(key)) is kind}
        known = {"id", "width", "height", "clues", "solution", "grade", "hints", "shelf", *labels}
        return cls(
            checked_id(data.get("id")),
            puzzle,
            solution,
            _grade(grade) if grade else None,
            _hints(hints) if hints else None,
            _optional(data, "shelf", int),
            **labels,
            own={key: value for key, value in data.items() if key not in known},
        )


@dataclass(frozen=True)
class Deck:
    genre: Genre
    title: str
    entries: tuple[Entry, ...]
    imprint: str = ""
    #: Whether players see the grades.
    show_grades: bool = False
    #: IDs grouped into suggested games, gentlest first.
    games: tuple[tuple[str, ...], ...] = ()
    #: How it was made: "seed", "recipe", "grader", "funnel", "digest", "excluded" and "rejected".
    origin: dict[str, Any] = field(default_factory=dict)
    #: The keys that a user added.
    own: dict[str, Any] = field(default_factory=dict)

    @property
    def grader(self) -> int:
        """The version of the grader that gave its grades."""
        return int(self.origin.get("grader", 1))

    def shelves(self) -> dict[str, list[Entry]]:
        """The entries by size, for counting. What is published follows `runs`."""
        shelves: dict[str, list[Entry]] = {}
        for entry in self.entries:
            shelves.setdefault(entry.puzzle.grid.size, []).append(entry)
        return shelves

    def run_places(self, *, games: bool = True) -> dict[str, list[int]]:
        """The published order in its groups, as places in `entries`: each game, then each stretch of
        one size. A size that comes back is named "6x5 (2)"."""
        first = {entry.id: place for place, entry in reversed([*enumerate(self.entries)])}
        dealt = self.games if games else ()
        runs = {f"Game {n}": [first[name] for name in game] for n, game in enumerate(dealt, 1)}
        rest = sorted(set(range(len(self.entries))).difference(*runs.values()))
        seen: Counter[str] = Counter()
        for size, places in groupby(rest, lambda place: self.entries[place].puzzle.grid.size):
            seen[size] += 1
            runs[size if seen[size] == 1 else f"{size} ({seen[size]})"] = list(places)
        return runs

    def runs(self, *, games: bool = True) -> dict[str, list[Entry]]:
        """The entries of `run_places`."""
        places = self.run_places(games=games)
        return {name: [self.entries[place] for place in run] for name, run in places.items()}

    def handles(self) -> list[str]:
        """What a command calls each puzzle: its ID, or "RT03#2" for the second of those that share one."""
        uses, seen, names = Counter(entry.id.casefold() for entry in self.entries), Counter[str](), []
        for entry in self.entries:
            seen[folded := entry.id.casefold()] += 1
            names.append(entry.id if uses[folded] == 1 else f"{entry.id}#{seen[folded]}")
        return names

    def shapes(self) -> list[str]:
        """A damaged answer has no shape."""
        answers = ((entry.puzzle.grid, entry.solution) for entry in self.entries)
        return [shape(grid, links) for grid, links in answers if is_one_loop(grid, links)]

    def digest(self) -> str:
        """Recorded when a deck is made, so that any later edit shows."""
        bare = replace(self, entries=tuple(map(Entry.bare, self.entries)), origin={}, own={})
        content = json.dumps(bare.to_json(), sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def to_json(self) -> dict[str, Any]:
        extras = {"imprint": self.imprint, "show_grades": self.show_grades, "games": [*map(list, self.games)]}
        return {
            "format": FORMAT,
            "genre": self.genre.name,
            "title": self.title,
            **{key: value for key, value in extras.items() if value},
            **self.own,
            **self.origin,
            "puzzles": [entry.to_json() for entry in self.entries],
        }

    def dumps(self) -> str:
        members = ",\n".join(
            f"  {layout(key, 3)}: {layout(value, 1)}" for key, value in self.to_json().items()
        )
        return f"{{\n{members}\n}}\n"

    @classmethod
    def from_json(cls, data: object) -> "Deck":
        if not isinstance(data, dict) or "format" not in data:
            raise InputError(f'not a deck: expected a JSON object with "format": "{FORMAT}"')
        if data["format"] != FORMAT:
            raise InputError(f"unknown deck format {quoted(data['format'])}; this Loopdeck reads {FORMAT}")
        genre = genre_named(data.get("genre"))
        if not (puzzles := _optional(data, "puzzles", list)):
            raise InputError("the deck has no puzzles")
        if len(puzzles) > MAX_PUZZLES:
            raise InputError(f"more puzzles than the limit of {MAX_PUZZLES:,}")
        entries = []
        for number, item in enumerate(puzzles, 1):
            name = item.get("id") if isinstance(item, dict) else None
            with at(f"puzzle {number}" + (f" ({quoted(name)})" if name else "")):
                entries.append(Entry.from_json(genre, item))
        return cls(
            genre,
            checked_line(data.get("title", genre.title), "title"),
            tuple(entries),
            checked_line(data.get("imprint", ""), "imprint"),
            bool(_optional(data, "show_grades", bool)),
            _games(data, entries),
            origin := _origin(data),
            {key: value for key, value in data.items() if key not in (*_KEYS, *origin)},
        )


_KEYS = ("format", "genre", "title", "imprint", "show_grades", "games", "puzzles")
_ORIGIN = {"seed": int, "recipe": dict, "funnel": list, "digest": str, "excluded": list, "rejected": list}


def _origin(data: dict[str, Any]) -> dict[str, Any]:
    origin = {key: data[key] for key, kind in _ORIGIN.items() if _optional(data, key, kind) is not None}
    if type(data.get("grader")) is int:
        origin["grader"] = data["grader"]
    for key in ("excluded", "rejected"):
        for text in origin.get(key, ()):
            if not is_shape(text):
                raise InputError(f"{key}: {quoted(text)} is not a shape")
    for record in origin.get("funnel", ()):
        reasons = record.get("rejected") if isinstance(record, dict) else None
        if not isinstance(reasons, dict) or any(
            type(number) is not int or not 0 <= number < 2**53
            for number in (record.get("sampled"), record.get("kept"), *reasons.values())
        ):
            raise InputError("funnel: each record needs whole numbers for sampled, kept and rejected")
    return origin


class DeckFile(NamedTuple):
    deck: Deck
    content: bytes  # as on disk, for whatever must keep or hash those very bytes
    data: Any  # the JSON, which is what the verifier reads


def read_deck(path: Path) -> DeckFile:
    with at(str(path)):
        content = read_bytes(path)
        data = parse_json(decode(content))
        return DeckFile(Deck.from_json(data), content, data)


def load_deck(path: Path) -> Deck:
    return read_deck(path).deck


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply to be a deck") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("the JSON holds a number that is far too long") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise InputError(f"the key {quoted(key)} appears twice in one JSON object")
            seen.add(key)
    return data


def layout(value: Any, depth: int) -> str:
    """JSON that diffs well: a line for each item of a top-level list, and for each field of a puzzle."""
    pad = "  " * depth
    if depth == 1 and isinstance(value, list) and value:
        return "[\n" + ",\n".join(f"{pad}  {layout(item, 2)}" for item in value) + f"\n{pad}]"
    if depth == 2 and isinstance(value, dict) and "clues" in value:
        return (
            "{\n"
            + ",\n".join(f"{pad}  {layout(key, 3)}: {layout(item, 3)}" for key, item in value.items())
            + f"\n{pad}}}"
        )
    return json.dumps(value, ensure_ascii=False)


def checked_line(value: object, key: str, limit: int = MAX_TITLE) -> str:
    if not isinstance(value, str):
        raise InputError(f"{key} must be text, not {quoted(value)}")
    if len(value) > limit:
        raise InputError(f"{key} is longer than the limit of {limit} characters")
    if re.search(_CONTROL, value):
        raise InputError(f"{key} {quoted(value)} must be one line, with no control characters")
    return value


def checked_id(value: object) -> str:
    if value is None or not checked_line(value, "id", MAX_ID).strip():
        raise InputError("the id is missing")
    return str(value)


def _optional(data: dict[str, Any], key: str, kind: type) -> Any:
    value = data.get(key)
    if value is not None and type(value) is not kind:
        wanted = {
            list: "a list",
            dict: "an object",
            int: "a whole number",
            str: "text",
            bool: "true or false",
        }
        raise InputError(f"{key} must be {wanted[kind]}, not {quoted(value)}")
    return value


def _grade(data: dict[str, Any]) -> Grade:
    level, score = data.get("level"), data.get("score")
    if level not in (*LEVELS, BEYOND):
        raise InputError(f"grade: unknown level {quoted(level)}")
    if not isinstance(score, int | float) or abs(score) > 1e6 or math.isnan(score):
        raise InputError(f"grade: the score must be a number, not {quoted(score)}")
    return Grade(level, score)


def _hints(data: dict[str, Any]) -> Hints:
    texts = [data.get(key) for key in Hints._fields]
    if not all(isinstance(text, str) and not re.search("[\ud800-\udfff]", text) for text in texts):
        raise InputError('hints must have the texts "gentle" and "strong"')
    return Hints(*map(str, texts))


def _games(data: dict[str, Any], entries: list[Entry]) -> tuple[tuple[str, ...], ...]:
    games, names = _optional(data, "games", list) or [], {entry.id for entry in entries}
    if not all(isinstance(game, list) and all(isinstance(name, str) for name in game) for game in games):
        raise InputError("games must be lists of IDs")
    if len({name for game in games for name in game}) < sum(map(len, games)):
        raise InputError("games: an ID is listed more than once")
    # An editor may delete a card by hand; its game goes with it.
    return tuple(tuple(game) for game in games if game and names.issuperset(game))
