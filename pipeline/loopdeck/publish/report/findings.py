"""What needs an editor's attention, the gravest first. A pin says that a puzzle is wanted as it is, so it
silences what is a matter of taste."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from loopdeck.deck.doubts import wrong_hint, wrong_level
from loopdeck.deck.naming import next_ids
from loopdeck.deduce.score import GRADER
from loopdeck.model import BEYOND
from loopdeck.model.canon import LOOK_ALIKE
from loopdeck.publish.report import SHARED_ID, Reviewed
from loopdeck.publish.report.curve import dips, jumps, thin_levels
from loopdeck.publish.report.finding import Command, Finding, Instance, naming, removing
from loopdeck.publish.report.playtest import Playtest
from loopdeck.publish.report.standards import CROWD, is_relaxed, lacks_opening, looks_too_far, recipe_of
from loopdeck.words import counted

_MOST_PAIRS = 10  # in a crowd
_REPLACE = "Replace, or pin what you want as it is."


def findings(reviewed: Reviewed, playtest: Playtest | None = None) -> list[Finding]:
    found = [
        _broken(reviewed),
        _shared_ids(reviewed),
        *_mistakes(reviewed),
        *_unfair(reviewed),
        *(_disagreements(reviewed, playtest) if playtest else ()),
        *_look_alikes(reviewed),
        dips(reviewed),
        jumps(reviewed),
        thin_levels(reviewed),
        _older_grader(reviewed),
    ]
    return [finding for finding in found if finding.instances]


def _about(reviewed: Reviewed, faults: dict[int, str]) -> list[Instance]:
    handles = reviewed.deck.handles()
    return [Instance(f"{handles[place]} {fault}.", (place,)) for place, fault in faults.items() if fault]


def _broken(reviewed: Reviewed) -> Finding:
    faults = {
        n: each.trouble for n, each in enumerate(reviewed.reviews) if each.trouble not in ("", SHARED_ID)
    }
    advice = "Nothing can be exported until this is mended."
    return Finding("Broken", _about(reviewed, faults), advice, _replacing(reviewed, [*faults]))


def _shared_ids(reviewed: Reviewed) -> Finding:
    deck, sharing = reviewed.deck, defaultdict[str, list[int]](list)
    for place, entry in enumerate(deck.entries):
        sharing[entry.id.casefold()].append(place)
    groups, free = [places for places in sharing.values() if places[1:]], next_ids(deck)
    instances = [
        Instance(
            f"{counted(len(places), deck.genre.noun)} have the ID {deck.entries[places[0]].id}.", (*places,)
        )
        for places in groups
    ]
    commands = [naming("edit rename", [deck.entries[n].id, next(free)]) for each in groups for n in each[1:]]
    return Finding("Shared ID", instances, "Nothing can be exported until each has its own.", commands)


def _mistakes(reviewed: Reviewed) -> Iterator[Finding]:
    """What an editor wrote that would mislead a player. Another grader's levels are not today's to judge."""
    deck, handles = reviewed.deck, reviewed.deck.handles()
    pairs = enumerate(zip(deck.entries, reviewed.reviews, strict=True))
    sound = [(place, *pair) for place, pair in pairs if pair[1].trouble in ("", SHARED_ID)]

    def regrading(instances: list[Instance], *options: str) -> list[Command]:
        return [Command("edit regrade", (*options, *(f"--id={handles[i.puzzles[0]]}" for i in instances)))]

    hints = _about(reviewed, {place: wrong_hint(entry) for place, entry, _ in sound})
    advice = "Reword it with edit set, or go back to the solver's hints."
    yield Finding("Wrong hint", hints, advice, regrading(hints, "--hints"))
    current = deck.grader == GRADER
    levels = _about(reviewed, {n: wrong_level(entry, review.level * current) for n, entry, review in sound})
    commands = regrading(levels) if current else [Command("edit regrade")]
    yield Finding("Wrong level", levels, "Grade afresh.", commands)


def _unfair(reviewed: Reviewed) -> Iterator[Finding]:
    deck, handles, recipe = reviewed.deck, reviewed.deck.handles(), recipe_of(reviewed.deck)
    open_to_taste = [
        (n, r) for n, r in enumerate(reviewed.reviews) if not r.trouble and not deck.entries[n].pinned
    ]
    worst_first = sorted(open_to_taste, key=lambda pair: -pair[1].lookahead)
    beyond = {n: "needs trials within trials" for n, review in worst_first if review.level == BEYOND}
    advice = "Loopdeck makes none so hard to put in their place. Drop, or pin what you want as it is."
    yield Finding("Beyond expert", _about(reviewed, beyond), advice, removing(deck, "edit drop", [*beyond]))
    far = {
        place: f"has a step that looks {review.lookahead} moves ahead"
        for place, review in worst_first
        if looks_too_far(review, recipe, deck.entries[place].shelf)
    }
    closed = {
        place: "gives no link by easy steps to start from"
        for place, review in open_to_taste
        if lacks_opening(review) and place not in beyond
    }
    relaxed = {place for place in far | closed if is_relaxed(deck, deck.entries[place])}
    for kind, faults in (("Long look-ahead", far), ("No easy opening", closed)):
        mendable = {place: fault for place, fault in faults.items() if place not in relaxed}
        yield Finding(kind, _about(reviewed, mendable), _REPLACE, _replacing(reviewed, [*mendable]))
    instances = _about(
        reviewed, {place: fault for place, fault in (closed | far).items() if place in relaxed}
    )
    advice = (
        "The generator found too few better ones. Loosen the recipe, drop these, or pin them as they are."
    )
    pinning = [naming("edit pin", [handles[place] for place in sorted(relaxed)])]
    yield Finding("Relaxed shelf", instances, advice, pinning, flags=False)


def _replacing(reviewed: Reviewed, places: list[int]) -> list[Command]:
    """What is labelled beyond expert can only be dropped."""
    deck = reviewed.deck
    beyond = {n for n in places if (deck.entries[n].grade or reviewed.reviews[n]).level == BEYOND}
    return removing(deck, "replace", [*{*places} - beyond]) + removing(deck, "edit drop", [*beyond])


def _disagreements(reviewed: Reviewed, playtest: Playtest) -> Iterator[Finding]:
    apart = playtest.disagreements
    rows = [*zip(apart.index, apart.to_dict("records"), strict=True)]
    for kind, harder in (("Plays harder", True), ("Plays easier", False)):
        faults = {
            place: f"is {row['level']} ({row['score']:.2f}) and took {row['seconds']:,.0f} s over "
            f"{counted(int(row['solves']), 'solve')}, where its score suggests {row['expected']:,.0f} s"
            for place, row in rows
            if (row["surprise"] > 0) == harder and not reviewed.deck.entries[place].pinned
        }
        yield Finding(kind, _about(reviewed, faults), _REPLACE, _replacing(reviewed, [*faults]))


def _look_alikes(reviewed: Reviewed) -> Iterator[Finding]:
    deck, handles, sizes = reviewed.deck, reviewed.deck.handles(), defaultdict[str, dict[int, bool]](dict)
    for place, (entry, review) in enumerate(zip(deck.entries, reviewed.reviews, strict=True)):
        sizes[entry.puzzle.grid.size][place] = (review.likeness or 0) > LOOK_ALIKE
    crowds, dry = [], set[int]()
    for size, shelf in sizes.items():
        if (alike := sum(shelf.values())) > max(2, len(shelf) / 3) and len(shelf) < CROWD:
            dry.update(shelf)
        elif alike > len(shelf) / 2 and len(shelf) >= CROWD:
            text = f"{alike:,} of the {len(shelf):,} {size} loops share over {LOOK_ALIKE:.0%} of their links"
            crowds.append(Instance(f"{text} with another."))
    neighbours = {frozenset(pair) for run in deck.run_places().values() for pair in pairwise(run)}
    instances, going = list[Instance](), set[int]()
    for (a, b), likeness in sorted(reviewed.look_alikes.items(), key=lambda item: (-item[1], item[0])):
        free = [place for place in (a, b) if not deck.entries[place].pinned]
        if free and (len(deck.entries) < CROWD or len(instances) < _MOST_PAIRS):
            text = f"{handles[a]} and {handles[b]}{', side by side,' * ({a, b} in neighbours)} share"
            instances.append(Instance(f"{text} {likeness:.0%} of their links.", (a, b)))
            going.update(free[-1:] if going.isdisjoint((a, b)) else ())
    advice = "Replace one of each pair, or pin both."
    if going & dry:
        advice = "So small a size has few loops to spare. Drop one of each pair, or pin both."
    commands = _replacing(reviewed, [*going - dry]) + removing(deck, "edit drop", [*going & dry])
    yield Finding("Look-alikes", instances, advice, commands)
    advice = "That comes of so many at one size, so only neighbours and the closest pairs are flagged."
    yield Finding("Crowded size", crowds, advice, flags=False)


def _older_grader(reviewed: Reviewed) -> Finding:
    deck, instances = reviewed.deck, []
    grades = zip((entry.grade for entry in deck.entries), reviewed.reviews, strict=True)
    changed = [grade.level != review.level for grade, review in grades if grade and review.level]
    if deck.grader != GRADER and changed:
        text = "The grades and hints are an earlier solver's, and stand until you regrade."
        instances = [Instance(f"{text} Today's would change {counted(sum(changed), 'level')}.")]
    advice = "The replays are today's solver's. Regrading keeps hints that you have reworded."
    return Finding("Older grades", instances, advice, [Command("edit regrade")], flags=False)
