"""Editing a deck's file: under its lock, with its history, and with the exports beside it."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from loopdeck.deck import Deck, load_deck, read_deck
from loopdeck.deck.doubts import wrong_hint
from loopdeck.edition.chapter_notes import chapter_notes
from loopdeck.edition.folder import edition
from loopdeck.errors import InputError, Refused, at
from loopdeck.files import history
from loopdeck.files.reading import decode
from loopdeck.files.writing import ChangedMeanwhile, as_private_as, check_writable, current, write_files
from loopdeck.jobs.verify import Verification, verified_bytes, verify_deck
from loopdeck.publish.manifest import manifest_beside, recorded_books
from loopdeck.verify import check_manifest
from loopdeck.verify.manifest import MANIFEST
from loopdeck.workers.context import Context

Change = Callable[[Deck], Deck]


def edit_file(path: Path, change: Change, context: Context, *, proving: bool = False) -> Deck:
    """Change a deck file. A broken deck may be edited, or it could not be mended; but with `proving`
    the change must leave it sound, or at least less broken."""
    check_writable(path)
    try:
        return _edit(path, change, context, proving)
    except ChangedMeanwhile:
        context.progress.note(f"{path} was changed meanwhile, so this edit starts again from the new file.")
        return _edit(path, change, context, proving)


def _edit(path: Path, change: Change, context: Context, proving: bool) -> Deck:
    with history.locked(path):
        before, old = read_deck(path, tolerant=True)[:2]
        with at(str(path)):
            deck = change(before)
        content, files = deck.rewritten(before, old), dict[Path, bytes | None]()
        manifest = manifest_beside(path)
        if manifest and _as_published(deck) == _as_published(before) and not check_manifest(path)[1]:
            files = {path.with_name(MANIFEST): manifest.listing(path.name, content).dumps()}
        elif manifest or proving:
            result = _verification(deck, content, context)
            faults = len(result.problems)
            if proving and faults and faults >= len(_verification(before, old, context).problems):
                raise result.error()
            files = _exports(path, deck, content, result, context)
        write_files({path: content, **files}, unchanged={path: old})
    for notice in before.notices:
        context.progress.note(notice)
    _tell_of_books(path, before, deck, context)
    unchanged = {(entry.solution, entry.hints) for entry in before.entries if entry.hints}
    for entry in deck.entries:
        if entry.hints and (entry.solution, entry.hints) not in unchanged and (fault := wrong_hint(entry)):
            context.progress.note(f"Warning: {entry.id} {fault}.")
    if content == old:
        context.progress.note(f"{path} was already so.")
    return replace(deck, notices=())


def _tell_of_books(path: Path, before: Deck | None, after: Deck | None, context: Context) -> None:
    if before and after:
        for note in chapter_notes(recorded_books(path), before, after):
            context.progress.note(note)


def _as_published(deck: Deck) -> Deck:
    """Without what is the editor's alone: a pin or a note calls for no new exports."""
    entries = (replace(entry.bare(), title=entry.title, author=entry.author) for entry in deck.entries)
    return replace(deck, entries=tuple(entries))


def _verification(deck: Deck, content: bytes, context: Context) -> Verification:
    return verify_deck(deck, json.loads(decode(content)), context)


def _exports(
    path: Path, deck: Deck, content: bytes, result: Verification, context: Context
) -> dict[Path, bytes | None]:
    if result.ok:
        return edition(path, deck, content, context) if manifest_beside(path) else {}
    first = result.problems[0]
    context.progress.note(
        f"The deck does not verify ({first.id}: {first.message}), so nothing is exported until it is mended."
    )
    return {}


def save(
    deck: Deck, path: Path, context: Context, expected: bytes | None = None, originals: Iterable[Path] = ()
) -> bytes:
    """Verify a deck and write it: over anything, or only over the `expected` content. Gives the new one.
    It is as private as the `originals` that it came from."""
    check_writable(path)
    content = verified_bytes(deck, context)
    with history.locked(path):
        before, exports = None, {}
        if manifest_beside(path):
            before, exports = _readable(path), edition(path, deck, content, context)
        files = as_private_as(originals, {path: content}) | exports
        write_files(files, unchanged={path: expected} if expected else None)
    _tell_of_books(path, before, deck, context)
    return content


def undo(path: Path, context: Context) -> Deck | None:
    """Bring back the newest version in a file's history. That may be an input that was no deck."""
    check_writable(path)
    with history.locked(path):
        version = next((each for each in history.versions(path) if not each.undone), None)
        if not version:
            raise Refused(history.end_note(path) or f"{path}: there is no earlier version to go back to")
        now = current(path)
        deck, kept = _restore(path, now, version, context)
    if end := history.end_note(path):
        context.progress.note(end)
    if now is None:
        return deck
    if version.successor and not version.gave_way_to(now):
        context.progress.note(
            f"Warning: {path} has changed since that edit, by hand or by another program, "
            "and those changes are undone too."
        )
    context.progress.note(f"`edit redo` brings back the version that was undone, which is kept as {kept}")
    return deck


def redo(path: Path, context: Context) -> Deck | None:
    """Bring back what the last undo took away."""
    check_writable(path)
    with history.locked(path):
        now = current(path)
        if version := history.to_redo(path, now):
            return _restore(path, now, version, context)[0]
        last = next((each.file for each in history.versions(path) if each.undone), None)
    why = f", as it has changed since. The last version that was undone is kept as {last}"
    raise Refused(f"{path}: there is nothing to redo{why if last else ''}")


def _restore(
    path: Path, now: bytes | None, version: history.Version, context: Context
) -> tuple[Deck | None, Path]:
    """Swap a file with one of its versions. Gives the deck that is back, and where the other is kept."""
    content, deck = current(version.file) or b"", _readable(version.file)
    kept = history.next_place(path, content, undone=not version.undone)
    files, before = {kept: now, path: content, version.file: None}, None
    if deck and manifest_beside(path):
        before = _readable(path)
        files |= _exports(path, deck, content, _verification(deck, content, context), context)
    write_files(files, unchanged={path: now}, history=False)
    _tell_of_books(path, before, deck, context)
    return deck, kept


def _readable(path: Path) -> Deck | None:
    with suppress(InputError):
        return load_deck(path, tolerant=True)
    return None
