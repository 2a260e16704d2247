"""`loopdeck edit`: shaping a deck."""

from pathlib import Path

import click

from loopdeck.cli import options
from loopdeck.cli.output import say
from loopdeck.cli.progress import working
from loopdeck.deck import Deck, Hints, edits
from loopdeck.errors import InputError, quoted
from loopdeck.jobs import edit
from loopdeck.jobs.import_ import add, arrivals
from loopdeck.jobs.regrade import regrade
from loopdeck.words import counted, listed, some
from loopdeck.workers.context import Context

_ids = click.argument("ids", metavar="ID...", nargs=-1, required=True)


@click.group("edit")
def command() -> None:
    """Drop, move, sort, rename, pin, reword or add puzzles; undo and redo.

    The old deck is always kept. In a built folder, the exports and the manifest follow each edit.
    Where two puzzles share an ID, RT03#2 means the second.

    \b
    Example:
      loopdeck edit move generated/round-trip/deck.json RT31 --before RT28
    """


@command.command("drop")
@options.deck_file
@_ids
def _drop(deck: Path, ids: tuple[str, ...]) -> None:
    """Take puzzles out. Their shapes will not be made again."""
    _run(deck, lambda old: edits.drop(old, ids))


@command.command("move")
@options.deck_file
@click.argument("name", metavar="ID")
@click.option("--before", metavar="ID", help="Put it just before this puzzle.")
@click.option("--after", metavar="ID", help="Put it just after this puzzle.")
def _move(deck: Path, name: str, before: str | None, after: str | None) -> None:
    """Move a puzzle in the published order, and among the games."""
    side = f"before {before}" if after is None else f"after {after}"
    _run(deck, lambda old: edits.move(old, name, before=before, after=after), f"{name} now comes {side}.")


@command.command("sort")
@options.deck_file
def _sort(deck: Path) -> None:
    """Put each size in rising order of score, or deal the games so. Pinned puzzles keep their places."""
    _run(deck, edits.sort, "Sorted, gentlest first.")


@command.command("rename")
@options.deck_file
@click.argument("name", metavar="ID")
@click.argument("new", metavar="NEW")
def _rename(deck: Path, name: str, new: str) -> None:
    """Give a puzzle another ID."""
    _run(deck, lambda old: edits.rename(old, name, new))


@command.command("renumber")
@options.deck_file
def _renumber(deck: Path) -> None:
    """Number the puzzles from 1, in their order."""
    _run(deck, edits.renumber)


@command.command("pin")
@options.deck_file
@_ids
def _pin(deck: Path, ids: tuple[str, ...]) -> None:
    """Keep puzzles from being replaced or dropped."""
    _run(deck, lambda old: edits.pin(old, ids), f"Pinned: {some(ids)}.")


@command.command("unpin")
@options.deck_file
@_ids
def _unpin(deck: Path, ids: tuple[str, ...]) -> None:
    """Let pinned puzzles be replaced or dropped again."""
    _run(deck, lambda old: edits.unpin(old, ids), f"Unpinned: {some(ids)}.")


@command.command("set")
@options.deck_file
@click.option("--id", "names", metavar="ID", multiple=True, help="The puzzle. May be repeated.")
@click.argument("pairs", metavar="KEY=VALUE...", nargs=-1, required=True)
def _set(deck: Path, names: tuple[str, ...], pairs: tuple[str, ...]) -> None:
    """Set the deck's title or imprint; with --id, a puzzle's title, author, note, gentle or strong.

    A note is never shown to players. An empty value takes the text away.

    \b
    Example:
      loopdeck edit set deck.json --id RT07 title="The long way round" note="for the cover"
    """
    values = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f'{quoted(pair)} is not KEY=VALUE; quote words with spaces, as in title="A b"')
        if key.strip() in values:
            raise InputError(f"{quoted(key)} is given twice")
        values[key.strip()] = value

    def change(old: Deck) -> Deck:
        for name in names or [None]:
            old = edits.set_values(old, values, name)
        return old

    texts = listed(f"{key} hint" if key in Hints._fields else key for key in values)
    _run(deck, change, f"Set the {texts} of {some(names) or 'the deck'}.")


@command.command("add")
@options.deck_file
@options.inputs
@click.option("--skip-broken", is_flag=True, help="Leave out boards that are broken or repeats.")
@options.timeout
def _add(deck: Path, inputs: tuple[str, ...], skip_broken: bool, timeout: float) -> None:
    """Add other decks and boards at the end, with their hints, titles and keys."""
    new = arrivals(inputs)
    with working() as context:
        lines = _edited(
            deck, lambda old: add(old, new, context, skip_broken=skip_broken, seconds=timeout), context
        )
    say(lines)


@command.command("regrade")
@options.deck_file
@click.option("--hints", is_flag=True, help="Write every hint afresh too, even a reworded one.")
@click.option("--id", "names", metavar="ID", multiple=True, help="Only this puzzle. May be repeated.")
def _regrade(deck: Path, hints: bool, names: tuple[str, ...]) -> None:
    """Grade every puzzle with today's solver, and mend wrong answers and stale hints."""
    with working() as context:
        lines = _edited(
            deck,
            lambda old: regrade(old, context, hints=hints, earlier=edit.earlier_decks(deck), names=names),
            context,
        )
    say(lines)


@command.command("undo")
@options.deck_file
def _undo(deck: Path) -> None:
    """Bring back the deck as it was before the last command that changed it."""
    with working() as context:
        restored = edit.undo(deck, context)
    say(f"{deck} is back as it was before its last edit{_holding(restored)}.")


@command.command("redo")
@options.deck_file
def _redo(deck: Path) -> None:
    """Bring back what the last undo took away."""
    with working() as context:
        restored = edit.redo(deck, context)
    say(f"{deck} is back as it was before the undo{_holding(restored)}.")


def _holding(deck: Deck | None) -> str:
    return f", with {_size(deck)}" if deck else ""


def _run(path: Path, change: edit.Change, *done: str) -> None:
    with working() as context:
        lines = _edited(path, change, context, *done)
    say(lines)


def _edited(path: Path, change: edit.Change, context: Context, *done: str) -> str:
    """Make the change, and give what is to be said of it."""
    seen: list[Deck] = []

    def watched(old: Deck) -> Deck:
        seen[:] = [old]
        return change(old)

    deck = edit.edit_file(path, watched, context)
    return "\n".join([*done, *_differences(seen[0], deck), f"{path}: {_size(deck)}"])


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
