"""What the page may ask to have done to a sheet. Each is small, so that two tabs' changes add up."""

from typing import Literal

from msgspec import Struct

from loopdeck.deck import checked_id
from loopdeck.desk.marks import allowed, orbit
from loopdeck.desk.places import places, true_clues, typed_as
from loopdeck.errors import InputError, quoted
from loopdeck.files.reading import decode
from loopdeck.formats.board_text import takes_marks
from loopdeck.formats.picture import is_outline
from loopdeck.formats.sketch import sheets_in
from loopdeck.formats.squares import EMPTY, FILLED, MARKS
from loopdeck.generator.layouts import layouts
from loopdeck.genres import genre_named
from loopdeck.model import Clue, Puzzle, mask_of
from loopdeck.model.grid import parse_size
from loopdeck.model.loop import inside
from loopdeck.model.sketch import Sheet
from loopdeck.model.theme import Place, counted_places


class Put(Struct, tag="put"):
    """Type in a place, or with no key clear it."""

    place: str
    key: str = ""
    #: Whether clearing it spares its partners' clues.
    alone: bool = False

    def apply(self, sheet: Sheet, symmetry: str) -> Sheet:
        rules, grid = sheet.puzzle.rules, sheet.puzzle.grid
        if not (place := places(rules, grid).get(self.place)):
            raise InputError(f"the board has no place {quoted(self.place)}")
        kind, partners = rules.kinds[place[0]], orbit(sheet, symmetry, place)
        if self.alone and not self.key:
            return _without(sheet, symmetry, place)
        if not self.key or (self.key in tuple(MARKS) and takes_marks(rules, kind)):
            for each in partners:
                if each == place or self.key != FILLED or not _has_clue(sheet, each):
                    sheet = _written(sheet, each, self.key)
            return sheet
        values = {typed_as(kind, value): value for value in kind.values(grid)}
        in_a_file = {kind.text(value).lower(): value for value in values.values()}
        if (value := (in_a_file | values).get(self.key)) is None:
            raise InputError(f"{self.place} takes what its buttons show, not {quoted(self.key)}")
        sheet = _written(sheet, place, Clue(*place, value))
        # A partner gets the drawn loop's clue, or waits for one.
        true = {clue[:2]: clue for clue in true_clues(sheet)}
        for partner in partners:
            if not _has_clue(sheet, partner):
                waiting = FILLED if takes_marks(rules, kind) else Clue(*partner)
                sheet = _written(sheet, partner, true.get(partner, waiting))
        return sheet


class Clues(Struct, tag="clues"):
    """Add or take away clues that the analysis named."""

    clues: list[Clue]
    on: bool

    def apply(self, sheet: Sheet, symmetry: str) -> Sheet:
        for clue in self.clues:
            kind, grid = sheet.puzzle.rules.kind(clue.kind), sheet.puzzle.grid
            if clue.place not in kind.places(grid) or clue.value not in kind.values(grid):
                raise InputError("the board cannot have that clue")
            sheet = _written(sheet, clue[:2], clue) if self.on else _without(sheet, symmetry, clue[:2])
        return sheet


class Draw(Struct, tag="draw"):
    """Draw links or rub them out: those of the loop, or those that the player is `given`."""

    links: list[str]
    on: bool
    given: bool = False

    def apply(self, sheet: Sheet, symmetry: str) -> Sheet:
        links = [*map(sheet.puzzle.grid.link, self.links)]
        if not self.given:
            drawn = sheet.drawn | mask_of(links) if self.on else sheet.drawn & ~mask_of(links)
            return sheet._replace(drawn=drawn)
        if not (kind := sheet.puzzle.rules.link_kind):
            raise InputError(f"{sheet.puzzle.rules.title} has no given links")
        return Clues([Clue(kind.name, link) for link in links], self.on).apply(sheet, symmetry)


class Paint(Struct, tag="paint"):
    """Paint faces or wipe them. A drawing that encloses nothing gives way to the picture."""

    faces: list[int]
    on: bool

    def apply(self, sheet: Sheet, symmetry: str) -> Sheet:
        grid = sheet.puzzle.grid
        outline = sheet.drawn if is_outline(grid, sheet.drawn) else 0
        painted = set(inside(grid, outline))
        for face in set(self.faces).intersection(range(len(grid.sides))):
            if (face in painted) != self.on:
                outline ^= mask_of(grid.sides[face])
        return sheet._replace(drawn=outline, is_painted=True)


class Fill(Struct, tag="fill"):
    """Put in every clue of the loop that is drawn, as far as the marks and the symmetry allow."""

    def apply(self, sheet: Sheet, symmetry: str) -> Sheet:
        puzzle = sheet.puzzle
        if not (true := true_clues(sheet)):
            raise InputError("draw or paint one whole loop first")
        kind = puzzle.rules.link_kind
        links = [clue for clue in puzzle.of_kind(kind.name) if sheet.drawn >> clue.place & 1] if kind else []
        clues = allowed(sheet, symmetry, true)
        return sheet._replace(puzzle=puzzle.with_clues([*clues, *links]), filled=frozenset())


class Clear(Struct, tag="clear"):
    part: Literal["clues", "drawing"]

    def apply(self, sheet: Sheet, symmetry: str) -> Sheet:
        if self.part == "drawing":
            return sheet._replace(drawn=0)
        return Sheet(sheet.id, sheet.puzzle.with_clues(()), sheet.drawn, sheet.is_painted)


class Name(Struct, tag="name"):
    id: str

    def apply(self, sheet: Sheet, symmetry: str) -> Sheet:
        return sheet._replace(id=self.id.strip() and checked_id(self.id.strip()))


class Symmetric(Struct, tag="symmetric"):
    name: str


class New(Struct, tag="new"):
    genre: str
    size: str
    #: The seed of a patterned layout, if it is to start from one.
    layout: str = ""

    def sheet(self) -> Sheet:
        genre = genre_named(self.genre)
        rules, grid = genre.rules, genre.rules.grid(*parse_size(self.size))
        sheet = Sheet("", Puzzle.of(rules, grid, ()))
        for filled in layouts(genre, grid, 1, self.layout) if self.layout else ():
            sheet = sheet._replace(filled=filled, empty=frozenset(counted_places(rules, grid)) - filled)
        return sheet


class Load(Struct, tag="load"):
    """A pasted link, board text or a chosen finish; or the bytes of a file that the browser was given."""

    text: str = ""
    file: bytes = b""
    #: For a finish: of the board that it was found for.
    version: str = ""

    def sheet(self) -> Sheet:
        return only_sheet(self.text or decode(self.file))


class Step(Struct, tag="step"):
    """Through the file's history."""

    way: Literal["undo", "redo"]


Change = Put | Clues | Draw | Paint | Fill | Clear | Name | Symmetric | New | Load | Step


def only_sheet(text: str) -> Sheet:
    first, *others = sheets_in(text)
    if others:
        raise InputError(
            f"it holds {len(others) + 1:,} boards, and the desk sets one at a time. "
            "Give it one of them, or import them and open the deck"
        )
    return first


def _has_clue(sheet: Sheet, place: Place) -> bool:
    return any(clue[:2] == place for clue in sheet.puzzle.clues)


def _without(sheet: Sheet, symmetry: str, place: Place) -> Sheet:
    """While a partner has a clue, the place waits for another. A kind that cannot wait goes with them."""
    rules, partners = sheet.puzzle.rules, orbit(sheet, symmetry, place)
    is_wanted = any(_has_clue(sheet, each) for each in partners if each != place)
    if is_wanted and takes_marks(rules, rules.kinds[place[0]]):
        return _written(sheet, place, FILLED)
    for each in partners:
        sheet = _written(sheet, each, "")
    return sheet


def _written(sheet: Sheet, place: Place, content: Clue | str) -> Sheet:
    """With a clue, a mark or nothing in a place."""
    puzzle = sheet.puzzle
    clues = [clue for clue in puzzle.clues if clue[:2] != place]
    if isinstance(content, Clue):
        kind = puzzle.rules.kinds[content.kind]
        clues += kind.read_keys(puzzle.grid, kind.write_keys(puzzle.grid, [content]))  # which checks it
    puzzle = puzzle.with_clues(clues)
    puzzle.rules.validate(puzzle)
    filled = sheet.filled | {place} if content == FILLED else sheet.filled - {place}
    empty = sheet.empty | {place} if content == EMPTY else sheet.empty - {place}
    return sheet._replace(puzzle=puzzle, filled=filled, empty=empty)
