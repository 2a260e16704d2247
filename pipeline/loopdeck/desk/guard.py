"""Who may use the desk. Any web page can send requests to 127.0.0.1, and by DNS rebinding can do so under
its own name; so only the desk's own pages, under the desk's own name, get an answer."""

from flask import Flask, Response, abort, request

from loopdeck.desk.sketch_file import MOST_BYTES

HOST = "127.0.0.1"


def guard(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = 2 * MOST_BYTES

    @app.before_request
    def only_our_own_pages() -> None:
        host = request.headers.get("Host", "")
        if host.partition(":")[0].lower() not in (HOST, "localhost"):
            abort(403, f"The desk answers only as {HOST} or localhost.")
        is_ours = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        if not is_ours or request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
            abort(403, "The desk does not answer other sites. To open it, paste its address.")
        # A form on another site cannot send JSON, even from a browser that names no origin.
        if request.method == "POST" and not request.is_json:
            abort(415, "The desk takes only JSON.")
        if request.method == "POST" and request.content_length is None:
            abort(411)  # or one that is too long would be cut short, and not refused

    @app.after_request
    def never_framed_or_kept(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = "frame-ancestors 'none'"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cache-Control"] = "no-store"
        return response
