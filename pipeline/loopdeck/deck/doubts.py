"""What an editor's own level or wording gets wrong, as far as that shows without solving."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from loopdeck.deck.entry import Entry, Hints
from loopdeck.errors import InputError
from loopdeck.model import BEYOND, LEVELS, Clue, Grid, Rules, view_of
from loopdeck.model.theme import counted_places

_CELL = r"[a-z]{1,2}[0-9]+"
_ROUTE = rf"{_CELL}(?: ?[-–] ?{_CELL})+"
_SIDES = ("left", "right", "top", "bottom")  # in the order of Grid.sides
_SIDE = f"(?:{'|'.join(_SIDES)})"
#: As in "the top and left sides of A1".
_EDGES = rf"(?:all four|the {_SIDE}(?:(?:,? and|,) {_SIDE})*)(?: sides?| edges?)? of {_CELL}"
_LINKS = rf"(?:{_ROUTE}(?: \(\w+\))?|{_EDGES})"
_DENIED = r"(?P<denied>(?:not|n['’]t|never) )?\b"
_SHADE = re.compile(rf"{_DENIED}shade (?P<cells>{_CELL}(?:(?:, {_CELL})* and {_CELL}(?=[.,]|$))?)", re.I)
_ORDER = re.compile(
    rf"{_DENIED}(?:(?P<draw>draw|add|join)|rule out|cross out) (?:the links? )?"
    rf"(?P<links>{_LINKS}(?:(?:,? and|,) {_LINKS})*)",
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
        return f"is labelled {level}, but the solver finds it {found}" if level != found else ""
    scored = (*LEVELS, BEYOND)[min(max(int(score) - 1, 0), len(LEVELS))]
    return f"is labelled {level}, but its score of {score:g} is {scored}" if level != scored else ""


def wrong_hint(entry: Entry) -> str:
    """The first thing in its hints that goes against its clues or its answer."""
    if not (entry.hints and entry.has_clues):
        return ""
    stock = [*filter(entry.has_stock_hint, Hints._fields)]
    for kind, text in zip(Hints._fields, entry.hints, strict=True):
        if (kind not in stock or entry.has_new_clues) and (mistake := hint_mistake(entry, text)):
            return f"has a {kind} hint that {mistake}"
    return f"has a {stock[-1]} hint that was written for other clues" if stock and entry.has_new_clues else ""


def hint_mistake(entry: Entry, text: str) -> str:
    """What a hint in anyone's English gets wrong about this puzzle, as far as that can be read from it."""
    puzzle = entry.puzzle
    for clue in _cited(puzzle.rules, puzzle.grid, text):
        if clue not in puzzle.clues:
            return f"cites {puzzle.describe(clue)}, which is not on the board"
    for name, link, drawn in _orders(puzzle.grid, text):
        if link is None:
            return f"names {name}, which is not {'on the board' if puzzle.grid.on_dots else 'a link'}"
        if bool(entry.solution >> link & 1) != drawn:
            deed = f"draw {name}, which is not" if drawn else f"rule out {name}, which is"
            return f"says to {deed} in the answer"
    used = {puzzle.grid.cell_names[cell] for cell in puzzle.grid.used_cells(entry.solution)}
    for order in _SHADE.finditer(_TRIAL.sub("", text)) if puzzle.grid.shades else ():
        if not order["denied"] and (wrong := used.intersection(re.findall(r"\w+", order["cells"].upper()))):
            return f"says to shade {min(wrong)}, which is on the loop"
    return ""


def _cited(rules: Rules, grid: Grid, text: str) -> Iterator[Clue]:
    """The clues that a text names in full, as in "row 2's left 4" or "the black pearl at B3"."""
    text = _plain(text)
    for name, clue in _clue_names(rules, grid).items():
        if name in text and re.search(rf"{re.escape(name)}\b(?! cells| links)", text):
            yield clue


@cache
def _clue_names(rules: Rules, grid: Grid) -> dict[str, Clue]:
    """Every clue that such a board could have, by what it is called."""
    return {
        _plain(rules.kinds[kind].describe(grid, clue)): clue
        for kind, place in counted_places(rules, grid)
        for clue in (Clue(kind, place, value) for value in rules.kinds[kind].values(grid))
    }


def _plain(text: str) -> str:
    return text.lower().replace("’", "'").replace("clue of ", "")


def _orders(grid: Grid, text: str) -> Iterator[tuple[str, int | None, bool]]:
    """Each link that a text says to draw or rule out: its name, its number if it has one, and which."""
    named = _edges if grid.on_dots else _links
    for order in _ORDER.finditer(_TRIAL.sub("", text)):
        for name, link in () if order["denied"] else named(grid, order["links"]):
            yield name, link, bool(order["draw"])


def _links(grid: Grid, text: str) -> Iterator[tuple[str, int | None]]:
    for route in re.findall(_ROUTE, text, re.I):
        for name in map("-".join, pairwise(re.findall(r"\w+", route.upper()))):
            try:
                yield name, grid.link(name)
            except InputError:
                yield name, None


def _edges(grid: Grid, text: str) -> Iterator[tuple[str, int | None]]:
    squares = view_of(grid).square_names
    for phrase in re.findall(_EDGES, text.lower()):
        square = phrase.split()[-1].upper()
        for way, side in enumerate(_SIDES):
            if side in phrase or "all four" in phrase:
                link = grid.sides[squares.index(square)][way] if square in squares else None
                yield f"the {side} side of {square}", link
