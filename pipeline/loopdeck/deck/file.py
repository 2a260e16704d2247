"""Reading a deck file."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from loopdeck.deck.contents import Deck
from loopdeck.errors import InputError, at, quoted
from loopdeck.files import history
from loopdeck.files.reading import decode, read_bytes


class DeckFile(NamedTuple):
    deck: Deck
    content: bytes  # as on disk, for whatever must keep or hash those very bytes
    data: Any  # the JSON, which is what the verifier reads


def read_deck(path: Path, *, tolerant: bool = False) -> DeckFile:
    """Only review and repair may be `tolerant`, and they must heed each entry's `fault`."""
    with at(str(path)):
        content = read_bytes(path)
        data = parse_json(decode(content))
        deck = Deck.from_json(data, tolerant=tolerant)
    if any(entry.hints and not entry.stock for entry in deck.entries):
        deck = replace(deck, made=deck if deck.is_as_made() else _as_made(path, deck))
    return DeckFile(deck, content, data)


def _as_made(path: Path, deck: Deck) -> Deck | None:
    """The deck before its first edit, if its history has that. An edit leaves the digest as it was."""
    if digest := deck.origin.get("digest"):
        with suppress(InputError, OSError):
            for content in map(read_bytes, reversed(history.earlier(path))):
                if digest.encode() in content:
                    first = Deck.from_json(parse_json(decode(content)))
                    return first if first.is_as_made() else None
    return None


def load_deck(path: Path, *, tolerant: bool = False) -> Deck:
    return read_deck(path, tolerant=tolerant).deck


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
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"the key {quoted(key)} appears twice in one JSON object")
    return data
