"""A shelf's theme keys, and a sketch's marks, as a `Theme`. One that cannot exist is refused here."""

from collections.abc import Iterable
from typing import Any, Literal

from loopdeck.errors import InputError, Refused, quoted
from loopdeck.genres import Genre
from loopdeck.model import Clue, Grid, Puzzle, Rules, Symmetry, Wish
from loopdeck.model.sketch import Sketch
from loopdeck.model.theme import Place, Theme, counted_places
from loopdeck.recipe.values import count_wish, share_wish
from loopdeck.schema import checked
from loopdeck.words import listed

THEME_KEYS = ("symmetry", "values", "clue_count", "fixed", "turns")
#: Each as (mirror left to right, mirror top to bottom, swap rows with columns).
SYMMETRIES = {
    "half-turn": (True, True, False),
    "quarter-turn": (True, False, True),
    "mirror": (True, False, False),
    "diagonal": (False, False, True),
}
SymmetryName = Literal["none", "half-turn", "quarter-turn", "mirror", "diagonal"]


def theme_keys(rules: Rules) -> list[str]:
    """Those that apply to a game."""
    kinds = [kind for kind in rules.kinds.values() if kind.is_counted]
    needs = {"values": any(kind.is_number for kind in kinds), "clue_count": kinds, "fixed": rules.link_kind}
    return [key for key in THEME_KEYS if needs.get(key, True)]


def read_theme(genre: Genre, table: dict[str, Any], sketch: Sketch) -> Theme:
    rules, puzzle = genre.rules, sketch.puzzle
    grid, slots = puzzle.grid, counted_places(rules, puzzle.grid)
    numbers = [place for place in slots if rules.kinds[place[0]].is_number]
    for key in THEME_KEYS:
        if key in table and key not in theme_keys(rules):
            raise InputError(f"{key} does not apply to {genre.title}")
    # A sketch that places clues has its own look, so it gets a symmetry only by asking.
    usual = "none" if puzzle.clues or sketch.filled or sketch.empty else genre.sampler.symmetry
    orbits = orbits_of(rules, grid, table.get("symmetry", usual))
    values = _values(table["values"]) if "values" in table else None
    allowed = {} if values is None else {place: _possible(rules, grid, place, values) for place in numbers}
    allowed |= {place: frozenset() for place in _with_partners(sketch.empty, orbits)}
    for clue in puzzle.clues:
        if clue.value not in allowed.get(clue[:2], (clue.value,)):
            raise Refused(f"no such {genre.noun} exists: {_misfit(clue, sketch, orbits)}")
        allowed[clue[:2]] = frozenset([clue.value])
    needed = _with_partners([*sketch.filled, *(clue[:2] for clue in puzzle.clues)], orbits)
    theme = Theme(
        orbits,
        allowed,
        needed,
        count_wish("clue_count", table["clue_count"]) if "clue_count" in table else Wish(),
        count_wish("fixed", table["fixed"]) if "fixed" in table else _usual_links(genre, sketch),
        share_wish("turns", table["turns"]) if "turns" in table else None,
        (sketch.loop,) if sketch.loop else sketch.loops,
        sketch.starts,
        sketch.path,
    )
    if obstacle := _loop_obstacle(theme, sketch) or (slots and _obstacle(theme, slots, puzzle)):
        raise Refused(f"no such {genre.noun} exists: {obstacle}")
    return theme


def place_name(puzzle: Puzzle, place: Place) -> str:
    kind, index = place
    return puzzle.rules.kinds[kind].place_name(puzzle.grid, index)


def _misfit(clue: Clue, sketch: Sketch, orbits: dict[Place, tuple[Place, ...]]) -> str:
    puzzle = sketch.puzzle
    if not sketch.empty.intersection(orbits.get(clue[:2], ())):
        return f"{puzzle.describe(clue)} is not among the values asked for"
    lacking = sorted(_with_partners((each[:2] for each in puzzle.clues), orbits) & sketch.empty)
    names = listed(place_name(puzzle, place) for place in lacking)
    return f"to be symmetric, the sketch must also fill {names}, which it leaves empty"


def _loop_obstacle(theme: Theme, sketch: Sketch) -> str | None:
    puzzle = sketch.puzzle
    # A link has two ends, and a cell holds no more ends than its rule allows or it has exits.
    ends = (
        max((degree for degree in degrees if degree <= around.bit_count()), default=0)
        for degrees, around in zip(puzzle.degrees, puzzle.grid.around, strict=True)
    )
    fewest, most = len(puzzle.givens()), sketch.loop.bit_count() or sum(ends) // 2
    if not theme.fixed.among(range(fewest, max(fewest, most) + 1)):
        return f"fixed cannot be met, as there is room for {fewest} to {most} given links"
    if theme.turns and not puzzle.grid.wrap and theme.turns.high < 4 / len(puzzle.grid.cells):
        return f"turns cannot be met, as a loop turns at 4 or more of the {len(puzzle.grid.cells)} cells"
    return None


def _usual_links(genre: Genre, sketch: Sketch) -> Wish:
    """A sketch's own given links are allowed where a genre usually has none."""
    rare = not genre.rules.link_kind or genre.rules.link_kind.rare
    return Wish(high=len(sketch.puzzle.givens())) if rare else Wish()


def orbits_of(rules: Rules, grid: Grid, value: object) -> dict[Place, tuple[Place, ...]]:
    name = checked(value, SymmetryName, "symmetry")
    if name == "none":
        return {}
    symmetry = Symmetry(grid, *SYMMETRIES[name])
    if symmetry.target is not grid:
        raise Refused(f"{name} symmetry needs a square board, and {grid.size} is not one")
    orbits = {}
    kinds = (
        kind for kind in rules.kinds.values() if kind is not rules.link_kind and kind.name not in rules.totals
    )
    for place in [(kind.name, index) for kind in kinds for index in kind.places(grid)]:
        orbit = [place]
        while (moved := rules.kinds[orbit[-1][0]].moved(Clue(*orbit[-1]), symmetry)[:2]) != place:
            orbit.append(moved)
        orbits[place] = tuple(sorted(orbit))
    return orbits


def _with_partners(places: Iterable[Place], orbits: dict[Place, tuple[Place, ...]]) -> frozenset[Place]:
    return frozenset(partner for place in places for partner in orbits.get(place, (place,)))


def _values(value: object) -> Wish:
    if isinstance(value, str):
        if any(map(str.isdigit, value)):
            raise InputError(f"values must be odd, even or a list such as [2, 3], not {quoted(value)}")
        odd = checked(value, Literal["odd", "even"], "values") == "odd"
        return Wish(only=tuple(range(odd, 100, 2)))
    return count_wish("values", value)


def _possible(rules: Rules, grid: Grid, place: Place, values: Wish) -> frozenset[int]:
    kind = rules.kinds[place[0]]
    numbers = {value: kind.number(value) for value in kind.values(grid)}
    return frozenset(
        value for value, number in numbers.items() if number is not None and values.allows(number)
    )


def _obstacle(theme: Theme, slots: list[Place], puzzle: Puzzle) -> str | None:
    """Why the places for clues cannot be filled as the theme asks."""
    usable = {place for place in slots if theme.allowed.get(place, True)}
    if not theme.fixed.most and not (usable and theme.clue_count.most) and len(puzzle.grid.cells) > 4:
        cause = "clue_count is 0" if usable else "the values and marks leave no place for a clue"
        no_links = "and with no given links either," if puzzle.rules.link_kind else "so"
        return f"{cause}, {no_links} nothing settles the loop"
    if stuck := sorted(theme.needed.intersection(slots) - usable):
        return f"the theme leaves no clue for {place_name(puzzle, stuck[0])}, where one is asked for"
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
