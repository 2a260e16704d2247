"""`loopdeck edit`: shaping a deck."""

from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path

import click

from loopdeck.cli import options
from loopdeck.cli.output import say
from loopdeck.cli.progress import working
from loopdeck.deck import Deck, Hints, edits
from loopdeck.errors import InputError, quoted
from loopdeck.jobs import telling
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


def _verb(name: str) -> Callable[[Callable[..., list[str]]], click.Command]:
    """A verb is given a deck's file and a context to work in, and returns the lines to print."""

    def register(job: Callable[..., list[str]]) -> click.Command:
        @wraps(job)
        def run(**given: object) -> None:
            with working() as context:
                lines = job(context, **given)
            say("\n".join(lines))

        return command.command(name)(options.deck_file(run))

    return register


@_verb("drop")
@_ids
def _drop(context: Context, deck: Path, ids: tuple[str, ...]) -> list[str]:
    """Take puzzles out. Their shapes will not be made again."""
    return telling.drop(deck, ids, context)


@_verb("move")
@click.argument("name", metavar="ID")
@click.option("--before", metavar="ID", help="Put it just before this puzzle.")
@click.option("--after", metavar="ID", help="Put it just after this puzzle.")
def _move(context: Context, deck: Path, name: str, before: str | None, after: str | None) -> list[str]:
    """Move a puzzle in the published order, and among the games."""
    return telling.move(deck, name, before, after, context)


@_verb("sort")
def _sort(context: Context, deck: Path) -> list[str]:
    """Put each size in rising order of score, or deal the games so. Pinned puzzles keep their places."""
    return telling.edited(deck, edits.sort, context, "Sorted, gentlest first.")


@_verb("rename")
@click.argument("name", metavar="ID")
@click.argument("new", metavar="NEW")
def _rename(context: Context, deck: Path, name: str, new: str) -> list[str]:
    """Give a puzzle another ID."""
    return telling.edited(deck, lambda old: edits.rename(old, name, new), context)


@_verb("renumber")
def _renumber(context: Context, deck: Path) -> list[str]:
    """Number the puzzles from 1, in their order."""
    return telling.edited(deck, edits.renumber, context)


@_verb("pin")
@_ids
def _pin(context: Context, deck: Path, ids: tuple[str, ...]) -> list[str]:
    """Keep puzzles from being replaced or dropped."""
    return telling.pin(deck, ids, context)


@_verb("unpin")
@_ids
def _unpin(context: Context, deck: Path, ids: tuple[str, ...]) -> list[str]:
    """Let pinned puzzles be replaced or dropped again."""
    return telling.unpin(deck, ids, context)


@_verb("set")
@click.option("--id", "names", metavar="ID", multiple=True, help="The puzzle. May be repeated.")
@click.argument("pairs", metavar="KEY=VALUE...", nargs=-1, required=True)
def _set(context: Context, deck: Path, names: tuple[str, ...], pairs: tuple[str, ...]) -> list[str]:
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
    return telling.edited(deck, change, context, f"Set the {texts} of {some(names) or 'the deck'}.")


@_verb("add")
@options.inputs
@click.option("--skip-broken", is_flag=True, help="Leave out boards that are broken or repeats.")
@options.timeout
def _add(
    context: Context, deck: Path, inputs: tuple[str, ...], skip_broken: bool, timeout: float
) -> list[str]:
    """Add other decks and boards at the end, with their hints, titles and keys."""
    change = partial(add, new=arrivals(inputs), context=context, skip_broken=skip_broken, seconds=timeout)
    return telling.edited(deck, change, context)


@_verb("regrade")
@click.option("--hints", is_flag=True, help="Write every hint afresh too, even a reworded one.")
@click.option("--id", "names", metavar="ID", multiple=True, help="Only this puzzle. May be repeated.")
def _regrade(context: Context, deck: Path, hints: bool, names: tuple[str, ...]) -> list[str]:
    """Grade every puzzle with today's solver, and mend wrong answers and stale hints."""
    return telling.edited(deck, lambda old: regrade(old, context, hints=hints, names=names), context)


@_verb("undo")
def _undo(context: Context, deck: Path) -> list[str]:
    """Bring back the deck as it was before the last command that changed it."""
    return telling.undo(deck, context)


@_verb("redo")
def _redo(context: Context, deck: Path) -> list[str]:
    """Bring back what the last undo took away."""
    return telling.redo(deck, context)
