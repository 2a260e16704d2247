"""A shelf's theme keys, and a sketch's marks, as a `Theme`. One that cannot exist is refused here."""

from collections.abc import Iterable
from typing import Any, Literal

from loopdeck.errors import InputError, Refused
from loopdeck.genres import Genre
from loopdeck.model import Clue, Form, Grid, Rules, Symmetry, Wish
from loopdeck.model.sketch import Sketch
from loopdeck.model.theme import Place, Theme, places_of
from loopdeck.recipe.values import count_wish, share_wish
from loopdeck.schema import checked
from loopdeck.words import listed

THEME_KEYS = ("symmetry", "values", "clue_count", "fixed", "turns")
#: Each as (mirror left to right, mirror top to bottom, swap rows with columns).
_SYMMETRIES = {
    "half-turn": (True, True, False),
    "quarter-turn": (True, False, True),
    "mirror": (True, False, False),
    "diagonal": (False, False, True),
}
_SymmetryName = Literal["half-turn", "quarter-turn", "mirror", "diagonal"]


def read_theme(genre: Genre, table: dict[str, Any], sketch: Sketch) -> Theme:
    rules, puzzle = genre.rules, sketch.puzzle
    grid, forms = puzzle.grid, {kind.form for kind in rules.kinds.values()}
    for key, form in (("values", Form.SLOTS), ("clue_count", Form.SLOTS), ("fixed", Form.LINKS)):
        if key in table and form not in forms:
            raise InputError(f"{key} does not apply to {genre.title}")
    slots = places_of(rules, grid, Form.SLOTS)
    orbits = _orbits(rules, grid, table["symmetry"]) if "symmetry" in table else {}
    values = _values(table["values"]) if "values" in table else None
    allowed = {} if values is None else {place: _possible(rules, grid, place, values) for place in slots}
    allowed |= {place: frozenset() for place in _with_partners(sketch.empty, orbits)}
    for clue in puzzle.clues:
        if clue.value not in allowed.get(clue[:2], (clue.value,)):
            raise Refused(f"no such {genre.noun} exists: {puzzle.describe(clue)} does not suit the theme")
        allowed[clue[:2]] = frozenset([clue.value])
    needed = _with_partners([*sketch.filled, *(clue[:2] for clue in puzzle.clues)], orbits)
    own_links = len(puzzle.of_form(Form.LINKS))
    theme = Theme(
        orbits,
        allowed,
        needed,
        count_wish("clue_count", table["clue_count"]) if "clue_count" in table else Wish(),
        count_wish("fixed", table["fixed"]) if "fixed" in table else _usual_links(genre, sketch),
        share_wish("turns", table["turns"]) if "turns" in table else None,
        (sketch.loop,) if sketch.loop else sketch.loops,
        sketch.starts,
    )
    if not theme.fixed.among(range(own_links, (sketch.loop or grid.all_links).bit_count() + 1)):
        raise Refused(f"no such {genre.noun} exists: it cannot have that number of given links")
    if slots and (obstacle := _obstacle(theme, slots)):
        raise Refused(f"no such {genre.noun} exists: {obstacle}")
    return theme


def _usual_links(genre: Genre, sketch: Sketch) -> Wish:
    """A sketch's own given links are allowed where a genre usually has none."""
    rare = all(kind.rare for kind in genre.rules.kinds.values() if kind.form is Form.LINKS)
    return Wish(high=len(sketch.puzzle.of_form(Form.LINKS))) if rare else Wish()


def _orbits(rules: Rules, grid: Grid, value: object) -> dict[Place, tuple[Place, ...]]:
    name = checked(value, _SymmetryName, "symmetry")
    symmetry = Symmetry(grid, *_SYMMETRIES[name])
    if symmetry.target is not grid:
        raise Refused(f"{name} symmetry needs a square board, and {grid.size} is not one")
    orbits = {}
    for place in places_of(rules, grid, Form.SLOTS) + places_of(rules, grid, Form.CELLS):
        orbit = [place]
        while (moved := rules.kinds[orbit[-1][0]].moved(Clue(*orbit[-1]), symmetry)[:2]) != place:
            orbit.append(moved)
        orbits[place] = tuple(sorted(orbit))
    return orbits


def _with_partners(places: Iterable[Place], orbits: dict[Place, tuple[Place, ...]]) -> frozenset[Place]:
    return frozenset(partner for place in places for partner in orbits.get(place, (place,)))


def _values(value: object) -> Wish:
    if isinstance(value, str):
        odd = checked(value, Literal["odd", "even"], "values") == "odd"
        return Wish(only=tuple(range(odd, 100, 2)))
    return count_wish("values", value)


def _possible(rules: Rules, grid: Grid, place: Place, values: Wish) -> frozenset[int]:
    return frozenset(values.among(rules.kinds[place[0]].values(grid)))


def _obstacle(theme: Theme, slots: list[Place]) -> str | None:
    """Why the places for numbers cannot be filled as the theme asks."""
    usable = {place for place in slots if theme.allowed.get(place, True)}
    if not usable and not theme.fixed.high:
        return "no clue on this board can have those values"
    if stuck := sorted(theme.needed.intersection(slots) - usable):
        return (
            f"the theme leaves no clue for place {stuck[0][1] + 1} of {stuck[0][0]}, where one is asked for"
        )
    totals = {len(theme.needed.intersection(slots))}
    for orbit in {theme.orbits.get(place, (place,)) for place in usable - theme.needed}:
        totals |= {total + len(orbit) for total in totals if usable.issuperset(orbit)}
    if not theme.clue_count.among(totals):
        counts = sorted(totals)
        some = (
            listed(map(str, counts), "or")
            if len(counts) < 5
            else f"{counts[0]}, {counts[1]}, ... {counts[-1]}"
        )
        return f"clue_count cannot be met, as there is room for {some} clues"
    return None
