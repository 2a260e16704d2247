"""Shaping a draft: the climbs of one try, in their order. Each holds what the earlier ones have met."""

from dataclasses import replace
from math import inf
from random import Random

from loopdeck.deduce.solve.insights import is_roomy
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.techniques.technique import EASY, HARD
from loopdeck.generator.candidate import FAR_TURNS, UNFIT, Rejected
from loopdeck.generator.search import aims
from loopdeck.generator.search.climb import Aim, climb
from loopdeck.generator.search.draft import Draft, Workshop
from loopdeck.generator.search.sample import sample
from loopdeck.model import Wish
from loopdeck.recipe.order import Order

_FEW_LINKS = 4  # with a given link for every so many cells, or more, any loop will do
_USUAL_TWISTS = 40  # in a row that fail, when no theme asks for turns
_FAR = 0.1  # from the turns asked for. Where every try misses by this much, none will succeed


def is_wound(order: Order) -> bool:
    return not order.theme.loops and bool(order.theme.turns or order.genre.sampler.usual_turns(order.grid))


def shaped(order: Order, limits: Limits, number: int, rng: Random) -> Draft:
    """A draft that fits the theme, and has no doubt if the climb gets that far."""
    workshop = Workshop(order, limits)
    draft = fitted(workshop, sample(order, rng, number), rng)
    if aims.fit(workshop).gap(draft):
        raise Rejected(UNFIT, draft.lacking)
    return polished(settled(draft, rng), rng)


def fitted(workshop: Workshop, loop: int, rng: Random) -> Draft:
    order = workshop.order
    clues = order.genre.sampler.choose_clues(order.grid, loop, None, order.grid.all_links, order.theme, rng)
    return climb(workshop.draft(loop, clues), aims.fit(workshop), [], rng)


def polished(draft: Draft, rng: Random) -> Draft:
    """With the turns that are wanted, or else readied for thinning."""
    workshop, order = draft.workshop, draft.workshop.order
    if is_wound(order):
        return _wound(draft, rng)
    # Clues in the margin see far, so there the loop does much to decide how soon routine stalls.
    is_worth_it = workshop.will_thin and is_roomy(order.grid) and not order.genre.rules.clues_are_local
    if is_worth_it and workshop.limits.seeks_insights and can_stiffen(draft):
        return climb(draft, aims.stall_early(), [aims.keep_charm(workshop), *_held(draft)], rng)
    return draft


def _uses_few_links(workshop: Workshop) -> bool:
    return _FEW_LINKS * workshop.most_links < len(workshop.order.grid.cells)


def _held(draft: Draft) -> list[Aim]:
    """The quickest to judge come first."""
    workshop, turns = draft.workshop, draft.workshop.order.theme.turns
    settle = [aims.settle(workshop)] if _uses_few_links(workshop) else []
    return [aims.fit(workshop), *([aims.wind(turns, 0)] if turns else []), *settle]


def settled(draft: Draft, rng: Random) -> Draft:
    workshop = draft.workshop
    if not _uses_few_links(workshop):
        return draft
    return climb(draft, aims.settle(workshop), [aims.fit(workshop)], rng)


def _wound(draft: Draft, rng: Random) -> Draft:
    workshop, order = draft.workshop, draft.workshop.order
    if _uses_few_links(workshop) and draft.doubt:
        return draft
    if not order.theme.turns:
        usual = order.genre.sampler.usual_turns(order.grid) or Wish()
        return climb(draft, aims.wind(usual, _USUAL_TWISTS), _held(draft), rng)
    # Harder techniques settle more turns, and do so sooner than patience would.
    may_rise = order.level is None and workshop.limits.top_level < HARD
    cells = len(order.grid.cells)
    patience = cells * (2 if may_rise else max(8, cells // 10))
    # Few twists leave a large loop settled, and refusing those that lose a turn would soon leave none.
    wind = aims.wind(order.theme.turns, patience)._replace(heat=inf)
    draft = climb(draft, wind, _held(draft), rng)
    if not wind.gap(draft):
        return draft
    if may_rise:
        harder = Workshop(order, workshop.limits._replace(level=workshop.limits.top_level + 1))
        return _wound(replace(draft, workshop=harder), rng)
    is_far = wind.gap(draft) > _FAR and is_roomy(order.grid) and not order.theme.is_sketched
    raise Rejected(FAR_TURNS if is_far else "climb: wrong turns")


def can_stiffen(draft: Draft) -> bool:
    workshop = draft.workshop
    return _uses_few_links(workshop) and not workshop.order.theme.loops and not draft.doubt


def stiffened(draft: Draft, margin: float, rng: Random) -> Draft:
    """As near as the climb gets to the steps that the level asks for, with no doubt."""
    workshop, held = draft.workshop, _held(draft)
    if workshop.limits.top_level > EASY:
        stiffen = aims.stiffen(workshop, margin)
        stiffer = settled(climb(draft, stiffen, held[:-1], rng), rng)
        draft = draft if stiffer.doubt else stiffer
        held.append(stiffen)
    if workshop.limits.needs or workshop.limits.avoid:
        draft = climb(draft, aims.use_techniques(workshop), held, rng)
    return draft
