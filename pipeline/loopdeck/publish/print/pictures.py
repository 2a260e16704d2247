"""A puzzle and its answer as files of their own, for a layout program."""

from loopdeck.deck import Entry
from loopdeck.publish.drawing import draw, lettering
from loopdeck.publish.frame import Frame
from loopdeck.publish.print.common.typeface import Typeface
from loopdeck.publish.print.common.typeset import pngs

_PPI = 300
#: In points. The cells of a large board shrink, since a PNG takes memory for every pixel.
_MOST_SIDE = 864


def pictures(entry: Entry, form: str) -> list[bytes]:
    """The puzzle, then the answer, as "svg" or "png"."""
    grid = entry.puzzle.grid
    frame = Frame(grid, min(56 if grid.wrap else 36, _MOST_SIDE // max(grid.width, grid.height)))
    drawn = [draw(entry.puzzle, links, frame=frame) for links in (0, entry.solution)]
    if form == "svg":
        return [f"{picture.svg}\n".encode() for picture in drawn]
    Typeface().check(sorted(lettering(entry.puzzle)))
    side = max(frame.width, frame.height)
    return [png for picture in drawn for png in pngs("pictures.typ", [picture._asdict()], _PPI, side)]
