"""When two answers are the same: their pictures match, after some turn or flip."""

from functools import cache

from .grid import Grid


def shape_of(grid: Grid, loop: int) -> str:
    """The loop's picture, under whichever turn or flip sorts first."""
    across, down = 2 * grid.width + 1, 2 * grid.height + 1
    picture = bytearray(b" " * across * down)
    for link, place in _midpoints(grid):
        if loop & link:
            picture[place] = ord("#")
    text = picture.decode()
    rows = [text[y * across : (y + 1) * across] for y in range(down)]
    columns = [text[x::across] for x in range(across)]
    if not grid.torus:  # a flat loop may slide, but a torus keeps its seam where it is
        ys, xs = _drawn(rows), _drawn(columns)
        rows, columns = [row[xs] for row in rows[ys]], [column[ys] for column in columns[xs]]
    views = ["/".join(lines) for lines in (rows, rows[::-1], columns, columns[::-1])]
    return min(views + [view[::-1] for view in views])


def _drawn(lines: list[str]) -> slice:
    used = [place for place, line in enumerate(lines) if "#" in line]
    return slice(used[0], used[-1] + 1)


@cache
def _midpoints(grid: Grid) -> list[tuple[int, int]]:
    """Where each link is in a picture that is ruled in half cells. A wrap shows at both edges."""
    across = 2 * grid.width + 1
    return list(
        {(link, (2 * y + 1 + dy) * across + 2 * x + 1 + dx) for ((x, y), (dx, dy)), link in grid.exit.items()}
    )
