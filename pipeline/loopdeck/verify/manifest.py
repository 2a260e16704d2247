"""Checking exported files against the manifest beside their deck."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from .deck import Problem

MANIFEST = "manifest.json"
_BINARY = (".pdf", ".png")


def check_manifest(deck: Path) -> tuple[int, list[Problem]]:
    """How many files the manifest beside a deck covers, and those that are missing, changed or stale."""
    path = deck.with_name(MANIFEST)
    if not path.exists():
        return 0, []
    try:
        manifest = json.loads(path.read_bytes())
        # Another program's manifest, or another deck's, says nothing about this deck.
        if deck.name != "deck.json" and deck.name not in manifest.get("files", ()):
            return 0, []
        hashes = dict(manifest["files"])
        if deck.name not in hashes:
            raise ValueError(f"it does not list {deck.name}")
        return len(hashes), [*_compare(deck.parent, hashes), *_stale(deck.parent, manifest.get("stale", {}))]
    except (AttributeError, KeyError, OSError, RecursionError, TypeError, ValueError) as error:
        return 0, [Problem(MANIFEST, "unreadable", f"cannot be read: {error}")]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def is_intact(path: Path, expected: str) -> bool:
    """Git changes the line ends of text as it checks it out, which does text no harm."""
    if not path.is_file():
        return False
    data = path.read_bytes()
    return digest(data) == expected or (path.suffix not in _BINARY and _but_for_line_ends(data, expected))


def _but_for_line_ends(data: bytes, expected: str) -> bool:
    unix = data.replace(b"\r\n", b"\n")
    return expected in (digest(unix), digest(unix.replace(b"\n", b"\r\n")))


def _compare(folder: Path, hashes: dict[str, str]) -> Iterator[Problem]:
    for name, expected in hashes.items():
        if Path(name).name != name:
            raise ValueError(f"{name!r} is not a file beside the deck")
        if not (path := folder / name).is_file():
            yield Problem(name, "missing-file", "the manifest lists it, but it is missing")
        elif is_intact(path, expected):
            continue
        elif _but_for_line_ends(path.read_bytes(), expected):
            cause = "its line ends were changed, which breaks it; mark it as binary in .gitattributes"
            yield Problem(name, "changed-file", cause)
        else:
            yield Problem(name, "changed-file", "it has changed since it was exported; build again")


def _stale(folder: Path, hashes: dict[str, str]) -> Iterator[Problem]:
    for name, expected in hashes.items():
        if is_intact(folder / name, expected):
            yield Problem(name, "stale-file", "it is older than the deck; export it again, or delete it")
