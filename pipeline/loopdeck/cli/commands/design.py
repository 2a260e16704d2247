"""`loopdeck design`: finished puzzles from sketches."""

from pathlib import Path
from typing import Any

import click

from loopdeck.cli import options
from loopdeck.cli.output import say
from loopdeck.cli.progress import show_deck, working
from loopdeck.deck import Entry
from loopdeck.formats.terminal import draw, side_by_side
from loopdeck.jobs.design import design_file
from loopdeck.recipe.values import with_settings
from loopdeck.words import counted

_MOST_SHOWN = 24


@click.command("design")
@click.argument("sketches", metavar="SKETCH...", nargs=-1, required=True)
@options.output
@click.option("--grade", metavar="LEVEL", help="easy, medium, hard or expert. [default: any]")
@click.option("--count", type=int, metavar="N", help="Finishes for each sketch. [default: 1]")
@click.option("--pick", type=int, default=1, metavar="N", help="Which finish of a given loop to write.")
@options.seed
@click.option("--title", help="The deck's title.")
@options.genre
@options.settings
@options.timeout
@options.jobs
@options.scheduler
def command(
    sketches: tuple[str, ...],
    output: Path,
    pick: int,
    settings: tuple[str, ...],
    timeout: float,
    jobs: int | None,
    scheduler: str | None,
    **given: Any,
) -> None:
    """Finish sketches into proven, graded puzzles.

    SKETCH is board text, a pzprv3 file with a loop drawn in it, or a deck. In board text, `loop:` gives
    the answer, a number stays, * asks for a clue, ! for none, and . leaves the choice open.

    \b
    Example:
      loopdeck design heart.txt --grade medium --count 3 -o heart.json
    """
    with working(jobs, scheduler) as context:
        asked = with_settings(given, settings)
        deck, finishes, seed = design_file(sketches, asked, output, context, pick, timeout)
    room = _MOST_SHOWN
    for group in finishes:
        if shown := [_drawing(entry, number) for number, entry in enumerate(group[: max(room, 0)], 1)]:
            say("\n".join([*side_by_side(shown), ""]))
        room -= len(group)
    if not all(entry.id for group in finishes for entry in group):
        again = f"--seed {seed} --pick N"
        say(f"A deck holds each loop once. To write another finish, run this again with {again}.")
    show_deck(deck, output)


def _drawing(entry: Entry, number: int) -> list[str]:
    assert entry.grade
    puzzle = entry.puzzle
    numbers, links = len(puzzle.counted()), len(puzzle.givens())
    # As `clue_count` and `fixed` count them.
    counts = [counted(n, noun) for n, noun in ((numbers, "clue"), (links, "given link")) if n]
    facts = ", ".join([f"{entry.grade.level} {entry.grade.score:.2f}", *counts])
    return [f"{number}. {entry.id or 'not written'}", f"   {facts}", *draw(puzzle, entry.solution)]
