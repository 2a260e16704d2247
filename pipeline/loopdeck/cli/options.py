"""Arguments and options that several commands take."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from loopdeck.formats.headless import rows_are

Command = TypeVar("Command", bound=Callable[..., Any])
PATH = click.Path(path_type=Path, allow_dash=True, readable=False)


def _seconds(_context: click.Context, _option: click.Parameter, value: float) -> float:
    if not 0 < value < math.inf:
        raise click.BadParameter("must be a number of seconds above 0")
    return value


def _rows_are(context: click.Context, _option: click.Parameter, name: str | None) -> None:
    context.with_resource(rows_are(name))


genre = click.option(
    "--genre",
    metavar="GENRE",
    callback=_rows_are,
    expose_value=False,
    help="The game of rows of cells that have no heading.",
)


def inputs(command: Command) -> Command:
    return click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)(genre(command))


deck_file = click.argument("deck", metavar="DECK.json", type=PATH)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed = click.option("--seed", type=int, metavar="N", help="The same seed gives the same bytes.")
jobs = click.option(
    "--jobs", type=int, metavar="N", help="Worker processes. [default: all cores, for large work]"
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
timeout = click.option(
    "--timeout",
    type=float,
    default=60.0,
    show_default=True,
    callback=_seconds,
    metavar="SECONDS",
    help="The limit for each board.",
)
output = click.option(
    "-o",
    "--output",
    metavar="DECK.json",
    type=click.Path(path_type=Path),
    required=True,
    help="The deck to write.",
)
ids = click.option(
    "--id", "ids", metavar="ID", multiple=True, help="Only the board with this ID. May be repeated."
)
settings = click.option(
    "--set",
    "settings",
    metavar="KEY=VALUE",
    multiple=True,
    help="Any shelf key of a recipe, such as symmetry=half-turn. May be repeated.",
)
