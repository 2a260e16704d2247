"""A puzzle and its answer as files of their own, for a layout program."""

from loopdeck.deck import Entry
from loopdeck.publish.drawing import Frame, draw
from loopdeck.publish.print.common.typeset import pngs

_PPI = 300


def pictures(entry: Entry, form: str) -> list[bytes]:
    """The puzzle, then the answer, as "svg" or "png"."""
    grid = entry.puzzle.grid
    frame = Frame(grid, 56 if grid.wrap else 36)
    drawn = [draw(entry.puzzle, links, frame=frame) for links in (0, entry.solution)]
    if form == "svg":
        return [f"{picture.svg}\n".encode() for picture in drawn]
    return pngs("pictures.typ", [picture._asdict() for picture in drawn], _PPI)
