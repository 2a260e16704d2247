"""A board and its clues, as plain data for `Rules` in web/rules.js."""

from typing import Any

from loopdeck.model import Clue, Constraint, Count, Grid, Ink, Puzzle, bits, view_of
from loopdeck.model.grid import pick


def board_data(puzzle: Puzzle) -> dict[str, Any]:
    grid, ink = puzzle.grid, puzzle.ink()
    return {
        "shape": _shape(grid),
        "degrees": " ".join("".join(map(str, allowed)) for allowed in puzzle.degrees),
        "walls": [grid.cell_names[cell] for cell in ink.walls],
        "givens": grid.names(ink.givens),
        "clues": [*shown_clues(puzzle).values()],
    }


def part_names(grid: Grid, marks: int) -> list[str]:
    """Links and shaded cells, as the browser has them: a cell's name stands for its shading."""
    return [*grid.names(marks), *pick(grid.cell_names, marks >> grid.link_count)]


def _shape(grid: Grid) -> dict[str, Any]:
    view, wraps = view_of(grid), bits(grid.row_wraps | grid.column_wraps)
    return {
        "columns": view.width,
        "rows": view.height,
        "onDots": grid.on_dots,
        "hasMargin": grid.has_margin,
        "shades": grid.shades,
        "wraps": {grid.link_names[link]: grid.wrap_label(link) for link in wraps},
    }


def shown_clues(puzzle: Puzzle) -> dict[Clue, dict[str, Any]]:
    """All but those that only wall a cell or give a link, which the browser enforces by itself."""
    shown, names = {}, puzzle.view.square_names
    for clue in puzzle.clues:
        puzzle.rules.kinds[clue.kind].draw(puzzle.grid, clue, ink := Ink())
        signs = [
            *({"side": side, "line": line, "text": text} for (side, line), text in ink.beside.items()),
            *({"cell": names[square], "text": text} for square, text in ink.within.items()),
            *({"text": text} for text in ink.captions),
        ]
        if signs:
            table = _table(puzzle.grid, puzzle.constraints[clue])
            shown[clue] = {"name": puzzle.describe(clue), "signs": signs, **table}
    return shown


def _table(grid: Grid, rule: Constraint) -> dict[str, Any]:
    """A way has a 1, 0 or 2 (for either) for each of the `links`."""
    links = bits(rule.links)
    table: dict[str, Any] = {"links": " ".join(part_names(grid, rule.links))}
    if isinstance(rule, Count):
        return table | {"counts": rule.allowed}
    ways = (
        "".join("1" if on >> n & 1 else "0" if off >> n & 1 else "2" for n in links)
        for on, off in rule.patterns
    )
    return table | {"ways": [*ways]}
