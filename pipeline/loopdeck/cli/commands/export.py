"""`loopdeck export`: a deck in another format."""

import sys
from pathlib import Path
from typing import Any

import click

from loopdeck.cli import options
from loopdeck.cli.options import PATH
from loopdeck.cli.output import say
from loopdeck.cli.progress import working
from loopdeck.edition.render import FOLDER_FORMATS, FORMATS, ExportOptions
from loopdeck.jobs.export import export
from loopdeck.recipe import PAPERS
from loopdeck.words import counted, listed


@click.command("export")
@click.argument("decks", metavar="DECK.json...", type=PATH, nargs=-1, required=True)
@click.option("--format", "form", type=click.Choice(FORMATS, case_sensitive=False), required=True)
@click.option(
    "-o",
    "--output",
    metavar="PATH",
    type=PATH,
    required=True,
    help=f"A folder for {listed(FOLDER_FORMATS)}; else a file, or - for standard output.",
)
@click.option(
    "--paper",
    type=click.Choice(PAPERS, case_sensitive=False),
    help="[default: the recipe's, or a4]",
)
@click.option("--large-print", is_flag=True, help="Lay the PDFs out with no type under 16 pt.")
@click.option(
    "--book", metavar="BOOK.toml", type=PATH, help="The titles, words and style of a book or panels."
)
@click.option("--start", metavar="DATE", default="", help="A daily's first day, such as 2027-01-04.")
@click.option("--until", metavar="DATE", default="", help="A daily's last day: a date, today, or all.")
@click.option("--url", metavar="ADDRESS", default="", help="Where a daily's folder is served, for its feed.")
@click.option("--width", metavar="LENGTH", default="", help="The width of a daily's panels, such as 84mm.")
@options.ids
def command(decks: tuple[Path, ...], form: str, output: Path, book: Path | None, **choices: Any) -> None:
    """Verify a deck, then write it in another format. A book or a daily may take several decks.

    \b
    Example:
      loopdeck export deck.json --format pdf --paper letter -o print
      loopdeck export deck.json --format book --book book.toml -o book.pdf
      loopdeck export one.json two.json --format cover --book book.toml -o cover.pdf
      loopdeck export deck.json --format daily --start 2027-01-04 --until today -o site
    """
    with working() as context:
        result = export(decks, form, output, context, ExportOptions(**choices), book)
    if isinstance(result, bytes):
        sys.stdout.buffer.write(result)
    elif form in ("book", "cover") and len(result) > 1:
        say(f"Wrote {len(result)} volumes: {listed(map(str, result))}", err=True)
    else:
        say(f"Wrote {counted(len(result), 'file')}: {output}", err=True)
