"""The public API: a thin, stable face on the pipeline. Results are plain data, as in the JSON output."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from loopdeck.api.board import Board
from loopdeck.api.calling import File, is_content, several, working
from loopdeck.api.deck import Deck
from loopdeck.deck import Deck as StoredDeck
from loopdeck.deck import read_deck
from loopdeck.edition.render import ExportOptions
from loopdeck.errors import InputError, quoted, suggestion
from loopdeck.formats import inputs, sketch
from loopdeck.formats.headless import rows_are
from loopdeck.generator import driver
from loopdeck.genres import genre_named
from loopdeck.jobs import build as building
from loopdeck.jobs import design as designing
from loopdeck.jobs import edit
from loopdeck.jobs import export as exporting
from loopdeck.jobs.generate import excluded_shapes
from loopdeck.jobs.verify import verified_bytes
from loopdeck.recipe import one_shelf
from loopdeck.recipe.sentences import words_table


def generate(
    genre: str,
    *,
    size: str | None = None,
    count: int | None = None,
    seed: int | None = None,
    grade: str | None = None,
    exclude: Iterable[File] = (),
    jobs: int = 1,
    **shelf: Any,
) -> Deck:
    """A verified deck. Further keywords are a recipe's shelf keys, such as `blocked=2` or `coverage=0.9`."""
    recipe = one_shelf(
        genre, size=size, count=count, seed=seed, grade=grade, exclude=several(exclude), **shelf
    )
    with working(jobs) as context:
        deck = driver.generate(recipe, excluded_shapes(recipe), context)
        verified_bytes(deck, context, made=deck.entries)
    return Deck(deck)


def design(
    sketches: File | Iterable[File],
    *,
    count: int | None = None,
    seed: int | None = None,
    grade: str | None = None,
    pick: int = 1,
    genre: str | None = None,
    jobs: int = 1,
    **shelf: Any,
) -> Deck:
    """Sketches, finished into a verified deck. A string of several lines is taken as the sketch itself."""
    options = {"count": count, "seed": seed, "grade": grade, **shelf}
    given, ideas, decks = designing.given(options), list[sketch.Idea](), list[StoredDeck]()
    with rows_are(genre):
        for source in several(sketches):
            if is_content(source):
                ideas += sketch.complete(sketch.ideas_in(source, chosen_by_tool=given, decks=decks))
            else:
                ideas += sketch.read_ideas([source], given, decks)
    with working(jobs) as context:
        deck = designing.design(ideas, options, context, pick, decks=decks).deck
        verified_bytes(deck, context, made=deck.entries)
    return Deck(deck)


def build(
    recipe: File | None = None,
    *,
    out: File = ".",
    seed: int | None = None,
    force: bool = False,
    jobs: int = 1,
    top_up: bool = False,
    playtest: File | None = None,
) -> list[Deck]:
    """What `loopdeck build` does."""
    path, times = (None if file is None else Path(file) for file in (recipe, playtest))
    with working(jobs) as context:
        built = building.build(path, Path(out), seed, force, context, top_up=top_up, playtest=times)
    return [*map(load, built)]


def export(
    deck: File | Iterable[File],
    format: str,
    output: File,
    *,
    ids: str | Iterable[str] = (),
    book: File | None = None,
    **options: Any,
) -> list[Path]:
    """What `loopdeck export` does, with its options as keywords. Gives the files that were written."""
    known = ("paper", "large_print", "start", "until", "url", "width", "book")
    for key in options.keys() - known:
        raise InputError(f"unknown option {quoted(key)}; {suggestion(key, known)}")
    if isinstance(deck, Deck):
        raise InputError("export takes a deck's file, so save the deck first")
    texts = ("start", "until", "url", "width")  # as if typed, so a date will do
    options |= {key: str(options[key]) for key in texts if options.get(key)}
    with working() as context:
        # An absolute path cannot be "-", so the result is always a list of files.
        written = exporting.export(
            [*map(Path, several(deck))],
            format,
            Path(output).absolute(),
            context,
            ExportOptions(ids=several(ids), **options),
            None if book is None else Path(book),
        )
    assert isinstance(written, list)
    return written


def words_for(genre: str, *others: str) -> dict[str, Any]:
    """The [words] table that `loopdeck recipe --words` prints."""
    return words_table([*map(genre_named, (genre, *others))])


def load(path: File, *, tolerant: bool = False) -> Deck:
    """A deck file. Loading does not verify it. With `tolerant`, it may have puzzles that cannot be read,
    for you to drop or replace."""
    deck, content, _ = read_deck(Path(path), tolerant=tolerant)
    return Deck(deck, {Path(path).resolve(): content})


def read(source: File, *, open_totals: bool = False, genre: str | None = None) -> list[Board]:
    """The boards of a file or a puzz.link URL; a string of several lines is taken as the content itself.
    With `open_totals`, a card that is still being set may lack H or V. `genre` is the game of rows that
    have no heading."""
    with rows_are(genre):
        if is_content(source):
            return [*map(Board, inputs.complete(sketch.as_played(str(source), open_totals=open_totals)))]
        return [*map(Board, sketch.read_as_played([str(source)], open_totals))]


def undo(path: File) -> None:
    """What `loopdeck edit undo` does."""
    with working() as context:
        edit.undo(Path(path), context)


def redo(path: File) -> None:
    """What `loopdeck edit redo` does."""
    with working() as context:
        edit.redo(Path(path), context)
