"""A verified deck in each export format."""

import re
from dataclasses import replace
from pathlib import Path

from loopdeck.deck import Deck
from loopdeck.deduce.explain import explanation
from loopdeck.errors import InputError, quoted, suggestion
from loopdeck.files.reading import STANDARD_STREAM
from loopdeck.files.writing import write_files
from loopdeck.formats import board_csv, board_text, puzzlink, pzprv3
from loopdeck.formats.inputs import read_boards
from loopdeck.jobs.explain import full_trace, graded_deck
from loopdeck.jobs.verify import verify_file
from loopdeck.model.canon import family, family_of_shape
from loopdeck.publish import Worked
from loopdeck.publish.atlas.page import atlas_page
from loopdeck.publish.manifest import amended_manifest
from loopdeck.publish.print.kit import print_kit
from loopdeck.publish.print.pictures import pictures
from loopdeck.recipe import PAPERS
from loopdeck.workers.context import Context

_TEXT_WRITERS = {"text": board_text.write, "csv": board_csv.write, "puzzlink": puzzlink.write}
FORMATS = ("atlas", "pdf", "svg", "png", "text", "csv", "puzzlink", "pzprv3")


def example(deck: Deck) -> Worked:
    """The first of the genre's worked examples whose loop is not in the deck."""
    taken = {family_of_shape(shape, deck.genre.rules.wrap) for shape in deck.shapes()}
    for entry in read_boards([str(deck.genre.folder / "examples.txt")]):
        grid, path = entry.puzzle.grid, full_trace(entry.puzzle)
        loop = grid.split(path.known)[0]
        if family(grid, loop) not in taken:
            break
    return Worked(replace(entry, id="Example", solution=loop), explanation(path))


def pdfs(deck: Deck, worked: Worked, paper: str, large_print: bool) -> dict[str, bytes]:
    return print_kit(deck, worked, lambda entry: explanation(full_trace(entry.puzzle)), paper, large_print)


def atlas(deck: Deck, worked: Worked) -> bytes:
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
        return atlas(graded_deck(deck), example(deck))
    if form == "pdf":
        return pdfs(graded_deck(deck), example(deck), paper, large_print)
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
