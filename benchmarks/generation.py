"""Making puzzles, beside Simon Tatham's generators and an earlier Loopdeck. "Reach" is the goal."""

import shutil
from pathlib import Path

from harness import LOOPDECK, Command, generate, heading, measure, race, row, versus, with_variable
from old import COMMIT, old_loopdeck

#: Each game's peer: its title, its program, and the parameters that follow a size.
TATHAM = {"masyu": ("Pearl Tricky", "sgt-pearl", "dt"), "slitherlink": ("Loopy Hard", "sgt-loopy", "t0dh")}
COLUMNS = ("Beside", "CPU s, ours / theirs", "Ratio", "Reach", "Peak MB")
TINY = generate("slitherlink", "4x4", 1, "grade=medium", "insights=0")
LARGE_COUNT = 3  # one large board can take several times the mean


def tatham() -> None:
    heading("Hard and scattered, with `insights=0`", *COLUMNS)
    for genre, size, count, reach in (
        ("masyu", "10x10", 100, 0.5),
        ("masyu", "14x14", 10, 0.05),
        ("slitherlink", "10x10", 200, 3),
        ("slitherlink", "20x20", 20, 1.5),
    ):
        title, name, parameters = TATHAM[genre]
        program = shutil.which(name) or shutil.which(name, path="/usr/games")
        peer = (program, "--generate", count, f"{size}{parameters}#1") if program else None
        ours, theirs = race(
            generate(genre, size, count, "grade=hard", "insights=0", "layout=scattered"), peer
        )
        row(f"{genre}: {count} at {size}", title, *versus(ours, theirs), reach, f"{ours.megabytes:.0f}")


def giant() -> None:
    heading("Hard, with the defaults", *COLUMNS)
    large, small = race(*(generate("slitherlink", s, LARGE_COUNT, "grade=hard") for s in ("36x20", "20x20")))
    work, reach = f"slitherlink: {LARGE_COUNT} at 36x20", "5, in under 1 GB"
    row(work, "as many at 20x20", *versus(large, small), reach, f"{large.megabytes:.0f}")


def history() -> None:
    old = old_loopdeck()

    def compare(work: str, reach: float, arguments: Command, *only_now: str) -> None:
        ours, theirs = race((*LOOPDECK, *arguments, *only_now), old and (*old, *arguments))
        row(work, f"commit {COMMIT}", *versus(ours, theirs), reach, f"{ours.megabytes:.0f}")

    heading("Work", *COLUMNS)
    hard = generate("round-trip", "8x8", 500, "grade=hard", program=())
    compare("500 hard charts at 8x8", 0.5, hard, "--set=insights=0")  # that commit asked for no insights
    compare("the standard build", 0.75, ("build", "--jobs", 1, "--out", "edition"))
    compare("2,000 easy charts at 7x7", 1, generate("round-trip", "7x7", 2000, "grade=easy", program=()))
    measure(generate("round-trip", "6x6", 500, "insights=0", jobs=2))
    compare("the kit of 500 at 6x6", 1, ("export", "deck.json", "--format", "pdf", "-o", "edition"))
    compare("their report", 1, ("report", "deck.json", "-o", "edition"))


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
