"""The deck itself: its puzzles, their order, and its JSON."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, islice
from typing import Any

from loopdeck.deck.dealing import difficulties
from loopdeck.deck.entry import Entry
from loopdeck.deck.layout import lay_out
from loopdeck.deck.stored import FORMAT, MAX_PUZZLES, StoredDeck, StoredFunnel, StoredOrigin
from loopdeck.errors import InputError, at, quoted
from loopdeck.genres import Genre, genre_named
from loopdeck.model.canon import family_of_shape, is_shape, shape
from loopdeck.model.loop import is_one_loop
from loopdeck.schema import read_table
from loopdeck.words import some

Games = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Deck:
    genre: Genre
    title: str
    #: In the order of publication.
    entries: tuple[Entry, ...]
    imprint: str = ""
    #: Whether players see the grades.
    show_grades: bool = False
    #: IDs grouped into suggested games, in the order of play.
    games: Games = ()
    #: How it was made: the keys of `StoredOrigin`, and "grader".
    origin: dict[str, Any] = field(default_factory=dict)
    #: The keys that a user added.
    own: dict[str, Any] = field(default_factory=dict)
    #: What reading it had to mend, for whoever publishes it to say.
    notices: tuple[str, ...] = field(default=(), compare=False)
    #: Itself as it was made, where only that tells the solver's hints from an editor's, as in an older deck.
    made: "Deck | None" = field(default=None, compare=False, repr=False)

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

    def dealt(self) -> "Deck":
        """With its games dealt by grade, gentlest first. In a genre that is not played in games, any
        that an editor wrote just lose the puzzles that have gone."""
        named = {entry.id: entry for entry in self.entries}
        if sizes := [len(game) for game in self.genre.presentation.games(len(named))]:
            ranks = dict(zip(named, difficulties([*named.values()]), strict=True))
            return replace(self, games=cut(sorted(ranks, key=ranks.__getitem__), sizes))
        games = (tuple(name for name in game if name in named) for game in self.games)
        return replace(self, games=tuple(filter(None, games)))

    def shapes(self) -> list[str]:
        """A damaged answer has no shape."""
        answers = ((entry.puzzle.grid, entry.solution) for entry in self.entries)
        return [shape(grid, links) for grid, links in answers if is_one_loop(grid, links)]

    def families(self) -> set[str]:
        """Of its loops: what a worked example, a lesson and a cover must not give away."""
        return {family_of_shape(each, self.genre.rules.wrap) for each in self.shapes()}

    def digest(self) -> str:
        """Recorded when a deck is made, so that any later edit shows. It covers only the keys that
        decks have always had, or old decks would seem edited."""
        entries = tuple(replace(entry.bare(), stock=None) for entry in self.entries)
        bare = replace(self, entries=entries, origin={}, own={})
        content = json.dumps(bare.to_json(), sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def is_as_made(self) -> bool:
        """Whether its puzzles, grades, hints, order and title are still the generator's."""
        return self.origin.get("digest") == self.digest()

    def stamped(self) -> "Deck":
        """Marked as being as it was made, after a change that is no editor's work."""
        return replace(self, origin=self.origin | {"digest": self.digest()})

    def heading(self) -> dict[str, Any]:
        """Its JSON, less the puzzles."""
        extras = {"imprint": self.imprint, "show_grades": self.show_grades, "games": [*map(list, self.games)]}
        known = {
            "format": FORMAT,
            "genre": self.genre.name,
            "title": self.title,
            **{key: value for key, value in extras.items() if value},
            **self.origin,
        }
        return known | {key: value for key, value in self.own.items() if key not in known}

    def to_json(self) -> dict[str, Any]:
        return self.heading() | {"puzzles": [entry.to_json() for entry in self.entries]}

    def dumps(self) -> str:
        return lay_out(self.heading(), (entry.to_json() for entry in self.entries))

    def rewritten(self, before: "Deck", content: bytes) -> bytes:
        """Its file, in place of the `content` that `before` was read from. With no change, that stays."""
        is_same = self == before and not before.notices
        return content if is_same else self.dumps().encode()

    @classmethod
    def from_json(cls, data: object, *, tolerant: bool = False) -> "Deck":
        """A `tolerant` reading is for review and repair: it lets a puzzle have a `fault`."""
        if not isinstance(data, dict) or "format" not in data:
            raise InputError(f'not a deck: expected a JSON object with "format": "{FORMAT}"')
        if data["format"] != FORMAT:
            raise InputError(f"unknown deck format {quoted(data['format'])}; this Loopdeck reads {FORMAT}")
        genre, stored, origin = genre_named(data.get("genre")), read_table(data, StoredDeck), _origin(data)
        deck = cls(
            genre,
            data.get("title", genre.title),
            _entries(genre, stored.puzzles or [], tolerant),
            stored.imprint,
            bool(stored.show_grades),
            tuple(tuple(game) for game in stored.games or () if game),
            origin,
            {key: data[key] for key in data if key not in (*StoredDeck.__struct_fields__, *origin)},
        )
        played = [name for game in deck.games for name in game]
        if len(set(played)) < len(played):
            raise InputError("games: an ID is listed more than once")
        if gone := sorted(set(played).difference(entry.id for entry in deck.entries)):
            names = some([*map(quoted, gone)])
            notice = f"The games name {names}, which the deck no longer has, so they are dealt again."
            return replace(deck.dealt(), notices=(notice,))
        return deck


def cut(names: Sequence[str], sizes: Sequence[int]) -> Games:
    """Games of these sizes, from the front of an order of play."""
    left = iter(names)
    return tuple(tuple(islice(left, size)) for size in sizes)


def _entries(genre: Genre, puzzles: list[Any], tolerant: bool) -> tuple[Entry, ...]:
    if not puzzles:
        raise InputError("the deck has no puzzles")
    if len(puzzles) > MAX_PUZZLES:
        raise InputError(f"more puzzles than the limit of {MAX_PUZZLES:,}")
    entries = []
    for number, item in enumerate(puzzles, 1):
        name = item.get("id") if isinstance(item, dict) else None
        with at(f"puzzle {number}" + (f" ({quoted(name)})" if name else "")):
            entries.append(Entry.from_json(genre, item, tolerant=tolerant))
    # A puzzle whose size cannot be read stands, and is replaced, as one of its neighbour's size.
    grid = next((entry for entry in entries if "width" not in entry.unread), entries[0]).puzzle.grid
    for place, entry in enumerate(entries):
        if "width" in entry.unread:
            entries[place] = replace(entry, puzzle=replace(entry.puzzle, grid=grid))
        grid = entries[place].puzzle.grid
    return tuple(entries)


def _origin(data: dict[str, Any]) -> dict[str, Any]:
    stored = read_table(data, StoredOrigin)
    for key in ("excluded", "rejected"):
        for text in getattr(stored, key) or ():
            if not is_shape(text):
                raise InputError(f"{key}: {quoted(text)} is not a shape")
    with at("funnel"):
        for record in stored.funnel or ():
            read_table(record, StoredFunnel)
    # A "grader" that is no number is a user's own key, from before decks recorded theirs.
    keys = set(StoredOrigin.__struct_fields__)
    if type(data.get("grader")) is int:
        keys.add("grader")
    return {key: value for key, value in data.items() if key in keys and value is not None}
