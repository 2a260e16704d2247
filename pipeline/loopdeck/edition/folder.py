"""The files that stand beside a built deck, made afresh whenever the deck changes."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Annotated

from msgspec import Meta

from loopdeck.deck import Deck
from loopdeck.edition.render import ExportOptions, placed, render
from loopdeck.errors import LoopdeckError, Refused
from loopdeck.publish.manifest import Export, Manifest, fingerprint, manifest_beside, new_manifest
from loopdeck.schema import checked
from loopdeck.verify.manifest import MANIFEST, digest, is_intact
from loopdeck.words import some
from loopdeck.workers.context import Context

#: What every built deck has. The paper and the size of the type come from the recipe that it records.
STANDARD = (Export("pdf", ".", by_build=True), Export("atlas", "atlas.html", by_build=True))
_Options = Annotated[ExportOptions, Meta(description="those of `loopdeck export`")]


def edition(
    path: Path, deck: Deck, content: bytes, context: Context, built: Sequence[Export] | None = None
) -> dict[Path, bytes | None]:
    """The exports and manifest for a deck whose `content` has passed the verifier: those that a build
    asks for, and all that were exported into its folder before."""
    folder, old = path.parent, manifest_beside(path) or Manifest()
    plan = _plan(folder, old, built)
    touched = {
        name
        for export in plan
        for name, expected in export.files.items()
        if not export.by_build and (folder / name).is_file() and not is_intact(folder / name, expected)
    }
    made, files, failed = [], dict[str, bytes | None](), set[str]()
    for done, export in enumerate(plan):
        context.progress.update(f"exporting {deck.genre.title}", done, len(plan))
        try:
            remade, fresh = _made(export, deck, folder, context)
        except LoopdeckError as error:
            if export.by_build:
                raise
            context.progress.note(f"The {export.format} export in {folder} cannot be made again: {error}")
            failed.update(export.files)
        else:
            fresh = {name: data for name, data in fresh.items() if name not in touched}
            made.append(remade.with_files(fresh))
            files |= fresh
    for export in old.exports:
        for name, expected in export.files.items():
            if name not in files and name not in failed and is_intact(folder / name, expected):
                files[name] = None  # the picture of a dropped puzzle, say, or a volume too many
    manifest = new_manifest(deck).listing(path.name, content).joined_by(made)
    # What is left was changed by hand, or cannot be made again, or the manifest does not say how.
    left = {
        name: digest((folder / name).read_bytes())
        for name in sorted({*old.files, *touched, *failed} - {*files, path.name})
        if (folder / name).is_file()
    }
    stale = {
        name: each for name, each in old.stale.items() if name not in files and is_intact(folder / name, each)
    }
    if old.files.get(path.name) == digest(content):
        listed_before = {name: each for name, each in left.items() if name in old.files}
        manifest = replace(manifest, files=manifest.files | listed_before, stale=stale)
    else:
        manifest = replace(manifest, stale=stale | left)
    manifest = _with_joint_books(manifest, old, deck, folder, is_build=built is not None)
    if manifest.stale:
        names = some([*manifest.stale])
        context.progress.note(f"Older than the deck, so export again or delete: {names}, in {folder}.")
    return {folder / name: data for name, data in files.items()} | {folder / MANIFEST: manifest.dumps()}


def _with_joint_books(
    manifest: Manifest, old: Manifest, deck: Deck, folder: Path, is_build: bool
) -> Manifest:
    """An edit has only one of their decks to hand, so it marks them as stale. A build renews its own."""
    book, now = deck.origin.get("recipe", {}).get("book"), fingerprint(deck)
    decks = book.get("decks") if isinstance(book, dict) else None
    is_joint = isinstance(decks, list) and folder.resolve().name in decks
    built = ["../book.pdf", *["../cover.pdf"] * ("cover" in book)] if is_joint else []
    joint = old.joint | dict.fromkeys(built, now) if is_build else dict.fromkeys(built, "") | old.joint
    stale = {name: each for name, each in manifest.stale.items() if name not in joint}
    for name, then in joint.items():
        if then != now and (folder / name).is_file():
            stale[name] = digest((folder / name).read_bytes())
    return replace(manifest, joint=joint, stale=stale)


def _plan(folder: Path, old: Manifest, built: Sequence[Export] | None) -> list[Export]:
    """An export whose files have all been deleted is not wanted any more. A build's own come first for
    an edit, which respects what was exported over them; for a build they come last."""
    theirs = [e for e in old.exports if not e.by_build and any((folder / name).is_file() for name in e.files)]
    if built is not None:
        places = {(export.format, export.output) for export in built}
        return [*(export for export in theirs if (export.format, export.output) not in places), *built]
    recorded = [*(export for export in old.exports if export.by_build), *theirs]
    places = {(export.format, export.output) for export in recorded}
    return [*(export for export in STANDARD if (export.format, export.output) not in places), *recorded]


def _made(export: Export, deck: Deck, folder: Path, context: Context) -> tuple[Export, dict[str, bytes]]:
    if export.chosen:
        keys = {entry.id: entry.key for entry in deck.entries}
        ids = {key: name for name, key in keys.items()}
        names = (ids.get(key, name) for name, key in export.chosen.items())
        export = replace(export, chosen={name: keys[name] for name in names if name in keys})
        if not export.chosen:
            raise Refused("its puzzles have left the deck")
    options = checked(export.options | {"ids": [*export.chosen]}, _Options, "options")
    files = placed(PurePosixPath(export.output), render(deck, export.format, options, context, folder))
    return export, {name.as_posix(): data for name, data in files.items()}
