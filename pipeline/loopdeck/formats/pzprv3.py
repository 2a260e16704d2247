"""The files that puzz.link saves: the genre, rows, columns, the clues, and then the lines that were drawn."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple
from urllib.parse import unquote

from loopdeck.deck import Entry
from loopdeck.errors import InputError, at, quoted, warn
from loopdeck.formats.fields import whole_number
from loopdeck.formats.tidy import Found, caught, lines, plain
from loopdeck.genres import GENRES, Genre, find_genre, genre_of
from loopdeck.genres.puzzlink import PuzzLink
from loopdeck.model import Grid, Puzzle, mask_of, view_of
from loopdeck.words import listed

START = re.compile(r"^[^\S\n]*\ufeff?pzprv3(?:\.[0-9])?[^\S\n]*$", re.I | re.M)
#: The editor's "duplicate the board" address holds a whole file, with "/" for each new line.
_FOLDED = re.compile(r"pzprv3(?:\.[0-9])?/\w+/[0-9][-\w./ ,#*+]*", re.I)
#: The genres that puzz.link has too, by their names there.
LINKED = {
    name: genre
    for genre in GENRES.values()
    if genre.puzzlink
    for name in (genre.puzzlink.name, *genre.puzzlink.other_names)
}
MARKED_VARIANT = "the link is marked as a variant (v:), but it is read by the standard rules"
#: The flags of variants, each with the rule that it adds.
_VARIANTS = {"f": "the loop must visit every {cell}", "o": "every shaded {cell} must lie outside the loop"}

_Lines = list[tuple[int, str]]


class Drawing(NamedTuple):
    entry: Entry
    links: int


def drawings(text: str) -> Iterator[Drawing | InputError]:
    """Each file in a text, with the lines drawn on it. Several may stand one after another."""
    files: list[_Lines] = []
    current: _Lines = []
    for number, line in lines(text):
        if START.match(line):
            files.append(current := [])
        current.append((number, plain(line)))
        files += unfolded(line, number)
    return map(drawing, files)


def unfolded(line: str, number: int) -> list[_Lines]:
    """The files that are folded into one line."""
    if "pzprv3" not in line.lower():
        return []
    text = unquote(unquote(plain(line)))
    if (found := _FOLDED.findall(text)) and re.search(r"\bv:[^/]*/pzprv3", text, re.I):
        warn(f"line {number}: {MARKED_VARIANT}")
    # A + is an address's space, or else a player's dot, which is not read.
    return [
        [(number, part.replace("+", " ").strip()) for part in file.split("/") if part.strip()]
        for file in dict.fromkeys(found)
    ]


def read(text: str) -> Iterator[Found]:
    return map(board, drawings(text))


def board(found: Drawing | InputError) -> Found:
    """The board alone: drawn lines are a player's."""
    if isinstance(found, InputError):
        return found
    if any((found.links & around).bit_count() % 2 for around in found.entry.puzzle.grid.around):
        warn("the lines drawn in the pzprv3 text are a player's, not clues; for given links use board text")
    return found.entry


def drawing(file: _Lines) -> Drawing | InputError:
    return caught(lambda: _read(file))


def _read(file: _Lines) -> Drawing:
    cut_off = InputError(f"line {file[-1][0]}: the pzprv3 text looks cut off")
    if len(file) < 4:
        raise cut_off
    ((_, version), (name_line, name), (size_line, rows), (_, columns)), body = file[:4], file[4:]
    if not (genre := LINKED.get(name.lower()) or find_genre(name)) or not (form := genre.puzzlink):
        raise InputError(f"line {name_line}: the genre is {quoted(name)}; {readable()}")
    with at(f"line {size_line}"):
        grid = genre.rules.grid(whole_number(columns), whole_number(rows))
    for number, line in body:
        if line in _VARIANTS:
            raise InputError(f"line {number}: {variant_error(line, genre)}")
    if len(body) < (count := form.file_lines(grid)):
        raise cut_off
    clues = [(number, [*map(_entry, line.split())]) for number, line in body[:count]]
    fields = form.read_file(grid, clues)
    if form.saves_shading and version.endswith(".1"):
        count += view_of(grid).height
    with at(f"line {body[0][0]}"):
        return Drawing(Entry("", genre.rules.read(grid, fields)), _drawn(grid, body[count:]))


def _entry(word: str) -> int | str:
    return word if "," in word else whole_number(word)  # "2,0" is two numbers


def readable() -> str:
    names = (repr(genre.puzzlink.name) for genre in GENRES.values() if genre.puzzlink)
    return f"Loopdeck reads only {listed(names)}"


def variant_error(flags: str, genre: Genre) -> InputError:
    noun = "dot" if genre.rules.on_dots else "cell"
    meaning = f" ({_VARIANTS[flags].format(cell=noun)})" if flags in _VARIANTS else ""
    return InputError(
        f"it has the variant flag {quoted(flags)}{meaning}; Loopdeck reads only standard {genre.title}"
    )


def _link_rows(grid: Grid) -> list[tuple[int, ...]]:
    """The links in the order of a file: those along each row, then those between each two rows.

    On dots, the upright ones come first.
    """
    upright = list(zip(*grid.columns, strict=True))
    return upright + grid.rows if grid.on_dots else grid.rows + upright


def _drawn(grid: Grid, rest: _Lines) -> int:
    """1 is a line, 0 nothing and -1 a cross. A drawing that is not whole counts as none."""
    rows = _link_rows(grid)
    marks = [line.split() for _, line in rest[: len(rows)]]
    if [*map(len, marks)] != [*map(len, rows)]:
        return 0
    pairs = zip(chain(*rows), chain(*marks), strict=True)
    return mask_of(link for link, mark in pairs if mark == "1")


def form_of(puzzle: Puzzle, name: str) -> PuzzLink:
    """How puzz.link spells a puzzle; one that it cannot hold whole is refused."""
    instead = "use the penpa, text or csv format"
    if not (form := genre_of(puzzle).puzzlink):
        why = ", as puzz.link has no torus genre" if puzzle.grid.wrap else " in Loopdeck"
        raise InputError(f"{puzzle.rules.title} has no puzz.link form{why}; {instead}")
    for clue in puzzle.clues:
        if clue.kind not in form.kinds:
            raise InputError(f"{name}: puzz.link's forms cannot hold {puzzle.describe(clue)}; {instead}")
    return form


def write(entry: Entry) -> str:
    form, grid, view = form_of(entry.puzzle, entry.id), entry.puzzle.grid, entry.puzzle.view
    rows = [*form.write_file(entry.puzzle), *([0] * len(row) for row in _link_rows(grid))]
    body = "".join("".join(f"{'.' if slot is None else slot} " for slot in row) + "\n" for row in rows)
    return f"pzprv3\n{form.name}\n{view.height}\n{view.width}\n{body}"
