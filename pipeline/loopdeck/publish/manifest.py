"""Writing the manifest beside a built deck. The verifier has its own reader."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from loopdeck._version import __version__
from loopdeck.deck import Deck
from loopdeck.verify.manifest import MANIFEST


def new_manifest(deck: Deck, files: Mapping[str, bytes]) -> bytes:
    """For a deck that has passed the verifier."""
    checks = [
        "each answer obeys the rules",
        "no puzzle has a second answer",
        "no shape repeats",
        "no ID repeats",
    ]
    record = {
        "format": "loopdeck-manifest/1",
        "version": __version__,
        "recipe": deck.origin.get("recipe"),
        "seed": deck.origin.get("seed"),
        "verified": {"puzzles": len(deck.entries), "checks": checks},
    }
    return _manifest_bytes(record, files)


def _manifest_bytes(record: dict[str, Any], files: Mapping[str, bytes]) -> bytes:
    hashes = record.get("files", {}) | {
        name: hashlib.sha256(data).hexdigest() for name, data in files.items()
    }
    return (json.dumps(record | {"files": hashes}, indent=2, ensure_ascii=False) + "\n").encode()


def manifest_beside(deck_path: Path) -> dict[str, Any] | None:
    with suppress(OSError, ValueError, RecursionError, TypeError, KeyError):
        record = json.loads(deck_path.with_name(MANIFEST).read_bytes())
        if isinstance(record["files"], dict) and deck_path.name in record["files"]:
            return dict(record)
    return None


def amended_manifest(deck_path: Path, files: Mapping[Path, bytes]) -> dict[Path, bytes]:
    """What is exported into a built deck's own folder joins its manifest."""
    folder = deck_path.resolve().parent
    beside = {path.name: data for path, data in files.items() if path.resolve().parent == folder}
    record = manifest_beside(deck_path) if beside and MANIFEST not in beside else None
    return {folder / MANIFEST: _manifest_bytes(record, beside)} if record else {}
