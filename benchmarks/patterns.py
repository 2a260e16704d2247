"""What the climb makes: patterned layouts, setters' own layouts, and boards with few clues.

The `setters` suite reads published puzzles from the file that LOOPDECK_PUBLISHED names by its full path, in
any form that `loopdeck solve` takes.
"""

import os
import subprocess
from itertools import product
from pathlib import Path
from statistics import median

from harness import LOOPDECK, generate, heading, measure, row
from loopdeck.deck import load_deck
from loopdeck.formats.inputs import read_boards
from loopdeck.generator.layouts import windows
from loopdeck.model import Puzzle, mask_of

GAMES = ("slitherlink", "masyu")
COUNT = 10
SECONDS = 40


def made() -> list[Puzzle]:
    return [entry.puzzle for entry in load_deck(Path("deck.json")).entries]


def looks(puzzles: list[Puzzle]) -> tuple[str, str]:
    """The medians of their windows, and of their clues a cell."""
    counts = (windows(each.grid, mask_of(clue.place for clue in each.clues)) for each in puzzles)
    return (
        f"{median(counts):g}",
        f"{median(len(each.clues) / len(each.view.squares) for each in puzzles):.2f}",
    )


def patterns() -> None:
    heading(f"{COUNT} at 10x10", "Layout", "Windows", "Clues a cell", "CPU s each", "Beside scattered")
    for genre, level in product(GAMES, ("medium", "hard")):
        costs = []
        for layout in ("scattered", "patterned"):
            costs.append(
                measure(generate(genre, "10x10", COUNT, f"grade={level}", f"layout={layout}", "pool=1")).cpu
            )
            each, ratio = f"{costs[-1] / COUNT:.2f}", f"{costs[-1] / costs[0]:.1f}"
            row(f"{level} {genre}", layout, *looks(made()), each, ratio)
    heading("One hard 36x20, patterned", "Windows", "Clues a cell", "CPU s", "MB")
    for genre in GAMES:
        cost = measure(generate(genre, "36x20", 1, "grade=hard", "layout=patterned", "pool=1"))
        row(genre, *looks(made()), f"{cost.cpu:.0f}", f"{cost.megabytes:.0f}")


def shapes() -> None:
    heading("Hard boards", "Median blocked cells", "Median given links", "CPU s in all")
    for genre, size, count, *settings in (
        ("simple-loop", "10x10", 4),
        ("borderless-walk", "7x7", 4),
        ("borderless-walk", "7x7", 4, "fixed={ max = 2 }"),
    ):
        cost = measure(generate(genre, size, count, "grade=hard", *settings))
        walls, givens = (
            median(len(each.walls) for each in made()),
            median(len(each.givens()) for each in made()),
        )
        row(
            " ".join((f"{count} {genre} at {size}", *settings)),
            f"{walls:g}",
            f"{givens:g}",
            f"{cost.cpu:.1f}",
        )


def setters() -> None:
    heading("Published symmetric layouts", f"Finished within {SECONDS} CPU s")
    if not (path := os.environ.get("LOOPDECK_PUBLISHED")):
        row("LOOPDECK_PUBLISHED is not set", "")
        return
    puzzles = [entry.puzzle for entry in read_boards([path])]
    for genre in GAMES:
        sketches = [sketch for each in puzzles if each.rules.name == genre and (sketch := marks_of(each))]
        row(genre, f"{sum(map(is_finished, sketches))} of {len(sketches)}")


def marks_of(puzzle: Puzzle) -> str | None:
    """Its layout as a sketch, if a half-turn leaves that the same."""
    view, places = puzzle.view, {clue.place for clue in puzzle.clues}
    if places != {len(view.squares) - 1 - place for place in places}:
        return None
    rows = ("".join("*" if square in places else "!" for square in each) for each in view.rows)
    return "\n".join([f"{puzzle.rules.name} {view.size}", *rows])


def is_finished(sketch: str) -> bool:
    Path("sketch.txt").write_text(sketch)
    limited = ("sh", "-c", f'ulimit -t {SECONDS}; exec "$@"', "sh", *LOOPDECK)
    command = (*limited, "design", "sketch.txt", "--seed", "1", "--jobs", "1", "-o", "finished.json")
    return subprocess.run(command, capture_output=True).returncode == 0
