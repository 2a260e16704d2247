"""Thousands of charts, and very large boards: making them, printing them and reporting on them."""

import shutil
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import mean

from harness import CHROMIUM, LOOPDECK, generate, heading, measure, row
from loopdeck.deck import Deck, Entry
from loopdeck.genres.slitherlink import GENRE as SLITHERLINK
from loopdeck.model.theme import Theme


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


def memory() -> None:
    heading("Slitherlink", "CPU s", "Peak MB", "Output MB")
    measure(generate("slitherlink", "36x20", 12, "grade=easy"))
    write_fully_clued(Path("giant.json"), 60)
    for work, arguments in {
        "the report of twelve easy 36x20": ("report", "deck.json", "-o", "out"),
        "the report of one 60x60": ("report", "giant.json", "-o", "out"),
        "its atlas": ("export", "giant.json", "--format", "atlas", "-o", "out/atlas.html"),
        "its `explain --full`": ("explain", "giant.json", "--full"),
    }.items():
        shutil.rmtree("out", ignore_errors=True)
        cost = measure((*LOOPDECK, *arguments))
        size = len(cost.output.encode()) + sum(path.stat().st_size for path in Path("out").rglob("*.*"))
        row(work, f"{cost.cpu:.0f}", f"{cost.megabytes:.0f}", f"{size / 1e6:.1f}")


def write_fully_clued(path: Path, side: int) -> None:
    """The generator makes nothing so large, so this is a random loop with a number in every cell."""
    grid, rng = SLITHERLINK.rules.grid(side, side), Random(1)
    while not (loop := SLITHERLINK.sampler.sample(grid, {}, Theme(), rng, 10**6)):
        pass
    entry = Entry("SL01", SLITHERLINK.rules.fully_clued(grid, loop), loop)
    path.write_text(Deck(SLITHERLINK, "Giant", (entry,)).dumps(), "utf-8")


def in_browser(report: Path) -> str:
    if not CHROMIUM:
        return ""
    from playwright.sync_api import sync_playwright

    def until_painted(action: Callable[[], object]) -> float:
        started = time.monotonic()
        action()
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        return time.monotonic() - started

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=quiet).new_page()
        opens = until_painted(lambda: page.goto(report.as_uri()))
        filters = until_painted(lambda: page.select_option('[name="level"]', "expert"))
    return f", which opens in {opens:.1f} s and filters in {filters:.2f} s"
