"""What themes, large boards and each level cost, and how their puzzles look."""

from collections import Counter
from itertools import product
from pathlib import Path
from statistics import mean

from harness import LOOPDECK, generate, heading, measure, row
from loopdeck.deck import load_deck

PATTERN = """round-trip 6x6
top:    ! * * * * !
bottom: ! * * * * !
left:   ! * * * * !
right:  ! * * * * !
"""


def looks() -> tuple[str, str]:
    """The mean share of turns and the least coverage in the last deck made."""
    deck = load_deck(Path("deck.json"))
    loops = [(entry.puzzle.grid, entry.solution) for entry in deck.entries]
    coverage = min(deck.genre.sampler.measures(*loop)["coverage"] for loop in loops)
    return f"{mean(grid.turns(loop) for grid, loop in loops):.2f}", f"{coverage:.0%}"


def themes() -> None:
    heading("Charts", "Theme", "CPU s each", "Turns", "Least coverage")
    for size, count, *settings in (
        ("8x8", 10, "grade=hard", "symmetry=half-turn"),
        ("6x6", 10, "values=odd"),
        ("10x10", 10, "turns=0.6"),
        ("15x15", 2, "turns=0.45"),
        ("20x20", 2, "turns=0.35"),
    ):
        cost = measure(generate("round-trip", size, count, *settings))
        row(f"{count} at {size}", " ".join(f"`{s}`" for s in settings), f"{cost.cpu / count:.2f}", *looks())
    Path("pattern.txt").write_text(PATTERN)
    options = ("--count", 10, "--seed", 1, "--jobs", 1, "-o", "deck.json")
    cost = measure((*LOOPDECK, "design", "pattern.txt", *options))
    row("10 at 6x6", "`design`, from a pattern of 16 places", f"{cost.cpu / 10:.2f}", *looks())


def large() -> None:
    heading("4 boards, one of each level", "CPU s each", "Turns", "Least coverage")
    for genre, size in (
        ("round-trip", "12x12"),
        ("round-trip", "15x15"),
        ("round-trip", "20x20"),
        ("borderless-walk", "7x5"),
        ("borderless-walk", "10x10"),
    ):
        cost = measure(generate(genre, size, 4, "grades={ easy = 1, medium = 1, hard = 1, expert = 1 }"))
        row(f"{genre} {size}", f"{cost.cpu / 4:.2f}", *looks())


def mix() -> None:
    heading("Puzzles", "CPU s each", "Clues a cell", "% of each clue", "On the loop", "Turns")
    orders = [("10x10", 6, level) for level in ("easy", "medium", "hard", "expert")] + [("36x20", 1, "hard")]
    for genre, (size, count, level) in product(("masyu", "slitherlink"), orders):
        cost = measure(generate(genre, size, count, f"grade={level}"))
        entries = load_deck(Path("deck.json")).entries
        puzzle, values = entries[0].puzzle, Counter(c.value for each in entries for c in each.puzzle.clues)
        used = mean(len(puzzle.grid.used_cells(each.solution)) for each in entries)
        row(
            f"{genre}: {count} {level} at {size}",
            f"{cost.cpu / count:.1f}",
            f"{values.total() / count / len(puzzle.view.squares):.2f}",
            ", ".join(f"{100 * values[value] / values.total():.0f}" for value in sorted(values)),
            f"{used / len(puzzle.grid.cells):.2f}",
            looks()[0],
        )
