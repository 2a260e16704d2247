"""Making puzzles, beside Simon Tatham's generators. "Reach" is the goal."""

import shutil
import sys
from pathlib import Path
from statistics import median, median_high

from harness import generate, heading, measure, race, row, versus, with_variable
from loopdeck.deck import load_deck
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import EXPERT
from loopdeck.formats.inputs import complete, read_text
from loopdeck.genres import genre_of
from loopdeck.genres.yajilin.arrows import ARROW, BARE
from loopdeck.model import LEVELS

#: Each game's peer: its title, its program, and the parameters that follow a size.
TATHAM = {"masyu": ("Pearl Tricky", "sgt-pearl", "dt"), "slitherlink": ("Loopy Hard", "sgt-loopy", "t0dh")}
COLUMNS = ("Beside", "CPU s, ours / theirs", "Ratio", "Reach", "Peak MB")
TINY = generate("slitherlink", "4x4", 1, "grade=medium", "insights=0")
LARGE_COUNT = 3  # one large board can take several times the mean


def tatham() -> None:
    heading("Scattered, with `insights=0`", "Level", *COLUMNS)
    for genre, size, count, reach in (
        ("masyu", "10x10", 100, 0.17),
        ("slitherlink", "10x10", 200, 2),
        ("slitherlink", "20x20", 20, 1),
    ):
        title, name, parameters = TATHAM[genre]
        if not (program := shutil.which(name) or shutil.which(name, path="/usr/games")):
            print(f"Left out {title}: {name} is not installed.", file=sys.stderr)
            continue
        peer = (program, "--generate", count, f"{size}{parameters}#1")
        level = median_level(measure(peer).output)
        settings = (f"grade={level}", "insights=0", "layout=scattered")
        ours, theirs = race(generate(genre, size, count, *settings), peer)
        work = f"{genre}: {count} at {size}"
        row(work, level, title, *versus(ours, theirs), reach, f"{ours.megabytes:.0f}")


def median_level(game_ids: str) -> str:
    """By our grader. A puzzle that it cannot finish at expert counts as expert."""
    traces = (Trace(e.puzzle, genre_of(e.puzzle).techniques) for e in complete(read_text(game_ids)))
    return LEVELS[median_high(trace.level if trace.solved else EXPERT for trace in traces)]


def giant() -> None:
    heading("Hard, with the defaults", *COLUMNS)
    large, small = race(*(generate("slitherlink", s, LARGE_COUNT, "grade=hard") for s in ("36x20", "20x20")))
    work, reach = f"slitherlink: {LARGE_COUNT} at 36x20", "5, in under 1 GB"
    row(work, "as many at 20x20", *versus(large, small), reach, f"{large.megabytes:.0f}")


def yajilin() -> None:
    count, costs = 8, {}
    heading(f"{count} Yajilins at 10x10, with `pool=1`", "CPU s", "Clue cells: median, most", "Bare", "0s")
    for level in LEVELS:
        costs[level] = measure(generate("yajilin", "10x10", count, f"grade={level}", "pool=1"))
        boards = [entry.puzzle.clues for entry in load_deck(Path("deck.json")).entries]
        sizes, values = [*map(len, boards)], [clue.value for clues in boards for clue in clues]
        zeros = [*map(ARROW.number, values)].count(0) / len(values)
        cells = f"{median(sizes):g}, {max(sizes)}"
        row(level, f"{costs[level].cpu:.1f}", cells, values.count(BARE), f"{zeros:.0%}")
    heading("Hard, with `pool=1`", *COLUMNS)
    ours, theirs = costs["hard"], measure(generate("masyu", "10x10", count, "grade=hard", "pool=1"))
    row(f"yajilin: {count} at 10x10", "patterned Masyu", *versus(ours, theirs), 3, f"{ours.megabytes:.0f}")


def compiling() -> None:
    heading("One 4x4 Slitherlink", "CPU s", "Peak MB")
    command = with_variable("NUMBA_CACHE_DIR", Path("compiled").resolve(), TINY)
    for run in ("the first run, which compiles", "a later run"):
        cost = measure(command)
        row(run, f"{cost.cpu:.1f}", f"{cost.megabytes:.0f}")


def insights() -> None:
    count, settings = 30, (["grade=hard", "insights=0"], ["grade=hard"], ["grade=expert"])
    costs = race(*(generate("round-trip", "8x8", count, *each) for each in settings))
    heading(f"{count} charts at 8x8", "ms each", "Times the first row's")
    for each, cost in zip(settings, costs, strict=True):
        keys = " ".join(f"`{key}`" for key in each)
        row(keys, f"{1000 * cost.cpu / count:.0f}", f"{cost.cpu / costs[0].cpu:.1f}")
