"""`loopdeck desk`: setting with the mouse."""

import sys
import threading
import webbrowser
from pathlib import Path

import click

from loopdeck.cli import options
from loopdeck.cli.output import say


@click.command("desk")
@click.argument("file", required=False, type=click.Path(path_type=Path, dir_okay=False))
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any free port]"
)
@click.option("--no-open", is_flag=True, help="Only print the address.")
@options.timeout
def command(file: Path | None, port: int, no_open: bool, timeout: float) -> None:
    """Set a puzzle or edit a deck, on a local page.

    FILE is a sketch, which is made if it is missing, or a deck. With none, the sketch is sketch.txt.
    Every change is saved at once.

    \b
    Example:
      loopdeck desk heart.txt
    """
    from loopdeck.desk.server import desk_server  # or `loopdeck --help` would load Flask

    with desk_server(file, port, timeout) as server:
        address = f"http://{server.host}:{server.port}/"
        say(address)
        sys.stdout.flush()
        say("The desk is open at that address. Ctrl-C closes it.", err=True)
        if not no_open:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()
    raise KeyboardInterrupt  # the server has caught it, and nothing else ends it
