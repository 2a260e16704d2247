import http.client
import json
import subprocess
from urllib.parse import urlsplit

import pytest

from support import COMMAND

PATIENCE = 120_000  # milliseconds


class Desk:
    """A `loopdeck desk` of the test's own, on 127.0.0.1."""

    def __init__(self, folder, *args):
        command = [*COMMAND, "desk", *args, "--port", "0", "--no-open"]
        self.process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        parts = urlsplit(self.address)
        self.folder, self.port, self.origin = folder, parts.port, f"http://{parts.netloc}/"
        self.cookie = f"loopdeck-desk-{self.port}={parts.query.removeprefix('secret=')}"

    def ask(self, path, body=None, headers=()):
        """The status, and the JSON or the bytes that came with it."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        sent = {"Content-Type": "application/json", "Cookie": self.cookie, **dict(headers)}
        connection.request("POST" if body else "GET", path, body and json.dumps(body), sent)
        with connection.getresponse() as response:
            content, is_json = response.read(), "json" in response.headers["Content-Type"]
        connection.close()
        return response.status, json.loads(content) if is_json else content

    def change(self, type, board="", expect=200, **details):
        status, state = self.ask("/api/change", {"change": {"type": type, **details}, "board": board})
        assert status == expect, state
        return state

    def findings(self, until=None):
        """All that is found about the board as it is now; or as much as has come when a key does."""
        version, parts = self.ask("/api/state")[1]["version"], []
        while True:
            state = self.ask(f"/api/state?version={version}&seen={len(parts)}")[1]
            parts = state["parts"]
            found = {key: value for part in parts for key, value in part.items()}
            if state["done"] or until in found:
                return found

    def finish(self, **asked):
        errand = {"job": "finish", "version": self.ask("/api/state")[1]["version"], "asked": asked}
        while not (result := self.ask("/api/errand", errand)[1].get("result")):
            pass
        return result

    def page(self, query=""):
        while b"http-equiv" in (page := self.ask(f"/{query}")[1]):
            pass
        return page.decode()

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture(scope="module")
def start_desk():
    desks = []

    def start(folder, *args):
        desks.append(Desk(folder, *args))
        return desks[-1]

    yield start
    for desk in desks:
        if desk.process.returncode is None:
            desk.kill()


@pytest.fixture
def sit_at(browser):
    """Open a desk's page. The test fails if the page throws, or asks any other address for anything."""
    context, troubles = browser.new_context(viewport={"width": 1200, "height": 800}), []
    context.set_default_timeout(PATIENCE)
    context.on("weberror", lambda error: troubles.append(error.error))

    def open_page(desk):
        ours = (desk.origin, "data:", "blob:")
        context.on("request", lambda ask: ask.url.startswith(ours) or troubles.append(ask.url))
        page = context.new_page()
        page.goto(desk.address)
        return page

    yield open_page
    context.close()
    assert not troubles
