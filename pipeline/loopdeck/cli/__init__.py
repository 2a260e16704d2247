"""The `loopdeck` command. Only the module of the command that is asked for is loaded."""

import atexit
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, NoReturn

import click

from loopdeck._version import __version__
from loopdeck.cli import commands
from loopdeck.cli.output import say
from loopdeck.errors import InputError, LoopdeckError, LoopdeckWarning

INTERRUPTED = 130
_BROKEN_PIPE = 141
_YOUNG_OBJECTS = 10_000  # between collections; with the usual 700, imports alone set off dozens


_MODULES = {module.name.rstrip("_"): module.name for module in iter_modules(commands.__path__)}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = import_module(f"{commands.__name__}.{_MODULES[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """Left to click, both of these would end with status 1."""
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            return _stop("interrupted", INTERRUPTED)
        except BrokenPipeError:
            return _BROKEN_PIPE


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
    gc.set_threshold(_YOUNG_OBJECTS)
    atexit.register(gc.freeze)  # or Python's exit searches every object for cycles, several times
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        # Python's own record of what it has shown is wiped whenever a library sets a filter.
        with warnings.catch_warnings(action="always", category=LoopdeckWarning):
            once = cache(_show_warning)
            warnings.showwarning = lambda message, *_, **__: once(str(message))
            # On Windows, this also expands wildcards, which the shell there does not.
            status = loopdeck.main(args, "loopdeck", standalone_mode=False) or 0
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except LoopdeckError as error:
        status = _stop(str(error), error.exit_status)
    except (KeyboardInterrupt, click.Abort):
        status = _stop("interrupted", INTERRUPTED)
    except MemoryError:
        status = _stop("out of memory", LoopdeckError.exit_status)
    except BrokenPipeError:
        status = _BROKEN_PIPE
    except OSError as error:  # most likely standard output; what opens a file says more
        place = f"{error.filename}: " if error.filename else "cannot write the output: "
        status = _stop(f"{place}{error.strerror or error}", InputError.exit_status)
    try:
        sys.stdout.flush()
    except OSError:  # drop what cannot be written, or Python complains again at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


def _stop(reason: str, status: int) -> int:
    say(f"loopdeck: {reason}", err=True)
    return status


def _show_warning(message: str) -> None:
    say(f"loopdeck: warning: {message}", err=True)
