"""A sheet as the page needs it: its places by name, and what can be typed in each."""

from functools import lru_cache
from typing import Any

from loopdeck.formats.board_text import takes_marks
from loopdeck.formats.picture import is_outline
from loopdeck.formats.squares import EMPTY, FILLED
from loopdeck.genres import genre_of
from loopdeck.model import WALL, Clue, ClueKind, Grid, InSquares, Puzzle, Rules
from loopdeck.model.loop import inside, is_closed_loop
from loopdeck.model.sketch import Sheet
from loopdeck.model.theme import Place
from loopdeck.publish.atlas.board import board_data


@lru_cache(maxsize=8)
def places(rules: Rules, grid: Grid) -> dict[str, Place]:
    """Given links are drawn and not typed, so they are left out."""
    kinds = (kind for kind in rules.kinds.values() if kind is not rules.link_kind)
    return {kind.place_name(grid, n): (kind.name, n) for kind in kinds for n in kind.places(grid)}


def typed_as(kind: ClueKind, value: int) -> str:
    """A clue's text; for a blocked cell, its initial."""
    return _wall_name(kind, value)[:1] or kind.text(value).lower()


def _wall_name(kind: ClueKind, value: int) -> str:
    """Such as "blocked"; empty unless the clue is a wall."""
    if isinstance(kind, InSquares) and kind.blocks and kind.text(value) == WALL:
        return kind.noun(value).split()[0]
    return ""


def true_clues(sheet: Sheet) -> list[Clue]:
    """Every clue of the loop that is drawn, but for given links. There are none until it is whole, and
    none in a game with shading, where a cell that it misses may be either shaded or a clue."""
    puzzle = sheet.puzzle
    if puzzle.rules.shades or not is_closed_loop(puzzle.grid, sheet.drawn):
        return []
    full = puzzle.rules.fully_clued(puzzle.grid, sheet.drawn)
    return [clue for clue in full.clues if puzzle.rules.kinds[clue.kind] is not puzzle.rules.link_kind]


def clue_data(puzzle: Puzzle, clue: Clue) -> dict[str, Any]:
    place = puzzle.rules.kinds[clue.kind].place_name(puzzle.grid, clue.place)
    return {"clue": list(clue), "place": place, "name": puzzle.describe(clue)}


def kind_of(puzzle: Puzzle) -> str:
    """Its game and size. A change that was meant for one kind of board is never made to another."""
    return f"{puzzle.rules.name} {puzzle.grid.size}"


def sheet_data(sheet: Sheet) -> dict[str, Any]:
    puzzle, grid, rules = sheet.puzzle, sheet.puzzle.grid, sheet.puzzle.rules
    names = {place: name for name, place in places(rules, grid).items()}
    given = rules.link_kind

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
        "totals": rules.totals,
        "choices": {
            kind.name: _choices(rules, kind, grid) for kind in rules.kinds.values() if kind is not given
        },
        "typed": marks | typed(list(puzzle.clues)),
        "truths": typed(true_clues(sheet)),
        "drawn": grid.names(sheet.drawn),
        "isLoop": is_closed_loop(grid, sheet.drawn),
        "painted": inside(grid, sheet.drawn) if is_outline(grid, sheet.drawn) else [],
        "isPainted": sheet.is_painted,
        "givenLinks": given and ("rare" if given.rare else "usual"),
    }


def _choices(rules: Rules, kind: ClueKind, grid: Grid) -> list[dict[str, str]]:
    """What to type for each, and how its button looks."""
    choices = [
        {
            "key": typed_as(kind, value),
            "glyph": _wall_name(kind, value) or kind.glyph(value),
        }
        for value in kind.values(grid)
    ]
    return choices + [{"key": mark, "glyph": mark} for mark in (FILLED, EMPTY) if takes_marks(rules, kind)]
