"""A verified deck in each export format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from loopdeck.deck import Deck
from loopdeck.deck.naming import only
from loopdeck.edition.atlas import atlas, without_stock_hints
from loopdeck.edition.book import BOOK_FORMATS, render_book
from loopdeck.edition.example import example
from loopdeck.edition.study import explanations, graded_deck
from loopdeck.formats import board_csv, board_text, penpa, puzzlink, pzprv3, tatham
from loopdeck.publish.print.common.volumes import Name, named
from loopdeck.publish.print.kit import print_kit
from loopdeck.publish.print.pictures import pictures
from loopdeck.recipe import PAPERS
from loopdeck.workers.context import Context

TEXT_WRITERS = {
    "text": board_text.write,
    "csv": board_csv.write,
    "puzzlink": puzzlink.write,
    "penpa": penpa.write,
    "tatham": tatham.write,
}
DAILY_FORMATS = ("daily", "panels")
FOLDER_FORMATS = ("paperback", "pdf", "svg", "png", "pzprv3", *DAILY_FORMATS)
FORMATS = ("atlas", "book", "cover", *FOLDER_FORMATS, *TEXT_WRITERS)


@dataclass(frozen=True)
class ExportOptions:
    """All that shapes an export besides the deck, as plain values that a manifest can record."""

    #: None leaves the paper, and False the size of the type, to the deck's recipe.
    paper: str | None = None
    large_print: bool = False
    #: Only these puzzles; with none, all.
    ids: Sequence[str] = ()
    #: For a daily: its first and last dates, the address at which its site is served, and its panels' width.
    start: str = ""
    until: str = ""
    url: str = ""
    width: str = ""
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
    entries, wanted = only(deck.entries, ids, deck.genre.noun), {name.casefold() for name in ids}
    games = (game for game in deck.games if not ids or wanted.issuperset(map(str.casefold, game)))
    return replace(deck, entries=tuple(entries), games=tuple(games))


def render(deck: Deck, form: str, options: ExportOptions, context: Context, folder: Path) -> Rendered:
    """For a deck that has passed the verifier, and is kept in `folder`."""
    part = chosen(deck, options.ids)
    if form in TEXT_WRITERS:
        return TEXT_WRITERS[form](part).encode()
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
