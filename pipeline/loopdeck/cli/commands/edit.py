"""`loopdeck edit`: shaping a deck."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from loopdeck.cli import options
from loopdeck.cli.output import say
from loopdeck.cli.progress import working
from loopdeck.deck import Deck, Hints, edits
from loopdeck.errors import InputError, quoted
from loopdeck.jobs import edit, telling
from loopdeck.jobs.import_ import add, arrivals
from loopdeck.jobs.regrade import regrade
from loopdeck.words import listed, some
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
    _tell(partial(telling.drop, deck, ids))


@command.command("move")
@options.deck_file
@click.argument("name", metavar="ID")
@click.option("--before", metavar="ID", help="Put it just before this puzzle.")
@click.option("--after", metavar="ID", help="Put it just after this puzzle.")
def _move(deck: Path, name: str, before: str | None, after: str | None) -> None:
    """Move a puzzle in the published order, and among the games."""
    _tell(partial(telling.move, deck, name, before, after))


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
    _tell(partial(telling.pin, deck, ids))


@command.command("unpin")
@options.deck_file
@_ids
def _unpin(deck: Path, ids: tuple[str, ...]) -> None:
    """Let pinned puzzles be replaced or dropped again."""
    _tell(partial(telling.unpin, deck, ids))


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
        lines = telling.edited(
            deck, lambda old: add(old, new, context, skip_broken=skip_broken, seconds=timeout), context
        )
    say("\n".join(lines))


@command.command("regrade")
@options.deck_file
@click.option("--hints", is_flag=True, help="Write every hint afresh too, even a reworded one.")
@click.option("--id", "names", metavar="ID", multiple=True, help="Only this puzzle. May be repeated.")
def _regrade(deck: Path, hints: bool, names: tuple[str, ...]) -> None:
    """Grade every puzzle with today's solver, and mend wrong answers and stale hints."""
    with working() as context:
        lines = telling.edited(
            deck,
            lambda old: regrade(old, context, hints=hints, earlier=edit.earlier_decks(deck), names=names),
            context,
        )
    say("\n".join(lines))


@command.command("undo")
@options.deck_file
def _undo(deck: Path) -> None:
    """Bring back the deck as it was before the last command that changed it."""
    _tell(partial(telling.undo, deck))


@command.command("redo")
@options.deck_file
def _redo(deck: Path) -> None:
    """Bring back what the last undo took away."""
    _tell(partial(telling.redo, deck))


def _run(path: Path, change: edit.Change, *done: str) -> None:
    _tell(lambda context: telling.edited(path, change, context, *done))


def _tell(job: Callable[[Context], list[str]]) -> None:
    with working() as context:
        lines = job(context)
    say("\n".join(lines))
