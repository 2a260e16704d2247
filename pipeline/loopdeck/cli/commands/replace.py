"""`loopdeck replace`: fresh puzzles for some places."""

from pathlib import Path

import click

from loopdeck.cli import options
from loopdeck.cli.output import say
from loopdeck.cli.progress import working
from loopdeck.formats.terminal import draw
from loopdeck.jobs.replace import replace_puzzles
from loopdeck.model import LEVELS


@click.command("replace")
@options.deck_file
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@options.seed
@click.option("--loose", is_flag=True, help="If nothing fits, accept any puzzle of the size and level.")
@click.option(
    "--grade", type=click.Choice(LEVELS, case_sensitive=False), help="The new level. [default: the old one]"
)
def command(deck: Path, ids: tuple[str, ...], seed: int | None, loose: bool, grade: str | None) -> None:
    """Swap puzzles for fresh ones that fit their places.

    \b
    Example:
      loopdeck replace generated/round-trip/deck.json RT31 RT58
    """
    with working() as context:
        swaps = replace_puzzles(deck, ids, context, seed=seed, loose=loose, grade=grade)
    for old, new in swaps:
        was, now = (
            f"{entry.grade.level} {entry.grade.score:.2f}" if entry.grade else "ungraded"
            for entry in (old, new)
        )
        say("\n".join([f"{new.id}: was {was}, now {now}", *draw(new.puzzle, new.solution), ""]))
