"""`loopdeck solve` beside general solvers, which must agree with it on every board."""

import json
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from random import Random

from harness import LOOPDECK, Command, Cost, generate, heading, measure, race, row, versus
from loopdeck.deck import load_deck
from loopdeck.formats.puzzlink import url

PEERS = Path(__file__).resolve().with_name("peers.py")
SOLVE = ("solve", "boards.txt", "--json")
ROUNDS = 15  # the runs are short, so one slow spell would decide a single round
#: How many boards there are of each side.
CHARTS = dict.fromkeys(range(5, 10), 60)
OTHERS = {7: 100, 10: 40, 14: 10}
YAJILINS = {7: 100, 8: 40, 10: 10}


def verdicts() -> None:
    heading("Verdicts", "Unique, multiple, none", "Beside", "CPU s, ours / theirs", "Ratio", "Reach")
    ours, clingo = (*LOOPDECK, *SOLVE), peer("clingo", "clingo")

    work = write_boards("round-trip", CHARTS)
    now, theirs = race(ours, clingo, rounds=ROUNDS)
    compare(work, now, theirs, "clingo", "")
    compare(work, now, *race(peer("cp-sat", "ortools"), rounds=1), "CP-SAT", "")

    for genre in ("masyu", "slitherlink"):
        compare(write_boards(genre, OTHERS), *race(ours, clingo, rounds=ROUNDS), "clingo", "under 1")
    work = write_boards("yajilin", YAJILINS, "grade=easy", "pool=1")
    compare(work, *race(ours, clingo, rounds=ROUNDS), "clingo", "under 1")


def peer(name: str, module: str) -> Command | None:
    return (sys.executable, PEERS, name, "boards.txt") if find_spec(module) else None


def write_boards(genre: str, counts: dict[int, int], *settings: str) -> str:
    """Write their URLs, and name them. One board in six has lost a clue, and one in six has one changed."""
    rng, entries, links = Random(1), [], []
    for side, count in counts.items():
        measure(generate(genre, f"{side}x{side}", count, "insights=0", *settings, jobs=2))
        entries += load_deck(Path("deck.json")).entries
    for number, entry in enumerate(entries):
        clues = list(entry.puzzle.clues)
        if number % 3 == 0:
            clue = clues.pop(rng.randrange(len(clues)))
            instead_of_two = 1 if genre == "masyu" else 3
            clues += [clue._replace(value=instead_of_two if clue.value == 2 else 2)] * (number % 2)
        links.append(url(replace(entry, puzzle=entry.puzzle.with_clues(clues))))
    Path("boards.txt").write_text("\n".join(links))
    return f"{genre}: {len(links)} at {min(counts)}x{min(counts)} to {max(counts)}x{max(counts)}"


def compare(work: str, ours: Cost, theirs: Cost | None, name: str, reach: str) -> None:
    if theirs and answers(theirs) != answers(ours):
        sys.exit(f"{work}: {name} and Loopdeck disagree on a verdict")
    tally = ", ".join(str(answers(ours).count(verdict)) for verdict in ("unique", "multiple", "none"))
    row(work, tally, name, *versus(ours, theirs), reach)


def answers(cost: Cost) -> list[str]:
    return [json.loads(line)["verdict"] for line in cost.output.splitlines()]
