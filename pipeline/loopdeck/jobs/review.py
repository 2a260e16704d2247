"""Studying a deck's puzzles: for the report, and for what must be said before they are published."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, combinations, pairwise

from loopdeck.deck import Deck, Entry, Hints
from loopdeck.deck.doubts import wrong_hint, wrong_level
from loopdeck.deduce.explain import Step, explanation
from loopdeck.deduce.hints import hints
from loopdeck.deduce.score import GRADER, level_name, score
from loopdeck.deduce.trace import Trace
from loopdeck.errors import Undecided
from loopdeck.generator.likeness import Gallery
from loopdeck.jobs.explain import full_trace
from loopdeck.model import Grid, Puzzle
from loopdeck.model.canon import LOOK_ALIKE, shape
from loopdeck.publish.report import SHARED_ID, Review, Reviewed
from loopdeck.publish.report.replay import BOARDS_PER_PACK, packed
from loopdeck.publish.report.standards import CROWD, likeness_bar
from loopdeck.sat import Verdict, judge
from loopdeck.verify import DEFAULT_TIMEOUT
from loopdeck.workers.context import Context

_MOST_WARNINGS = 10
_TROUBLE = {
    Verdict.MULTIPLE: "has more than one solution",
    Verdict.NONE: "has no solution",
    Verdict.UNDECIDED: "could not be proved unique in time",
}


def review(deck: Deck, context: Context, *, replays: bool = False) -> Reviewed:
    reviews, packs = list[Review](), []
    for done, pack in context.workers.map(_review_some, ((some, replays) for some in _batches(deck.entries))):
        reviews += done
        packs += [pack] * replays
        context.progress.update("reviewing", len(reviews), len(deck.entries))
    look_alikes = _compare(deck, reviews)
    uses = Counter(entry.id.casefold() for entry in deck.entries)
    for place, entry in enumerate(deck.entries):
        if uses[entry.id.casefold()] > 1:
            reviews[place] = reviews[place]._replace(trouble=reviews[place].trouble or SHARED_ID)
    return Reviewed(deck, reviews, look_alikes, packs)


def review_of(path: Trace) -> Review:
    """What the solve alone shows."""
    techniques = tuple(step.technique.name for step in path.steps)
    return Review("", level_name(path.level), score(path), techniques, path.opening, path.lookahead)


def _batches(entries: Sequence[Entry]) -> list[Sequence[Entry]]:
    return [entries[start : start + BOARDS_PER_PACK] for start in range(0, len(entries), BOARDS_PER_PACK)]


def _review_some(entries: Sequence[Entry], replays: bool) -> tuple[list[Review], tuple[str, str] | None]:
    reviews, boards = [], list[tuple[Entry, Sequence[Step]]]()
    for entry in entries:
        puzzle, steps = entry.puzzle, list[Step]()
        judgement = judge(puzzle, timeout=DEFAULT_TIMEOUT)
        try:
            if judgement.verdict is Verdict.UNIQUE:
                found = review_of(path := full_trace(puzzle))
                if replays:
                    steps = explanation(path).steps
                    entry = replace(entry, hints=entry.hints or Hints(*hints(path)))
                trouble = "has the wrong stored answer" * (judgement.loops != (entry.solution,))
                found = found._replace(trouble=trouble, spare_clues=_spare_clues(puzzle))
            else:
                found = Review(_TROUBLE[judgement.verdict])
        except Undecided:
            found = Review("could not be graded in time")
        reviews.append(found)
        boards.append((entry, steps))
    return reviews, packed(boards) if replays else None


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
        if not reviews[place].trouble:
            if (earlier := first_with.setdefault(shape(entry.puzzle.grid, entry.solution), place)) == place:
                shelves[entry.puzzle.grid][entry.solution] = place
            else:
                reviews[place] = reviews[place]._replace(trouble=f"repeats the shape of {handles[earlier]}")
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
                likeness = Gallery(grid, [entries[a].solution]).closest(entries[b].solution)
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
    more = [f"{len(faults) - _MOST_WARNINGS:,} more are in the report."] * (len(faults) > _MOST_WARNINGS)
    for fault in faults[:_MOST_WARNINGS] + more:
        context.progress.note(f"Warning: {fault}")


def _levels(entries: Sequence[Entry]) -> list[str]:
    levels = []
    for entry in entries:
        try:
            levels.append(level_name(full_trace(entry.puzzle).level) if entry.grade else "")
        except Undecided:
            levels.append("")
    return levels
