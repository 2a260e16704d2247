"""A verified deck as files: each export format, and all that `build` writes."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from loopdeck.deck import Deck
from loopdeck.deduce.explain import explanation
from loopdeck.deduce.technique import EASY
from loopdeck.errors import InputError, quoted, suggestion
from loopdeck.export import FORMATS, PAPERS, Worked
from loopdeck.files import STANDARD_STREAM, write_files
from loopdeck.formats import board_csv, board_text, puzzlink, pzprv3
from loopdeck.run.context import Context
from loopdeck.run.generate import shapes_of
from loopdeck.run.manifest import amended_manifest, manifest_beside, new_manifest
from loopdeck.run.recipe import Recipe
from loopdeck.run.study import full_trace, graded_deck
from loopdeck.run.verification import verify_file
from loopdeck.stages.attempt import attempt
from loopdeck.stages.dedupe import Seen
from loopdeck.stages.order import Order, Rejected
from loopdeck.verify.manifest import MANIFEST

_TEXT_WRITERS = {"text": board_text.write, "csv": board_csv.write, "puzzlink": puzzlink.write}
_EXAMPLE_SIDE = 4
_TRIES_PER_SIZE = 200


def example(deck: Deck) -> Worked:
    """A small, easy puzzle for the rules to work through, whose loop is not in the deck."""
    genre, taken = deck.genre, Seen(deck.genre.wrap)
    taken.bar(shapes_of(deck), "")
    for number in count():
        grid = genre.grid(_EXAMPLE_SIDE + number // _TRIES_PER_SIZE, _EXAMPLE_SIDE)
        with suppress(Rejected):
            candidate = attempt(Order(genre, grid, genre.example, EASY), "example", number)
            if candidate.family not in taken.families:
                break
    return Worked(candidate.entry("Example", None), explanation(full_trace(candidate.puzzle)))


def _pdfs(deck: Deck, worked: Worked, paper: str, large_print: bool) -> dict[str, bytes]:
    from loopdeck.export.kit import print_kit

    return print_kit(deck, worked, lambda entry: explanation(full_trace(entry.puzzle)), paper, large_print)


def _atlas(deck: Deck, worked: Worked) -> bytes:
    from loopdeck.export.atlas import atlas_page

    return atlas_page(deck, worked).encode()


def file_name(puzzle_id: str) -> str:
    """An ID as a file name that cannot leave its folder, or be mistaken for another ID's answer."""
    unsafe = r"[^\w -]|-(?=answer$)|^ | $|^(?=(?:con|prn|aux|nul|com\d|lpt\d)$)."
    return re.sub(
        unsafe, lambda match: "".join(f"%{byte:02X}" for byte in match[0].encode()), puzzle_id, flags=re.I
    )


def render(deck: Deck, form: str, paper: str, large_print: bool) -> bytes | dict[str, bytes]:
    """One file's content, or a folder's files."""
    if form in _TEXT_WRITERS:
        return _TEXT_WRITERS[form](deck).encode()
    if form == "pzprv3":
        puzzlink.require_round_trip(deck, form)
        return {f"{file_name(entry.id)}.txt": pzprv3.write(entry).encode() for entry in deck.entries}
    if form == "atlas":
        return _atlas(graded_deck(deck), example(deck))
    if form == "pdf":
        return _pdfs(graded_deck(deck), example(deck), paper, large_print)
    from loopdeck.export.pictures import pictures

    return {
        f"{file_name(entry.id)}{suffix}.{form}": content
        for entry in deck.entries
        for suffix, content in zip(("", "-answer"), pictures(entry, form), strict=True)
    }


def export(
    path: Path, form: str, output: Path, context: Context, paper: str | None = None, large_print: bool = False
) -> bytes | list[Path]:
    """Verify a deck file, then write it in a format. Gives the files written, or for `-` their content."""
    if form not in FORMATS:
        raise InputError(f"unknown format {quoted(form)}; {suggestion(form, FORMATS)}")
    if paper not in (None, *PAPERS):
        raise InputError(f"unknown paper {quoted(paper)}; expected {' or '.join(PAPERS)}")
    if output.resolve() == path.resolve() != STANDARD_STREAM.resolve():
        raise InputError(f"{output}: the export would overwrite the deck itself")
    deck, result = verify_file(path, context, exports=False)
    if not result.ok:
        raise result.error()
    recorded = deck.origin.get("recipe", {})
    paper = paper or next((name for name in PAPERS if name == str(recorded.get("paper")).lower()), PAPERS[0])
    content = render(deck, form, paper, large_print or recorded.get("large_print") is True)
    if output == STANDARD_STREAM:
        if isinstance(content, dict):
            raise InputError(f"the {form} format is a folder of files, so it cannot go to standard output")
        return content
    files = (
        {output / name: data for name, data in content.items()}
        if isinstance(content, dict)
        else {output: content}
    )
    write_files(files | amended_manifest(path, files))
    return list(files)


def edition(
    path: Path, deck: Deck, content: bytes, recipe: Recipe | None, context: Context
) -> dict[Path, bytes]:
    """All that `build` writes for one deck, whose `content` has passed the verifier."""
    paper, large_print = (recipe.paper, recipe.large_print) if recipe else (PAPERS[0], False)
    context.progress.update(f"exporting {deck.genre.title}", 0, 1)
    deck, worked = graded_deck(deck), example(deck)
    files = {
        path.name: content,
        **_pdfs(deck, worked, paper, large_print),
        "atlas.html": _atlas(deck, worked),
    }
    context.progress.update(f"exporting {deck.genre.title}", 1, 1)
    files[MANIFEST] = new_manifest(deck, files)
    return {path.with_name(name): data for name, data in files.items()}


def refreshed_exports(
    path: Path, deck: Deck, content: bytes, recipe: Recipe | None, context: Context
) -> dict[Path, bytes]:
    """After an edit, the files that `build` wrote beside a deck; stale ones must not be shipped."""
    return edition(path, deck, content, recipe, context) if manifest_beside(path) else {}
