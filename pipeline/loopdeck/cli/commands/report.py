"""`loopdeck report`: the editor's report."""

from pathlib import Path

import click

from loopdeck.cli.options import PATH
from loopdeck.cli.output import say
from loopdeck.cli.progress import working
from loopdeck.jobs.report import report


@click.command("report")
@click.argument("decks", metavar="DECK.json...", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", metavar="DIR", type=PATH, required=True, help="The folder to write.")
@click.option("--playtest", metavar="FILE.csv", type=PATH, help="Solve times to compare with the scores.")
def command(decks: tuple[Path, ...], output: Path, playtest: Path | None) -> None:
    """Write the editor's report, its charts and puzzles.csv.

    \b
    Example:
      loopdeck report generated/*/deck.json -o reports --playtest times.csv
    """
    with working() as context:
        page = report(decks, output, playtest, context)
    say(str(page))
