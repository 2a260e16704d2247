"""IDs: finding the puzzles that a command names, and naming new ones."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from loopdeck.deck.contents import Deck
from loopdeck.deck.entry import Entry
from loopdeck.errors import InputError, quoted
from loopdeck.genres import Genre
from loopdeck.words import listed

_KEYED = re.compile(r"(.+)@([0-9a-f]{6})", re.I)


def keyed(name: str, entry: Entry) -> str:
    """A name for a command that may be run much later, when the ID could be another puzzle's."""
    return f"{name}@{entry.key[:6]}"


def puzzle_id(genre: Genre, number: int, count: int) -> str:
    return f"{genre.prefix}{number:0{max(2, len(str(count)))}}"


def places(deck: Deck, names: Iterable[str]) -> list[int]:
    """Where these puzzles stand, each once. A name is an ID in any letter case, or one of `Deck.handles`;
    either may be `keyed`."""
    handles = deck.handles()
    called: dict[str, list[int]] = {}
    for place, entry in enumerate(deck.entries):
        called.setdefault(entry.id.casefold(), []).append(place)
    called = {handle.casefold(): [place] for place, handle in enumerate(handles)} | called
    found = []
    for name in names:
        if name.casefold() not in called and (parts := _KEYED.fullmatch(name)):
            name = parts[1]
            _check_key(deck, name, parts[2].lower(), called.get(name.casefold(), []))
        if not (meant := called.get(name.casefold())):
            first, last = deck.entries[0].id, deck.entries[-1].id
            raise InputError(f"no puzzle has the ID {quoted(name)}; they run from {first} to {last}")
        if len(meant) > 1:
            choices = listed((handles[place] for place in meant), "or")
            raise InputError(f"{len(meant)} puzzles have the ID {quoted(name)}; say {choices}")
        found += meant
    return list(dict.fromkeys(found))


def _check_key(deck: Deck, name: str, key: str, named_now: list[int]) -> None:
    holders = [place for place, entry in enumerate(deck.entries) if entry.key.startswith(key)]
    if set(holders).isdisjoint(named_now):
        fate = f"is now {deck.handles()[holders[0]]}" if holders else "has left the deck, or has other clues"
        raise InputError(
            f"the {deck.genre.noun} that was {name} {fate}, so nothing was changed; make the report again"
        )


def next_ids(deck: Deck) -> Iterator[str]:
    """IDs that follow a deck's highest. A gap is not filled, as old times and pages may still name it."""
    prefix = deck.genre.prefix
    matches = (re.fullmatch(rf"{prefix}([0-9]{{1,9}})", entry.id, re.I) for entry in deck.entries)
    numbers = [match[1] for match in matches if match]
    width = max(2, min(map(len, numbers), default=0))
    return (f"{prefix}{number:0{width}}" for number in count(max(map(int, numbers), default=0) + 1))


def first_ids(genre: Genre, total: int) -> Iterator[str]:
    return (puzzle_id(genre, number, total) for number in count(1))


def named(
    entries: Sequence[Entry], beside: Sequence[Entry], ids: Iterator[str], say: Callable[[str], None]
) -> tuple[Entry, ...]:
    """Entries keep their IDs. One that has none, or whose ID is taken, gets the first free one of `ids`."""
    used = {entry.id.casefold() for entry in beside}
    wanted, settled = used | {entry.id.casefold() for entry in entries}, []
    for entry in entries:
        name = entry.id
        if not name or name.casefold() in used:
            name = next(name for name in ids if name.casefold() not in wanted)
            if entry.id:
                say(f"The ID {entry.id} is used twice; the later board is now {name}.")
        used.add(name.casefold())
        settled.append(replace(entry, id=name))
    return tuple(settled)


def only(entries: Sequence[Entry], names: Sequence[str], noun: str = "") -> list[Entry]:
    """Those with these IDs, in their own order; with no ID, all. Given their `noun`, each ID must be here."""
    known, wanted = {entry.id.casefold() for entry in entries}, {name.casefold() for name in names}
    for name in names if noun else ():
        if name.casefold() not in known:
            span = f"{entries[0].id} to {entries[-1].id}"
            raise InputError(f"no {noun} has the ID {quoted(name)}; they run from {span}")
    return [entry for entry in entries if not names or entry.id.casefold() in wanted]
