"""Editing a deck's JSON text in place, so that every other byte stays as its editor left it."""

import json
import re
from collections.abc import Iterator

from loopdeck.deck import Entry, layout

_GAP = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


def _values(text: str, start: int) -> Iterator[tuple[int, int]]:
    """The spans of the items of the array at `start`, or of an object's keys and values in turn."""
    position = start + 1
    while True:
        gap = _GAP.match(text, position)
        assert gap
        if text[gap.end()] in "]}":
            return
        position = _DECODER.raw_decode(text, gap.end())[1]
        yield gap.end(), position


def splice(text: str, entries: dict[int, Entry], rejected: list[str]) -> str:
    """Put new entries at these positions of a valid deck, and set its list of rejected shapes."""
    spans = list(_values(text, text.index("{")))
    members = {
        json.loads(text[slice(*key)]): (key, value)
        for key, value in zip(spans[::2], spans[1::2], strict=True)
    }
    puzzles_key, puzzles = members["puzzles"]
    edits = [
        (span, layout(entries[index].to_json(), 2))
        for index, span in enumerate(_values(text, puzzles[0]))
        if index in entries
    ]
    if "rejected" in members:
        edits.append((members["rejected"][1], layout(rejected, 1)))
    else:
        edits.append(((puzzles_key[0], puzzles_key[0]), f'"rejected": {layout(rejected, 1)},\n  '))
    newline = "\r\n" if "\r\n" in text else "\n"
    for (start, end), new in sorted(edits, reverse=True):
        text = text[:start] + new.replace("\n", newline) + text[end:]
    return text
