"""`loopdeck generate`: one deck."""

from pathlib import Path
from typing import Any

import click

from loopdeck.cli import options
from loopdeck.cli.progress import show_deck, working
from loopdeck.jobs.generate import generate_file
from loopdeck.recipe import one_shelf
from loopdeck.recipe.values import with_settings


@click.command("generate")
@click.argument("genre")
@options.output
@click.option("--size", metavar="WxH", help="Columns x rows. [default: by game, from 4x4 to 10x10]")
@click.option("--count", type=int, metavar="N", help="How many. [default: 12]")
@options.seed
@click.option("--grade", metavar="LEVEL", help="easy, medium, hard or expert. [default: a spread]")
@click.option(
    "--blocked", type=int, metavar="N", help="Blocked cells on a card or a Simple Loop. [default: a mix]"
)
@click.option(
    "--exclude", metavar="DECK.json", multiple=True, help="Keep out this deck's shapes. May be repeated."
)
@click.option("--title", help="The deck's title.")
@options.settings
@options.jobs
@options.scheduler
def command(
    genre: str, output: Path, settings: tuple[str, ...], jobs: int | None, scheduler: str | None, **given: Any
) -> None:
    """Make one deck. GENRE is borderless-walk, round-trip, masyu, slitherlink, yajilin or simple-loop.

    \b
    Example:
      loopdeck generate round-trip --size 7x7 --count 20 --grade hard -o hard.json
    """
    recipe = one_shelf(genre, **with_settings(given, settings))
    with working(jobs, scheduler) as context:
        deck = generate_file(recipe, output, context)
    show_deck(deck, output)
