"""Helpers for the tests, among them a brute force that shares no code with the package."""

import json
import os
import subprocess
import sys
from functools import cache
from itertools import groupby, product
from pathlib import Path

import pytest

from loopdeck.formats.inputs import complete, read_text
from loopdeck.genres import GENRES
from loopdeck.model import Wish, mask_of
from loopdeck.model.theme import Theme
from loopdeck.sat import Verdict, judge

BORDERLESS_WALK, ROUND_TRIP = GENRES["borderless-walk"], GENRES["round-trip"]
MASYU, SLITHERLINK = GENRES["masyu"], GENRES["slitherlink"]
ROOT = Path(__file__).parent.parent
CARDS, CHARTS = (ROOT / "generated" / name / "deck.json" for name in ("borderless-walk", "round-trip"))
RT = "https://puzz.link/p?roundtrip/"
COMMAND = [sys.executable, "-m", "loopdeck"]
AWKWARD_TITLE = '</script><b> #x $\\y$ "Zoë"'

TINY = "round-trip 3x2\nid: tiny\ntop: 0 . .\nleft: 2 .\n"
CARD = "borderless-walk 4x4\nid: card\nblocked: B3 B4\nfixed: C1-D1\nH: 0\nV: 2\n"


def lacking(reason):
    """A browser test skips without its tools, except in CI."""
    (pytest.fail if os.environ.get("LOOPDECK_REQUIRE_BROWSER") else pytest.skip)(reason)


def quick_and_slow(quick, slow):
    """Values for `parametrize`, of which the second lot are tried only with --all."""
    return [*quick, *(pytest.param(value, marks=pytest.mark.slow) for value in slow)]


def boards(text):
    return complete(read_text(text))


def puzzle(text):
    (entry,) = boards(text)
    return entry.puzzle


def links(grid, text):
    return mask_of(map(grid.link, text.split()))


def read_json(path):
    return json.loads(Path(path).read_bytes())


def edit_json(path, change):
    data = read_json(path)
    change(data)
    Path(path).write_text(json.dumps(data), "utf-8")


def run_process(*args, **options):
    return subprocess.run([*COMMAND, *map(str, args)], capture_output=True, text=True, check=False, **options)


def insights_in(stored, told):
    """The insights and the onset of a deck's puzzle, from its JSON and that of `explain`, by the manual."""
    answer, drawn = len(stored["solution"]), set(stored["clues"].get("fixed", ()))
    insights, onsets, last = [], [], None
    for index, step in enumerate(told["steps"]):
        if step["level"] == told["level"] != "easy":
            onsets.append(len(drawn) / answer)
            if 5 * (answer - len(drawn)) >= answer and (last is None or len(drawn) - last >= 2):
                insights.append(index)
            last = len(drawn | {*step["on"]})
        drawn |= {*step["on"]}
    return insights, onsets[0] if onsets else 0


def random_loop(genre, grid, rng):
    wishes = {"blocked": Wish(0, 4)} if genre.rules.wrap else {}
    while not (loop := genre.sampler.sample(grid, wishes, Theme(), rng, 10**6)):
        pass
    return loop


def unique_puzzle(genre, size, rng):
    """A puzzle with no clue to spare, thinned by SAT alone, so that it may be of any difficulty."""
    grid = genre.rules.grid(*size)
    while True:
        loop = random_loop(genre, grid, rng)
        found = genre.rules.fully_clued(grid, loop)
        if judge(found).verdict is Verdict.UNIQUE:
            break
    for clue in rng.sample(found.clues, len(found.clues)):
        fewer = found.with_clues(set(found.clues) - {clue})
        if genre.rules.kinds[clue.kind].optional and judge(fewer).verdict is Verdict.UNIQUE:
            found = fewer
    return found, loop


SIZES = {
    ROUND_TRIP: [(4, 4), (5, 4), (5, 5), (6, 6), (7, 5)],
    BORDERLESS_WALK: [(3, 4), (4, 4), (5, 4), (5, 5), (6, 4)],
    MASYU: [(5, 4), (5, 5), (6, 6)],
    SLITHERLINK: [(3, 3), (4, 3), (4, 4)],
}


# The brute force. A cell is (row, column), and a link is a sorted pair of cells.


def _name(cell):
    return f"{'ABCDEFGHIJKLMNOPQRSTUVWXYZ'[cell[1]]}{cell[0] + 1}"


def _named(loop):
    return frozenset(f"{_name(a)}-{_name(b)}" for a, b in loop)


def _is_one_loop(drawing):
    steps = drawing | {(b, a) for a, b in drawing}
    first = before, here = min(drawing)
    for length in range(1, len(drawing) + 1):
        ahead = (2 * here[0] - before[0], 2 * here[1] - before[1])
        if (here, ahead) not in steps:
            (ahead,) = (b for a, b in steps if a == here and b != before)
        before, here = here, ahead
        if (before, here) == first:
            return length == len(drawing)
    return False


@cache
def _flat_loops(width, height):
    """Every loop with its clues, from the outline of each set of the squares between cell centres."""
    outlines = [frozenset()]
    for y, x in product(range(height - 1), range(width - 1)):
        a, b, c, d = (y, x), (y, x + 1), (y + 1, x), (y + 1, x + 1)
        outlines += [outline ^ {(a, b), (a, c), (b, d), (c, d)} for outline in outlines]

    def nearest(line):
        return next((len(list(run)) + 1 for drawn, run in groupby(line) if drawn), 0)

    found = {}
    for loop in filter(_is_one_loop, outlines[1:]):
        rows = [[((y, x), (y, x + 1)) in loop for x in range(width - 1)] for y in range(height)]
        columns = [[((y, x), (y + 1, x)) in loop for y in range(height - 1)] for x in range(width)]
        sides = (("top", columns, 1), ("bottom", columns, -1), ("left", rows, 1), ("right", rows, -1))
        found[_named(loop)] = {side: [nearest(line[::way]) for line in lines] for side, lines, way in sides}
    return found


@cache
def _tours(width, height, blocked):
    cells = [cell for cell in product(range(height), range(width)) if _name(cell) not in blocked]
    found = {}

    def extend(path):
        y, x = path[-1]
        for cell in (
            ((y + 1) % height, x),
            ((y - 1) % height, x),
            (y, (x + 1) % width),
            (y, (x - 1) % width),
        ):
            if cell == path[0] and len(path) == len(cells):
                loop = [tuple(sorted(pair)) for pair in zip(path, [*path[1:], cell], strict=True)]
                found[_named(loop)] = tuple(sum(b[axis] - a[axis] > 1 for a, b in loop) for axis in (1, 0))
            elif cell in cells and cell not in path:
                extend([*path, cell])

    extend(cells[:1])
    return found


def brute_force(width, height, clues):
    """Every solution, each as a set of link names."""
    if "h" in clues:
        tours = _tours(width, height, frozenset(clues["blocked"]))
        return {
            loop
            for loop, totals in tours.items()
            if totals == (clues["h"], clues["v"]) and loop >= {*clues["fixed"]}
        }
    return {
        loop
        for loop, true in _flat_loops(width, height).items()
        if loop >= {*clues.get("fixed", ())}
        and all(
            clue in (None, value)
            for side in clues.keys() - {"fixed"}
            for clue, value in zip(clues[side], true[side], strict=True)
        )
    }
