"""Writing an edit into a deck's own text, so that every other byte stays as its editor left it."""

import codecs
import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from loopdeck.deck.contents import Deck
from loopdeck.deck.entry import Entry
from loopdeck.deck.layout import encodable, heading_value, indent, one_line, puzzle_text
from loopdeck.files.reading import decode

_GAP = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder(object_pairs_hook=len)  # only the ends of values are wanted, so none is kept


def splice(content: bytes, before: Deck, after: Deck) -> bytes:
    """The file of `after`, given the file that `before` was read from."""
    text = decode(content)
    crlf = text.count("\r\n") * 2 > text.count("\n")

    def fresh(words: str) -> str:
        return encodable(words.replace("\n", "\r\n") if crlf else words)

    start, end = text.index("{"), text.rindex("}") + 1
    old, new = before.heading(), after.heading()
    if before.notices:
        old["games"] = None  # those in the file are not those that were read
    members = _members(text[start:end])
    gap, key, puzzles = members["puzzles"]
    members["puzzles"] = gap, key, _puzzles(puzzles, before, after, fresh)
    body = _edited(text[start:end], members, old, new, 1, fresh)
    encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
    return f"{text[:start]}{body}{text[end:]}".encode(encoding)


def _spans(text: str) -> Iterator[tuple[str, str]]:
    """The items of an array, or an object's keys and values in turn, each with the gap before it."""
    position = 1
    while (gap := _GAP.match(text, position)) and text[gap.end()] not in "]}":
        position = _DECODER.raw_decode(text, gap.end())[1]
        yield gap[0], text[gap.end() : position]


def _members(text: str) -> dict[str, tuple[str, str, str]]:
    """For each key of an object: the gap before it, the key and colon as written, and the value's text."""
    spans = _spans(text)
    return {
        json.loads(key): (gap, key + colon, value)
        for (gap, key), (colon, value) in zip(spans, spans, strict=True)
    }


def _joined(text: str, items: list[tuple[str, str]], usual_gap: str) -> str:
    """Items in the brackets of `text`. The one that came first has no comma in its gap."""
    opening = text[: _GAP.match(text, 1).end()]  # type: ignore[union-attr]  # a gap may be empty
    closing = text[len(text[:-1].rstrip()) :]
    rest = (part for gap, item in items[1:] for part in (gap if "," in gap else usual_gap, item))
    return "".join([opening, items[0][1], *rest, closing])


def _edited(
    text: str,
    members: dict[str, tuple[str, str, str]],
    old: Mapping[str, Any],
    new: Mapping[str, Any],
    depth: int,
    fresh: Callable[[str], str],
) -> str:
    """An object's text, with only the members that differ between `old` and `new` written afresh."""
    order, place = [key for key in members if key in new or key not in old], 0
    for key, value in new.items():
        if key not in old or (value is not old[key] and value != old[key]):
            gap, label, _ = members.get(key, ("", fresh(f"{one_line(key)}: "), ""))
            members[key] = gap, label, fresh(heading_value(value) if depth == 1 else one_line(value))
            if key not in order:
                order.insert(place, key)
        if key in order:
            place = order.index(key) + 1
    items = [(gap, label + value) for gap, label, value in map(members.__getitem__, order)]
    return _joined(text, items, fresh("," + indent(depth)))


def _puzzles(text: str, before: Deck, after: Deck, fresh: Callable[[str], str]) -> str:
    # An edit passes a puzzle on as the same object, whatever it does to the rest of its entry.
    written = {
        id(entry.puzzle): (entry, *span) for entry, span in zip(before.entries, _spans(text), strict=True)
    }

    def item(entry: Entry) -> tuple[str, str]:
        if id(entry.puzzle) not in written:
            return "", fresh(puzzle_text(entry.to_json()))
        old, gap, words = written[id(entry.puzzle)]
        if old != entry:
            words = _edited(words, _members(words), old.to_json(), entry.to_json(), 3, fresh)
        return gap, words

    return _joined(text, [*map(item, after.entries)], fresh("," + indent(2)))
