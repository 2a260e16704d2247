"""Measuring whole processes, and printing Markdown tables."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

LOOPDECK = (sys.executable, "-m", "loopdeck")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-headless-shell")
Command = tuple[object, ...]


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    output: str


def measure(command: Command) -> Cost:
    """Time includes child processes; memory is the largest process's, and never less than this one's."""
    if "generate" in command:
        Path("deck.json").unlink(missing_ok=True)  # or it would pay for keeping the last deck's history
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


def race(*commands: Command | None, rounds: int = 3) -> list[Cost | None]:
    """Each command's median run, or None for a peer that is missing.

    They take turns, so that a machine's slow spell hits them alike.
    """
    runs = [[command and measure(command) for command in commands] for _ in range(rounds)]
    return [costs[0] and sorted(costs)[rounds // 2] for costs in zip(*runs, strict=True)]


def versus(ours: Cost, theirs: Cost | None) -> tuple[str, str]:
    """The cells for both CPU times, and for their ratio."""
    if not theirs:
        return f"{ours.cpu:.2f} / missing", ""
    return f"{ours.cpu:.2f} / {theirs.cpu:.2f}", f"{ours.cpu / theirs.cpu:#.3g}"


def with_variable(name: str, value: object, command: Command) -> Command:
    return ("env", f"{name}={value}", *command)


def generate(genre: str, size: str, count: int, *settings: str, jobs: int = 1) -> Command:
    """The command that writes deck.json. Settings are shelf keys, as KEY=VALUE."""
    options = ("--size", size, "--count", count, "--seed", 1, "--jobs", jobs)
    return (*LOOPDECK, "generate", genre, "-o", "deck.json", *options, *(f"--set={s}" for s in settings))


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
