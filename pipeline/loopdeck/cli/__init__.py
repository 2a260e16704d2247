"""The `loopdeck` command. Only the module of the command that is asked for is loaded."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules
from typing import NoReturn

import click

from loopdeck._version import __version__
from loopdeck.cli import commands
from loopdeck.cli.output import say
from loopdeck.errors import LoopdeckError

INTERRUPTED = 130
_BROKEN_PIPE = 141


_MODULES = {module.name.rstrip("_"): module.name for module in iter_modules(commands.__path__)}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = import_module(f"{commands.__name__}.{_MODULES[cmd_name]}").command
        return command


@click.group(
    cls=_Commands,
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
    sys.exit(status or 0)
