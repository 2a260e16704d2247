"""The edition's page, and what it asks for."""

import json
from functools import partial
from pathlib import Path
from typing import Literal

from flask import Flask, Response, abort, request, send_from_directory
from msgspec import Struct

from loopdeck.desk.desk import PATIENCE, Desk, Json, body
from loopdeck.desk.edition import previews
from loopdeck.desk.edition.changes import Change, games
from loopdeck.desk.edition.folder import Dated, Edition
from loopdeck.desk.edition.outline import located, made_deck
from loopdeck.desk.edition.tables import book_decks, book_path, table_at
from loopdeck.desk.wording import page_words
from loopdeck.errors import Refused
from loopdeck.files import history
from loopdeck.files.reading import MAX_BYTES
from loopdeck.genres import genre_named
from loopdeck.genres.rulebook import plain, rulebook
from loopdeck.jobs.build import Remake, deck_path
from loopdeck.publish.drawing import draw
from loopdeck.publish.webpage import render

_KEPT_PREVIEWS = 3
_FONTS = Path(__file__).parents[2] / "publish/print/fonts"


class _Changing(Struct):
    change: Change
    version: str


class _Make(Struct):
    version: str
    #: The answers about edited decks.
    by_deck: dict[str, Remake] = {}


class _Picture(Struct):
    name: str
    content: bytes


class Publishing:
    def __init__(self, desk: Desk, edition: Edition, app: Flask) -> None:
        self.desk, self.edition = desk, edition
        self._pdfs: dict[str, dict[str, bytes]] = {}  # of the last few previews
        app.get("/api/edition", endpoint="edition")(edition.state)
        app.post("/api/edition/change", endpoint="change_recipe")(self.change)
        app.post("/api/edition/<any(discard, restore, forget, stop):verb>")(self.command)
        app.post("/api/edition/make")(self.make)
        app.post("/api/edition/export")(self.export_dated)
        app.post("/api/edition/picture")(self.keep_picture)
        app.get("/api/edition/samples")(self.samples)
        app.get("/api/edition/preview")(self.preview)
        app.get("/preview/<key>/<name>/<int:number>.png")(self.preview_page)
        app.get("/games/<name>.svg")(self.game_picture)
        app.get("/made/<name>/<int:number>.svg")(self.board_picture)
        app.get("/fonts/<name>")(self.font)
        app.get("/generated/<path:name>")(self.built_file)
        app.get("/<any(daily, panels):form>.zip")(self.zipped)

    def page(self) -> str:
        choices = [
            {"name": genre.name, "title": genre.title, "rules": plain(rulebook(genre).rules)}
            for genre in games()
        ]
        return render("desk/edition/web/page.html", folder=self.edition.folder, games=choices)

    def change(self) -> Json:
        asked = body(_Changing)
        self.edition.recipe.change(asked.change, asked.version)
        return self.edition.state()

    def command(self, verb: Literal["discard", "restore", "forget", "stop"]) -> Json:
        if verb == "stop":
            self.edition.stop()
        elif verb == "discard":
            self.edition.recipe.discard()
        else:
            self.edition.recipe.settle_drafts(take_up=verb == "restore")
        return self.edition.state()

    def make(self) -> Json:
        asked = body(_Make)
        at_risk = self.edition.make(asked.version, asked.by_deck)
        return self.edition.state() | {"atRisk": at_risk}

    def export_dated(self) -> Json:
        self.edition.export(body(Dated))
        return self.edition.state()

    def keep_picture(self) -> Json:
        request.max_content_length = MAX_BYTES
        asked = body(_Picture)
        return {"name": self.edition.keep_picture(asked.name, asked.content)}

    def samples(self) -> Json:
        """Those found so far, once there are more than the page has `seen`."""
        name, seed, seen = (
            request.args["of"],
            request.args.get("seed", 0, int),
            request.args.get("seen", -1, int),
        )
        if not (recipe := next((each for each in self.edition.checked().recipes if each.name == name), None)):
            raise Refused("mend what is marked first")
        key, job = ("samples", name, seed), partial(previews.samples, recipe, seed)
        if seen < 0:
            self.desk.errands.start(key, job)
        parts, done = self.desk.errands.watch(key, job, seen, PATIENCE)
        return {
            "parts": [part | {"error": page_words(part.get("error", ""))} for part in parts],
            "done": done,
        }

    def preview(self) -> Json:
        """Of the book on screen. Its `key` changes whenever its pages may."""
        found, folder = self.edition.checked(), self.edition.folder
        by_name, path = {recipe.name: recipe for recipe in found.recipes}, book_path(found.data)
        if found.refusal or not path:
            return {"isBlocked": True}
        recipes = [by_name[name] for name in book_decks(found.data) if name in by_name]
        files = [deck_path(folder, recipe.name) for recipe in recipes]
        if not files or not all(map(made_deck, files)):
            return {"lacksDecks": True}
        table = table_at(found.data, path)
        source = [table, [recipe.source for recipe in recipes], [file.stat().st_mtime_ns for file in files]]
        key = history.fingerprint(json.dumps(source, default=str).encode())
        job = partial(previews.book, recipes, table, folder)
        self.desk.printer.start(key, job)
        parts, _ = self.desk.printer.watch(key, job, request.args.get("seen", 0, int), PATIENCE)
        last: Json = dict(parts[-1]) if parts else {"waiting": "Setting the pages…"}
        if "error" in last:
            return {"refusal": located(self.edition.plain(last["error"]), found.data)}
        if "pdfs" in last:
            self._pdfs = dict([*self._pdfs.items()][-_KEPT_PREVIEWS:]) | {key: last.pop("pdfs")}
            last["notes"] = [
                page_words(self.edition.plain(note).removeprefix("book: ")) for note in last["notes"]
            ]
        return last | {"key": key, "seen": len(parts)}

    def preview_page(self, key: str, name: str, number: int) -> Response:
        content = self._pdfs.get(key, {}).get(name) or abort(404)
        return Response(previews.page_picture(name, content, number) or abort(404), mimetype="image/png")

    def game_picture(self, name: str) -> Response:
        return Response(previews.game_picture(genre_named(name)), mimetype="image/svg+xml")

    def board_picture(self, name: str, number: int) -> Response:
        deck = made_deck(self.edition.deck(name).path)
        if not deck or number >= len(deck.entries):
            abort(404)
        return Response(draw(deck.entries[number].puzzle).svg, mimetype="image/svg+xml")

    def built_file(self, name: str) -> Response:
        response = send_from_directory(self.edition.folder / "generated", name)
        del response.headers["Content-Disposition"]  # the page names it, since every deck's have one name
        return response

    def font(self, name: str) -> Response:
        return send_from_directory(_FONTS, name)

    def zipped(self, form: str) -> Response:
        return Response(self.edition.zipped(form), mimetype="application/zip")
