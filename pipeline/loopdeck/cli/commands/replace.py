"""`loopdeck replace`: fresh puzzles for some places."""

from pathlib import Path

import click

from loopdeck.cli import options
from loopdeck.cli.output import say
from loopdeck.cli.progress import working
from loopdeck.formats.terminal import draw
from loopdeck.jobs.replace import replace_puzzles
from loopdeck.jobs.telling import swap_words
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
        say("\n".join([swap_words(old, new), *draw(new.puzzle, new.solution), ""]))
