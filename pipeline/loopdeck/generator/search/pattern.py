"""A draft on a patterned layout. Where the climb is stuck, the layout gains or loses a few places."""

from dataclasses import replace
from random import Random

from loopdeck.deduce.solve.limits import Limits
from loopdeck.generator.candidate import Rejected
from loopdeck.generator.layouts import layout
from loopdeck.generator.search.draft import Draft, Workshop
from loopdeck.generator.search.sample import sample
from loopdeck.generator.search.shape import fitted, polished, settled
from loopdeck.model import view_of
from loopdeck.model.symmetry import symmetries
from loopdeck.model.theme import Place, counted_places
from loopdeck.recipe.order import Order

_MENDS = 0.04  # places that may change, for each square
_LINKS_PER_PLACE = 12  # about the most doubtful links that one more clue settles


def patterned(order: Order, limits: Limits, number: int, rng: Random) -> Draft:
    genre, grid = order.genre, order.grid
    if not (places := layout(genre, grid, order.theme, genre.sampler.densities[limits.top_level], rng)):
        raise Rejected("layout", "no pattern suits the theme")
    orbits, spare = _orbits(order, places), _MENDS * len(view_of(grid).squares)
    workshop = _workshop(order, limits, places)
    draft = fitted(workshop, sample(workshop.order, rng, number), rng)
    while draft.lacking or (draft := settled(draft, rng)).doubt:
        changed = orbits[min(draft.lacking)] if draft.lacking else _addition(draft, orbits, spare, rng)
        places, spare = places ^ changed, spare - len(changed)
        is_allowed = order.theme.clue_count.allows(len(places)) and order.theme.needed <= places
        if spare < 0 or not (changed and is_allowed):
            raise Rejected("climb", "no loop suits the pattern")
        draft = fitted(_workshop(order, limits, places), draft.loop, rng)
    return polished(draft, rng)


def _workshop(order: Order, limits: Limits, places: frozenset[Place]) -> Workshop:
    theme = order.theme.confined(order.genre.rules, order.grid, places)
    return Workshop(order._replace(theme=replace(theme, needed=places)), limits)


def _orbits(order: Order, places: frozenset[Place]) -> dict[Place, frozenset[Place]]:
    """The places that may hold a clue, each with those that must change with it for the layout to stay as
    symmetric as it is."""
    view, grid = view_of(order.grid), order.grid
    kept = [
        symmetry
        for symmetry in symmetries(grid)
        if symmetry.target is grid and all((kind, view.moved(at, symmetry)) in places for kind, at in places)
    ]
    usable = (
        place for place in counted_places(order.genre.rules, grid) if order.theme.allowed.get(place, True)
    )
    return {(kind, at): frozenset((kind, view.moved(at, each)) for each in kept) for kind, at in usable}


def _addition(
    draft: Draft, orbits: dict[Place, frozenset[Place]], spare: float, rng: Random
) -> frozenset[Place]:
    """Empty places that see the doubt, and as far as may be have clues already. None if it is hopeless."""
    rules, grid, theme = draft.puzzle.rules, draft.puzzle.grid, draft.workshop.order.theme
    true = {clue[:2] for clue in theme.true_clues(rules, grid, draft.loop)}

    def merit(orbit: frozenset[Place]) -> float:
        seen = sum(
            (rules.kinds[kind].seen_from(grid, at) & draft.doubt).bit_count() for kind, at in orbit & true
        )
        return seen and seen * rng.uniform(1, 1.5) / (1 + len(orbit - true))

    if draft.doubt.bit_count() > _LINKS_PER_PLACE * spare:
        return frozenset()
    choices = [orbit for place, orbit in orbits.items() if place == min(orbit) and place not in theme.needed]
    return max((orbit for orbit in choices if orbit <= orbits.keys()), key=merit, default=frozenset())
