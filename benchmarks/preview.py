"""How soon the desk's preview of a book shows a new title, in Chromium."""

import os
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Page, sync_playwright

from harness import CHROMIUM, LOOPDECK, heading, measure, row

RECIPE = Path(__file__).parent.parent / "recipes" / "book.toml"
TITLES = 5
IS_DRAWN = """(old) => {
    const page = document.querySelector('[data-page="1"]');
    return page && page.src !== old && page.complete && page.currentSrc === page.src && page.src;
}"""


def preview() -> None:
    """From the last key to the new title page's picture, in the example book of 100 charts."""
    heading("Preview", "Pages", "First s", "New title: median s", "Slowest s", "Median CPU s", "Load")
    Path("previewed").mkdir(exist_ok=True)
    shutil.copy(RECIPE, "previewed/recipe.toml")
    measure((*LOOPDECK, "build", "previewed/recipe.toml", "--out", "previewed"))
    command = [*LOOPDECK, "desk", "previewed", "--no-open"]
    with (
        sync_playwright() as playwright,
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as desk,
    ):
        try:
            quiet = ["--disable-background-networking", "--disable-component-update"]
            page = playwright.chromium.launch(
                executable_path=CHROMIUM,
                args=quiet,
            ).new_page()
            page.goto(desk.stdout.readline())
            page.click('[data-action="book"]')
            first, shown = drawn(page, "")
            walls, cpus, server = [], [], psutil.Process(desk.pid)
            for number in range(TITLES):
                page.wait_for_timeout(3000)  # for the other pages in sight
                before = cpu_of(server)
                page.get_by_label("Title", exact=True).first.fill(f"Round Trip {number + 2}")
                seconds, shown = drawn(page, shown)
                walls.append(seconds)
                cpus.append(cpu_of(server) - before)
            figures = (first, median(walls), max(walls), median(cpus), os.getloadavg()[0])
            row("100 charts", page.locator("[data-page]").count(), *(f"{each:.1f}" for each in figures))
        finally:
            desk.kill()


def drawn(page: Page, old: str) -> tuple[float, str]:
    """How long until the first page has another picture than the `old`, and that one's address."""
    start = time.monotonic()
    new = page.wait_for_function(IS_DRAWN, arg=old, timeout=600_000, polling=50).json_value()
    return time.monotonic() - start, new


def cpu_of(server: psutil.Process) -> float:
    """With its workers, and the typesetters that they have finished with."""
    return sum(sum(each.cpu_times()[:4]) for each in (server, *server.children(recursive=True)))
