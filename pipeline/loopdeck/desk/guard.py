"""Who may use the desk: only the holder of its secret, since other accounts can reach 127.0.0.1 too. Any
web page can also send requests there, and by DNS rebinding can do so under its own name; so only the
desk's own pages, under the desk's own name, get an answer."""

from hmac import compare_digest

from flask import Flask, Response, abort, request

from loopdeck.desk.sketch_file import MOST_BYTES

HOST = "127.0.0.1"


def guard(app: Flask, secret: str, port: int) -> None:
    app.config["MAX_CONTENT_LENGTH"] = 2 * MOST_BYTES
    cookie = f"loopdeck-desk-{port}"  # a browser sends a host's cookies to all of its ports

    def is_secret(text: str | None) -> bool:
        return compare_digest((text or "").encode(), secret.encode())

    @app.before_request
    def only_our_own_pages() -> None:
        host, is_named = request.headers.get("Host", ""), is_secret(request.args.get("secret"))
        if host.partition(":")[0].lower() not in (HOST, "localhost"):
            abort(403, f"The desk answers only as {HOST} or localhost.")
        if not (is_named or is_secret(request.cookies.get(cookie))):
            abort(403, "To use the desk, open the whole address that it printed when it was last started.")
        is_ours = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        is_ours &= request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none")
        is_opening = request.method == "GET" and request.headers.get("Sec-Fetch-Mode") == "navigate"
        if not (is_ours or (is_named and is_opening)):
            abort(403, "The desk does not answer other sites. To open it, paste its address.")
        # A form on another site cannot send JSON, even from a browser that names no origin.
        if request.method == "POST" and not request.is_json:
            abort(415, "The desk takes only JSON.")
        if request.method == "POST" and request.content_length is None:
            abort(411)  # or one that is too long would be cut short, and not refused

    @app.after_request
    def never_framed_or_kept(response: Response) -> Response:
        if response.status_code != 403 and is_secret(request.args.get("secret")):
            response.set_cookie(cookie, secret, httponly=True, samesite="Lax")
        response.headers["Content-Security-Policy"] = "frame-ancestors 'none'"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cache-Control"] = "no-store"
        return response
