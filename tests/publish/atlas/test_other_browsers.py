"""Firefox and WebKit draw, reload and win, by the same WebDriver actions."""

import json
import os
import re
import shutil
import subprocess
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from selenium import webdriver
from selenium.webdriver.remote.command import Command
from websocket import create_connection

from player import PUZZLES
from support import lacking


def installed(*names):
    return next(filter(None, map(shutil.which, names)), None) or lacking(f"no {names[0]} on PATH")


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Firefox:
    """Debian 12 has no geckodriver, so this speaks WebDriver BiDi, which Firefox serves by itself."""

    def __init__(self, stack, folder):
        program = installed("firefox-esr", "firefox")
        # With no name lookups and no proxy, it cannot call its makers.
        prefs = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'
        (folder / "user.js").write_text(prefs)
        flags = ("--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0")
        process = stack.enter_context(running(program, *flags, stderr=subprocess.PIPE))
        address = next(found[1] for line in process.stderr if (found := re.search(r"(ws://\S+)", line)))
        connection = create_connection(f"{address}/session", timeout=120, suppress_origin=True)
        self.socket = stack.enter_context(closing(connection))
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def visit(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def reload(self):
        self.send("browsingContext.reload", context=self.tab, wait="complete")

    def value(self, expression):
        script = {"expression": f"JSON.stringify({expression})", "awaitPromise": False}
        return json.loads(
            self.send("script.evaluate", target={"context": self.tab}, **script)["result"]["value"]
        )

    def perform(self, source):
        self.send("input.performActions", context=self.tab, actions=[source])


class WebKit:
    """Through Selenium. It cannot run without a screen, so it gets a virtual one."""

    def __init__(self, stack, folder):
        program, xvfb = installed("WebKitWebDriver"), installed("Xvfb")
        screen = stack.enter_context(
            running(xvfb, "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE)
        )
        env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(folder)}
        self.driver = stack.enter_context(
            webdriver.WebKitGTK(service=webdriver.WebKitGTKService(program, env=env))
        )
        self.visit, self.reload = self.driver.get, self.driver.refresh

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def perform(self, source):
        self.driver.execute(Command.W3C_ACTIONS, {"actions": [source]})


@pytest.fixture(params=[Firefox, WebKit])
def other(request, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")  # the drivers are on this machine
    with ExitStack() as stack:
        yield request.param(stack, tmp_path)


@pytest.fixture
def site(atlases):
    handler = partial(SimpleHTTPRequestHandler, directory=atlases["RT"].parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def stroke(browser, *selectors):
    """Press on the first, and release on the last."""
    actions = []
    for selector in selectors:
        box = browser.value(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        actions.append({"type": "pointerMove", "x": x, "y": y, "duration": 0})
    actions.insert(1, {"type": "pointerDown", "button": 0})
    actions.append({"type": "pointerUp", "button": 0})
    browser.perform(
        {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": actions}
    )


def hooks(browser, name):
    return set(browser.value(f"[...document.querySelectorAll('[data-{name}]')].map((n) => n.dataset.{name})"))


def wait_for(browser, selector):
    """A busy driver may answer before the page has run its script, or had its events."""
    for _ in range(600):
        if browser.value(f"document.querySelector('{selector}') !== null"):
            return
        time.sleep(0.1)
    pytest.fail(f"{selector} never came")


def cells(link):
    return [f'[data-cell="{cell}"]' for cell in link.split("-")]


@pytest.mark.slow
def test_it_draws_reloads_and_wins(other, site, atlases):
    for name in ("RT01", "BW01"):
        answer = set(PUZZLES[name]["solution"])
        other.visit(f"{site}/{atlases[name[:2]].name}#{name}")
        wait_for(other, '[data-state="playing"]')
        given = hooks(other, "link")
        dragged = min(link for link in answer - given if not re.fullmatch(r"A.-D.|.1-.4", link))
        stroke(other, *cells(dragged))
        wait_for(other, f'[data-link="{dragged}"]')
        other.value("document.body.id = 'before'")
        other.reload()
        wait_for(other, "body:not(#before) [data-state]")
        assert hooks(other, "link") == given | {dragged}
        stroke(other, '[data-action="hints"]')
        wait_for(other, "#hints:not([hidden])")
        stroke(other, '[data-hint="strong"]')
        wait_for(other, "[data-hinted]")
        assert hooks(other, "hinted") <= answer
        for link in sorted(answer - given - {dragged}):
            assert hooks(other, "state") == {"playing"}
            for cell in cells(link):
                stroke(other, cell)
            wait_for(other, f'[data-link="{link}"]')
        assert hooks(other, "state") == {"solved"}
