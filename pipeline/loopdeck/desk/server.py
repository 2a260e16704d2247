"""The desk's pages and routes. They are private to its own page, and may change with it."""

import logging
import socket
from collections.abc import Iterator
from concurrent.futures import wait
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec
from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from loopdeck.desk import finishing
from loopdeck.desk.analysis import analysis
from loopdeck.desk.changes import Change
from loopdeck.desk.compiling import why_waiting
from loopdeck.desk.deck_file import NEW_BOARD, DeckEdit, DeckFile, add_to_deck, deck_named
from loopdeck.desk.guard import HOST, guard
from loopdeck.desk.places import sheet_data
from loopdeck.desk.sketch_file import Saved, SketchFile
from loopdeck.errors import InputError, LoopdeckError, Refused, at
from loopdeck.files import history
from loopdeck.files.reading import decode, read_bytes
from loopdeck.files.writing import check_place, write_files
from loopdeck.formats.inputs import format_of
from loopdeck.formats.sheet import write_sheet
from loopdeck.genres import GENRES
from loopdeck.model import LEVELS
from loopdeck.publish.webpage import render
from loopdeck.recipe.theme import SYMMETRIES
from loopdeck.workers.latest import Latest

Body = TypeVar("Body")
Json = dict[str, Any]

USUAL_SKETCH = Path("sketch.txt")
_PATIENCE = 1.0  # seconds that a request waits for news
_EXPORTS = {
    "play": (finishing.game, "text/html"),
    "link": (finishing.link, "text/plain"),
    "picture": (finishing.picture, "image/png"),
}


class _Changing(msgspec.Struct):
    change: Change
    #: The game and size on the page.
    board: str = ""


class _Errand(msgspec.Struct):
    job: Literal["finish", "replay", "cancel"]
    version: str = ""
    asked: finishing.Asked = finishing.Asked()
    seen: int = 0  # parts of the answer
    #: Whether the page is only asking again.
    begun: bool = False


class _Keeping(msgspec.Struct):
    version: str
    #: The deck to add the puzzle to. With none, it goes back in its place in the desk's own deck.
    deck: str = ""


class Desk:
    """One file, and the two workers: an analysis must not wait for a finish."""

    def __init__(self, path: Path, seconds: float) -> None:
        self.path, self.folder, self.seconds = path, path.absolute().parent.resolve(), seconds
        self.file = DeckFile(path) if _is_deck(path) else SketchFile(path)
        self.analyst, self.errands = Latest(), Latest()

    def close(self) -> None:
        self.analyst.close()
        self.errands.close()

    def _deck(self) -> DeckFile:
        return self.file if isinstance(self.file, DeckFile) else abort(404)

    def _sketch(self) -> SketchFile:
        if isinstance(self.file, SketchFile):
            return self.file
        return self.file.sketch(request.args.get("board", NEW_BOARD))

    def _as_shown(self, version: str) -> Saved:
        if (saved := self._sketch().read()).version != version:
            raise Refused("the board has changed since this page showed it")
        return saved

    def page(self) -> str:
        if isinstance(self.file, DeckFile) and "board" not in request.args:
            return self._report(self.file)
        self._sketch()  # refuses a puzzle that the deck does not have
        deck = self.path.name if isinstance(self.file, DeckFile) else ""
        is_new = request.args.get("board", NEW_BOARD) == NEW_BOARD
        lists = {"genres": GENRES.values(), "levels": LEVELS, "symmetries": SYMMETRIES}
        return render("desk/web/page.html", name=self.path.name, deck=deck, is_new=is_new, **lists)

    def state(self) -> Json:
        """The board, unless the page has this version; else its analysis, past the `seen` parts."""
        sketch = self._sketch()
        version, sheet = sketch.read()
        job = partial(analysis, sheet, self.seconds)
        if version != request.args.get("version"):
            self.analyst.start(version, job)
            return {"version": version, "sheet": sheet_data(sheet), **history.steps(sketch.path)}
        parts, done = self.analyst.watch(version, job, request.args.get("seen", 0, int), _PATIENCE)
        return {"version": version, "parts": parts, "done": done}

    def change(self) -> Json:
        asked = _body(_Changing)
        self._sketch().change(asked.change, asked.board)
        return self.state()

    def errand(self) -> Json:
        errand = _body(_Errand)
        if errand.job == "cancel":
            self.errands.cancel()
            return {}
        sheet, key = self._as_shown(errand.version).sheet, (errand.job, errand.version, errand.asked)
        if errand.job == "finish":
            job = partial(finishing.finishes, sheet, errand.asked, self.seconds)
        else:
            job = partial(finishing.replay, sheet.puzzle, self.seconds)
        if not errand.begun:
            self.errands.start(key, job)
        parts, _ = self.errands.watch(key, job, errand.seen, _PATIENCE)
        last = parts[-1] if parts else {}
        return last | {"seen": len(parts)} if "waiting" in last else {"result": last or None}

    def export(self, form: str) -> Response:
        make, kind = _EXPORTS[form]
        return Response(make(self._sketch().read().sheet, self.seconds), mimetype=kind)

    def keep(self) -> Json:
        asked = _body(_Keeping)
        entry = finishing.finished(self._as_shown(asked.version).sheet, self.seconds)
        if asked.deck:
            return {"notes": add_to_deck(deck_named(self.folder, asked.deck), entry, self.seconds)}
        return {"notes": self._deck().put_back(request.args.get("board", ""), entry)}

    def _report(self, deck: DeckFile) -> str:
        version, files = deck.report()
        if wait([files], 2 * _PATIENCE).not_done:
            return render("desk/web/waiting.html", name=self.path.name, trouble="")
        page, end, rest = files.result()["index.html"].decode().rpartition("</body>")
        tools = render("desk/web/deck.html", name=self.path.name, version=version, **history.steps(self.path))
        return page + tools + end + rest

    def report_progress(self) -> Json:
        return {"isReady": bool(wait([self._deck().report()[1]], _PATIENCE).done)}

    def generator_progress(self) -> Json:
        return {"waiting": why_waiting(_PATIENCE)}

    def report_part(self, name: str) -> Response:
        """A long deck's report keeps some of its boards in scripts beside it."""
        content = self._deck().report()[1].result().get(f"boards/{name}") or abort(404)
        return Response(content, mimetype="text/javascript")

    def deck(self) -> Json:
        notes = self._deck().edit(_body(DeckEdit)) if request.method == "POST" else []
        return {"version": self._deck().version(), "notes": notes}


def _is_deck(path: Path) -> bool:
    if not path.exists():
        if path.suffix.lower() == ".json":
            raise InputError(f"{path}: no such deck; to start one, set a sketch such as {USUAL_SKETCH}")
        return False
    with at(str(path)):
        return format_of(decode(read_bytes(path))) == "deck"


def _body(kind: type[Body]) -> Body:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"the desk cannot read this request: {error}") from None


def _app(desk: Desk) -> Flask:
    app = Flask(__name__, static_folder=None)
    # The order of the places is the order in which the keyboard first meets them.
    app.json.sort_keys = False  # type: ignore[attr-defined]
    guard(app)
    app.get("/")(desk.page)
    app.get("/boards/<name>")(desk.report_part)
    app.get("/<any(play, link, picture):form>")(desk.export)
    app.get("/api/state")(desk.state)
    app.get("/api/report")(desk.report_progress)
    app.get("/api/generator")(desk.generator_progress)
    app.post("/api/change")(desk.change)
    app.post("/api/errand")(desk.errand)
    app.post("/api/keep")(desk.keep)
    app.route("/api/deck", methods=["GET", "POST"])(desk.deck)

    @app.errorhandler(LoopdeckError)
    def refused(error: LoopdeckError) -> tuple[Json | str, int]:
        status = 400 if isinstance(error, InputError) else 409
        if request.path in ("/", "/play"):
            return render("desk/web/waiting.html", name=desk.path.name, trouble=str(error)), status
        return {"error": str(error)}, status

    @app.errorhandler(HTTPException)
    def unanswered(error: HTTPException) -> tuple[Json, int]:
        return {"error": error.description}, error.code or 500

    return app


@contextmanager
def desk_server(path: Path | None, port: int, seconds: float) -> Iterator[BaseWSGIServer]:
    """Listening, and ready to serve. A named sketch is made at once; the usual one, by a change."""
    check_place(path or USUAL_SKETCH)
    with closing(Desk(path or USUAL_SKETCH, seconds)) as desk:
        try:
            listener = socket.create_server((HOST, port))
        except OSError as error:
            raise InputError(f"port {port} cannot be used ({error.strerror}); try --port 0") from None
        with listener:
            if isinstance(desk.file, DeckFile):
                desk.file.report()
            else:
                version, sheet = desk.file.read()
                if path and not path.exists():
                    write_files({path: write_sheet(sheet).encode()})
                desk.analyst.start(version, partial(analysis, sheet, seconds))
            logging.getLogger("werkzeug").setLevel(logging.ERROR)  # or it prints each request
            with make_server(HOST, port, _app(desk), threaded=True, fd=listener.fileno()) as server:
                yield server
