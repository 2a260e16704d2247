"""Sketches: board text with a drawing and the marks * and !, a pzprv3 file with a loop, or any board."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from loopdeck.deck import MAX_PUZZLES, Deck, Entry
from loopdeck.errors import InputError, at, warn
from loopdeck.formats import board_text, inputs, picture, pzprv3
from loopdeck.formats.fields import read_field
from loopdeck.formats.route import read_loop, read_path
from loopdeck.formats.squares import EMPTY, FILLED, MARKS, without_marks
from loopdeck.formats.tidy import Found, caught, unix_lines
from loopdeck.model import Clue, InMargin, Puzzle
from loopdeck.model.answer import faults
from loopdeck.model.loop import is_closed_loop, is_one_loop
from loopdeck.model.sketch import Sheet, Sketch
from loopdeck.model.theme import Place, blocking_places
from loopdeck.words import listed

_DRAWING_KEYS = ("loop", picture.KEY, "path")


class Idea(NamedTuple):
    entry: Entry  # its ID, and whatever else came with it in a deck
    sketch: Sketch


def read_ideas(
    sources: Sequence[str], chosen_by_tool: Collection[str] = (), decks: list[Deck] | None = None
) -> list[Idea]:
    """`chosen_by_tool` names the kinds of clue that the tool may add to those of a sketch without a loop.
    Each deck among the sources is also added, whole, to `decks`."""
    read = partial(ideas_in, chosen_by_tool=chosen_by_tool, decks=decks)
    return complete([item for source in sources for item in inputs.read_each(source, read)])


def complete(found: Sequence[Idea | InputError]) -> list[Idea]:
    inputs.complete([item for item in found if isinstance(item, InputError)])
    return [item for item in found if isinstance(item, Idea)]


def ideas_in(
    text: str, name: str = "", chosen_by_tool: Collection[str] = (), decks: list[Deck] | None = None
) -> list[Idea | InputError]:
    return [
        item if isinstance(item, InputError) else caught(partial(_idea, item, chosen_by_tool))
        for item in _found_in(text, name, decks)
    ]


def sheets_in(text: str) -> list[Sheet]:
    """Each board as it is written, however unfinished."""
    sheets = []
    for item in _found_in(text):
        if isinstance(item, InputError):
            raise item
        sheets.append(Sheet(item.id, item.puzzle, item.solution) if isinstance(item, Entry) else _sheet(item))
    return sheets


def read_as_played(sources: Sequence[str], open_totals: bool = False) -> list[Entry]:
    """The boards of these INPUTs as a player gets them, so a sketch has only its clues.
    With `open_totals`, a card that is still being set may lack its totals."""
    read = partial(as_played, open_totals=open_totals)
    return inputs.complete([item for source in sources for item in inputs.read_each(source, read)])


def as_played(text: str, name: str = "", open_totals: bool = False) -> list[Found]:
    """A sketch's drawing stands as its entry's solution."""
    if inputs.format_of(text) != "text":
        return inputs.read_text(text, name)
    found = [*islice(board_text.blocks(unix_lines(text), _DRAWING_KEYS), MAX_PUZZLES + 1)]
    if not 0 < len(found) <= MAX_PUZZLES:
        return inputs.read_text(text, name)  # which says what is wrong
    read = _with_open_totals if open_totals else _played
    return [caught(partial(read, item)) if isinstance(item, board_text.Block) else item for item in found]


def _with_open_totals(block: board_text.Block) -> Entry:
    sheet = _sheet(block)
    if not (missing := [name.upper() for name in block.genre.rules.totals if not sheet.puzzle.of_kind(name)]):
        return _played(block)
    with at(f"line {block.line}"):
        warn(f"this card is judged without {listed(missing)}, which a player would be given")
    return Entry(sheet.id, sheet.puzzle, sheet.drawn)


def _played(block: board_text.Block) -> Entry:
    typed = "".join([*block.squares, *(text for _, text in block.texts.values())])
    if not (block.drawings or EMPTY in typed or FILLED in block.squares):
        return board_text.entry_of(block)
    sheet = _sheet(block)
    with at(f"line {block.line}"):
        block.genre.rules.read(
            block.grid, sheet.puzzle.fields()
        )  # no clue that a puzzle must have is missing
        warn("this is a sketch; it is judged by its clues alone, since a player sees no drawing or marks")
    return Entry(sheet.id, sheet.puzzle, sheet.drawn)


def _found_in(
    text: str, name: str = "", decks: list[Deck] | None = None
) -> Sequence[board_text.Block | Entry | InputError]:
    form, found = inputs.format_of(text), list[board_text.Block | Entry | InputError]()
    if form == "text":
        found += board_text.blocks(unix_lines(text), _DRAWING_KEYS)
    elif form == "pzprv3":
        drawings = [*pzprv3.drawings(unix_lines(text))]
        only = inputs.file_id(name) if len(drawings) == 1 else ""
        for each in drawings:
            found.append(
                each if isinstance(each, InputError) else replace(each.entry, id=only, solution=each.links)
            )
    return found or inputs.read_text(text, name, decks)


def _idea(item: board_text.Block | Entry, chosen_by_tool: Collection[str]) -> Idea:
    if isinstance(item, Entry):
        with at(item.id or "the drawing"):
            loop = item.solution and _one_loop(item.puzzle, item.solution)
        return Idea(item, Sketch(item.puzzle, loop, empty=_closed(item.puzzle, chosen_by_tool, ())))
    sheet = _sheet(item)
    puzzle, loop = sheet.puzzle, 0
    if whole := [drawing for drawing in item.drawings if drawing.key != "path"]:
        with at(f"line {whole[0].line}: {whole[0].key}"):
            loop = _one_picture(puzzle, sheet.drawn) if sheet.is_painted else _one_loop(puzzle, sheet.drawn)
    elif is_closed_loop(puzzle.grid, sheet.drawn):
        with at(f"line {item.drawings[0].line}: path"):
            loop = _one_loop(puzzle, sheet.drawn)
    path = 0 if loop else sheet.drawn
    typed = item.texts.keys() - set(() if loop else chosen_by_tool)
    if path:  # like a clue, it is drawn on the board as it stands
        typed |= puzzle.rules.kinds.keys() - set(chosen_by_tool)
    empty = sheet.empty | _closed(puzzle, puzzle.rules.kinds if loop else chosen_by_tool, typed)
    return Idea(Entry(item.id, puzzle), Sketch(puzzle, loop, sheet.filled, empty, path=path))


def _sheet(item: board_text.Block) -> Sheet:
    rules, grid = item.genre.rules, item.grid
    clues, marks = list[Clue](), {FILLED: set[Place](), EMPTY: set[Place]()}
    values = {}
    for key, (line, text) in item.texts.items():
        if key in rules.keys:
            with at(f"line {line}: {key}"):
                value = read_field(kind := rules.keys[key], grid, text, MARKS)
                if isinstance(kind, InMargin):
                    for place, slot in enumerate(value):
                        marks.get(slot, set()).add((key, place))
                    value = [None if slot in marks else slot for slot in value]
            if value not in (None, FILLED, ".", "?"):
                values[key] = value
                with at(f"line {line}"):
                    clues += kind.read_keys(grid, values)
    if in_squares := rules.square_kind:
        for square, text in enumerate(item.squares):
            marks.get(text, set()).add((in_squares.name, square))
        clues += in_squares.read_squares(grid, without_marks(item.squares))
    puzzle = Puzzle.of(rules, grid, clues)
    with at(f"line {item.line}"):
        rules.validate(puzzle)
    is_painted = any(drawing.key == picture.KEY for drawing in item.drawings)
    filled, empty = frozenset(marks[FILLED]), frozenset(marks[EMPTY])
    return Sheet(item.id, puzzle, _drawn(item, puzzle), is_painted, filled, empty)


def _drawn(item: board_text.Block, puzzle: Puzzle) -> int:
    """The links of its loop or its picture; or else of all its paths."""
    grid, whole, links = item.grid, "", 0
    for line, key, text in sorted(item.drawings, key=lambda drawing: drawing.key == "path"):
        with at(f"line {line}: {key}"):
            if key == "path":
                path = read_path(grid, text)
                if whole and path & ~links:
                    raise InputError(f"the {whole} does not have {puzzle.view.links_words(path & ~links)}")
                links |= path
            elif whole:
                raise InputError(f"the board already has a {whole}; give one loop or one picture")
            elif key == picture.KEY:
                whole, links = key, picture.read_picture(grid, text)
            else:
                whole, links = key, read_loop(grid, text, partial(_fits, puzzle, item.texts))
    return links


def _closed(puzzle: Puzzle, chosen_by_tool: Collection[str], typed: Iterable[str]) -> frozenset[Place]:
    """Cells such as blocked ones make the board itself, so a sketch with clues gets no more of them.
    In a picture, where a ! can keep a cell open, any other may gain one."""
    kinds = {
        name
        for name, kind in puzzle.rules.kinds.items()
        if kind.blocks
        and kind is not puzzle.rules.square_kind
        and (name in typed or (puzzle.clues and name not in chosen_by_tool))
    }
    places = {place for place in blocking_places(puzzle.rules, puzzle.grid) if place[0] in kinds}
    return frozenset(places.difference(clue[:2] for clue in puzzle.clues))


def _loop_faults(puzzle: Puzzle, links: int) -> list[str]:
    """What keeps a drawing from being an answer to any puzzle."""
    kinds = (kind for kind in puzzle.rules.kinds.values() if kind.blocks)
    return faults(
        puzzle.with_clues(clue for kind in kinds for clue in kind.of_loop(puzzle.grid, links)), links
    )


def _one_loop(puzzle: Puzzle, links: int) -> int:
    if found := _loop_faults(puzzle, links):
        raise InputError(f"this is not one loop. {' '.join(found)}")
    return links


def _one_picture(puzzle: Puzzle, outline: int) -> int:
    if not outline:
        raise InputError("no square is painted; write # for each one that is inside the loop")
    if found := _loop_faults(puzzle, outline):
        raise InputError(
            f"its outline is not one loop, so join its pieces and open its holes. {' '.join(found)}"
        )
    return outline


def _fits(puzzle: Puzzle, typed: Iterable[str], links: int) -> bool:
    if not is_one_loop(puzzle.grid, links) or _loop_faults(puzzle, links):
        return False
    true = puzzle.rules.fully_clued(puzzle.grid, links).clues
    return not any(puzzle.unmet(links)) and _closed(puzzle, puzzle.rules.kinds, typed).isdisjoint(
        clue[:2] for clue in true
    )
