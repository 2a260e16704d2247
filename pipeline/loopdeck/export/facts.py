"""A board's facts in words, for reading aloud and for screen readers."""

from loopdeck.model import Grid, Puzzle, bits
from loopdeck.words import capital, counted, listed


def link_words(grid: Grid, links: int) -> list[str]:
    """Link names, with each wrap's label: 'A1-D1 (H1)'."""
    labels = ((grid.link_names[link], grid.wrap_label(link)) for link in bits(links))
    return [f"{name} ({label})" if label else name for name, label in labels]


def facts(puzzle: Puzzle) -> list[str]:
    grid = puzzle.grid
    found = [f"The board has columns A to {grid.cell_names[-1][0]} and rows 1 to {grid.height}."]
    for key, value in puzzle.fields().items():
        kind = puzzle.genre.kinds[key]
        if kind.form == "cells":
            found.append(f"Blocked cells: {listed(value) or 'none'}.")
        elif kind.form == "links":
            found.append(f"Fixed links: {listed(link_words(grid, puzzle.places(key))) or 'none'}.")
        elif kind.form == "number":
            edges = "left and right" if key == "h" else "top and bottom"
            found.append(
                f"{key.upper()} is {value}: exactly {counted(value, 'wrap')} over the {edges} edges."
            )
        elif clues := puzzle.of_kind(key):
            found.append(capital(f"{listed(map(puzzle.describe, clues))}."))
    return found
