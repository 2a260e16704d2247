"""`loopdeck explain`: a solve, step by step."""

import shutil
import textwrap

import click

from loopdeck.cli import options
from loopdeck.cli.output import exit_status, say, say_json, show_verdict
from loopdeck.deck import Entry
from loopdeck.deduce.explain import Explanation
from loopdeck.formats.inputs import chosen_boards
from loopdeck.formats.terminal import draw
from loopdeck.jobs.explain import explain
from loopdeck.model import mask_of
from loopdeck.sat import Judgement


@click.command("explain")
@options.inputs
@options.as_json
@options.timeout
@options.ids
def command(inputs: tuple[str, ...], as_json: bool, timeout: float, ids: tuple[str, ...]) -> int:
    """Solve each board step by step, as a player would, and grade it.

    \b
    Example:
      loopdeck explain generated/round-trip/deck.json --id RT20
    """
    verdicts = set()
    for entry in chosen_boards(inputs, ids):
        result = explain(entry.puzzle, timeout)
        if isinstance(result, Judgement):
            verdicts.add(result.verdict.value)
            if as_json:
                say_json(
                    {
                        "id": entry.id,
                        "verdict": result.verdict.value,
                        "level": None,
                        "score": None,
                        "steps": [],
                    }
                )
            else:
                show_verdict(entry, result, False)
        elif as_json:
            say_json({"id": entry.id, **result.to_json()})
        else:
            _show_steps(entry, result)
    return exit_status(bool(verdicts - {"undecided"}), bool(verdicts))


def _show_steps(entry: Entry, explanation: Explanation) -> None:
    width, puzzle = min(shutil.get_terminal_size((100, 24)).columns, 100), entry.puzzle
    lines = [
        f"{entry.id}: {explanation.level}, score {explanation.score:.2f} (a solver's estimate)",
        *draw(puzzle),
        "",
    ]
    for number, step in enumerate(explanation.steps, 1):
        label = f"{number:>3}. "
        for line in f"[{step.technique}] {step.text}".splitlines():
            pad = " " * (5 + len(line) - len(line.lstrip()))
            wrapper = textwrap.TextWrapper(
                max(width, len(pad) + 30), label or pad, pad, break_on_hyphens=False
            )
            lines += wrapper.wrap(line.lstrip())
            label = ""
    loop = mask_of(puzzle.grid.link(name) for step in explanation.steps for name in step.on)
    say("\n".join([*lines, "", *draw(puzzle, loop), ""]))
