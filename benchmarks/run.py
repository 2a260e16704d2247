"""Loopdeck beside its peers. Every figure is a whole process, and every ratio comes from this one run.

python benchmarks/run.py [verdicts] [generation] [themes] [large] [mix] [scaling] [publishing] [clicks]
"""

import compileall
import json
import shutil
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import chdir
from dataclasses import replace
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean

import loopdeck
from clicks import clicks
from harness import LOOPDECK, generate, heading, measure, race, row
from loopdeck.deck import load_deck
from loopdeck.formats.puzzlink import url

PEERS = (sys.executable, str(Path(__file__).resolve().with_name("peers.py")))
PEER_ROUNDS = {"clingo": 15, "cp-sat": 3}  # a few rounds leave the nearer peer's ratio out by a third
BATCH = 100
PATTERN = """round-trip 6x6
top:    ! * * * * !
bottom: ! * * * * !
left:   ! * * * * !
right:  ! * * * * !
"""


def charts_to_judge(side: int, rng: Random) -> list[str]:
    """A batch of URLs. One chart in six has lost a clue, and one in six has a clue changed."""
    measure(generate("round-trip", f"{side}x{side}", BATCH, "insights=0", jobs=2))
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
    heading("Charts", "Unique, multiple, none", "Peer", "CPU s, ours / theirs", "Ratio")
    solve = (*LOOPDECK, "solve", "charts.txt", "--json")
    for each, peer in product((40, 60, BATCH), peers):
        Path("charts.txt").write_text("\n".join(link for batch in batches for link in batch[:each]))
        ours, theirs = race(solve, (*PEERS, peer, "charts.txt"), rounds=PEER_ROUNDS[peer])
        answers = [json.loads(line)["verdict"] for line in ours.output.splitlines()]
        if theirs.output.split() != answers:
            sys.exit(f"{peer} and Loopdeck disagree on a verdict")
        tally = ", ".join(str(answers.count(verdict)) for verdict in ("unique", "multiple", "none"))
        seconds = f"{ours.cpu:.2f} / {theirs.cpu:.2f}"
        row(len(answers), tally, peer, seconds, f"{theirs.cpu / ours.cpu:.1f}")


def generation() -> None:
    pearl = shutil.which("sgt-pearl") or shutil.which("sgt-pearl", path="/usr/games")
    heading("Hard charts", "ms each", "Pearl Tricky, ms each", "Times Pearl's", "Peak MB")
    for size, count in (("6x6", 300), ("8x8", 100), ("10x10", 30)):
        yardstick = [(pearl, "--generate", count, f"{size}dt#1")] if pearl else []
        ours, *theirs = race(generate("round-trip", size, count, "grade=hard", "insights=0"), *yardstick)
        versus = (
            [f"{1000 * theirs[0].cpu / count:.1f}", f"{ours.cpu / theirs[0].cpu:.2f}"]
            if pearl
            else ["not installed", ""]
        )
        row(f"{count} at {size}", f"{1000 * ours.cpu / count:.1f}", *versus, f"{ours.megabytes:.0f}")
    settings = (["grade=hard", "insights=0"], ["grade=hard"], ["grade=expert"])
    costs = race(*(generate("round-trip", "8x8", 30, *each) for each in settings))
    heading("30 charts at 8x8", "ms each", "Times the first row's")
    for each, cost in zip(settings, costs, strict=True):
        row(
            " ".join(f"`{key}`" for key in each),
            f"{1000 * cost.cpu / 30:.0f}",
            f"{cost.cpu / costs[0].cpu:.1f}",
        )


def looks() -> tuple[str, str]:
    """The mean share of turns and the least coverage in the last deck made."""
    deck = load_deck(Path("deck.json"))
    loops = [(entry.puzzle.grid, entry.solution) for entry in deck.entries]
    coverage = min(deck.genre.sampler.measures(*loop)["coverage"] for loop in loops)
    return f"{mean(grid.turns(loop) for grid, loop in loops):.2f}", f"{coverage:.0%}"


def themes() -> None:
    heading("Charts", "Theme", "CPU s each", "Turns", "Least coverage")
    for size, count, *settings in (
        ("8x8", 10, "grade=hard", "symmetry=half-turn"),
        ("6x6", 10, "values=odd"),
        ("10x10", 10, "turns=0.6"),
        ("15x15", 4, "turns=0.45"),
        ("20x20", 4, "turns=0.35"),
    ):
        cost = measure(generate("round-trip", size, count, *settings))
        row(f"{count} at {size}", " ".join(f"`{s}`" for s in settings), f"{cost.cpu / count:.2f}", *looks())
    Path("pattern.txt").write_text(PATTERN)
    options = ("--count", 10, "--seed", 1, "--jobs", 1, "-o", "deck.json")
    cost = measure((*LOOPDECK, "design", "pattern.txt", *options))
    row("10 at 6x6", "`design`, from a pattern of 16 places", f"{cost.cpu / 10:.2f}", *looks())


def large() -> None:
    heading("4 boards, one of each level", "CPU s each", "Turns", "Least coverage")
    for genre, size in (
        ("round-trip", "12x12"),
        ("round-trip", "15x15"),
        ("round-trip", "20x20"),
        ("borderless-walk", "7x5"),
        ("borderless-walk", "10x10"),
    ):
        cost = measure(generate(genre, size, 4, "grades={ easy = 1, medium = 1, hard = 1, expert = 1 }"))
        row(f"{genre} {size}", f"{cost.cpu / 4:.2f}", *looks())


def mix() -> None:
    heading("Puzzles", "CPU s each", "Clues a cell", "% of each clue", "On the loop", "Turns")
    orders = [("10x10", 6, level) for level in ("easy", "medium", "hard", "expert")] + [("36x20", 1, "hard")]
    for genre, (size, count, level) in product(("masyu", "slitherlink"), orders):
        cost = measure(generate(genre, size, count, f"grade={level}"))
        entries = load_deck(Path("deck.json")).entries
        puzzle, values = entries[0].puzzle, Counter(c.value for each in entries for c in each.puzzle.clues)
        used = mean(len(puzzle.grid.used_cells(each.solution)) for each in entries)
        row(
            f"{genre}: {count} {level} at {size}",
            f"{cost.cpu / count:.1f}",
            f"{values.total() / count / len(puzzle.view.squares):.2f}",
            ", ".join(f"{100 * values[value] / values.total():.0f}" for value in sorted(values)),
            f"{used / len(puzzle.grid.cells):.2f}",
            looks()[0],
        )


def scaling() -> None:
    few, shared = (generate("round-trip", "7x7", 4000, "grade=easy", jobs=jobs) for jobs in (1, 2))
    # The machine drifts during the long run, so the short one is taken on both sides of it.
    before, many, after, two = map(
        measure, (few, generate("round-trip", "7x7", 40_000, "grade=easy"), few, shared)
    )
    cpu, wall = mean((before.cpu, after.cpu)), mean((before.wall, after.wall))
    heading("Easy 7x7 charts", "CPU s", "Ratio", "Peak MB")
    row("4,000", f"{cpu:.0f}", "", f"{after.megabytes:.0f}")
    row("40,000", f"{many.cpu:.0f}", f"{many.cpu / cpu:.1f} times the CPU of 4,000", f"{many.megabytes:.0f}")
    speed = f"{wall / two.wall:.2f} times as fast as one"
    row("4,000 on two workers", f"{two.cpu:.0f}", speed, f"{two.megabytes:.0f}")


def publishing() -> None:
    heading("6x6 charts of all levels", "CPU s", "Peak MB", "Result")
    measure(generate("round-trip", "6x6", 5000, "insights=0", jobs=2))
    cost = measure((*LOOPDECK, "export", "deck.json", "--format", "pdf", "-o", "kit"))
    row(
        "the kit of 5,000",
        f"{cost.cpu:.0f}",
        f"{cost.megabytes:.0f}",
        f"{len([*Path('kit').iterdir()])} PDFs",
    )
    measure(generate("round-trip", "6x6", 1000, "insights=0", jobs=2))
    cost = measure((*LOOPDECK, "report", "deck.json", "-o", "report"))
    page = Path("report/index.html").resolve()
    result = f"{page.stat().st_size / 1e6:.1f} MB of page{in_browser(page)}"
    row("the report of 1,000", f"{cost.cpu:.0f}", f"{cost.megabytes:.0f}", result)


def in_browser(report: Path) -> str:
    if not (chromium := shutil.which("chromium")):
        return ""
    from playwright.sync_api import sync_playwright

    def until_painted(action: Callable[[], object]) -> float:
        started = time.monotonic()
        action()
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        return time.monotonic() - started

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=chromium, args=quiet).new_page()
        opens = until_painted(lambda: page.goto(report.as_uri()))
        filters = until_painted(lambda: page.select_option('[name="level"]', "expert"))
    return f", which opens in {opens:.1f} s and filters in {filters:.2f} s"


SUITES: dict[str, Callable[[], None]] = {
    s.__name__: s for s in (verdicts, generation, themes, large, mix, scaling, publishing, clicks)
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SUITES):
        sys.exit(f"unknown suite {unknown.pop()!r}; choose from {', '.join(SUITES)}")
    compileall.compile_dir(Path(loopdeck.__file__).parent, quiet=1)  # as an installed copy would be
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for name in sys.argv[1:] or SUITES:
            SUITES[name]()
