"""`loopdeck check`: judging an answer."""

import click

from loopdeck.cli import options
from loopdeck.cli.output import say
from loopdeck.formats.terminal import draw
from loopdeck.jobs.check import board_and_answer
from loopdeck.model.answer import faults


@click.command("check")
@click.argument("source", metavar="INPUT")
@click.argument("answer")
@click.option("--id", "name", metavar="ID", help="Which board, if INPUT holds several.")
@options.genre
def command(source: str, answer: str, name: str | None) -> int:
    """Check an answer, and name each rule that it breaks.

    ANSWER is a link list or a closed route, given in place or as a file, or a solved pzprv3 file.

    \b
    Example:
      loopdeck check 'https://puzz.link/p?roundtrip/3/2/0k2i' 'B1 C1 C2 B2 B1'
    """
    entry, links = board_and_answer(source, name, answer)
    found = faults(entry.puzzle, links)
    say(
        "\n".join(
            [
                f"{entry.id}: {'wrong' if found else 'right'}",
                *(f"  {fault}" for fault in found),
                *draw(entry.puzzle, links),
            ]
        )
    )
    return 1 if found else 0
