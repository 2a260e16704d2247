"""A sheet as the page needs it: its places by name, and what can be typed in each."""

from functools import lru_cache
from typing import Any

from loopdeck.formats.picture import is_outline
from loopdeck.formats.sheet import takes_marks
from loopdeck.formats.squares import EMPTY, FILLED
from loopdeck.genres import genre_of
from loopdeck.model import Clue, ClueKind, Form, Grid, Ink, Puzzle, Rules, view_of
from loopdeck.model.loop import inside, is_closed_loop
from loopdeck.model.sketch import Sheet
from loopdeck.model.theme import Place
from loopdeck.publish.atlas.board import board_data


def place_name(kind: ClueKind, grid: Grid, place: int) -> str:
    """'C3', 'top:C' or 'left:2'; a link's name; or for a number under the board, its kind's."""
    if kind.form is Form.SLOTS:
        kind.draw(grid, Clue(kind.name, place), ink := Ink())
        ((side, line),) = ink.beside
        return f"{side}:{view_of(grid).column_names[line] if side in ('top', 'bottom') else line + 1}"
    if kind.form is Form.LINKS:
        return grid.link_names[place]
    return kind.name if kind.form is Form.NUMBER else kind.place_name(grid, place)


@lru_cache(maxsize=8)
def places(rules: Rules, grid: Grid) -> dict[str, Place]:
    """Given links are drawn and not typed, so they are left out."""
    kinds = (kind for kind in rules.kinds.values() if kind.form is not Form.LINKS)
    return {place_name(kind, grid, n): (kind.name, n) for kind in kinds for n in kind.places(grid)}


def typed_as(kind: ClueKind, value: int) -> str:
    """A clue's letter or number; for one that is simply there or not, its kind's initial."""
    if kind.letters:
        return next(letter.lower() for letter, meaning in kind.letters.items() if meaning == value)
    return str(value) if kind.form in (Form.SLOTS, Form.NUMBER) else kind.name[0]


def link_kind(rules: Rules) -> ClueKind | None:
    return next((kind for kind in rules.kinds.values() if kind.form is Form.LINKS), None)


def true_clues(sheet: Sheet) -> list[Clue]:
    """Every clue of the loop that is drawn, but for given links; none until it is whole."""
    puzzle = sheet.puzzle
    if not is_closed_loop(puzzle.grid, sheet.drawn):
        return []
    full = puzzle.rules.fully_clued(puzzle.grid, sheet.drawn)
    return [clue for clue in full.clues if puzzle.rules.kinds[clue.kind].form is not Form.LINKS]


def clue_data(puzzle: Puzzle, clue: Clue) -> dict[str, Any]:
    place = place_name(puzzle.rules.kinds[clue.kind], puzzle.grid, clue.place)
    return {"clue": list(clue), "place": place, "name": puzzle.describe(clue)}


def kind_of(puzzle: Puzzle) -> str:
    """Its game and size. A change that was meant for one kind of board is never made to another."""
    return f"{puzzle.rules.name} {puzzle.grid.size}"


def sheet_data(sheet: Sheet) -> dict[str, Any]:
    puzzle, grid, rules = sheet.puzzle, sheet.puzzle.grid, sheet.puzzle.rules
    names = {place: name for name, place in places(rules, grid).items()}
    given = link_kind(rules)

    def typed(clues: list[Clue]) -> dict[str, str]:
        return {names[c[:2]]: typed_as(rules.kinds[c.kind], c.value) for c in clues if c[:2] in names}

    marks = {names[place]: FILLED for place in sheet.filled} | {names[place]: EMPTY for place in sheet.empty}
    return {
        "genre": rules.name,
        "kind": kind_of(puzzle),
        "title": f"{genre_of(puzzle).title} {grid.size}",
        "id": sheet.id,
        "board": board_data(puzzle),
        "facts": " ".join(puzzle.spoken()),
        "places": {name: kind for (kind, _), name in names.items()},
        "totals": [kind.name for kind in rules.kinds.values() if kind.form is Form.NUMBER],
        "choices": {kind.name: _choices(kind, grid) for kind in rules.kinds.values() if kind is not given},
        "typed": marks | typed(list(puzzle.clues)),
        "truths": typed(true_clues(sheet)),
        "drawn": grid.names(sheet.drawn),
        "painted": inside(grid, sheet.drawn) if is_outline(grid, sheet.drawn) else [],
        "isPainted": sheet.is_painted,
        "givenLinks": given and ("rare" if given.rare else "usual"),
    }


def _choices(kind: ClueKind, grid: Grid) -> list[dict[str, str]]:
    """What to type for each, and how its button looks."""
    has_values = kind.letters or kind.form in (Form.SLOTS, Form.NUMBER)
    choices = [
        {"key": typed_as(kind, value), "glyph": kind.glyph(value) if has_values else kind.name}
        for value in kind.values(grid)
    ]
    return choices + [{"key": mark, "glyph": mark} for mark in (FILLED, EMPTY) if takes_marks(kind)]
