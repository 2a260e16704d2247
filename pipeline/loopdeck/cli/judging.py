"""Commands that judge puzzles, answers and decks."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from loopdeck.cli import common
from loopdeck.cli.common import say, say_json, working

if TYPE_CHECKING:
    from loopdeck.deck import Entry
    from loopdeck.deduce.explain import Explanation
    from loopdeck.sat import Judgement

_ids = click.option(
    "--id", "ids", metavar="ID", multiple=True, help="Only the board with this ID. May be repeated."
)


def _exit_status(refused: bool, unfinished: bool) -> int:
    return 1 if refused else 3 if unfinished else 0


def _show_verdict(entry: "Entry", judgement: "Judgement", as_json: bool, counting: bool = False) -> None:
    puzzle, (verdict, loops, count) = entry.puzzle, judgement
    if as_json:
        say_json({"id": entry.id, **judgement.to_json(puzzle.grid, counting)})
        return
    from loopdeck.formats.terminal import draw, draw_rivals
    from loopdeck.words import counted

    heading = f"{entry.id}: {verdict.value}"
    if counting:
        heading += (
            "; time ran out before the count was finished"
            if count is None
            else f"; {counted(count, 'solution')}"
        )
    if verdict == "none" and (reason := puzzle.genre.impossible(puzzle)):
        heading += f" ({reason})"
    say("\n".join([heading, *(draw_rivals(puzzle, *loops) if len(loops) == 2 else draw(puzzle, *loops)), ""]))


@click.command()
@common.inputs
@common.as_json
@click.option("--count", is_flag=True, help="Count the solutions exactly.")
@common.timeout
@_ids
def solve(inputs: tuple[str, ...], as_json: bool, count: bool, timeout: float, ids: tuple[str, ...]) -> int:
    """Say whether each board has one solution, several or none.

    INPUT is a puzz.link URL, a file (a deck, board text, URLs, pzprv3 or CSV), or - for standard input.

    \b
    Example:
      loopdeck solve 'https://puzz.link/p?roundtrip/3/2/0k2i'
    """
    from loopdeck.run.answers import chosen_boards
    from loopdeck.sat import judge

    verdicts, uncounted = set(), False
    for entry in chosen_boards(inputs, ids):
        judgement = judge(entry.puzzle, count=count, timeout=timeout)
        _show_verdict(entry, judgement, as_json, count)
        verdicts.add(judgement.verdict.value)
        uncounted |= count and judgement.total is None
    return _exit_status(
        bool(verdicts & {"multiple", "none"}) and not uncounted, uncounted or "undecided" in verdicts
    )


@click.command()
@common.inputs
@common.as_json
@common.timeout
@_ids
def explain(inputs: tuple[str, ...], as_json: bool, timeout: float, ids: tuple[str, ...]) -> int:
    """Solve each board step by step, as a player would, and grade it.

    \b
    Example:
      loopdeck explain generated/round-trip/deck.json --id RT20
    """
    from loopdeck.run.answers import chosen_boards
    from loopdeck.run.study import explain
    from loopdeck.sat import Judgement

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
                _show_verdict(entry, result, False)
        elif as_json:
            say_json({"id": entry.id, **result.to_json()})
        else:
            _show_steps(entry, result)
    return _exit_status(bool(verdicts - {"undecided"}), bool(verdicts))


def _show_steps(entry: "Entry", explanation: "Explanation") -> None:
    import shutil
    import textwrap

    from loopdeck.formats.terminal import draw
    from loopdeck.model import mask_of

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


@click.command()
@click.argument("source", metavar="INPUT")
@click.argument("answer")
@click.option("--id", "name", metavar="ID", help="Which board, if INPUT holds several.")
def check(source: str, answer: str, name: str | None) -> int:
    """Check an answer, and name each rule that it breaks.

    ANSWER is a link list or a closed route, given in place or as a file.

    \b
    Example:
      loopdeck check 'https://puzz.link/p?roundtrip/3/2/0k2i' 'B1 C1 C2 B2 B1'
    """
    from loopdeck.formats.terminal import draw
    from loopdeck.model.answer import faults
    from loopdeck.run.answers import board_and_answer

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


@click.command()
@common.deck_file
@common.as_json
@common.timeout
@common.jobs
def verify(deck: Path, as_json: bool, timeout: float, jobs: int | None) -> int:
    """Prove a deck again with the independent verifier.

    It checks each answer, searches for a second one, looks for repeats, and compares exported files with
    the manifest beside the deck.

    \b
    Example:
      loopdeck verify generated/round-trip/deck.json
    """
    from loopdeck.run.verification import verify_file
    from loopdeck.words import counted

    with working(jobs) as context:
        result = verify_file(deck, context, timeout, exports=True)[1]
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


COMMANDS = (solve, explain, check, verify)
