"""The setting page, and what it asks for."""

import secrets
from contextlib import suppress
from functools import partial
from typing import Literal

from flask import Flask, Response, request
from msgspec import Struct

from loopdeck.desk import finishing
from loopdeck.desk.analysis import analysis
from loopdeck.desk.changes import Change, New
from loopdeck.desk.deck_file import NEW_BOARD, add_to_deck, deck_named
from loopdeck.desk.desk import PATIENCE, Desk, Json, body
from loopdeck.desk.places import sheet_data
from loopdeck.desk.sketch_file import Saved
from loopdeck.errors import InputError, Refused
from loopdeck.files import history
from loopdeck.files.reading import decode
from loopdeck.formats.sheet import write_sheet
from loopdeck.genres import GENRES
from loopdeck.model import LEVELS
from loopdeck.publish.webpage import render
from loopdeck.recipe.theme import SYMMETRIES

_MOST_LISTED = 50  # earlier versions
_LAYOUTS = 6
_EXPORTS = {
    "play": (finishing.game, "text/html"),
    "link": (finishing.link, "text/plain"),
    "picture": (finishing.picture, "image/png"),
}


class _Changing(Struct):
    change: Change
    #: The game and size on the page.
    board: str = ""


class _Errand(Struct):
    job: Literal["finish", "replay", "cancel"]
    version: str = ""
    asked: finishing.Asked = finishing.Asked()
    seen: int = 0  # parts of the answer
    #: Whether the page is only asking again.
    begun: bool = False


class _Keeping(Struct):
    version: str
    #: The deck to add the puzzle to. With none, it goes back in its place in the deck that it came from.
    deck: str = ""


class Setting:
    def __init__(self, desk: Desk, app: Flask) -> None:
        self.desk = desk
        app.get("/<any(play, link, picture):form>")(self.export)
        app.get("/api/state")(self.state)
        app.get("/api/found")(self.found)
        app.get("/api/layouts")(self.layouts)
        app.post("/api/change")(self.change)
        app.post("/api/errand")(self.errand)
        app.post("/api/keep")(self.keep)

    def page(self) -> str:
        desk, source = self.desk, None
        if desk.has_deck():
            deck, board = desk.deck(), request.args.get("board", NEW_BOARD)
            source = {
                "name": deck.name,
                "file": deck.path.relative_to(desk.folder).as_posix()
                if "deck" in request.args
                else deck.name,
                "version": deck.version(),
                "entry": deck.opened(board),
                "is_draft": deck.has_draft(board),
                "first": write_sheet(desk.sketch().first),
            }
        lists = {"genres": GENRES.values(), "levels": LEVELS, "symmetries": SYMMETRIES}
        return render("desk/web/page.html", name=desk.path.name, deck=source, **lists)

    def state(self) -> Json:
        """The board, unless the page has this version; else its analysis, past the `seen` parts."""
        sketch, analyst = self.desk.sketch(), self.desk.analyst
        version, sheet, symmetry = sketch.read()
        job = partial(analysis, sheet, symmetry, self.desk.seconds)
        if version != request.args.get("version"):
            analyst.start(version, job)
            steps = history.steps(sketch.path) | {"end": history.end_note(sketch.path)}
            return {"version": version, "sheet": sheet_data(sheet), "symmetry": symmetry, **steps}
        parts, done = analyst.watch(version, job, request.args.get("seen", 0, int), PATIENCE)
        return {"version": version, "parts": parts, "done": done}

    def found(self) -> Json:
        versions = []
        for file in self.desk.sketch().found()[:_MOST_LISTED]:
            with suppress(InputError):
                versions.append({"time": file.stat().st_mtime, "text": decode(file.read_bytes())})
        return {"versions": versions}

    def layouts(self) -> Json:
        """A few to start from, each with the seed that gives it again."""
        genre, size = request.args["genre"], request.args["size"]
        view, seeds = New(genre, size).sheet().puzzle.view, (secrets.token_hex(4) for _ in range(_LAYOUTS))
        found = {New(genre, size, seed).sheet().filled: seed for seed in seeds}
        layouts = [
            {"layout": seed, "squares": [n for _, n in places]} for places, seed in found.items() if places
        ]
        return {"width": view.width, "height": view.height, "layouts": layouts}

    def change(self) -> Json:
        asked = body(_Changing)
        self.desk.sketch().change(asked.change, asked.board)
        return self.state()

    def _as_shown(self, version: str) -> Saved:
        if (saved := self.desk.sketch().read()).version != version:
            raise Refused("the board has changed since this page showed it")
        return saved

    def errand(self) -> Json:
        errand, errands, seconds = body(_Errand), self.desk.errands, self.desk.seconds
        if errand.job == "cancel":
            errands.cancel()
            return {}
        saved, key = self._as_shown(errand.version), (errand.job, errand.version, errand.asked)
        if errand.job == "finish":
            job = partial(finishing.finishes, saved.sheet, saved.symmetry, errand.asked, seconds)
        else:
            job = partial(finishing.replay, saved.sheet.puzzle, seconds)
        if not errand.begun:
            errands.start(key, job)
        parts, _ = errands.watch(key, job, errand.seen, PATIENCE)
        last = parts[-1] if parts else {}
        return last | {"seen": len(parts)} if "waiting" in last else {"result": last or None}

    def export(self, form: str) -> Response:
        make, kind = _EXPORTS[form]
        return Response(make(self.desk.sketch().read().sheet, self.desk.seconds), mimetype=kind)

    def keep(self) -> Json:
        asked, desk = body(_Keeping), self.desk
        entry = finishing.finished(self._as_shown(asked.version).sheet, desk.seconds)
        if asked.deck:
            return {"notes": add_to_deck(deck_named(desk.folder, asked.deck), entry, desk.seconds)}
        return {"notes": desk.deck().put_back(request.args.get("board", ""), entry)}
