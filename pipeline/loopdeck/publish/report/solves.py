"""Findings about how good the solves are: a puzzle with one trick, and a shelf that has only one."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from loopdeck.deduce.solve.insights import LATEST_ONSET, VARIED_SHELF, wants_variety
from loopdeck.publish.report import Review, Reviewed
from loopdeck.publish.report.finding import Finding, Instance, about
from loopdeck.publish.report.plan import Plan
from loopdeck.publish.report.standards import is_relaxed, recipe_of, shelf_limits
from loopdeck.words import counted, listed, percent

#: The generator makes no one-trick puzzle unless it says so. A few are an editor's doing; more than this
#: many mean that the deck is older than the defaults, and has only been regraded.
_MOST_STRAYS = 5


def expected_insights(reviewed: Reviewed) -> dict[int, int]:
    """By index, the fewest that each puzzle should have; 0 if it is too easy or small to be held to any.
    A puzzle is left out if it is broken or pinned, or if its shelf turns the defaults off."""
    deck, recipe, expected = reviewed.deck, recipe_of(reviewed.deck), dict[int, int]()
    if deck.grader != deck.genre.grader and reviewed.changed_levels():
        return expected  # it was made for other levels than these
    for place, review in reviewed.open_to_taste().items():
        entry = deck.entries[place]
        if (limits := shelf_limits(recipe, entry.shelf)).seeks_insights:
            expected[place] = limits.fewest_insights(entry.puzzle.grid, review.rank)
    return expected


def dull_solves(reviewed: Reviewed, plan: Plan) -> Iterator[Finding]:
    """What was not generated under today's defaults gets one note. So does a shelf that ran dry."""
    deck, reviews, expected = reviewed.deck, reviewed.reviews, expected_insights(reviewed)
    judged = {place: _shortfall(reviews[place], least) for place, least in expected.items() if least}
    short = [place for place, fault in judged.items() if fault]
    short.sort(key=lambda place: (len(reviews[place].insights.steps), -reviews[place].insights.onset))
    shelves = _samey_shelves(reviewed, judged)

    relaxed = {place for place in judged if is_relaxed(deck, deck.entries[place])}
    strays = [place for place in short if place not in relaxed]
    if deck.grader == deck.genre.grader and "funnel" in deck.origin and len(strays) <= _MOST_STRAYS:
        advice = "Replace, or pin what you want as it is."
        faults = {place: judged[place] for place in strays}
        yield Finding("One trick", about(deck, faults), advice, plan.replace(strays))
        mendable = {size: shelf for size, shelf in shelves.items() if relaxed.isdisjoint(shelf)}
        yield _samey(reviewed, plan, mendable)
        short = [place for place in short if place in relaxed]
        shelves = {size: shelf for size, shelf in shelves.items() if size not in mendable}
        advice = "The generator found too few better ones: loosen the recipe, or pin these as they are."
    else:
        advice = "The deck was not generated under today's defaults, which ask for more."

    sentences = []
    if short:
        count = f"{counted(len(short), deck.genre.noun)}, out of {len(judged):,} checked"
        sentences.append(f"Too few insights, or a late first one: {count}.")
    if shelves:
        sentences.append(f"At {listed(shelves)}, most medium and hard ones lean on a single technique.")
    advice += " To see them, sort the contact sheet by insights or by onset."
    yield Finding("Plain solves", [Instance(" ".join(sentences))] if sentences else [], advice)


def _shortfall(review: Review, least: int) -> str:
    count, faults = len(review.insights.steps), []
    if count < least:
        faults.append(f"{counted(count, 'insight')} of the {least} expected")
    if review.insights.onset > LATEST_ONSET:
        faults.append(late_start(review))
    return f"has {', and '.join(faults)}" if faults else ""


def late_start(review: Review) -> str:
    return f"{percent(review.insights.onset)} of its loop drawn before its first {review.level} step"


def _samey_shelves(reviewed: Reviewed, places: Iterable[int]) -> dict[str, list[int]]:
    """By size, the medium and hard puzzles where under half have insights of two techniques."""
    deck, reviews, recipe = reviewed.deck, reviewed.reviews, recipe_of(reviewed.deck)
    shelves = defaultdict[str, list[int]](list)
    for place in places:
        grid, level = deck.entries[place].puzzle.grid, reviews[place].rank
        limits = shelf_limits(recipe, deck.entries[place].shelf)._replace(level=level)
        if wants_variety(grid, level) and limits.allows_variety(deck.genre.techniques):
            shelves[grid.size].append(place)
    return {
        size: shelf
        for size, shelf in shelves.items()
        if len(shelf) >= VARIED_SHELF and sum(reviews[n].insights.is_varied for n in shelf) < len(shelf) / 2
    }


def _samey(reviewed: Reviewed, plan: Plan, shelves: dict[str, list[int]]) -> Finding:
    """It names just enough puzzles to bring each shelf up to half, those of its commonest trick first."""
    instances, going = [], []
    for size, shelf in shelves.items():
        insights = {place: reviewed.reviews[place].insights for place in shelf}
        tricks = {n: "".join(each.techniques[:1]) for n, each in insights.items() if not each.is_varied}
        uses, varied = Counter(tricks.values()), len(shelf) - len(tricks)
        trick, count = uses.most_common(1)[0]
        chosen = sorted(tricks, key=lambda n: -uses[tricks[n]])[: math.ceil(len(shelf) / 2) - varied]
        text = (
            f"Insights of two techniques are in only {varied:,} of the {len(shelf):,} medium and hard {size} "
            f"{reviewed.deck.genre.noun}s; {count:,} have {f'only {trick}' if trick else 'no insight'}."
        )
        instances.append(Instance(text, tuple(chosen)))
        going += chosen
    advice = "Half should have two. Replace these and look again, or pin what you want as it is."
    return Finding("Samey shelf", instances, advice, plan.replace(going))
