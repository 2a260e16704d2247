"""What an editor's own level or wording gets wrong, as far as that shows without solving."""

import re
from collections.abc import Iterator
from itertools import pairwise

from loopdeck.deck.entry import Entry
from loopdeck.errors import InputError
from loopdeck.model import BEYOND, LEVELS

_ROUTE = r"[a-z][0-9]+(?: ?[-–] ?[a-z][0-9]+)+"
_LABEL = r"(?: \(\w+\))?"
_ORDER = re.compile(
    r"(?P<denied>(?:not|n['’]t|never) )?\b(?:(?P<draw>draw|add|join)|rule out|cross out) (?:the links? )?"
    rf"(?P<links>{_ROUTE}{_LABEL}(?:(?:,? and|,) {_ROUTE}{_LABEL})*)",
    re.I,
)
# Within a trial, a hint may well draw what is false. The solver indents a trial's moves.
_TRIAL = re.compile(r"^[ \t].*|\b(?:suppose|assume|imagine|try|if|unless|either|whether)\b.*", re.I | re.M)


def wrong_level(entry: Entry, found: str = "") -> str:
    """How its level differs from the one that the solver has `found`, or else from its own score."""
    if not entry.grade:
        return ""
    level, score = entry.grade
    if found:
        return f"is labelled {level}, but the solver finds it {found}" * (level != found)
    scored = (*LEVELS, BEYOND)[min(max(int(score) - 1, 0), len(LEVELS))]
    return f"is labelled {level}, but its score of {score:g} is {scored}" * (level != scored)


def wrong_hint(entry: Entry) -> str:
    """The first thing that a hint tells a player to do which goes against the answer."""
    for kind, text in entry.hints._asdict().items() if entry.hints else ():
        for name, drawn in _orders(text):
            try:
                used = bool(entry.solution >> entry.puzzle.grid.link(name) & 1)
            except InputError:
                return f"has a {kind} hint that names {name}, which is not a link"
            if used != drawn:
                deed = f"draw {name}, which is not" if drawn else f"rule out {name}, which is"
                return f"has a {kind} hint that says to {deed} in the answer"
    return ""


def _orders(text: str) -> Iterator[tuple[str, bool]]:
    for order in _ORDER.finditer(_TRIAL.sub("", text)):
        for route in () if order["denied"] else re.findall(_ROUTE, order["links"], re.I):
            for link in pairwise(re.findall(r"\w+", route.upper())):
                yield "-".join(link), bool(order["draw"])
