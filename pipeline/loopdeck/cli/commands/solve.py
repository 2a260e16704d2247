"""`loopdeck solve`: one solution, several or none."""

import time

import click

from loopdeck.cli import options
from loopdeck.cli.output import exit_status, say, say_json
from loopdeck.cli.verdict import show_verdict
from loopdeck.deck.naming import only
from loopdeck.formats.sketch import read_as_played
from loopdeck.jobs.solve import solve


@click.command("solve")
@options.inputs
@options.as_json
@click.option("--count", is_flag=True, help="Count the solutions exactly.")
@click.option(
    "--forced", is_flag=True, help="Show the links that all solutions have, and those that none has."
)
@options.timeout
@options.ids
def command(
    inputs: tuple[str, ...], as_json: bool, count: bool, forced: bool, timeout: float, ids: tuple[str, ...]
) -> int:
    """Say whether each board has one solution, several or none.

    It draws two rival solutions and suggests clues that settle the board, or names the clues that conflict.

    INPUT is a puzz.link URL, a game ID of Pearl or Loopy, a file (a deck, board text, a sketch, URLs,
    pzprv3 or CSV), a folder, or - for standard input.

    \b
    Example:
      loopdeck solve 'https://puzz.link/p?roundtrip/3/2/0k2i'
    """
    verdicts, unfinished = set(), False
    for entry in only(read_as_played(inputs, open_totals=forced), ids, "board"):
        deadline = time.monotonic() + timeout
        solved = solve(entry.puzzle, timeout, counting=count, forcing=forced)
        if as_json:
            say_json({"id": entry.id, **solved.to_json(entry.puzzle.grid)})
        else:
            show_verdict(entry, solved.judgement, count, solved.forced, deadline - time.monotonic())
        if solved.lacks_forced:
            say(f"{entry.id}: time ran out before the forced links were found", err=True)
        verdicts.add(solved.judgement.verdict.value)
        unfinished |= solved.lacks_forced or (count and solved.judgement.total is None)
    return exit_status(
        bool(verdicts & {"multiple", "none"}) and not unfinished, unfinished or "undecided" in verdicts
    )
