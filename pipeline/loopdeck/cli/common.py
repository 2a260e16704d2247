"""Options and output that the commands share."""

import json
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from loopdeck.run.context import Context

PATH = click.Path(path_type=Path, allow_dash=True, readable=False)


def _seconds(_context: click.Context, _option: click.Parameter, value: float) -> float:
    if not 0 < value < math.inf:
        raise click.BadParameter("must be a number of seconds above 0")
    return value


inputs = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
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


def say(text: str, *, err: bool = False) -> None:
    stream = sys.stderr if err else sys.stdout
    if not (stream.encoding or "utf").lower().startswith("utf"):
        from loopdeck.formats.terminal import ASCII

        text = text.translate(ASCII)
    print(text, file=stream)


def say_json(value: Any) -> None:
    sys.stdout.write(f"{json.dumps(value)}\n")


@contextmanager
def working(jobs: int | None = None, scheduler: str | None = None) -> Iterator["Context"]:
    from loopdeck.cli.progress import progress
    from loopdeck.run.context import Context
    from loopdeck.run.workers import Workers

    with Workers(jobs, scheduler) as workers, progress() as shown:
        yield Context(workers, shown)
