"""`loopdeck desk`: the local page."""

import sys
import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from loopdeck.cli import options
from loopdeck.cli.output import say


@click.command("desk")
@click.argument("file", metavar="[FOLDER|FILE]", required=False, type=click.Path(path_type=Path))
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any free port]"
)
@click.option("--no-open", is_flag=True, help="Only print the address.")
@click.option(
    "--playtest",
    metavar="FILE.csv",
    type=options.PATH,
    help="Solve times for a deck. [default: its last build's]",
)
@options.genre
@options.timeout
def command(file: Path | None, port: int, no_open: bool, playtest: Path | None, timeout: float) -> None:
    """Make an edition, edit a deck or set a puzzle, on a local page.

    FOLDER holds an edition: its decks, its book and its daily. FILE is a deck, or a sketch. A missing
    folder or sketch is made. With neither, the sketch is sketch.txt.

    \b
    Example:
      loopdeck desk my-book
      loopdeck desk heart.txt
    """
    from loopdeck.desk.server import desk_server  # or `loopdeck --help` would load Flask

    with desk_server(file, port, timeout, playtest) as (server, address), TemporaryDirectory() as private:
        say(address)
        sys.stdout.flush()
        say("The desk is open at that address. Ctrl-C closes it.", err=True)
        if not no_open:
            _open(address, Path(private))
        server.serve_forever()
    raise KeyboardInterrupt  # the server has caught it, and nothing else ends it


def _open(address: str, private: Path) -> None:
    """By way of a file, since any account could read the secret in the browser's command line."""
    page = private / "desk.html"
    page.write_text(f'<meta http-equiv="refresh" content="0; url={address}"><a href="{address}">The desk</a>')
    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
