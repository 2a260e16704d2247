"""Commands that turn decks into files for editors and players."""

import sys
from pathlib import Path

import click

from loopdeck.cli import common
from loopdeck.cli.common import PATH, say, working
from loopdeck.export import FORMATS, PAPERS


@click.command()
@click.argument("decks", metavar="DECK.json...", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", metavar="DIR", type=PATH, required=True, help="The folder to write.")
@click.option("--playtest", metavar="FILE.csv", type=PATH, help="Solve times to compare with the scores.")
def report(decks: tuple[Path, ...], output: Path, playtest: Path | None) -> None:
    """Write the editor's report, its charts and puzzles.csv.

    \b
    Example:
      loopdeck report generated/*/deck.json -o reports --playtest times.csv
    """
    from loopdeck.run.reporting import report

    with working() as context:
        page = report(decks, output, playtest, context)
    say(str(page))


@click.command()
@common.deck_file
@click.option("--format", "form", type=click.Choice(FORMATS, case_sensitive=False), required=True)
@click.option(
    "-o",
    "--output",
    metavar="PATH",
    type=PATH,
    required=True,
    help="A folder for pdf, svg, png and pzprv3; else a file, or - for standard output.",
)
@click.option(
    "--paper",
    type=click.Choice(PAPERS, case_sensitive=False),
    help="[default: the recipe's, or a4]",
)
@click.option("--large-print", is_flag=True, help="Lay the PDFs out with no type under 16 pt.")
def export(deck: Path, form: str, output: Path, paper: str | None, large_print: bool) -> None:
    """Verify a deck, then write it in another format.

    \b
    Example:
      loopdeck export deck.json --format pdf --paper letter -o print
    """
    from loopdeck.run.publishing import export
    from loopdeck.words import counted

    with working() as context:
        result = export(deck, form, output, context, paper, large_print)
    if isinstance(result, bytes):
        sys.stdout.buffer.write(result)
    else:
        say(f"Wrote {counted(len(result), 'file')}: {output}", err=True)


COMMANDS = (report, export)
