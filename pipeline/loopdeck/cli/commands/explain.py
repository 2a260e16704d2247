"""`loopdeck explain`: a solve, step by step."""

import shutil
import textwrap
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click

from loopdeck.cli import options
from loopdeck.cli.output import exit_status, say, say_json
from loopdeck.cli.verdict import show_verdict
from loopdeck.deck import Entry
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.words.as_json import as_json as json_of
from loopdeck.deduce.words.explanation import Explanation, ToldStep, explanation
from loopdeck.deduce.words.lines import Line
from loopdeck.deduce.words.walkthrough import walkthrough
from loopdeck.formats.inputs import chosen_boards
from loopdeck.formats.terminal import draw
from loopdeck.jobs.explain import explain
from loopdeck.model import Puzzle
from loopdeck.sat import Judgement
from loopdeck.words import listed

_STEPS_PER_PICTURE = 4


@click.command("explain")
@options.inputs
@click.option("--full", is_flag=True, help="Every step, with pictures of the board along the way.")
@options.as_json
@options.timeout
@options.ids
def command(inputs: tuple[str, ...], full: bool, as_json: bool, timeout: float, ids: tuple[str, ...]) -> int:
    """Solve each board step by step, as a player would, and grade it.

    Insights are spelt out, and the routine steps between them are folded into a line each.

    \b
    Example:
      loopdeck explain generated/round-trip/deck.json --id RT20
    """
    verdicts = set()
    tell: Callable[[Trace], dict[str, Any] | Explanation] = json_of if as_json else explanation
    for entry in chosen_boards(inputs, ids):
        result = explain(entry.puzzle, tell, timeout)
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
        elif isinstance(result, dict):
            say_json({"id": entry.id, **result})
        else:
            _show(entry, result, full)
    return exit_status(bool(verdicts - {"undecided"}), bool(verdicts))


def _show(entry: Entry, solved: Explanation, full: bool) -> None:
    puzzle, steps = entry.puzzle, solved.steps
    heading = f"{entry.id}: {solved.level}, score {solved.score:.2f} (a solver's estimate)"
    if numbers := [str(index + 1) for index in solved.insights.steps]:
        at = (
            f"insights at steps {listed(numbers)}"
            if len(numbers) > 1
            else f"one insight, at step {numbers[0]}"
        )
        heading += f"\nIt has {at}; {solved.insights.onset:.0%} of the loop comes first."
    body = _in_full(puzzle, steps) if full else _in_short(puzzle, solved)
    say("\n".join([heading, *body, *draw(puzzle, _drawn(puzzle, steps)), ""]))


def _in_short(puzzle: Puzzle, solved: Explanation) -> Iterator[str]:
    for first, stop, routine, lines in walkthrough(puzzle.grid, solved.steps, solved.insights.steps):
        numbers = f"{first + 1}-{stop}" if stop > first + 1 else str(stop)
        yield from _wrapped(f"{numbers:>7}. ", "" if routine else solved.steps[first].technique, lines)


def _in_full(puzzle: Puzzle, steps: Sequence[ToldStep]) -> Iterator[str]:
    """A picture comes before each insight and after every few steps. Its double lines are the new ones."""
    yield from (*draw(puzzle), "")
    pictured = 0
    for index, step in enumerate(steps):
        new = _drawn(puzzle, steps[pictured:index]) & ~puzzle.ink().givens
        if new and (step.level or index - pictured >= _STEPS_PER_PICTURE):
            yield from ("", *draw(puzzle, _drawn(puzzle, steps[:index]), new), "")
            pictured = index
        yield from _wrapped(f"{index + 1:>3}. ", step.technique, step.lines)
    yield ""


def _drawn(puzzle: Puzzle, steps: Sequence[ToldStep]) -> int:
    return sum(step.facts for step in steps) & puzzle.grid.all_links


def _wrapped(label: str, technique: str, lines: Sequence[Line]) -> Iterator[str]:
    width, margin = min(shutil.get_terminal_size((100, 24)).columns, 100), len(label)
    for line in lines:
        pad = " " * (margin + 2 * line.depth)
        yield from textwrap.wrap(
            f"[{technique}] {line.text}" if technique else line.text,
            max(width, len(pad) + 30),
            initial_indent=label or pad,
            subsequent_indent=pad,
            break_on_hyphens=False,
            break_long_words=False,
        )
        label = technique = ""
