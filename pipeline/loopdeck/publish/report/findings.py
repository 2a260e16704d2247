"""What needs an editor's attention, the gravest first. A pin says that a puzzle is wanted as it is, so it
silences what is a matter of taste."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from loopdeck.deck.doubts import wrong_hint, wrong_level
from loopdeck.model import BEYOND
from loopdeck.model.canon import LOOK_ALIKE
from loopdeck.publish.report import Reviewed
from loopdeck.publish.report.curve import dips, jumps, thin_levels
from loopdeck.publish.report.finding import Command, Finding, Instance, about
from loopdeck.publish.report.plan import Plan
from loopdeck.publish.report.playtest import Playtest, clock
from loopdeck.publish.report.solves import dull_solves
from loopdeck.publish.report.standards import CROWD, is_relaxed, lacks_opening, looks_too_far, recipe_of
from loopdeck.words import capital, counted, listed, percent

_MOST_PAIRS = 10  # in a crowd
_REPLACE = "Replace, or pin what you want as it is."


def findings(reviewed: Reviewed, playtest: Playtest | None = None) -> list[Finding]:
    plan = Plan(reviewed)
    found = [
        _shared_ids(reviewed, plan),  # first, so that every later command can name its puzzles
        _broken(reviewed, plan),
        *_mistakes(reviewed, plan),
        *_unfair(reviewed, plan),
        *(_disagreements(reviewed, plan, playtest) if playtest else ()),
        *_look_alikes(reviewed, plan),
        *dull_solves(reviewed, plan),
        dips(reviewed, plan),
        jumps(reviewed, plan),
        thin_levels(reviewed, plan),
        _older_grader(reviewed),
    ]
    return [finding for finding in found if finding.instances]


def _shared_ids(reviewed: Reviewed, plan: Plan) -> Finding:
    deck, sharing = reviewed.deck, defaultdict[str, list[int]](list)
    for place, entry in enumerate(deck.entries):
        sharing[entry.id.casefold()].append(place)
    instances, commands = [], []
    for places in sharing.values():
        if len(places) > 1:
            text = f"{counted(len(places), deck.genre.noun)} have the ID {deck.entries[places[0]].id}."
            instances.append(Instance(text, tuple(places)))
            commands += plan.rename(places)
    advice = "Nothing can be exported until each has its own. Any later commands use the new IDs."
    return Finding("Shared ID", instances, advice, commands)


def _broken(reviewed: Reviewed, plan: Plan) -> Finding:
    faults = {place: review.trouble for place, review in enumerate(reviewed.reviews) if review.trouble}
    mendable = [place for place in faults if reviewed.reviews[place].mendable]
    advice = "Nothing can be exported until this is mended."
    if mendable:
        advice += " Where the clues are sound, regrading mends the rest and keeps the puzzle."
    commands = plan.regrade(mendable) + plan.replace(faults.keys() - mendable)
    return Finding("Broken", about(reviewed.deck, faults), advice, commands)


def _mistakes(reviewed: Reviewed, plan: Plan) -> Iterator[Finding]:
    """What an editor wrote that would mislead a player. Another grader's levels are not today's to judge."""
    deck, current = reviewed.deck, reviewed.deck.grader == reviewed.deck.genre.grader
    hints, levels = {}, {}
    for place, (entry, review) in enumerate(zip(deck.entries, reviewed.reviews, strict=True)):
        # Mending a broken answer leaves an editor's hint as it is.
        is_staying = review.answer and place not in plan.gone
        if is_staying and (fault := wrong_hint(replace(entry, solution=review.answer))):
            hints[place] = fault
        if not review.trouble and (fault := wrong_level(entry, review.level if current else "")):
            levels[place] = fault
    advice = "Reword it with edit set, or go back to the solver's hints."
    yield Finding("Wrong hint", about(deck, hints), advice, plan.regrade(hints, "--hints"))
    commands = plan.regrade(levels) if current else [Command("edit regrade")]
    yield Finding("Wrong level", about(deck, levels), "Grade afresh.", commands)


def _unfair(reviewed: Reviewed, plan: Plan) -> Iterator[Finding]:
    deck, recipe, open_to_taste = reviewed.deck, recipe_of(reviewed.deck), reviewed.open_to_taste()
    worst_first = sorted(open_to_taste.items(), key=lambda pair: -pair[1].lookahead)
    beyond = {n: "needs trials within trials" for n, review in worst_first if review.level == BEYOND}
    advice = "Loopdeck makes none so hard to put in their place. Drop, or pin what you want as it is."
    yield Finding("Beyond expert", about(deck, beyond), advice, plan.drop(beyond))
    far = {
        place: f"has a step that looks {review.lookahead} moves ahead"
        for place, review in worst_first
        if looks_too_far(review, recipe, deck.entries[place].shelf)
    }
    closed = {
        place: f"gives no {deck.entries[place].puzzle.view.link_noun} by easy steps to start from"
        for place, review in open_to_taste.items()
        if lacks_opening(review) and place not in beyond
    }
    relaxed = {n: fault for n, fault in (closed | far).items() if is_relaxed(deck, deck.entries[n])}
    for kind, faults in (("Long look-ahead", far), ("No easy opening", closed)):
        mendable = {place: fault for place, fault in faults.items() if place not in relaxed}
        yield Finding(kind, about(deck, mendable), _REPLACE, plan.replace(mendable))
    advice = (
        "The generator found too few better ones. Loosen the recipe, drop these, or pin them as they are."
    )
    yield Finding("Relaxed shelf", about(deck, relaxed), advice, plan.pin(relaxed))


def _disagreements(reviewed: Reviewed, plan: Plan, playtest: Playtest) -> Iterator[Finding]:
    deck, instances = reviewed.deck, []
    if playtest.runs_backwards:
        assert playtest.correlation
        text = "Within a size, times do not rise with scores"
        instances.append(Instance(f"{text}: their rank correlation is {playtest.correlation.rho:.2f}."))
    for size, rho in playtest.backward_sizes.items():
        instances.append(
            Instance(f"At {size}, times fall as scores rise: the rank correlation is {rho:.2f}.")
        )
    for harder, easier, quicker, pairs in playtest.upsets:
        text = f"{capital(harder)} {deck.genre.noun}s were quicker than {easier} ones of no greater size"
        instances.append(Instance(f"{text}, in {quicker:,} of {counted(pairs, 'pair')}."))
    medians = "".join(
        f"At {size}, the median times are {listed(f'{level} {clock(time)}' for level, _, time in levels)}. "
        for size, levels in playtest.levels.items()
        if len(levels) > 1
    )
    advice = (
        f"{medians}Check that the times are against the right IDs, and gather more: "
        "a few can fall so by chance, or as players warm up. If it holds, do not rely on these grades."
    )
    yield Finding("Times against grades", instances, advice)

    apart = playtest.disagreements
    rows = [*zip(apart.index, apart.to_dict("records"), strict=True)]
    for kind, is_slower in (("Plays harder", True), ("Plays easier", False)):
        faults = {
            place: f"is {row['level']} ({row['score']:.2f}) and took {clock(row['seconds'])} over "
            f"{counted(int(row['solves']), 'solve')}, "
            f"where its score and size suggest {clock(row['expected'])}"
            for place, row in rows
            if (row["surprise"] > 0) == is_slower and not deck.entries[place].pinned
        }
        yield Finding(kind, about(deck, faults), _REPLACE, plan.replace(faults))


def _look_alikes(reviewed: Reviewed, plan: Plan) -> Iterator[Finding]:
    deck, handles, sizes = reviewed.deck, reviewed.deck.handles(), defaultdict[str, list[int]](list)
    for place, entry in enumerate(deck.entries):
        sizes[entry.puzzle.grid.size].append(place)
    crowds, dry, links = [], set[int](), f"{deck.entries[0].puzzle.view.link_noun}s"
    for size, shelf in sizes.items():
        alike = sum((reviewed.reviews[place].likeness or 0) > LOOK_ALIKE for place in shelf)
        if len(shelf) < CROWD and alike > max(2, len(shelf) / 3):
            dry.update(shelf)
        elif len(shelf) >= CROWD and alike > len(shelf) / 2:
            text = f"{alike:,} of the {len(shelf):,} {size} loops share over {LOOK_ALIKE:.0%}"
            crowds.append(Instance(f"{text} of their {links} with another."))
    neighbours = {frozenset(pair) for run in deck.run_places().values() for pair in pairwise(run)}
    instances, going = list[Instance](), set[int]()
    for (a, b), likeness in sorted(reviewed.look_alikes.items(), key=lambda item: (-item[1], item[0])):
        free = [place for place in (a, b) if not deck.entries[place].pinned]
        if free and (len(deck.entries) < CROWD or len(instances) < _MOST_PAIRS):
            where = ", side by side," if {a, b} in neighbours else ""
            text = f"{handles[a]} and {handles[b]}{where} share {percent(likeness)} of their {links}."
            instances.append(Instance(text, (a, b)))
            if (going | plan.gone).isdisjoint((a, b)):
                going.add(free[-1])
    advice = "Replace one of each pair, or pin both."
    if going & dry:
        advice = "So small a size has few loops to spare. Drop one of each pair, or pin both."
    yield Finding("Look-alikes", instances, advice, plan.replace(going - dry) + plan.drop(going & dry))
    advice = "That comes of so many at one size, so only neighbours and the closest pairs are flagged."
    yield Finding("Crowded size", crowds, advice)


def _older_grader(reviewed: Reviewed) -> Finding:
    deck, instances = reviewed.deck, []
    if deck.grader != deck.genre.grader and any(entry.grade for entry in deck.entries):
        text = "The grades and hints are an earlier solver's, and stand until you regrade."
        instances = [Instance(f"{text} Today's would change {counted(reviewed.changed_levels(), 'level')}.")]
    advice = "The replays are today's solver's. Regrading keeps hints that you have reworded."
    return Finding("Older grades", instances, advice, [Command("edit regrade")])
