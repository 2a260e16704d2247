"""Writing the report's folder, which keeps its playtest from one report to the next."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from loopdeck.deck import Deck, load_deck
from loopdeck.edition.review import review, warn_of_mistakes
from loopdeck.errors import InputError
from loopdeck.files.reading import STANDARD_STREAM
from loopdeck.files.writing import as_private_as, check_writable, current, write_files
from loopdeck.formats.playtest import Timing, read_playtest, write_playtest
from loopdeck.publish.daily.folder import site_around
from loopdeck.publish.report import Address
from loopdeck.workers.context import Context

PAGE, KEPT_TIMES = "index.html", "kept-times.csv"
#: How a page names the files that were written with it.
_OWN_FILE = re.compile(rb'data-file="((?:boards/)?[\w-]+\.(?:png|js))"')


def report(paths: Sequence[Path], folder: Path, playtest: Path | None, context: Context) -> Path:
    check_writable(folder / PAGE)
    if site := site_around(folder):
        raise InputError(
            f"{folder}: a web host would serve every answer and note, as {site} is a daily's site"
        )
    decks = [(path, load_deck(path, tolerant=True)) for path in paths]
    timings = times_for(folder, playtest, context)
    for _, deck in decks:
        for notice in deck.notices:
            context.progress.note(notice)
    write_files(report_files(decks, folder, timings, context))
    return folder / PAGE


def times_for(folder: Path, playtest: Path | None, context: Context) -> list[Timing]:
    """Those of the playtest that is given, or else those that the last report here was given."""
    if playtest:
        return read_playtest(playtest)
    if (folder / KEPT_TIMES).is_file():
        context.progress.note(
            f"The playtest is the one in {folder / KEPT_TIMES}; delete that to leave it out."
        )
        return read_playtest(folder / KEPT_TIMES)
    if any(folder.glob("*-playtest.png")):
        context.progress.note("The last report's playtest is left out; to have it, give --playtest again.")
    return []


def report_files(
    decks: Sequence[tuple[Path, Deck]],
    folder: Path,
    timings: list[Timing],
    context: Context,
    base: Path = Path(),
) -> dict[Path, bytes | None]:
    """None takes away a file of the last report. The decks' paths are from `base`."""
    from loopdeck.publish.report.page import report_page  # loads pandas and matplotlib
    from loopdeck.publish.report.playtest import identified

    timings, reviewed = identified(timings, [deck for _, deck in decks]), []
    for path, deck in decks:
        reviewed.append((each := review(deck, context, replays=True), _address(path, base, folder)))
        if not any(one.trouble for one in each.reviews):
            warn_of_mistakes(deck, context)
    context.progress.update("drawing the report", 0, 1)
    old = dict.fromkeys(name.decode() for name in _OWN_FILE.findall(current(folder / PAGE) or b""))
    kept = {KEPT_TIMES: write_playtest(timings).encode()} if timings else {}
    files = {folder / name: data for name, data in (old | report_page(reviewed, timings) | kept).items()}
    return as_private_as((base / path for path, _ in decks), files)  # the page shows the editor's notes


def _address(path: Path, base: Path, folder: Path) -> Address:
    if path == STANDARD_STREAM:
        return Address("DECK.json")
    with suppress(ValueError):  # on another drive
        return Address(path.as_posix(), Path(os.path.relpath(base / path, folder)).as_posix())
    return Address(path.as_posix())
