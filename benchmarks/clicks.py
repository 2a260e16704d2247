"""How soon the desk answers a click, in Chromium."""

import os
import subprocess
from pathlib import Path
from random import Random
from statistics import median

import psutil
from playwright.sync_api import Page, sync_playwright

from harness import CHROMIUM, LOOPDECK, generate, heading, measure, row
from loopdeck.deck import load_deck
from loopdeck.desk.places import typed_as
from loopdeck.formats.sheet import write_sheet
from loopdeck.genres import GENRES
from loopdeck.model import Clue, Puzzle
from loopdeck.model.sketch import Sheet

THINNED = ("masyu", "round-trip", "slitherlink")  # the others have hardly a clue to take out
BOARDS, CLICKS = 3, 8  # on each board
PAUSE = 200  # ms between an answer and the next click, which so has to cancel the slower analyses
# The page's own clock, from the next key to the verdict's hook, which comes with the forced links.
STOPWATCH = """() => {
    window.answer = new Promise((done) => {
        const start = (event) => {
            if (event.key === "Shift") return;
            const taken = () => performance.now() - event.timeStamp;
            const check = () => document.querySelector("[data-verdict]") && done(taken());
            new MutationObserver(check).observe(document.getElementById("verdict"), { childList: true });
        };
        addEventListener("keydown", start);
    });
}"""


def clicks() -> None:
    """A medium 10x10 keeps a random half of its clues. Clicks put one back and take one out, by turns."""
    heading(
        "Half-clued 10x10",
        "Clicks",
        "Median ms",
        "Slowest ms",
        "Median CPU ms of the server and worker",
        "Load",
    )
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)
        for genre in map(GENRES.__getitem__, THINNED):
            measure(generate(genre.name, "10x10", BOARDS, "grade=medium", "insights=0"))
            rng, timings = Random(1), []
            for entry in load_deck(Path("deck.json")).entries:
                with browser.new_page() as page:
                    timings += timed_clicks(page, entry.puzzle, rng)
            walls, cpus = zip(*timings, strict=True)
            figures = (f"{value:.0f}" for value in (median(walls), max(walls), median(cpus)))
            row(genre.title, len(walls), *figures, f"{os.getloadavg()[0]:.1f}")


def timed_clicks(page: Page, puzzle: Puzzle, rng: Random) -> list[tuple[float, float]]:
    optional = [clue for clue in puzzle.clues if puzzle.rules.kinds[clue.kind].optional]
    rng.shuffle(optional)
    absent, present = optional[::2], optional[1::2]
    Path("sketch.txt").write_text(write_sheet(Sheet("", puzzle.with_clues(set(puzzle.clues) - set(absent)))))
    with subprocess.Popen(
        [*LOOPDECK, "desk", "--no-open"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as desk:
        try:
            page.goto(desk.stdout.readline().decode())
            page.wait_for_selector("[data-verdict]", timeout=120_000)
            server = psutil.Process(desk.pid)
            processes, timings = [server, *server.children()], []
            for number in range(CLICKS):
                adding = number % 2 == 0
                last_key = aim(page, puzzle, (absent if adding else present).pop(), adding)
                page.wait_for_timeout(PAUSE)
                page.evaluate(STOPWATCH)
                before = cpu_of(processes)
                page.keyboard.press(last_key)
                timings.append((page.evaluate("window.answer"), cpu_of(processes) - before))
            return timings
        finally:
            desk.kill()


def aim(page: Page, puzzle: Puzzle, clue: Clue, adding: bool) -> str:
    """Click a clue's place, and give the key that then puts it in or takes it out."""
    kind, grid = puzzle.rules.kinds[clue.kind], puzzle.grid
    page.click(f'[data-place="{kind.place_name(grid, clue.place)}"]')
    if not adding:
        return "Delete"
    *first, last = typed_as(kind, clue.value)
    page.keyboard.type("".join(first))
    return last


def cpu_of(processes: list[psutil.Process]) -> float:
    return 1000 * sum(sum(process.cpu_times()[:2]) for process in processes)
