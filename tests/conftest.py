import json
import math
import os
import shutil
from typing import NamedTuple

import pytest
from filelock import FileLock
from hypothesis import settings

from loopdeck.cli import main
from loopdeck.deduce.quick.solver import load
from support import CARDS, CHARTS, ROOT, lacking

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
PATIENCE = 60_000  # milliseconds for a browser, which may share its core with several others
# The headless shell opens a page for a third of the work, since it builds no window around it.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs only with --all, which `make test ALL=1` passes")


def pytest_sessionstart(session):
    """Compile once, before the workers start, so that no test hears of it."""
    if not hasattr(session.config, "workerinput"):
        load(print)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(autouse=True)
def workers_only_on_request(monkeypatch):
    """Other tests have the other cores, so a command with no --jobs would gain nothing by starting any."""
    monkeypatch.setattr("loopdeck.workers.dispatch._WORTH_SHARING", math.inf)


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run the command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*args, expect=None):
        with pytest.raises(SystemExit) as stop:
            main([str(arg) for arg in args])
        result = Result(stop.value.code, *capsys.readouterr())
        assert expect in (None, result.status), result
        return result

    return run


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """The file of this name, which `make(path)` writes for the first of pytest's workers to ask."""
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent

    def get(name, make):
        with FileLock(folder / f"{name}.lock"):
            if not (folder / name).exists():
                make(folder / name)
        return folder / name

    return get


@pytest.fixture
def impatient(monkeypatch):
    """A search gives up after a few dozen fruitless tries, for a test of what follows when it does."""
    monkeypatch.setattr("loopdeck.generator.curate.pool.patience", lambda order: 40)


@pytest.fixture
def no_report(monkeypatch):
    """A build leaves out its report, whose charts take longer than all the rest."""
    monkeypatch.setattr("loopdeck.jobs.build.report_files", lambda *_: {})


@pytest.fixture
def charts(tmp_path):
    return shutil.copy(CHARTS, tmp_path / "charts.json")


@pytest.fixture
def cards(tmp_path):
    return shutil.copy(CARDS, tmp_path / "cards.json")


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("LOOPDECK_CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not path:
        lacking("no Chromium on PATH; install it, or set LOOPDECK_CHROMIUM to its executable")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield (launched := playwright.chromium.launch(executable_path=path, args=quiet))
        launched.close()


@pytest.fixture
def visit(browser):
    """Open a file in a fresh profile. The test fails if the page throws, or asks the network for anything."""
    contexts, troubles = [], []

    def open_page(path, before=None, **options):
        contexts.append(browser.new_context(**options))
        contexts[-1].set_default_timeout(PATIENCE)
        page = contexts[-1].new_page()
        page.on("pageerror", troubles.append)
        page.on(
            "request", lambda ask: ask.url.startswith(("file:", "data:", "blob:")) or troubles.append(ask.url)
        )
        if before:
            before(page)
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not troubles


@pytest.fixture(scope="session")
def axe():
    """What axe-core finds wrong with a page as it stands. It needs the page's clock to be running."""
    source = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not source.exists():
        lacking("no axe-core; run `npm ci`")

    def violations(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source.read_text("utf-8"))
        found = page.evaluate("axe.run({resultTypes: ['violations']}).then((result) => result.violations)")
        return [
            (rule["id"], node["target"], node["failureSummary"]) for rule in found for node in rule["nodes"]
        ]

    return violations
