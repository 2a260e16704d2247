"""Edits that say what they did, in the same lines at a terminal and at the desk."""

from collections.abc import Sequence
from pathlib import Path

from loopdeck.deck import Deck, Entry, edits
from loopdeck.jobs import edit
from loopdeck.words import counted, some
from loopdeck.workers.context import Context


def edited(path: Path, change: edit.Change, context: Context, *done: str) -> list[str]:
    """Make any change to a deck's file. `done` is what the two decks would not show."""
    seen: list[Deck] = []

    def watched(old: Deck) -> Deck:
        seen[:] = [old]
        return change(old)

    deck = edit.edit_file(path, watched, context)
    return [*done, *_differences(seen[0], deck), f"{path}: {_size(deck)}"]


def drop(path: Path, names: Sequence[str], context: Context) -> list[str]:
    return edited(path, lambda old: edits.drop(old, names), context)


def pin(path: Path, names: Sequence[str], context: Context) -> list[str]:
    return edited(path, lambda old: edits.pin(old, names), context, f"Pinned: {some(names)}.")


def unpin(path: Path, names: Sequence[str], context: Context) -> list[str]:
    return edited(path, lambda old: edits.unpin(old, names), context, f"Unpinned: {some(names)}.")


def move(path: Path, name: str, before: str | None, after: str | None, context: Context) -> list[str]:
    done = f"{name} now comes {f'before {before}' if after is None else f'after {after}'}."
    return edited(path, lambda old: edits.move(old, name, before=before, after=after), context, done)


def undo(path: Path, context: Context) -> list[str]:
    return [f"{path} is back as it was before its last edit{_holding(edit.undo(path, context))}."]


def redo(path: Path, context: Context) -> list[str]:
    return [f"{path} is back as it was before the undo{_holding(edit.redo(path, context))}."]


def swap_words(old: Entry, new: Entry) -> str:
    was, now = (f"{e.grade.level} {e.grade.score:.2f}" if e.grade else "ungraded" for e in (old, new))
    return f"{new.id}: was {was}, now {now}"


def _holding(deck: Deck | None) -> str:
    return f", with {_size(deck)}" if deck else ""


def _differences(old: Deck, new: Deck) -> list[str]:
    was, stays = {id(entry.puzzle): entry for entry in old.entries}, {id(e.puzzle) for e in new.entries}
    pairs = [(was[id(entry.puzzle)], entry) for entry in new.entries if id(entry.puzzle) in was]
    changes = {
        "Dropped": [entry.id for entry in old.entries if id(entry.puzzle) not in stays],
        "Added": [entry.id for entry in new.entries if id(entry.puzzle) not in was],
        "Renamed": [f"{a.id} to {b.id}" for a, b in pairs if a.id != b.id],
        "New levels": [
            f"{b.id} {b.grade.level}" for a, b in pairs if b.grade and (a.grade or [""])[0] != b.grade.level
        ],
    }
    lines = [f"{heading}: {some(items)}." for heading, items in changes.items() if items]
    if new.games != old.games and not changes["Renamed"]:
        how = "dealt again, gentlest first" if changes["Dropped"] or changes["Added"] else "now"
        lines.append(f"The games are {how}: {some(['/'.join(game) for game in new.games]) or 'none'}.")
    return lines


def _size(deck: Deck) -> str:
    return counted(len(deck.entries), deck.genre.noun)
