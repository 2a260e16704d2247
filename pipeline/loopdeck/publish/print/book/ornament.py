"""A loop for a cover: one that a game could have, but that answers none of the book's puzzles."""

from random import Random

from loopdeck.deck import Deck
from loopdeck.model import Grid
from loopdeck.model.canon import family
from loopdeck.model.grid import DOWN, LEFT, NO_LINK, RIGHT, UP
from loopdeck.model.theme import Theme

_TRIES = 60
#: Some PDF readers draw a curve as straight pieces if its numbers are small, so a cell is many units wide.
_CELL = 100
_TILE, _LINE = 92, 40
_CLEAR = 30  # from the middle of a crossing to where its lower lane shows again


def fresh_loop(deck: Deck, width: int, height: int, seed: str) -> tuple[Grid, int]:
    """The fullest and most winding of some random loops. The board grows if the deck has them all."""
    genre, rng = deck.genre, Random(seed)
    grid, sampler = genre.rules.grid(width, height), genre.sampler
    wishes = sampler.default_wishes(grid, Theme())
    taken = deck.families()
    loops = (sampler.sample(grid, wishes, Theme(), rng, tried) for tried in range(_TRIES))

    def beauty(loop: int) -> float:
        coverage = len(grid.used_cells(loop)) / len(grid.cells)
        return 3 * coverage + grid.turns(loop) + sampler.charm(grid, loop)

    for loop in sorted(filter(None, loops), key=beauty, reverse=True):
        if family(grid, loop) not in taken:
            return grid, loop
    return fresh_loop(deck, width + 1, height + 1, seed)


def ornament(grid: Grid, loop: int, tile: str, shades: tuple[str, str]) -> str:
    """SVG of a thick loop on tiles, shading from one colour to another."""
    tiles, lines, gaps, bridges, half = [], [], [], [], _CELL // 2
    for cell, exits in enumerate(grid.exits):
        y, x = (_CELL * place for place in divmod(cell, grid.width))
        tiles.append(
            f'<rect x="{x - _TILE / 2}" y="{y - _TILE / 2}" width="{_TILE}" height="{_TILE}" rx="14"/>'
        )
        sides = {
            LEFT: f"{x - half} {y}",
            RIGHT: f"{x + half} {y}",
            UP: f"{x} {y - half}",
            DOWN: f"{x} {y + half}",
        }
        ends = [sides[way] for way, link in enumerate(exits) if link != NO_LINK and loop >> link & 1]
        if len(ends) == 4:
            lines.append(f"M{sides[UP]}L{sides[DOWN]}")
            gaps.append(f"M{x} {y - _CLEAR}L{x} {y + _CLEAR}")
            bridges.append(f"M{sides[LEFT]}L{sides[RIGHT]}")
        elif ends:
            lines.append(f"M{ends[0]}Q{x} {y} {ends[1]}")
    width, height = (grid.width - 1) * _CELL, (grid.height - 1) * _CELL
    edge = half + _LINE // 2  # a wrap's round end sticks out
    box = f"{-edge} {-edge} {width + 2 * edge} {height + 2 * edge}"
    stops = "".join(f'<stop offset="{n}" stop-color="{shade}"/>' for n, shade in enumerate(shades))
    diagonal = f'x1="0" y1="0" x2="{width}" y2="{height}"'
    paint = f'stroke="url(#shades)" stroke-width="{_LINE}" stroke-linecap="round"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">'
        f'<linearGradient id="shades" gradientUnits="userSpaceOnUse" {diagonal}>{stops}</linearGradient>'
        f'<g fill="{tile}">{"".join(tiles)}</g><g fill="none">'
        f'<path d="{"".join(lines)}" {paint}/>'
        f'<path d="{"".join(gaps)}" stroke="{tile}" stroke-width="{1.2 * _LINE}"/>'
        f'<path d="{"".join(bridges)}" {paint}/></g></svg>'
    )
