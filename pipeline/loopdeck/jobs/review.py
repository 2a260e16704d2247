"""Studying a deck's puzzles: for the report, and for what must be said before they are published."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, combinations, pairwise

from loopdeck.deck import Deck, Entry, Hints
from loopdeck.deck.doubts import wrong_hint, wrong_level
from loopdeck.deduce.closure import FINISHED_LOOP
from loopdeck.deduce.explain import Step, explanation
from loopdeck.deduce.hints import hints, sticking_point
from loopdeck.deduce.score import GRADER, level_name, score
from loopdeck.deduce.steps import is_given
from loopdeck.deduce.technique import EASY
from loopdeck.deduce.trace import Trace, known_techniques
from loopdeck.errors import Undecided
from loopdeck.generator.likeness import Gallery
from loopdeck.jobs.explain import full_trace
from loopdeck.model import Grid, Puzzle
from loopdeck.model.canon import LOOK_ALIKE, shape
from loopdeck.publish.report import Review, Reviewed
from loopdeck.publish.report.replay import BOARDS_PER_PACK, packed
from loopdeck.publish.report.standards import CROWD, likeness_bar
from loopdeck.sat import Verdict, judge
from loopdeck.verify import DEFAULT_TIMEOUT
from loopdeck.workers.context import Context

_MOST_WARNINGS = 10
_REGRADED = {"solution", "grade", "hints"}  # the keys of a puzzle that regrading writes
_TROUBLE = {
    Verdict.MULTIPLE: "has more than one solution",
    Verdict.NONE: "has no solution",
    Verdict.UNDECIDED: "could not be proved unique in time",
}


def review(deck: Deck, context: Context, *, replays: bool = False) -> Reviewed:
    reviews, packs = list[Review](), []
    for done, pack in context.workers.map(_review_some, ((some, replays) for some in _batches(deck.entries))):
        reviews += done
        if pack:
            packs.append(pack)
        context.progress.update("reviewing", len(reviews), len(deck.entries))
    look_alikes = _compare(deck, reviews)
    return Reviewed(deck, reviews, look_alikes, packs)


def review_of(path: Trace) -> Review:
    """What the solve alone shows."""
    techniques = tuple(step.technique.name for step in path.steps)
    level, hardest = level_name(path.level), _hardest(path)
    return Review("", level, score(path), techniques, path.opening, path.lookahead, hardest)


def _hardest(path: Trace) -> str:
    """The dearest technique that a player has to use. Among easy ones, the order of the genre's table says
    little, so it is the one that the hints are about."""
    steps = [path.steps[sticking_point(path)]] if path.level == EASY else path.steps
    used = {step.technique for step in steps if not is_given(step.technique)} - {FINISHED_LOOP}
    return max(used, key=known_techniques(path.techniques).index).name if used else ""


def _batches(entries: Sequence[Entry]) -> list[Sequence[Entry]]:
    return [entries[start : start + BOARDS_PER_PACK] for start in range(0, len(entries), BOARDS_PER_PACK)]


def _review_some(entries: Sequence[Entry], replays: bool) -> tuple[list[Review], tuple[str, str] | None]:
    reviews, boards = [], list[tuple[Entry, Sequence[Step]]]()
    for entry in entries:
        steps = list[Step]()
        try:
            found, path = _study(entry)
            if path and replays:
                steps = explanation(path).steps
                entry = replace(entry, solution=found.answer, hints=entry.hints or Hints(*hints(path)))
        except Undecided:
            found = Review("could not be graded in time")
        reviews.append(found)
        boards.append((entry, steps))
    return reviews, packed(boards) if replays else None


def _study(entry: Entry) -> tuple[Review, Trace | None]:
    """With its solve, if its clues have one answer."""
    if not entry.has_clues:
        return Review(f"cannot be read: {entry.fault}"), None
    judgement = judge(entry.puzzle, timeout=DEFAULT_TIMEOUT)
    if judgement.verdict is not Verdict.UNIQUE:
        return Review(_TROUBLE[judgement.verdict]), None
    (answer,), path, trouble = judgement.loops, full_trace(entry.puzzle), ""
    if entry.fault:
        trouble = f"cannot be read in full: {entry.fault}"
    elif answer != entry.solution:
        trouble = "has the wrong stored answer" if entry.solution else "has no stored answer"
    mendable = bool(trouble) and entry.unread.keys() <= _REGRADED
    found = review_of(path)._replace(trouble=trouble, mendable=mendable, answer=answer)
    return found._replace(spare_clues=_spare_clues(entry.puzzle)), path


def _spare_clues(puzzle: Puzzle) -> int:
    optional = (clue for clue in puzzle.clues if puzzle.rules.kinds[clue.kind].optional)
    fewer = (puzzle.with_clues(set(puzzle.clues) - {clue}) for clue in optional)
    return sum(judge(each, timeout=DEFAULT_TIMEOUT).verdict is Verdict.UNIQUE for each in fewer)


def _compare(deck: Deck, reviews: list[Review]) -> dict[tuple[int, int], float]:
    """Note each loop that repeats another, and the nearest to each of the rest. Gives the look-alikes: in a
    crowd, only neighbours and the pairs that are far closer than is usual there."""
    entries, handles, first_with = deck.entries, deck.handles(), dict[str, int]()
    shelves = defaultdict[Grid, dict[int, int]](dict)
    for place, entry in enumerate(entries):
        if answer := reviews[place].answer:
            if (earlier := first_with.setdefault(shape(entry.puzzle.grid, answer), place)) == place:
                shelves[entry.puzzle.grid][answer] = place
            else:
                trouble = f"repeats the shape of {handles[earlier]}"
                reviews[place] = reviews[place]._replace(trouble=trouble, mendable=False)
    order, alike = [*chain.from_iterable(deck.run_places().values())], dict[tuple[int, int], float]()
    for grid, places in shelves.items():
        gallery, shelf = Gallery(grid, places), set(places.values())
        nearest = {place: gallery.nearest(loop, other=True) for loop, place in places.items()}
        bar = likeness_bar([likeness for likeness, _ in nearest.values()])
        for place, (likeness, loop) in nearest.items():
            if loop:
                reviews[place] = reviews[place]._replace(nearest=places[loop], likeness=likeness)
            if likeness > bar:
                alike[min(place, places[loop]), max(place, places[loop])] = likeness
        close = {place for place in shelf if nearest[place][0] > LOOK_ALIKE}
        for a, b in combinations(sorted(close), 2) if len(shelf) < CROWD else map(sorted, pairwise(order)):
            if a in close and b in close:
                likeness = Gallery(grid, [reviews[a].answer]).closest(reviews[b].answer)
                alike |= {(a, b): likeness} if likeness > LOOK_ALIKE else {}
    return alike


def warn_of_mistakes(deck: Deck, context: Context, levels: Sequence[str] | None = None) -> None:
    """Say where an editor's level or hint would mislead a player. The deck has passed the verifier, and
    `levels` are the solver's, if they are known already."""
    if deck.is_as_made():
        return
    if deck.grader != GRADER:
        levels = [""] * len(deck.entries)
    elif levels is None:
        levels = [
            *chain.from_iterable(context.workers.map(_levels, zip(_batches(deck.entries), strict=True)))
        ]
    faults = [
        f"{entry.id} {fault}."
        for entry, level in zip(deck.entries, levels, strict=True)
        for fault in (wrong_level(entry, level), wrong_hint(entry))
        if fault
    ]
    if len(faults) > _MOST_WARNINGS:
        faults[_MOST_WARNINGS:] = [f"{len(faults) - _MOST_WARNINGS:,} more are in the report."]
    for fault in faults:
        context.progress.note(f"Warning: {fault}")


def _levels(entries: Sequence[Entry]) -> list[str]:
    levels = []
    for entry in entries:
        try:
            levels.append(level_name(full_trace(entry.puzzle).level) if entry.grade else "")
        except Undecided:
            levels.append("")
    return levels
