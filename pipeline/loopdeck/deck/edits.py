"""An editor's changes, each from a deck to a deck. None of them needs a solver or a file."""

from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from loopdeck.deck.contents import Deck, cut
from loopdeck.deck.entry import Entry, Hints
from loopdeck.deck.naming import first_ids, places
from loopdeck.deck.stored import LABELS, MAX_PUZZLES, Text, checked_id, checked_line
from loopdeck.errors import InputError, Refused, quoted, suggestion
from loopdeck.model import Grid
from loopdeck.schema import checked
from loopdeck.words import listed

_DECK_KEYS = ("title", "imprint")
_PUZZLE_KEYS = ("title", "author", "note", *Hints._fields)


def drop(deck: Deck, names: Iterable[str]) -> Deck:
    """Their shapes are remembered, so that neither `replace` nor a top-up brings them back."""
    gone = set(unpinned(deck, names))
    if len(gone) == len(deck.entries):
        raise Refused(f"that would leave no {deck.genre.noun} in the deck")
    left = tuple(entry for place, entry in enumerate(deck.entries) if place not in gone)
    return rejecting(replace(deck, entries=left), [deck.entries[place] for place in sorted(gone)]).dealt()


def unpinned(deck: Deck, names: Iterable[str]) -> list[int]:
    """The places of puzzles that are about to go."""
    found = places(deck, names)
    if held := [deck.entries[place].id for place in found if deck.entries[place].pinned]:
        verb = "is" if len(held) == 1 else "are"
        raise Refused(f"{listed(held)} {verb} pinned, so the deck is unchanged; use `edit unpin` first")
    return found


def rejecting(deck: Deck, entries: Sequence[Entry]) -> Deck:
    shapes = [*deck.origin.get("rejected", ()), *replace(deck, entries=tuple(entries)).shapes()]
    return replace(deck, origin=deck.origin | {"rejected": list(dict.fromkeys(shapes))})


def move(deck: Deck, name: str, *, before: str | None = None, after: str | None = None) -> Deck:
    """It moves in the order of play too, so this is also how games are arranged."""
    anchors = [anchor for anchor in (before, after) if anchor is not None]
    if len(anchors) != 1:
        raise InputError("say where it goes: either before or after another puzzle")
    if len(found := places(deck, [name, *anchors])) == 1:
        raise InputError(f"{name} cannot be moved beside itself")
    (place, anchor), behind = found, after is not None
    order = _moved(range(len(deck.entries)), place, anchor, behind)
    played = _moved((each for run in deck.run_places().values() for each in run), place, anchor, behind)
    names = list(dict.fromkeys(deck.entries[each].id for each in played))
    games = cut(names, [*map(len, deck.games)])
    return replace(deck, entries=tuple(deck.entries[each] for each in order), games=games)


def _moved(order: Iterable[int], place: int, anchor: int, behind: bool) -> list[int]:
    others = [each for each in order if each != place]
    others.insert(others.index(anchor) + behind, place)
    return others


def sort(deck: Deck) -> Deck:
    """Each size together and rising in score, round the pinned puzzles; or the games dealt again."""
    if ungraded := [entry.id for entry in deck.entries if not entry.grade]:
        raise Refused(f"{ungraded[0]} has no score to sort by; use `edit regrade` first")
    if deck.genre.presentation.games(len(deck.entries)):
        return deck.dealt()
    rising = (entry for shelf in deck.shelves().values() for entry in sorted(shelf, key=_score))
    free = (entry for entry in rising if not entry.pinned)
    return replace(deck, entries=tuple(entry if entry.pinned else next(free) for entry in deck.entries))


def rename(deck: Deck, name: str, new: str) -> Deck:
    """Of puzzles that share the ID, this is the last, unless a handle says which."""
    sharing = [place for place, entry in enumerate(deck.entries) if entry.id.casefold() == name.casefold()]
    place, new = (sharing or places(deck, [name]))[-1], checked_id(new).strip()
    ids = [entry.id for entry in deck.entries]
    if new.casefold() in map(str.casefold, ids[:place] + ids[place + 1 :]):
        raise InputError(f"another puzzle already has the ID {quoted(new)}")
    return _renamed(deck, [*ids[:place], new, *ids[place + 1 :]])


def renumber(deck: Deck) -> Deck:
    return _renamed(deck, first_ids(deck.genre, len(deck.entries)))


def _renamed(deck: Deck, ids: Iterable[str]) -> Deck:
    entries = tuple(replace(entry, id=name) for entry, name in zip(deck.entries, ids, strict=False))
    games = [*deck.run_places().values()][: len(deck.games)]
    return replace(deck, entries=entries, games=tuple(tuple(entries[n].id for n in game) for game in games))


def pin(deck: Deck, names: Iterable[str]) -> Deck:
    return _labelled(deck, places(deck, names), {"pinned": True})


def unpin(deck: Deck, names: Iterable[str]) -> Deck:
    return _labelled(deck, places(deck, names), {"pinned": False})


def _labelled(deck: Deck, chosen: Iterable[int], values: dict[str, Any]) -> Deck:
    entries = list(deck.entries)
    for place in chosen:
        own = {key: value for key, value in entries[place].own.items() if key not in values.keys() & LABELS}
        entries[place] = entries[place].mended(**values, own=own)
    return replace(deck, entries=tuple(entries))


def set_values(deck: Deck, values: Mapping[str, str], name: str | None = None) -> Deck:
    """Texts of the deck, or with a name those of one puzzle. An empty text takes a label away."""
    keys, others = (_DECK_KEYS, _PUZZLE_KEYS) if name is None else (_PUZZLE_KEYS, _DECK_KEYS)
    for key in values:
        if key in others and key not in keys:
            owner = "a puzzle; say which, by its ID" if name is None else "the deck; leave out the ID"
            raise InputError(f"{key} belongs to {owner}")
        if key not in keys:
            raise InputError(f"unknown key {quoted(key)}; {suggestion(key, keys)}")
    if name is None:
        title = checked_line(values.get("title", deck.title), "title") or deck.genre.title
        return replace(
            deck, title=title, imprint=checked_line(values.get("imprint", deck.imprint), "imprint")
        )
    (place,) = places(deck, [name])
    changes = {key: checked(value, LABELS.get(key, Text), key) for key, value in values.items()}
    if worded := {key: changes.pop(key) for key in Hints._fields if key in changes}:
        changes["hints"] = (deck.entries[place].hints or Hints("", ""))._replace(**worded)
        for key, text in changes["hints"]._asdict().items():
            if not text.strip():
                raise InputError(f"that would leave {name} with no {key} hint; give its words")
    return _labelled(deck, [place], changes)


def extended(deck: Deck, entries: Sequence[Entry]) -> Deck:
    """With more puzzles at its end."""
    if len(deck.entries) + len(entries) > MAX_PUZZLES:
        raise InputError(f"that is more puzzles than the limit of {MAX_PUZZLES:,}")
    return replace(deck, entries=(*deck.entries, *entries)).dealt()


def slotted(deck: Deck, entries: Sequence[Entry]) -> Deck:
    """With more puzzles, each before the first harder one of its size, or else after the last. No other
    puzzle moves. Where games give the order of play, new puzzles just go at the end."""
    if not entries:
        return deck
    grown = extended(deck, entries)
    if grown.games:
        return grown
    shelves: dict[Grid, list[int]] = {}
    for place, entry in enumerate(deck.entries):
        shelves.setdefault(entry.puzzle.grid, []).append(place)
    peaks = {grid: [*accumulate((_score(deck.entries[n]) for n in at), max)] for grid, at in shelves.items()}
    # A new size goes before the first larger one.
    widest = [*accumulate((len(entry.puzzle.grid.cells) for entry in deck.entries), max)]

    def slot(entry: Entry) -> tuple[float, int, int, float]:
        grid = entry.puzzle.grid
        if at := shelves.get(grid):
            rank = bisect(peaks[grid], _score(entry))
            place = at[rank] - 0.25 if rank < len(at) else at[-1] + 0.25
        else:
            place = bisect(widest, len(grid.cells)) - 0.5
        return place, len(grid.cells), grid.width, _score(entry)

    keyed = [((place, 0, 0, 0.0), entry) for place, entry in enumerate(deck.entries)]
    order = sorted([*keyed, *((slot(entry), entry) for entry in entries)], key=lambda pair: pair[0])
    return replace(grown, entries=tuple(entry for _, entry in order))


def _score(entry: Entry) -> float:
    return entry.grade.score if entry.grade else 0
