"""puzz.link URLs, as they arrive in chat and mail. Each genre spells its own clues."""

import html
import re
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import unquote

from loopdeck.deck import Deck, Entry
from loopdeck.errors import InputError, quoted, warn
from loopdeck.formats import pzprv3
from loopdeck.formats.pzprv3 import LINKED, form_of
from loopdeck.formats.tidy import Found, caught, plain
from loopdeck.genres.puzzlink import PuzzLink
from loopdeck.model import Grid

_OURS = f"(?:{'|'.join(LINKED)})"
# The genre follows "p?", "p.html?" or the like; or it is ours, wherever it stands, unless the
# slash leads on to a word or a file's name.
_ONWARD = r"v:|(?:[a-z]{1,3}/)?[0-9]+(?:/|(?![\w.-]))|(?![\w.])"
_URL = re.compile(
    rf"(?:(?:\bp|\bp\.html|\brules\.html)\?(?:[a-z_]+=[\w.-]*&)*(?=[a-z])|\b(?={_OURS}(?:_edit|_play)?/(?:{_ONWARD})))"
    r"([a-z0-9-]+)(?:_edit|_play)?(/v:[^/\s]*)?((?:/[0-9a-z.+-]*)*)"
)
_WRAPPED = re.compile(
    rf"({_OURS})(\S{{0,40}}?)(/\d\d?/\d\d?/[0-9a-z.+-]*) ?\n[> ]*([0-9a-z.+-]+)(?=[>).\s]*$)", re.I | re.M
)
_PENPA = re.compile(r"penpa-edit/?[^\s/]*[?#]|[?#]m=(?:solve|edit)&p=")
_DAMAGED = re.compile(r"puzz\.link/p|pzv\.jp/p|\?\S{1,30}/\d\d?/\d\d?/")


def rejoined(text: str) -> str:
    """Mend links that a mailer broke over two lines, where the second half completes the first exactly."""

    def join(match: re.Match[str]) -> str:
        name, start, rest = (match[group].lower() for group in (1, 3, 4))
        half, whole = (
            isinstance(caught(partial(_entry, name, path)), Entry) for path in (start, start + rest)
        )
        return f"{''.join(match.groups())}\n" if whole and not half else match[0]

    return _WRAPPED.sub(
        join, re.sub(r"(?<=[/0-9a-z.+])=\n([0-9a-z/.+-]+)(?=[>).\s]*$)", "\\1\n", text, flags=re.M)
    )


def is_link(argument: str) -> bool:
    """Whether an argument that names no file is meant as a puzzle's link, even a broken one."""
    text = _unescaped(argument)
    return any(form.search(text) for form in (_URL, _PENPA, _DAMAGED))


def _unescaped(line: str) -> str:
    """Without redirects, or the escapes of HTML and Markdown."""
    return html.unescape(unquote(unquote(plain(line)))).replace("\\", "").lower()


def find(line: str, number: int = 0) -> Iterator[Found]:
    """Each puzzle link in a line of chat or mail, once. `number` is the line's, for messages."""
    if files := pzprv3.unfolded(line, number or 1):
        yield from (pzprv3.board(pzprv3.drawing(file)) for file in files)
        return
    text, place = _unescaped(line), f"line {number}" if number else ""
    prefix = place and f"{place}: "
    if _PENPA.search(text):
        yield InputError(
            f"{prefix}this is a Penpa+ link, which holds a drawing and not a genre's clues; Loopdeck writes "
            "these but cannot read them, so give the deck that it came from, or type it as board text"
        )
    # Markdown, HTML and Slack give a link twice: as its target, and as a label that may be shortened.
    text = re.sub(r"\[[^\[\]]*\]\(|\|[^<>|]*>|>[^<>]*</a>", " ", text)
    # "p?id=7" in a mail's signature is someone else's page, not a genre.
    matches = (match for match in _URL.finditer(text) if match[3] or not text.startswith("=", match.end()))
    links = {(match[1], match[3]): match[2] for match in matches}
    for (name, path), variant in links.items():
        if variant:
            warn(prefix + pzprv3.MARKED_VARIANT)
        yield caught(partial(_entry, name, path), place)
    if not links and _DAMAGED.search(text):
        yield InputError(f"{prefix}the link looks cut off or damaged before its genre")


def _entry(name: str, path: str) -> Entry:
    if not (genre := LINKED.get(name)) or not genre.puzzlink:
        if not path and any(ours.startswith(name) for ours in LINKED):
            raise InputError("the link looks cut off: it stops inside the genre's name")
        raise InputError(f"this is a link to the genre {quoted(name)}; {pzprv3.readable()} links")
    if flags := re.match("/([a-z]+)/[0-9]+/[0-9]", path):
        if variant := "".join(flag for flag in flags[1] if flag not in genre.puzzlink.harmless_flags):
            raise pzprv3.variant_error(variant, genre)
        path = path[flags.end(1) :]
    columns, rows, body, *_ = [*path.split("/")[1:], "", "", ""]
    if not (re.fullmatch("[0-9]{1,9}", columns) and re.fullmatch("[0-9]{1,9}", rows)):
        raise InputError(f"the link looks cut off or damaged: expected {name}/COLUMNS/ROWS/CLUES")
    grid = genre.rules.grid(int(columns), int(rows))
    return Entry("", genre.rules.read(grid, _clues(genre.puzzlink, grid, body)))


def _clues(form: PuzzLink, grid: Grid, body: str) -> dict[str, Any]:
    """Many published links go on, after a full stop, when their grid is complete. Anything else that is
    too long may have the wrong size, and is refused."""
    try:
        return form.read_url(grid, body)
    except InputError:
        start, stop, ending = body.rstrip(".").rpartition(".")
        if not stop or isinstance(clues := caught(partial(form.read_url, grid, start)), InputError):
            raise
    warn(f"the link goes on after its complete grid, and that ending, {quoted(stop + ending)}, is ignored")
    return clues


def url(entry: Entry) -> str:
    form, view = form_of(entry.puzzle, entry.id), entry.puzzle.view
    return f"https://puzz.link/p?{form.name}/{view.width}/{view.height}/{form.write_url(entry.puzzle)}"


def write(deck: Deck) -> str:
    return "".join(f"{url(entry)}\n" for entry in deck.entries)
