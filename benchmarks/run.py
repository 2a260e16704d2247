"""Loopdeck beside its peers. Every figure is a whole process, and every ratio comes from this one run.

python benchmarks/run.py [verdicts] [generation] [large] [scaling] [memory]
"""

import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from dataclasses import replace
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.formats.puzzlink import url

LOOPDECK = (sys.executable, "-m", "loopdeck")
PEERS = (sys.executable, str(Path(__file__).resolve().with_name("peers.py")))
ROUNDS = 5
PEER_ROUNDS = {"clingo": 31, "cp-sat": ROUNDS}  # five rounds leave the nearer peer's ratio out by a third
BATCH = 100


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    output: str


Command = tuple[object, ...]


def measure(command: Command) -> Cost:
    """Time includes child processes; memory is the largest process's."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.monotonic()
        process = subprocess.Popen([str(part) for part in command], stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall, process.returncode = time.monotonic() - started, os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode not in ((0, 1) if "solve" in command else (0,)):
            sys.exit(f"{command} failed:\n{errors.read()}")
        megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
        return Cost(usage.ru_utime + usage.ru_stime, wall, megabytes, output.read())


def race(*commands: Command, rounds: int = ROUNDS) -> list[Cost]:
    """Each command's median run. They take turns, so that a machine's slow spell hits them alike."""
    runs = [[measure(command) for command in commands] for _ in range(rounds)]
    return [sorted(costs)[rounds // 2] for costs in zip(*runs, strict=True)]


def generate(genre: str, size: str, count: int, *more: object, jobs: int = 1) -> Command:
    options = ("--size", size, "--count", count, "--seed", 1, "--jobs", jobs, *more)
    return (*LOOPDECK, "generate", genre, "-o", "deck.json", *options)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def charts_to_judge(side: int, rng: Random) -> list[str]:
    """A batch of URLs. One chart in six has lost a clue, and one in six has a clue changed."""
    measure(generate("round-trip", f"{side}x{side}", BATCH, jobs=2))
    links = []
    for number, entry in enumerate(load_deck(Path("deck.json")).entries):
        clues = list(entry.puzzle.clues)
        if number % 3 == 0:
            clue = clues.pop(rng.randrange(len(clues)))
            clues += [clue._replace(value=3 if clue.value == 2 else 2)] * (number % 2)
        links.append(url(replace(entry, puzzle=entry.puzzle.with_clues(clues))))
    return links


def verdicts() -> None:
    """Charts from 5x5 to 9x9, in files of three lengths, because start-up weighs more on a short one."""
    rng = Random(1)
    batches = [charts_to_judge(side, rng) for side in range(5, 10)]
    peers = [peer for peer, module in (("clingo", "clingo"), ("cp-sat", "ortools")) if find_spec(module)]
    if len(peers) < 2:
        print('Install the "bench" extra for both peers.')
    heading("Charts", "Unique, multiple, none", "Peer", "CPU s, ours / theirs", "Ratio", "MB, ours / theirs")
    solve = (*LOOPDECK, "solve", "charts.txt", "--json")
    for each, peer in product((40, 60, BATCH), peers):
        Path("charts.txt").write_text("\n".join(link for batch in batches for link in batch[:each]))
        ours, theirs = race(solve, (*PEERS, peer, "charts.txt"), rounds=PEER_ROUNDS[peer])
        answers = [json.loads(line)["verdict"] for line in ours.output.splitlines()]
        if theirs.output.split() != answers:
            sys.exit(f"{peer} and Loopdeck disagree on a verdict")
        tally = ", ".join(str(answers.count(verdict)) for verdict in ("unique", "multiple", "none"))
        seconds = f"{ours.cpu:.2f} / {theirs.cpu:.2f}"
        memory = f"{ours.megabytes:.0f} / {theirs.megabytes:.0f}"
        row(len(answers), tally, peer, seconds, f"{theirs.cpu / ours.cpu:.1f}", memory)


def generation() -> None:
    pearl = shutil.which("sgt-pearl") or shutil.which("sgt-pearl", path="/usr/games")
    heading(f"{BATCH} hard charts", "ms each", "Pearl Tricky, ms each", "Times Pearl's", "Peak MB")
    for size in ("6x6", "8x8", "10x10"):
        yardstick = [(pearl, "--generate", BATCH, f"{size}dt#1")] if pearl else []
        ours, *theirs = race(generate("round-trip", size, BATCH, "--grade", "hard"), *yardstick)
        versus = (
            [f"{1000 * theirs[0].cpu / BATCH:.1f}", f"{ours.cpu / theirs[0].cpu:.2f}"]
            if pearl
            else ["not installed", ""]
        )
        row(size, f"{1000 * ours.cpu / BATCH:.1f}", *versus, f"{ours.megabytes:.0f}")


def large() -> None:
    levels = ("easy", "medium", "hard", "expert")
    heading("CPU s for each of 5", *levels, "Least coverage")
    for genre, size in (
        ("round-trip", "12x12"),
        ("round-trip", "15x15"),
        ("borderless-walk", "7x5"),
        ("borderless-walk", "10x10"),
    ):
        seconds, coverage = [], []
        for level in levels:
            seconds.append(f"{measure(generate(genre, size, 5, '--grade', level)).cpu / 5:.2f}")
            deck = load_deck(Path("deck.json"))
            coverage += [
                deck.genre.sampler.measures(e.puzzle.grid, e.solution)["coverage"] for e in deck.entries
            ]
        row(f"{genre} {size}", *seconds, f"{min(coverage):.0%}")


def scaling() -> None:
    few, many, shared = race(
        *(generate("round-trip", "6x5", count, jobs=jobs) for count, jobs in ((200, 1), (2000, 1), (2000, 2)))
    )
    heading("6x5 charts", "CPU s", "Wall s", "Ratio", "Peak MB")
    for name, cost, ratio in (
        ("200", few, ""),
        ("2,000", many, f"{many.cpu / few.cpu:.1f} times the CPU of 200"),
        ("2,000 on two workers", shared, f"{many.wall / shared.wall:.2f} times as fast as one"),
    ):
        row(name, f"{cost.cpu:.1f}", f"{cost.wall:.1f}", ratio, f"{cost.megabytes:.0f}")


def memory() -> None:
    cost = measure(generate("round-trip", "6x5", 20_000))
    heading("6x5 charts, one process", "CPU s", "Peak MB")
    row("20,000", f"{cost.cpu:.0f}", f"{cost.megabytes:.0f}")


SUITES: dict[str, Callable[[], None]] = {
    s.__name__: s for s in (verdicts, generation, large, scaling, memory)
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SUITES):
        sys.exit(f"unknown suite {unknown.pop()!r}; choose from {', '.join(SUITES)}")
    compileall.compile_dir(Path(loopdeck.__file__).parent, quiet=1)  # as an installed copy would be
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for name in sys.argv[1:] or SUITES:
            SUITES[name]()
