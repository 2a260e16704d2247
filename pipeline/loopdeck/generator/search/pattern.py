"""A draft on a patterned layout.

Any loop has a number in every square, so a layout of numbers is held, and only the loop climbs. Few loops
have pearls in just the places asked for, and nearly all of those are easy. So the loop is drawn towards the
layout, and other pearls may join it. Where insights are wanted its own may go too, and `tidy.py` makes up.
"""

from dataclasses import replace
from math import inf
from random import Random

from loopdeck.deduce.solve.limits import Limits
from loopdeck.generator.candidate import NO_PATTERN, Rejected
from loopdeck.generator.layouts import layout
from loopdeck.generator.search.clue import thin_to_theme
from loopdeck.generator.search.draft import Draft, Workshop
from loopdeck.generator.search.sample import sample
from loopdeck.generator.search.shape import fitted, polished, settled
from loopdeck.model import Puzzle, Wish
from loopdeck.model.theme import Place
from loopdeck.recipe.order import Order
from loopdeck.recipe.theme import orbits_of

_MOST_LOST = 0.26  # the share of a layout's places that may go because no loop has their clues
_MOST_DOUBT = 0.15  # the share of the links that other clues may have to settle, where motifs should suffice
_LARGE = 200  # cells; larger boards are all about as crowded as each other
_CROWDED, _PASSES = 0.26, 0.55  # clues a cell, and the share of boards that pass with each clue more


def patterned(order: Order, limits: Limits, number: int, rng: Random) -> Draft:
    genre = order.genre
    if not (places := layout(genre, order.grid, order.theme, genre.sampler.densities[limits.top_level], rng)):
        raise Rejected("layout: no pattern suits the theme")
    if not genre.sampler.motifs_suffice:
        among = _among_others(order, places)
        draft = Workshop(among, limits).draft(sample(among, rng, number))
        return polished(_joined(order, draft, rng), rng)
    alone = _alone(order, places)
    draft = fitted(Workshop(alone, limits), sample(alone, rng, number), rng)
    if draft.lacking or (draft := settled(draft, rng)).doubt:
        if not draft.lacking and draft.doubt.bit_count() > _MOST_DOUBT * order.grid.link_count:
            raise Rejected(NO_PATTERN)
        draft = _joined(order, draft, rng)
        places = frozenset(clue[:2] for clue in thin_to_theme(draft, draft.puzzle, rng).clues)
        draft = settled(Workshop(_alone(order, places), limits).draft(draft.loop), rng)
    return polished(draft, rng)


def is_loose(order: Order) -> bool:
    """Whether its clues may stray from the pattern, and be tidied."""
    return order.patterned and not order.genre.sampler.motifs_suffice


def check_crowding(order: Order, draft: Draft, puzzle: Puzzle, rng: Random) -> None:
    """Clues that go only in pairs tend to crowd a board. The more they do, the less likely it is to pass."""
    cells, theme = len(order.grid.cells), order.theme
    is_bound = draft.workshop.order.theme.needed or theme.orbits or theme.clue_count != Wish()
    excess = len(puzzle.clues) - _CROWDED * cells
    if is_loose(order) and cells <= _LARGE and not is_bound and rng.random() > _PASSES**excess:
        raise Rejected("thin: crowded")


def symmetric(order: Order) -> Order:
    """With the theme's symmetry, or else a half-turn."""
    orbits = order.theme.orbits or orbits_of(order.genre.rules, order.grid, "half-turn")
    return order._replace(theme=replace(order.theme, orbits=orbits))


def _among_others(order: Order, places: frozenset[Place]) -> Order:
    """With a clue in each of these places."""
    return order._replace(theme=replace(symmetric(order).theme, needed=places))


def _alone(order: Order, places: frozenset[Place]) -> Order:
    theme = _among_others(order, places).theme
    return order._replace(theme=theme.confined(order.genre.rules, order.grid, places))


def _joined(order: Order, draft: Draft, rng: Random) -> Draft:
    """Without the places that it lacks, and settled with all the other clues, for thinning to keep a few."""
    theme, own = draft.workshop.order.theme, order.theme.needed
    kept = theme.needed.difference(*(theme.orbits[place] for place in draft.lacking))
    if len(kept) < (1 - _MOST_LOST) * len(theme.needed) or not kept >= own:
        raise Rejected(NO_PATTERN)
    limits = draft.workshop.limits
    may_go = is_loose(order) and (limits.seeks_insights or order.theme.clue_count.most < inf)
    workshop = Workshop(_among_others(order, own if may_go else kept), limits)
    if (draft := settled(workshop.draft(draft.loop), rng)).doubt:
        raise Rejected(NO_PATTERN)
    return draft
