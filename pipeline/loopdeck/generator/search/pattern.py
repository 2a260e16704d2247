"""A draft on a patterned layout."""

from dataclasses import replace
from random import Random

from loopdeck.deduce.solve.limits import Limits
from loopdeck.generator.candidate import NO_PATTERN, Rejected
from loopdeck.generator.layouts import layout
from loopdeck.generator.search.draft import Draft, Workshop
from loopdeck.generator.search.sample import sample
from loopdeck.generator.search.shape import fitted, polished, settled
from loopdeck.recipe.order import Order
from loopdeck.recipe.theme import orbits_of

_MOST_LOST = 0.26  # the share of a layout's places that may go because no loop has their clues
_MOST_DOUBT = 0.15  # the share of the links that other clues may have to settle, where motifs should suffice


def patterned(order: Order, limits: Limits, number: int, rng: Random) -> Draft:
    """Where the layout's clues do not settle the loop, all others join them, for thinning to keep a few."""
    genre, grid, theme = order.genre, order.grid, order.theme
    if not (places := layout(genre, grid, theme, genre.sampler.densities[limits.top_level], rng)):
        raise Rejected(NO_PATTERN)
    theme = replace(theme, needed=places, orbits=theme.orbits or orbits_of(genre.rules, grid, "half-turn"))
    if genre.sampler.motifs_suffice:
        alone = order._replace(theme=theme.confined(genre.rules, grid, places))
        draft = fitted(Workshop(alone, limits), sample(alone, rng, number), rng)
        if not (draft.lacking or (draft := settled(draft, rng)).doubt):
            return polished(draft, rng)
        if not draft.lacking and draft.doubt.bit_count() > _MOST_DOUBT * grid.link_count:
            raise Rejected(NO_PATTERN)
    else:
        joined = order._replace(theme=theme)
        draft = Workshop(joined, limits).draft(sample(joined, rng, number))
    kept = places.difference(*(theme.orbits[place] for place in draft.lacking))
    if len(kept) < (1 - _MOST_LOST) * len(places) or not kept >= order.theme.needed:
        raise Rejected(NO_PATTERN)
    favoured = frozenset() if genre.sampler.motifs_suffice else kept - order.theme.needed
    workshop = Workshop(order._replace(theme=replace(theme, needed=kept)), limits, favoured)
    if (draft := settled(workshop.draft(draft.loop), rng)).doubt:
        raise Rejected(NO_PATTERN)
    return polished(draft, rng)
