"""Reading a deck file."""

import json
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from loopdeck.deck.contents import Deck
from loopdeck.errors import InputError, at, quoted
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
        return DeckFile(Deck.from_json(data, tolerant=tolerant), content, data)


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
