"""puzz.link URLs, for Round Trip."""

import re
from collections.abc import Iterator
from functools import cache, partial
from urllib.parse import unquote

from loopdeck.deck import Deck, Entry
from loopdeck.errors import InputError, quoted
from loopdeck.formats.tidy import Found, caught, plain
from loopdeck.genres.round_trip import GENRE as ROUND_TRIP

_PREFIX = "https://puzz.link/p?roundtrip"
_SIDES = ("top", "bottom", "left", "right")
_LONGEST_RUN = 20
# The genre follows "p?", "p.html?" or the like; or it is ours, wherever it stands.
_URL = re.compile(
    r"(?:(?:\bp|\bp\.html|\brules\.html)\?(?:[a-z_]+=[\w.-]*&)*(?=[a-z])|\b(?=roundtrip(?:_edit|_play)?/))"
    r"([a-z0-9-]+)(?:_edit|_play)?(?:/v:[^/\s]*)?((?:/[0-9a-z.+-]*)*)"
)
_TOKEN = re.compile(r"-[0-9a-f]{2}|[0-9a-z.]")
_BODY = re.compile(f"(?:{_TOKEN.pattern})*")
_WRAPPED = re.compile(
    r"(roundtrip\S{0,40}?/(\d\d?)/(\d\d?)/)([0-9a-z-]*) ?\n[> ]*([0-9a-z-]+)(?=[>).\s]*$)", re.I | re.M
)


def require_round_trip(deck: Deck, form: str) -> None:
    if deck.genre != ROUND_TRIP:
        raise InputError(
            f"{deck.genre.title} has no {form} form, as puzz.link has no torus genre; use text or csv"
        )


def rejoined(text: str) -> str:
    """Mend links that a mailer broke over two lines, where the second half completes the first exactly."""

    def join(match: re.Match[str]) -> str:
        slots, start = 2 * (int(match[2]) + int(match[3])), match[4].lower()
        whole = len(_slots(start + match[5].lower())[0]) == slots and len(_slots(start)[0]) < slots
        return f"{match[1]}{match[4]}{match[5]}\n" if whole else match[0]

    return _WRAPPED.sub(
        join, re.sub(r"(?<=[/0-9a-z])=\n([0-9a-z/-]+)(?=[>).\s]*$)", "\\1\n", text, flags=re.M)
    )


def find(line: str, number: int | None = None) -> Iterator[Found]:
    """Each puzzle link in a line of chat or mail, once."""
    text = plain(line)
    if "%" in text or "&" in text or "\\" in text:  # redirects, HTML and Markdown escapes
        import html

        text = html.unescape(unquote(unquote(text))).replace("\\", "")
    text, place = text.lower(), f"line {number}" if number else ""
    # Markdown, HTML and Slack give a link twice: as its target, and as a label that may be shortened.
    text = (
        re.sub(r"\[[^\[\]]*\]\(|\|[^<>|]*>|>[^<>]*</a>", " ", text) if "](" in text or "<" in text else text
    )
    # "p?id=7" in a mail's signature is someone else's page, not a genre.
    matches = (match for match in _URL.finditer(text) if match[2] or not text.startswith("=", match.end()))
    links = dict.fromkeys((match[1], match[2]) for match in matches)
    for genre, path in links:
        yield caught(partial(_entry, genre, path), place)
    if not links and re.search(r"puzz\.link/p|pzv\.jp/p|\?\S{1,30}/\d\d?/\d\d?/", text):
        yield InputError(f"{place}: " * bool(place) + "the link looks cut off or damaged before its genre")


def _slots(body: str) -> tuple[list[int | str | None], str]:
    """The slots that a body spells, and whatever is left of it."""
    spelt = _BODY.match(body)
    assert spelt  # it matches nothing at worst
    return [slot for token in _TOKEN.findall(spelt[0]) for slot in _meaning(token)], body[spelt.end() :]


@cache
def _meaning(token: str) -> tuple[int | str | None, ...]:
    if token == ".":
        return ("?",)
    return (None,) * (ord(token) - ord("f")) if token >= "g" else (int(token.lstrip("-"), 16),)


def _entry(genre: str, path: str) -> Entry:
    if genre != "roundtrip":
        if not path and "roundtrip".startswith(genre):
            raise InputError("the link looks cut off: it stops inside the genre's name")
        raise InputError(
            f"this is a link to the genre {quoted(genre)}; Loopdeck reads only 'roundtrip' links"
        )
    columns, rows, body, *_ = [*path.split("/")[1:], "", "", ""]
    if not (re.fullmatch("[0-9]{1,9}", columns) and re.fullmatch("[0-9]{1,9}", rows)):
        raise InputError("the link looks cut off or damaged: expected roundtrip/COLUMNS/ROWS/CLUES")
    grid = ROUND_TRIP.rules.grid(int(columns), int(rows))
    needed = 2 * (grid.width + grid.height)
    # A full stop is a "?" clue, but after the last slot it only ends the sentence.
    slots, rest = _slots(body.rstrip("."))
    if len(slots) < needed and not rest.startswith("+"):
        maybe = ' (or it ends in a "?" clue, which these rules lack)' * body.endswith(".")
        raise InputError(
            f"the link looks cut off: it fills {len(slots)} of the "
            f"{needed} clue slots of a {grid.size} chart{maybe}"
        )
    if len(slots) > needed or rest:
        raise InputError(
            f"the link is damaged: {quoted(body)} does not spell the "
            f"{needed} clue slots of a {grid.size} chart"
        )
    if "?" in slots:
        raise InputError('the link has a "?" clue, which these rules lack')
    cuts = (0, grid.width, 2 * grid.width, 2 * grid.width + grid.height, needed)
    return Entry(
        "", ROUND_TRIP.rules.read(grid, {side: slots[cuts[n] : cuts[n + 1]] for n, side in enumerate(_SIDES)})
    )


def url(entry: Entry) -> str:
    fields, grid = entry.puzzle.fields(), entry.puzzle.grid
    slots = (slot for side in _SIDES for slot in fields[side])
    body = "".join(" " if slot is None else f"{slot:x}" if slot < 16 else f"-{slot:x}" for slot in slots)
    body = re.sub(f" {{1,{_LONGEST_RUN}}}", lambda blanks: chr(ord("f") + len(blanks[0])), body)
    return f"{_PREFIX}/{grid.width}/{grid.height}/{body}"


def write(deck: Deck) -> str:
    require_round_trip(deck, "puzz.link")
    return "".join(f"{url(entry)}\n" for entry in deck.entries)
