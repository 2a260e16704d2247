"""`loopdeck import`: other people's boards."""

from pathlib import Path

import click

from loopdeck.cli import options
from loopdeck.cli.progress import show_deck, working
from loopdeck.jobs.import_ import import_boards


@click.command("import")
@options.inputs
@options.output
@click.option("--title", help="The deck's title.")
@click.option(
    "--skip-broken",
    is_flag=True,
    help="Leave out the boards that are broken or repeats, and import the rest.",
)
@options.timeout
def command(
    inputs: tuple[str, ...], output: Path, title: str | None, skip_broken: bool, timeout: float
) -> None:
    """Solve, grade and hint other people's boards into a deck.

    \b
    Example:
      loopdeck import links.txt boards.csv -o guest.json
    """
    with working() as context:
        deck = import_boards(inputs, output, context, title=title, skip_broken=skip_broken, seconds=timeout)
    show_deck(deck, output)
