"""`loopdeck explain`: a solve, step by step."""

import math
import shutil
import textwrap
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click

from loopdeck.cli import options
from loopdeck.cli.output import exit_status, say, say_json
from loopdeck.cli.verdict import show_verdict
from loopdeck.deck import Entry
from loopdeck.deck.naming import only
from loopdeck.deduce.solve.trace import PartialTrace, Trace
from loopdeck.deduce.words.as_json import as_json as json_of
from loopdeck.deduce.words.as_json import ungraded_json
from loopdeck.deduce.words.explanation import Explanation, ToldStep, explanation, told_steps
from loopdeck.deduce.words.lines import Line
from loopdeck.deduce.words.walkthrough import walkthrough
from loopdeck.formats.sketch import read_as_played
from loopdeck.formats.terminal import draw
from loopdeck.jobs.explain import explain, furthest
from loopdeck.model import Puzzle
from loopdeck.sat import Verdict
from loopdeck.words import counted, listed, percent

_STEPS_PER_PICTURE = 4
_MOST_PICTURES = 80  # or a large board's output would grow with its steps times its cells


@click.command("explain")
@options.inputs
@click.option("--full", is_flag=True, help="Every step, with pictures of the board along the way.")
@click.option("--partial", is_flag=True, help="On an ambiguous board, the steps that logic can take.")
@options.as_json
@options.timeout
@options.ids
def command(
    inputs: tuple[str, ...], full: bool, partial: bool, as_json: bool, timeout: float, ids: tuple[str, ...]
) -> int:
    """Solve each board step by step, as a player would, and grade it.

    Insights are spelt out, and the routine steps between them are folded into a line each.

    \b
    Example:
      loopdeck explain generated/round-trip/deck.json --id RT20
    """
    verdicts, unfinished = set(), False
    tell: Callable[[Trace], dict[str, Any] | Explanation] = json_of if as_json else explanation
    for entry in only(read_as_played(inputs, open_totals=partial), ids, "board"):
        deadline = time.monotonic() + timeout
        result = explain(entry.puzzle, tell, timeout)
        if isinstance(result, dict):
            say_json({"id": entry.id, **result})
        elif isinstance(result, Explanation):
            _show(entry, result, full)
        else:
            verdicts.add(result.verdict.value)
            trace = None
            if partial and result.verdict is Verdict.MULTIPLE:
                trace, is_whole = furthest(entry.puzzle, deadline)
                if not is_whole:
                    unfinished = True
                    say(f"{entry.id}: time ran out, so harder steps may go further", err=True)
            if as_json:
                say_json({"id": entry.id, **ungraded_json(result.verdict.value, trace)})
            elif trace:
                _show_partial(entry, trace, full)
            else:
                show_verdict(entry, result)
    return exit_status(bool(verdicts - {"undecided"}) and not unfinished, bool(verdicts))


def _show_partial(entry: Entry, trace: PartialTrace, full: bool) -> None:
    puzzle, steps = entry.puzzle, [*told_steps(trace)]
    on, off = puzzle.grid.split(trace.facts)
    undecided = counted(puzzle.grid.undecided(trace.facts).bit_count(), puzzle.view.link_noun)
    heading = f"{entry.id}: multiple; logic takes {counted(len(steps), 'step')}, and leaves {undecided} open"
    body = _in_full(puzzle, steps) if full else _in_short(puzzle, steps, ())
    say("\n".join([heading, *body, *draw(puzzle, on, off=off), ""]))


def _show(entry: Entry, solved: Explanation, full: bool) -> None:
    puzzle, steps = entry.puzzle, solved.steps
    grade = f"{solved.level}, score {solved.score:.2f}, effort {solved.effort:.0f}"
    heading = f"{entry.id}: {grade} (a solver's estimate)"
    if numbers := [str(index + 1) for index in solved.insights.steps]:
        at = (
            f"insights at steps {listed(numbers)}"
            if len(numbers) > 1
            else f"one insight, at step {numbers[0]}"
        )
        heading += f"\nIt has {at}; {percent(solved.insights.onset)} of the loop comes first."
    body = _in_full(puzzle, steps) if full else _in_short(puzzle, steps, solved.insights.steps)
    say("\n".join([heading, *body, *draw(puzzle, _drawn(puzzle, steps)), ""]))


def _in_short(puzzle: Puzzle, steps: Sequence[ToldStep], insights: Sequence[int]) -> Iterator[str]:
    for first, stop, routine, lines in walkthrough(puzzle.grid, steps, insights):
        numbers = f"{first + 1}-{stop}" if stop > first + 1 else str(stop)
        yield from _wrapped(f"{numbers:>7}. ", "" if routine else steps[first].technique, lines)


def _in_full(puzzle: Puzzle, steps: Sequence[ToldStep]) -> Iterator[str]:
    """A picture comes before each harder step, and after every few; in a long solve, less often.
    Its double lines are the new ones."""
    yield from (*draw(puzzle), "")
    pictured, least_gap = 0, math.ceil(len(steps) / _MOST_PICTURES)
    for index, step in enumerate(steps):
        is_due = index - pictured >= least_gap * (1 if step.level else _STEPS_PER_PICTURE)
        if is_due and (new := _drawn(puzzle, steps[pictured:index]) & ~puzzle.ink().givens):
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
