"""Other people's puzzles: whether SAT and the verifier agree, and how many the techniques finish.

python benchmarks/links.py FILE [--genre GENRE] [--most-cells N] [--timeout SECONDS]

The file is any text with puzzle links in it, such as the table that levels.py reads.
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from harness import heading, row
from loopdeck.deduce.techniques.technique import NESTED
from loopdeck.edition.study import full_trace
from loopdeck.errors import LoopdeckError, Undecided
from loopdeck.formats.puzzlink import find
from loopdeck.model import Puzzle
from loopdeck.sat import Verdict, judge
from loopdeck.verify import DEFAULT_TIMEOUT, check_puzzle, load_puzzle
from loopdeck.verify.search import OutOfTime

PROBLEMS = {"not-unique": Verdict.MULTIPLE, "undecided": Verdict.UNDECIDED}


class Solve(NamedTuple):
    cpu: float
    nested: bool
    #: Whether every step holds in the answer, and leans only on what earlier steps gave.
    sound: bool


def verifier_verdict(puzzle: Puzzle, loops: tuple[int, ...]) -> Verdict:
    """As in a deck: it checks SAT's answer, and looks for another. If SAT has none, it looks for any."""
    stored = {"width": puzzle.view.width, "height": puzzle.view.height, "clues": puzzle.fields()}
    if loops:
        _, problems = check_puzzle(puzzle.rules.name, stored | {"solution": puzzle.grid.names(loops[0])})
        if not problems:
            return Verdict.UNIQUE
        if (problem := problems[0]).kind not in PROBLEMS:
            sys.exit(f"the verifier refuses SAT's answer to {stored}: {problem.message}")
        return PROBLEMS[problem.kind]
    try:
        answers = [*islice(load_puzzle(puzzle.rules.name, stored).answers(), 2)]
    except OutOfTime:
        return Verdict.UNDECIDED
    return (Verdict.NONE, Verdict.UNIQUE, Verdict.MULTIPLE)[len(answers)]


def solve(puzzle: Puzzle, loop: int, seconds: float) -> Solve | None:
    """None if the techniques do not finish in time."""
    started, grid = time.process_time(), puzzle.grid
    try:
        trace = full_trace(puzzle, seconds)
        steps = [*map(trace.turned_back, trace.steps)]
    except Undecided:
        return None
    marks, known, sound = puzzle.marked(loop), 0, trace.loop == loop
    false = grid.facts((grid.all_links | grid.shading(puzzle.shade_rules)) ^ marks, marks)
    for step in steps:
        sound &= not step.facts & false and not step.needs & ~known
        known |= step.facts
    return Solve(time.process_time() - started, trace.level == NESTED, sound)


def report(title: str, puzzles: list[Puzzle], most_cells: int, seconds: float) -> None:
    judgements = [judge(puzzle, timeout=DEFAULT_TIMEOUT) for puzzle in puzzles]
    ours = [each.verdict for each in judgements]
    theirs = [verifier_verdict(puzzle, each.loops) for puzzle, each in zip(puzzles, judgements, strict=True)]
    agreed = sum(a is b is not Verdict.UNDECIDED for a, b in zip(ours, theirs, strict=True))
    heading(f"{title}: {len(puzzles)} puzzles", "Result")
    for name, verdicts in (("SAT", ours), ("the verifier", theirs)):
        row(f"by {name}: {', '.join(Verdict)}", ", ".join(str(verdicts.count(each)) for each in Verdict))
    row("verdicts that agree", f"{agreed} of {len(puzzles)}")
    solves = [
        solve(puzzle, judgement.loops[0], seconds)
        for puzzle, judgement in zip(puzzles, judgements, strict=True)
        if judgement.verdict is Verdict.UNIQUE and len(puzzle.view.squares) <= most_cells
    ]
    if not solves:
        return
    done = [each for each in solves if each]
    for name, count in (
        (f"unique, up to {most_cells} cells, and finished by the techniques in {seconds:g} s", len(done)),
        ("with no what-if inside a what-if", sum(not each.nested for each in done)),
        ("with every step true of the answer", sum(each.sound for each in done)),
    ):
        row(name, f"{count} of {len(solves)} ({count / len(solves):.0%})")
    if times := [each.cpu for each in done]:
        row("CPU s to finish one: median, most", f"{median(times):.2f}, {max(times):.1f}")


def read(path: Path) -> Iterator[Puzzle]:
    """What is left out is counted, on standard error."""
    left_out = Counter[str]()
    for line in path.read_text("utf-8-sig").splitlines():
        for found in find(line):
            if isinstance(found, LoopdeckError):
                left_out[str(found)] += 1
            else:
                yield found.puzzle
    for reason, count in left_out.most_common():
        print(f"Left out {count}: {reason}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--genre", help="only this game")
    parser.add_argument("--most-cells", type=int, default=100, help="larger boards get only verdicts")
    parser.add_argument("--timeout", type=float, default=20, help="seconds for each solve (default 20)")
    options, games = parser.parse_args(), defaultdict[str, list[Puzzle]](list)
    if not options.file.is_file():
        sys.exit(f"there is no file {options.file}")
    for puzzle in read(options.file):
        if options.genre in (None, puzzle.rules.name):
            games[puzzle.rules.title].append(puzzle)
    if not games:
        sys.exit(f"{options.file} has no link to judge")
    for title, puzzles in games.items():
        report(title, puzzles, options.most_cells, options.timeout)


if __name__ == "__main__":
    main()
