"""`loopdeck solve`: one solution, several or none."""

import time

import click

from loopdeck.cli import options
from loopdeck.cli.output import exit_status
from loopdeck.cli.verdict import show_verdict
from loopdeck.formats.inputs import chosen_boards
from loopdeck.sat import judge

_CONFLICT_SECONDS = 5  # a conflict comes at once; proving that none is smaller may not


@click.command("solve")
@options.inputs
@options.as_json
@click.option("--count", is_flag=True, help="Count the solutions exactly.")
@options.timeout
@options.ids
def command(inputs: tuple[str, ...], as_json: bool, count: bool, timeout: float, ids: tuple[str, ...]) -> int:
    """Say whether each board has one solution, several or none.

    It draws two rival solutions, or names the clues that conflict.

    INPUT is a puzz.link URL, a file (a deck, board text, URLs, pzprv3 or CSV), or - for standard input.

    \b
    Example:
      loopdeck solve 'https://puzz.link/p?roundtrip/3/2/0k2i'
    """
    verdicts, uncounted = set(), False
    for entry in chosen_boards(inputs, ids):
        deadline = time.monotonic() + timeout
        judgement = judge(entry.puzzle, count=count, timeout=timeout)
        show_verdict(entry, judgement, as_json, count, min(_CONFLICT_SECONDS, deadline - time.monotonic()))
        verdicts.add(judgement.verdict.value)
        uncounted |= count and judgement.total is None
    return exit_status(
        bool(verdicts & {"multiple", "none"}) and not uncounted, uncounted or "undecided" in verdicts
    )
