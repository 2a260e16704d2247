"""What a climb aims at, in the order of a try: clues that fit, no doubt, enough turns, and hard steps."""

from math import inf

from loopdeck.deduce.solve.insights import LATEST_ONSET
from loopdeck.deduce.solve.levels import quota
from loopdeck.generator.search.climb import Aim
from loopdeck.generator.search.draft import Draft, Workshop
from loopdeck.generator.search.pace import estimate
from loopdeck.model import Wish

_PATIENCE, _HEAT, _FIT_HEAT = 100, 2, 0.4
_STALL = 6  # what a missing stall weighs, in doubtful links


def _cells(workshop: Workshop) -> int:
    return len(workshop.order.grid.cells)


def _patience(workshop: Workshop, usual: int = _PATIENCE) -> int:
    """A genre may need longer, the more so the larger its board."""
    return int(usual * max(1, workshop.order.genre.sampler.stamina * min(_cells(workshop), 100) / 100))


def _anywhere(draft: Draft) -> int:
    return draft.puzzle.grid.all_links


def fit(workshop: Workshop) -> Aim:
    """Every place has what the theme asks for, the loop has the sketch's path, and the genre is content."""
    order, theme = workshop.order, workshop.order.theme

    def gap(draft: Draft) -> float:
        strays = (theme.path & ~draft.loop).bit_count()
        return len(draft.lacking) + strays + order.genre.sampler.excess(draft.puzzle, theme)

    def near(draft: Draft) -> int:
        links = theme.path & ~draft.loop
        for kind, place in draft.lacking:
            links |= order.genre.rules.kinds[kind].seen_from(order.grid, place)
        return links & _anywhere(draft) or _anywhere(draft)

    # A pattern can do without a few of its places.
    return Aim(gap, near, _PATIENCE // 5 if order.patterned else _patience(workshop), _FIT_HEAT)


def settle(workshop: Workshop) -> Aim:
    """The level's techniques decide every link."""
    is_free = workshop.will_thin and not workshop.order.patterned  # so its changes are small, and cheap
    patience = min(8 * _cells(workshop), 1000) if is_free else max(_PATIENCE, _cells(workshop) // 2)
    return Aim(
        lambda draft: draft.doubt.bit_count(), lambda draft: draft.doubt, _patience(workshop, patience), _HEAT
    )


def wind(turns: Wish, patience: int) -> Aim:
    return Aim(
        lambda draft: turns.gap(draft.turns),
        _anywhere,
        patience,
        lean=lambda draft: 1 if draft.turns < turns.low else -1,
    )


def stiffen(workshop: Workshop, margin: float) -> Aim:
    """They decide every link, and the level below has an easy start, but then stalls early and often.
    It stalls more often than a careful solve needs a harder step, so the aim is higher by a `margin`."""
    limits, grid, level = workshop.limits, workshop.order.grid, workshop.limits.top_level
    asked, steps = limits.insights or Wish(), quota(workshop.order.genre.techniques, grid, level) * margin
    insights = Wish(max(asked.low, limits.fewest_insights(grid, level)) * margin, asked.most * margin)
    latest = LATEST_ONSET / margin**0.5 if limits.is_paced(grid) else 1

    def gap(draft: Draft) -> float:
        pace = estimate(draft.stalls(), draft.loop, steps, insights)
        missed = (
            max(0, steps - pace.steps) / 2 + insights.gap(pace.insights) + 4 * max(0, pace.onset - latest)
        )
        missed += draft.is_seen_at_a_glance()
        missed += bool(draft.doubt)  # the last few links in doubt are the hardest to settle
        return draft.doubt.bit_count() + _STALL * missed or _STALL * (limits.soft and not draft.opens())

    return Aim(gap, lambda draft: draft.doubt or _anywhere(draft), _patience(workshop), _HEAT)


def use_techniques(workshop: Workshop) -> Aim:
    """The careful solve uses the techniques that the recipe `needs`, and none that it should `avoid`."""

    def gap(draft: Draft) -> float:
        return workshop.limits.misses(draft.trace).total() if draft.trace.solved else inf

    return Aim(gap, _anywhere, _patience(workshop))


def stall_early() -> Aim:
    """The level below draws as little as may be, even with all the clues. It is seldom met."""
    return Aim(
        lambda draft: _first_stall(draft).bit_count(), lambda draft: _first_stall(draft) or draft.loop, 5
    )


def _first_stall(draft: Draft) -> int:
    return draft.drawn_at(draft.workshop.limits.top_level - 1)


def keep_charm(workshop: Workshop) -> Aim:
    """One to hold."""
    order = workshop.order
    return Aim(lambda draft: -order.genre.sampler.charm(order.grid, draft.loop), _anywhere, 0)
