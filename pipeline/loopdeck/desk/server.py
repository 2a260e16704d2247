"""The server behind the desk's pages. Its routes are private to them, and may change with them."""

import logging
import secrets
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from contextvars import copy_context
from functools import partial
from pathlib import Path
from wsgiref.types import WSGIApplication

from flask import Flask, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from loopdeck.desk.analysis import analysis
from loopdeck.desk.deck_file import DeckFile, Gone
from loopdeck.desk.desk import USUAL_SKETCH, Desk
from loopdeck.desk.editing import Editing
from loopdeck.desk.edition.folder import Edition
from loopdeck.desk.edition.routes import Publishing
from loopdeck.desk.guard import HOST, guard
from loopdeck.desk.setting import Setting
from loopdeck.desk.wording import page_words
from loopdeck.errors import InputError, LoopdeckError
from loopdeck.publish.webpage import render


def _app(desk: Desk) -> Flask:
    app = Flask(__name__, static_folder=None)
    # The order of the places is the order in which the keyboard first meets them.
    app.json.sort_keys = False  # type: ignore[attr-defined]
    setting, editing = Setting(desk, app), Editing(desk, app)
    publishing = Publishing(desk, desk.opened, app) if isinstance(desk.opened, Edition) else None

    @app.get("/")
    def front() -> ResponseReturnValue:
        if publishing and not desk.has_deck():
            return publishing.page()
        if desk.has_deck() and "board" not in request.args:
            return editing.page()
        try:
            return setting.page()
        except Gone:  # as when Back is pressed, once its puzzle has been put back
            return redirect(url_for("front", deck=request.args.get("deck")))

    @app.errorhandler(LoopdeckError)
    def refused(error: LoopdeckError) -> ResponseReturnValue:
        return _trouble(desk.path.name, page_words(str(error)), 400 if isinstance(error, InputError) else 409)

    @app.errorhandler(HTTPException)
    def unanswered(error: HTTPException) -> ResponseReturnValue:
        return _trouble("Loopdeck", error.description or "", error.code or 500)

    return app


def _trouble(name: str, words: str, status: int) -> ResponseReturnValue:
    if request.path in ("/", "/play"):
        return render("desk/web/waiting.html", name=name, trouble=words), status
    return {"error": words}, status


def _with_options(app: Flask) -> WSGIApplication:
    """A request's thread would not inherit the command's options, such as --genre."""
    options = copy_context()
    return lambda environ, respond: options.copy().run(app, environ, respond)


def _start_work(desk: Desk, is_named: bool) -> None:
    """While the browser starts. A named sketch is made at once; the usual one, by a change."""
    if isinstance(desk.opened, Edition):
        desk.opened.resume()
        return
    if isinstance(desk.opened, DeckFile):
        desk.opened.report()
        return
    version, sheet, symmetry = desk.opened.read()
    if is_named and not desk.path.exists():
        desk.opened.start()
    desk.analyst.start(version, partial(analysis, sheet, symmetry, desk.seconds))


@contextmanager
def desk_server(
    path: Path | None, port: int, seconds: float, playtest: Path | None = None
) -> Iterator[tuple[BaseWSGIServer, str]]:
    """Listening, and ready to serve; with its address, which holds its secret."""
    with closing(Desk(path or USUAL_SKETCH, seconds, playtest)) as desk:
        try:
            listener = socket.create_server((HOST, port))
        except OSError as error:
            raise InputError(f"port {port} cannot be used ({error.strerror}); try --port 0") from None
        with listener:
            _start_work(desk, path is not None)
            app, port, secret = _app(desk), listener.getsockname()[1], secrets.token_urlsafe(24)
            guard(app, secret, port)
            logging.getLogger("werkzeug").setLevel(logging.ERROR)  # or it prints each request
            with make_server(HOST, port, _with_options(app), threaded=True, fd=listener.fileno()) as server:
                yield server, f"http://{HOST}:{port}/?secret={secret}"
