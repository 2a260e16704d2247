"""`loopdeck verify`: proving a deck again."""

from pathlib import Path

import click

from loopdeck.cli import options
from loopdeck.cli.output import say, say_json
from loopdeck.cli.progress import working
from loopdeck.jobs.verify import verify_file
from loopdeck.words import counted


@click.command("verify")
@options.deck_file
@options.as_json
@options.timeout
@options.jobs
def command(deck: Path, as_json: bool, timeout: float, jobs: int | None) -> int:
    """Prove a deck again with the independent verifier.

    It checks each answer, searches for a second one, looks for repeats, and compares exported files with
    the manifest beside the deck.

    \b
    Example:
      loopdeck verify generated/round-trip/deck.json
    """
    with working(jobs) as context:
        result = verify_file(deck, context, timeout)
    if as_json:
        problems = [problem._asdict() for problem in result.problems]
        say_json({"ok": result.ok, "puzzles": result.puzzles, "files": result.files, "problems": problems})
    elif result.ok:
        files = f"; {counted(result.files, 'file')} match the manifest" if result.files else ""
        say(f"{deck}: verified {counted(result.puzzles, 'puzzle')}, each unique, with no repeats{files}")
    else:
        say(
            "\n".join(
                [f"{deck}: failed", *(f"  {problem.id}: {problem.message}" for problem in result.problems)]
            )
        )
    return 0 if result.ok else result.error().exit_status
