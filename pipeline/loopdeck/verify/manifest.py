"""Checking exported files against the manifest beside their deck."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from .deck import Problem

MANIFEST = "manifest.json"


def check_manifest(deck: Path) -> tuple[int, list[Problem]]:
    """How many files the manifest beside a deck covers, and those that are missing or changed."""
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
        return len(hashes), list(_compare(deck.parent, hashes))
    except (AttributeError, KeyError, OSError, RecursionError, TypeError, ValueError) as error:
        return 0, [Problem(MANIFEST, "unreadable", f"cannot be read: {error}")]


def _compare(folder: Path, hashes: dict[str, str]) -> Iterator[Problem]:
    for name, expected in hashes.items():
        if Path(name).name != name:
            raise ValueError(f"{name!r} is not a file beside the deck")
        if not (folder / name).is_file():
            yield Problem(name, "missing-file", "the manifest lists it, but it is missing")
        elif hashlib.sha256((folder / name).read_bytes()).hexdigest() != expected:
            yield Problem(name, "changed-file", "it has changed since it was exported; build again")
