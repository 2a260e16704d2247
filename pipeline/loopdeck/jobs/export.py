"""Exporting deck files: checked, verified, rendered and written."""

import os
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from loopdeck.deck import read_deck
from loopdeck.deck.naming import only
from loopdeck.edition.atlas import without_stock_hints
from loopdeck.edition.book import BOOK_FORMATS, book_for, render_book
from loopdeck.edition.render import (
    DAILY_FORMATS,
    FOLDER_FORMATS,
    FORMATS,
    TEXT_WRITERS,
    ExportOptions,
    placed,
    render,
)
from loopdeck.edition.review import warn_of_mistakes
from loopdeck.errors import InputError, at, quoted, suggestion
from loopdeck.files.history import locked
from loopdeck.files.reading import STANDARD_STREAM
from loopdeck.files.writing import check_writable, write_files
from loopdeck.jobs.daily.dealing import Daily, Run
from loopdeck.jobs.daily.panels import export_panels
from loopdeck.jobs.daily.site import check_url, export_site
from loopdeck.jobs.verify import verify_json
from loopdeck.publish.daily.feature import Feature
from loopdeck.publish.manifest import amended_manifest, joint_manifest
from loopdeck.publish.print.book.volume import together
from loopdeck.publish.print.common.press import printed_texts
from loopdeck.publish.print.common.typeface import Typeface
from loopdeck.publish.print.panel import read_width
from loopdeck.recipe import PAPERS
from loopdeck.recipe.book import fonts_of
from loopdeck.words import listed, some
from loopdeck.workers.context import Context

#: The formats that write a file or two for each puzzle, and their files' endings.
_SINGLES = {"svg": ".svg", "png": ".png", "pzprv3": ".txt"}
_OF_SEVERAL_DECKS = (*BOOK_FORMATS, *DAILY_FORMATS)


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
    if book and form not in (*BOOK_FORMATS, "panels"):
        raise InputError(f"--book is only for the {listed([*BOOK_FORMATS, 'panels'])} formats")
    run = Run.parse(form, options.start, options.until) if form in DAILY_FORMATS else None
    width = read_width(options.width) if form == "panels" else 0
    decks, contents, data = zip(*map(read_deck, paths), strict=True)
    path, deck = paths[0], decks[0]
    only(together(decks).entries, options.ids, deck.genre.noun)  # which checks the IDs
    parts = [replace(each, entries=tuple(only(each.entries, options.ids))) for each in decks]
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
    if form not in (*TEXT_WRITERS, *_SINGLES):  # these show no grade or hint
        for part in parts:
            warn_of_mistakes(part, context)
    if run:  # its schedule is its record, so it joins no manifest
        daily = Daily(Feature(tuple(map(without_stock_hints, decks))), paths, options.ids, run, context)
        if form == "panels":
            return export_panels(daily, output, width, book)
        return export_site(daily, output, options.url)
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
        if len(decks) == 1:
            manifests = amended_manifest(path, deck, form, output, asdict(options), files)
        else:
            noted = (joint_manifest(place, each, files) for place, each in zip(paths, decks, strict=True))
            manifests = {name: content for each in noted for name, content in each.items()}
        write_files(
            files | manifests, unchanged=dict(zip(paths, contents, strict=True)) if manifests else None
        )
    if form in _SINGLES and (others := sorted(set(output.glob(f"*{_SINGLES[form]}")) - files.keys())):
        names = some([other.name for other in others], 40)
        context.progress.note(f"Warning: {output} also holds {names}, which this export did not write.")
    return list(files)


def _check_request(paths: Sequence[Path], form: str, output: Path, options: ExportOptions) -> None:
    """What can be refused without the deck."""
    if form not in FORMATS:
        raise InputError(f"unknown format {quoted(form)}; {suggestion(form, FORMATS)}")
    if options.paper not in (None, *PAPERS):
        raise InputError(f"unknown paper {quoted(options.paper)}; expected {' or '.join(PAPERS)}")
    if not paths or (len(paths) > 1 and form not in _OF_SEVERAL_DECKS):
        raise InputError(f"give one deck; only the {listed(_OF_SEVERAL_DECKS)} formats take several")
    places = [path.resolve() for path in paths]
    for path, place in zip(paths, places, strict=True):
        if places.count(place) > 1:
            raise InputError(f"{path}: the deck is given twice")
    if form in BOOK_FORMATS and options.paper:
        raise InputError('a book has no --paper; give its size in a book file, as in trim = "a4"')
    if form not in DAILY_FORMATS and (options.start or options.until):
        raise InputError("--start and --until are only for the daily format and its panels")
    for option, value, its_form in (("--url", options.url, "daily"), ("--width", options.width, "panels")):
        if value and form != its_form:
            raise InputError(f"{option} is only for the {its_form} format")
    check_url(options.url)
    if output == STANDARD_STREAM:
        if form in FOLDER_FORMATS:
            raise InputError(f"the {form} format is a folder of files, so it cannot go to standard output")
    elif output.resolve() in places:
        raise InputError(f"{output}: the export would overwrite the deck itself")
    elif form not in FOLDER_FORMATS:
        check_writable(output)
    elif os.path.exists(output) and not os.path.isdir(output):
        raise InputError(f"{output}: is a file, but the {form} format needs a folder")
    else:
        check_writable(output / "any")
