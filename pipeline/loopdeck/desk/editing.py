"""The deck's page, which is its report with buttons, and what it asks for."""

import re
from concurrent.futures import wait
from urllib.parse import urlencode

from flask import Flask, Response, abort, request

from loopdeck.desk.compiling import why_waiting
from loopdeck.desk.deck_file import DeckEdit
from loopdeck.desk.desk import PATIENCE, Desk, Json, body
from loopdeck.files import history
from loopdeck.publish.webpage import render


class Editing:
    def __init__(self, desk: Desk, app: Flask) -> None:
        self.desk = desk
        app.get("/boards/<name>")(self.report_part)
        app.get("/api/report")(self.report_progress)
        app.get("/api/generator")(self.generator_progress)
        app.route("/api/deck", methods=["GET", "POST"])(self.edit)

    def page(self) -> str:
        file = self.desk.deck()
        version, deck, report = file.report()
        if wait([report], 2 * PATIENCE).not_done:
            return render("desk/web/waiting.html", name=file.name, trouble="")
        page, end, rest = report.result()["index.html"].decode().rpartition("</body>")
        if query := urlencode({"deck": request.args["deck"]} if "deck" in request.args else {}):
            page = re.sub(r'(data-file="boards/[^"]+)"', lambda match: f'{match[1]}?{query}"', page)
        games = [*deck.run_places().items()][: len(deck.games)]
        tools = render(
            "desk/web/deck.html",
            name=file.name,
            in_edition=bool(query),
            state={"version": version, "games": games, "drafts": file.drafts()},
            end=history.end_note(file.path),
            **history.steps(file.path),
        )
        return page + tools + end + rest

    def report_progress(self) -> Json:
        return {"isReady": bool(wait([self.desk.deck().report().files], PATIENCE).done)}

    def generator_progress(self) -> Json:
        return {"waiting": why_waiting(PATIENCE)}

    def report_part(self, name: str) -> Response:
        """A long deck's report keeps some of its boards in scripts beside it."""
        content = self.desk.deck().report().files.result().get(f"boards/{name}") or abort(404)
        return Response(content, mimetype="text/javascript")

    def edit(self) -> Json:
        file = self.desk.deck()
        notes = file.edit(body(DeckEdit)) if request.method == "POST" else []
        return {"version": file.version(), "notes": notes}
