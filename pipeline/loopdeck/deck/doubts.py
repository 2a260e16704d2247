"""What an editor's own level or wording gets wrong, as far as that shows without solving."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from loopdeck.deck.entry import Entry, Hints
from loopdeck.errors import InputError
from loopdeck.model import BEYOND, LEVELS, Clue, Form, Grid, Rules
from loopdeck.model.theme import Place, places_of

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
    """The first thing in its hints that goes against its clues or its answer."""
    if entry.hints and entry.has_clues:
        for kind, text in zip(Hints._fields, entry.hints, strict=True):
            if mistake := hint_mistake(entry, text):
                return f"has a {kind} hint that {mistake}"
    return ""


def hint_mistake(entry: Entry, text: str) -> str:
    """What one hint gets wrong about this puzzle, if anything."""
    puzzle = entry.puzzle
    for clue in _cited(puzzle.rules, puzzle.grid, text):
        if clue not in puzzle.clues:
            return f"cites {puzzle.describe(clue)}, which is not on the board"
    for name, drawn in _orders(text):
        try:
            used = bool(entry.solution >> puzzle.grid.link(name) & 1)
        except InputError:
            return f"names {name}, which is not a link"
        if used != drawn:
            deed = f"draw {name}, which is not" if drawn else f"rule out {name}, which is"
            return f"says to {deed} in the answer"
    return ""


def _cited(rules: Rules, grid: Grid, text: str) -> Iterator[Clue]:
    """The numbered clues that a text names in full, as in "row 2's left clue of 4" or "row 2's left 4"."""
    text = _plain(text)
    for name, (kind, place) in _slot_names(rules, grid).items():
        if name in text:
            for value in re.findall(rf"{re.escape(name)}([0-9]{{1,2}})\b(?! cells| links)", text):
                yield Clue(kind, place, int(value))


@cache
def _slot_names(rules: Rules, grid: Grid) -> dict[str, Place]:
    """What each slot's clue is called, up to its number."""
    return {
        _plain(rules.kinds[kind].describe(grid, Clue(kind, place, 0))).removesuffix("0"): (kind, place)
        for kind, place in places_of(rules, grid, Form.SLOTS)
    }


def _plain(text: str) -> str:
    return text.lower().replace("’", "'").replace("clue of ", "")


def _orders(text: str) -> Iterator[tuple[str, bool]]:
    for order in _ORDER.finditer(_TRIAL.sub("", text)):
        for route in () if order["denied"] else re.findall(_ROUTE, order["links"], re.I):
            for link in pairwise(re.findall(r"\w+", route.upper())):
                yield "-".join(link), bool(order["draw"])
