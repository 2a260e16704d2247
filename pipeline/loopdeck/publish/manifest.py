"""The manifest beside a built deck: what was exported, and how. The verifier has its own reader."""

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Annotated, Any

import msgspec

from loopdeck._version import __version__
from loopdeck.deck import Deck
from loopdeck.verify.manifest import MANIFEST, digest

#: A path from the deck's folder, which cannot lead out of it.
_Within = Annotated[str, msgspec.Meta(pattern=r"(?s)\A(?!/|\w:|(.*/)?\.\.(/|\Z))[^\\\x00]+\Z")]
#: The same, or from the folder above, where a book of several decks stands.
_Near = Annotated[str, msgspec.Meta(pattern=r"(?s)\A(\.\./)?(?!/|\w:|(.*/)?\.\.(/|\Z))[^\\\x00]+\Z")]
_CHECKS = (
    "each answer obeys the rules",
    "no puzzle has a second answer",
    "no shape repeats",
    "no ID repeats",
)


@dataclass(frozen=True)
class Export:
    """One export into a built folder, in enough detail to make it again."""

    format: str
    output: _Within
    options: dict[str, Any] = field(default_factory=dict)
    #: If it is of chosen puzzles: the ID of each, with its key, by which it is found under a new ID.
    chosen: dict[str, str] = field(default_factory=dict)
    by_build: bool = False
    files: dict[_Within, str] = field(default_factory=dict)

    def with_files(self, files: Mapping[str, bytes]) -> "Export":
        return replace(self, files={name: digest(data) for name, data in files.items()})


@dataclass(frozen=True)
class Manifest:
    format: str = "loopdeck-manifest/1"
    version: str = __version__
    recipe: Any = None
    seed: Any = None
    verified: Any = None
    #: The SHA-256 of the deck and of each export beside it. Those in folders below are free to go.
    files: dict[_Within, str] = field(default_factory=dict)
    exports: tuple[Export, ...] = ()
    #: Exports of an earlier deck that could not be made again.
    stale: dict[_Near, str] = field(default_factory=dict)
    #: Books of this deck and others, each with the `fingerprint` that the deck had when it was made.
    joint: dict[_Near, str] = field(default_factory=dict)

    def joined_by(self, exports: Iterable[Export]) -> "Manifest":
        """Each export takes its files over from any earlier one that wrote them."""
        manifest = self
        for export in exports:
            earlier = (replace(old, files=_without(old.files, export)) for old in manifest.exports)
            manifest = replace(
                manifest,
                files=manifest.files | {name: each for name, each in export.files.items() if "/" not in name},
                exports=(*(old for old in earlier if old.files), export),
                stale=_without(manifest.stale, export),
            )
        return manifest

    def listing(self, name: str, content: bytes) -> "Manifest":
        return replace(self, files=self.files | {name: digest(content)})

    def dumps(self) -> bytes:
        fields = {key: value for key, value in asdict(self).items() if value or key != "joint"}
        return (json.dumps(fields, indent=2, ensure_ascii=False) + "\n").encode()


def _without(hashes: dict[str, str], export: Export) -> dict[str, str]:
    return {name: each for name, each in hashes.items() if name not in export.files}


def new_manifest(deck: Deck) -> Manifest:
    """For a deck that has passed the verifier."""
    verified = {"puzzles": len(deck.entries), "checks": _CHECKS}
    return Manifest(recipe=deck.origin.get("recipe"), seed=deck.origin.get("seed"), verified=verified)


def fingerprint(deck: Deck) -> str:
    """It changes with whatever a book shows, and not with a pin or a note."""
    return digest(json.dumps([deck.digest(), [(each.title, each.author) for each in deck.entries]]).encode())


def manifest_beside(deck_path: Path) -> Manifest | None:
    """None unless the deck is a built one."""
    with suppress(OSError, ValueError, RecursionError, msgspec.ValidationError):
        manifest = msgspec.convert(json.loads(deck_path.with_name(MANIFEST).read_bytes()), Manifest)
        return manifest if deck_path.name in manifest.files else None
    return None


def recorded_books(deck_path: Path, *, built: bool = True) -> dict[str, dict[str, Any]]:
    """The table of each book of the whole deck that stands beside it, by its file's name.
    Without `built`, the recipe's own is left out."""
    exports = [e for e in (manifest_beside(deck_path) or Manifest()).exports if built or not e.by_build]
    books = {}
    for export in exports:
        table = export.options.get("book")
        if export.format in ("book", "paperback") and not export.chosen and isinstance(table, dict):
            file = PurePosixPath(export.output, "book.pdf" if export.format == "paperback" else "")
            books[file.as_posix()] = table
    return books


def amended_manifest(
    deck_path: Path,
    deck: Deck,
    form: str,
    output: Path,
    options: Mapping[str, Any],
    files: Mapping[Path, bytes],
) -> dict[Path, bytes]:
    """What is exported into a built deck's folder joins its manifest, so that edits keep it up to date."""
    folder, place = deck_path.resolve().parent, output.resolve()
    manifest = manifest_beside(deck_path)
    if not manifest or not place.is_relative_to(folder) or place == folder / MANIFEST:
        return {}
    wanted = {name.casefold() for name in options["ids"]}
    export = Export(
        form,
        place.relative_to(folder).as_posix(),
        {key: value for key, value in options.items() if value and key != "ids"},
        {entry.id: entry.key for entry in deck.entries if entry.id.casefold() in wanted},
    )
    # A book's later volumes are beside its output, and not within it.
    paths = {
        Path(os.path.normpath(place / os.path.relpath(path, output))): data for path, data in files.items()
    }
    names = {path.relative_to(folder).as_posix(): data for path, data in paths.items()}
    return {folder / MANIFEST: manifest.joined_by([export.with_files(names)]).dumps()}


def joint_manifest(deck_path: Path, deck: Deck, books: Iterable[Path]) -> dict[Path, bytes]:
    """A book of several decks that is exported among their folders is noted in the manifest of each."""
    folder, manifest = deck_path.resolve().parent, manifest_beside(deck_path)
    near = (book.resolve() for book in books if book.resolve().is_relative_to(folder.parent))
    names = {Path(os.path.relpath(book, folder)).as_posix(): fingerprint(deck) for book in near}
    if not manifest or not names:
        return {}
    stale = {name: each for name, each in manifest.stale.items() if name not in names}
    return {folder / MANIFEST: replace(manifest, joint=manifest.joint | names, stale=stale).dumps()}
