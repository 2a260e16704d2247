"""The `loopdeck` command. Each command imports what it needs when it runs, so that all start quickly."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from loopdeck._tuning import collect_rarely
from loopdeck._version import __version__
from loopdeck.cli import judging, making, publishing
from loopdeck.cli.common import say
from loopdeck.errors import LoopdeckError

INTERRUPTED = 130
_BROKEN_PIPE = 141


@click.group(
    commands=[*making.COMMANDS, *judging.COMMANDS, *publishing.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="loopdeck")
def loopdeck() -> None:
    """Turn a short recipe into a proven, graded, publishable set of loop puzzles.

    \b
    Example:
      loopdeck build

    \b
    Exit status:
      0 done    1 a clear no    2 bad input    3 undecided in time    130 interrupted
    """


def main(args: Sequence[str] | None = None) -> NoReturn:
    collect_rarely()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with loopdeck.make_context("loopdeck", list(sys.argv[1:] if args is None else args)) as context:
            status = loopdeck.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as done:
        status = done.exit_code
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except LoopdeckError as error:
        say(f"loopdeck: {error}", err=True)
        status = error.exit_status
    except KeyboardInterrupt:
        say("loopdeck: interrupted", err=True)
        status = INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again at exit
        status = _BROKEN_PIPE
    gc.freeze()  # or the interpreter spends its last moments tidying tables
    sys.exit(status or 0)
