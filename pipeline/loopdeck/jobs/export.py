"""A verified deck in each export format."""

import os
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from loopdeck.deck import Deck, read_deck
from loopdeck.edition.atlas import atlas, without_stock_hints
from loopdeck.edition.book import BOOK_FORMATS, book_for, render_book
from loopdeck.edition.example import example
from loopdeck.edition.review import warn_of_mistakes
from loopdeck.edition.study import explanations, graded_deck
from loopdeck.errors import InputError, at, quoted, suggestion
from loopdeck.files.history import locked
from loopdeck.files.reading import STANDARD_STREAM
from loopdeck.files.writing import check_writable, write_files
from loopdeck.formats import board_csv, board_text, penpa, puzzlink, pzprv3
from loopdeck.jobs.daily import Run, export_daily
from loopdeck.jobs.verify import verify_json
from loopdeck.publish.manifest import amended_manifest
from loopdeck.publish.print.kit import print_kit
from loopdeck.publish.print.pictures import pictures
from loopdeck.publish.print.press import printed_texts
from loopdeck.publish.print.typeface import Typeface
from loopdeck.publish.print.volume import together
from loopdeck.publish.print.volumes import Name, named
from loopdeck.recipe import PAPERS
from loopdeck.recipe.book import fonts_of
from loopdeck.words import listed
from loopdeck.workers.context import Context

_TEXT_WRITERS = {
    "text": board_text.write,
    "csv": board_csv.write,
    "puzzlink": puzzlink.write,
    "penpa": penpa.write,
}
_FOLDERS = ("paperback", "pdf", "svg", "png", "pzprv3", "daily")
FORMATS = ("atlas", "book", "cover", *_FOLDERS, *_TEXT_WRITERS)


@dataclass(frozen=True)
class ExportOptions:
    """All that shapes an export besides the deck, as plain values that a manifest can record."""

    #: None leaves the paper, and False the size of the type, to the deck's recipe.
    paper: str | None = None
    large_print: bool = False
    #: Only these puzzles; with none, all.
    ids: Sequence[str] = ()
    #: For a daily: its first and last dates, and the address at which its folder is served.
    start: str = ""
    until: str = ""
    url: str = ""
    #: For a book: its table, whose files are found from the deck's folder.
    book: dict[str, Any] | None = None

    @property
    def book_table(self) -> dict[str, Any]:
        return (self.book or {}) | ({"large_print": True} if self.large_print else {})


#: One file, a book's volumes, or a folder's files by name.
Rendered = bytes | list[bytes] | dict[str, bytes]


def file_name(puzzle_id: str) -> str:
    """An ID as a file name that cannot leave its folder, or be mistaken for another ID's answer."""
    unsafe = r"[^\w -]|-(?=answer$)|^ | $|^(?=(?:con|prn|aux|nul|com\d|lpt\d)$)."
    return re.sub(
        unsafe, lambda match: "".join(f"%{byte:02X}" for byte in match[0].encode()), puzzle_id, flags=re.I
    )


def chosen(deck: Deck, ids: Sequence[str]) -> Deck:
    """The deck cut down to these puzzles, in its own order, with the games that are still whole."""
    if not ids:
        return deck
    known, wanted = {entry.id.casefold() for entry in deck.entries}, {name.casefold() for name in ids}
    for name in ids:
        if name.casefold() not in known:
            span = f"{deck.entries[0].id} to {deck.entries[-1].id}"
            raise InputError(f"no {deck.genre.noun} has the ID {quoted(name)}; they run from {span}")
    return replace(
        deck,
        entries=tuple(entry for entry in deck.entries if entry.id.casefold() in wanted),
        games=tuple(game for game in deck.games if wanted.issuperset(map(str.casefold, game))),
    )


def render(deck: Deck, form: str, options: ExportOptions, context: Context, folder: Path) -> Rendered:
    """For a deck that has passed the verifier, and is kept in `folder`."""
    part = chosen(deck, options.ids)
    if form in _TEXT_WRITERS:
        return _TEXT_WRITERS[form](part).encode()
    if form == "pzprv3":
        return {f"{file_name(entry.id)}.txt": pzprv3.write(entry).encode() for entry in part.entries}
    if form == "atlas":
        return atlas(chosen(without_stock_hints(deck), options.ids), example(deck), context)
    if form == "pdf":
        recipe = deck.origin.get("recipe", {})
        recorded = next((name for name in PAPERS if name == str(recipe.get("paper")).lower()), PAPERS[0])
        large_print = options.large_print or recipe.get("large_print") is True
        paper = options.paper or recorded
        return print_kit(graded_deck(part), example(deck), partial(explanations, context), paper, large_print)
    if form in BOOK_FORMATS:
        return render_book([deck], form, options.book_table, folder, context, options.ids)
    files = {}
    for done, entry in enumerate(part.entries, 1):
        for suffix, content in zip(("", "-answer"), pictures(entry, form), strict=True):
            files[f"{file_name(entry.id)}{suffix}.{form}"] = content
        context.progress.update("drawing", done, len(part.entries))
    return files


def placed(output: Name, content: Rendered) -> dict[Name, bytes]:
    if isinstance(content, dict):
        return {output / name: data for name, data in content.items()}
    return named(output, content if isinstance(content, list) else [content])


def export(
    source: Path | Sequence[Path],
    form: str,
    output: Path,
    context: Context,
    options: ExportOptions | None = None,
    book: Path | None = None,
) -> bytes | list[Path]:
    """Verify deck files, then write them in a format. Gives the files written, or for `-` their content."""
    paths = source if isinstance(source, Sequence) else [source]
    options = options or ExportOptions()
    _check_request(paths, form, output, options)
    if book and form not in BOOK_FORMATS:
        raise InputError(f"--book is only for the {listed(BOOK_FORMATS)} formats")
    run = Run.parse(options.start, options.until, options.url) if form == "daily" else None
    decks, contents, data = zip(*map(read_deck, paths), strict=True)
    path, deck = paths[0], decks[0]
    wanted = {id(entry) for entry in chosen(together(decks), options.ids).entries}
    parts = [replace(each, entries=tuple(e for e in each.entries if id(e) in wanted)) for each in decks]
    for notice in (notice for each in decks for notice in each.notices):
        context.progress.note(notice)
    if form in BOOK_FORMATS:
        options = replace(options, book=book_for(path, decks, book))
    if form in (*BOOK_FORMATS, "pdf"):
        typeface = Typeface(fonts_of(options.book_table, path.parent))
        for place, part in zip(paths, parts, strict=True):
            with at(str(place)):
                typeface.check(printed_texts(part))
    for place, each, stored in zip(paths, decks, data, strict=True):
        if not (result := verify_json(stored, each.genre.name, context)).ok:
            raise result.error(f"{place}" if len(paths) > 1 else "the deck")
    if form not in (*_TEXT_WRITERS, "svg", "png", "pzprv3"):  # these show no grade or hint
        for part in parts:
            warn_of_mistakes(part, context)
    if run:  # its schedule is its record, so it joins no manifest
        offered = chosen(without_stock_hints(deck), options.ids).entries
        return export_daily(deck, path, offered, example(deck), output, run, context)
    if len(decks) > 1:
        files = placed(
            output, render_book(decks, form, options.book_table, path.parent, context, options.ids)
        )
    else:
        files = placed(output, render(deck, form, options, context, path.parent))
    if output == STANDARD_STREAM:
        if len(files) > 1:
            raise InputError(f"the book has {len(files)} volumes, so it cannot go to standard output")
        return files[output]
    with locked(path):
        # An edit renews what its deck's manifest lists, and has only that deck to hand.
        manifest = (
            amended_manifest(path, deck, form, output, asdict(options), files) if len(decks) == 1 else {}
        )
        write_files(files | manifest, unchanged={path: contents[0]} if manifest else None)
    return list(files)


def _check_request(paths: Sequence[Path], form: str, output: Path, options: ExportOptions) -> None:
    """What can be refused without the deck."""
    if form not in FORMATS:
        raise InputError(f"unknown format {quoted(form)}; {suggestion(form, FORMATS)}")
    if options.paper not in (None, *PAPERS):
        raise InputError(f"unknown paper {quoted(options.paper)}; expected {' or '.join(PAPERS)}")
    if not paths or (len(paths) > 1 and form not in BOOK_FORMATS):
        raise InputError(f"give one deck; only the {listed(BOOK_FORMATS)} formats take several")
    places = [path.resolve() for path in paths]
    for path, place in zip(paths, places, strict=True):
        if places.count(place) > 1:
            raise InputError(f"{path}: the deck is given twice")
    if form in BOOK_FORMATS and options.paper:
        raise InputError('a book has no --paper; give its size in a book file, as in trim = "a4"')
    if form != "daily" and (options.start or options.until or options.url):
        raise InputError("--start, --until and --url are only for the daily format")
    if output == STANDARD_STREAM:
        if form in _FOLDERS:
            raise InputError(f"the {form} format is a folder of files, so it cannot go to standard output")
    elif output.resolve() in places:
        raise InputError(f"{output}: the export would overwrite the deck itself")
    elif form not in _FOLDERS:
        check_writable(output)
    elif os.path.exists(output) and not os.path.isdir(output):
        raise InputError(f"{output}: is a file, but the {form} format needs a folder")
    else:
        check_writable(output / "any")
