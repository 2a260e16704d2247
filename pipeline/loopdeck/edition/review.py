"""Studying a deck's puzzles: for the report, and for what must be said before they are published."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, combinations, islice, pairwise

from loopdeck.deck import Deck, Entry, Hints
from loopdeck.deck.doubts import wrong_hint, wrong_level
from loopdeck.deduce.solve.trace import known_techniques
from loopdeck.deduce.techniques.closure import FINISHED_LOOP
from loopdeck.deduce.techniques.technique import is_given
from loopdeck.deduce.words.explanation import Explanation, ToldStep, explanation
from loopdeck.edition.study import explanations, full_trace
from loopdeck.errors import Undecided
from loopdeck.generator.curate.likeness import Gallery
from loopdeck.genres import Genre
from loopdeck.model import Grid, Puzzle
from loopdeck.model.canon import LOOK_ALIKE, shape
from loopdeck.model.loop import is_one_loop
from loopdeck.publish.report import Review, Reviewed
from loopdeck.publish.report.replay import BOARDS_PER_PACK, packed
from loopdeck.publish.report.standards import CROWD, likeness_bar
from loopdeck.publish.report.weakest import Weakness, weaknesses
from loopdeck.sat import Verdict, judge
from loopdeck.sat.spare import spare_clues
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
    reviews = list(context.each("reviewing", _judged, deck.entries))
    unique = [entry for entry, each in zip(deck.entries, reviews, strict=True) if each.answer]
    explained = explanations(context, unique)

    def boards() -> Iterator[tuple[Entry, Sequence[ToldStep]]]:
        """Each with its steps. Its review is completed on the way, so that no explanation is kept."""
        for place, entry in enumerate(deck.entries):
            judged = reviews[place]
            if judged.answer and (solved := next(explained)):
                reviews[place] = review_of(solved, deck.genre, judged)
                hints = entry.hints or Hints(*solved.hints.texts)
                yield replace(entry, solution=judged.answer, hints=hints), solved.steps
            else:
                reviews[place] = Review("could not be graded in time") if judged.answer else judged
                yield entry, ()

    each_board, packs = boards(), []
    batches = iter(lambda: list(islice(each_board, BOARDS_PER_PACK)), [])
    for pack in context.workers.map(packed, ((batch,) for batch in batches if replays)):
        packs.append(pack)
        done = min(len(packs) * BOARDS_PER_PACK, len(reviews))
        context.progress.update("drawing replays", done, len(reviews))
    return Reviewed(deck, reviews, _compare(deck, reviews), packs)


def review_of(solved: Explanation, genre: Genre, judged: Review | None = None) -> Review:
    """With what the solve shows."""
    return (judged or Review(""))._replace(
        level=solved.level,
        score=solved.score,
        effort=solved.effort,
        techniques=tuple(step.technique for step in solved.steps),
        step_levels=tuple(step.level for step in solved.steps),
        insights=solved.insights,
        opening=solved.opening,
        lookahead=max(step.lookahead for step in solved.steps),
        hardest=_hardest(solved, genre),
    )


def weigher() -> Callable[[Deck, int], Weakness]:
    """What gives the report's measure of a sound puzzle at a place in a deck, without solving the others."""
    spare_in = cache(_spare_clues)

    def weigh(deck: Deck, place: int) -> Weakness:
        entry = deck.entries[place]
        grid, spare = entry.puzzle.grid, spare_in(entry.puzzle)
        reviews, loops = [Review("is not weighed")] * len(deck.entries), dict[int, int]()
        for n, other in enumerate(deck.entries):
            if other.puzzle.grid is grid and other.has_clues and is_one_loop(grid, other.solution):
                is_peer = spare and other.grade and entry.grade and other.grade.level == entry.grade.level
                theirs = spare_in(other.puzzle) if is_peer else None
                reviews[n] = reviews[n]._replace(answer=other.solution, spare_clues=theirs)
                loops[other.solution] = n
        likeness, loop = Gallery(grid, loops).nearest(entry.solution, other=True)
        own = Review(answer=entry.solution, spare_clues=spare, nearest=loops.get(loop), likeness=likeness)
        reviews[place] = review_of(explanation(full_trace(entry.puzzle)), deck.genre, own)
        today = replace(deck, origin=deck.origin | {"grader": deck.genre.grader})
        return weaknesses(Reviewed(today, reviews, {}), [place])[place]

    return weigh


def _hardest(solved: Explanation, genre: Genre) -> str:
    """The hardest technique that a player has to use. Among easy ones, the order of the genre's list says
    little, so it is the one that the hints are about."""
    steps = [solved.steps[solved.hints.sticking]] if solved.level == "easy" else solved.steps
    used = {step.technique for step in steps} - {FINISHED_LOOP.name}
    names = [each.name for each in known_techniques(genre.techniques) if not is_given(each)]
    return next((name for name in reversed(names) if name in used), "")


def _judged(entry: Entry) -> Review:
    """What SAT makes of it. It has an answer only if it is unique."""
    if not entry.has_clues:
        return Review(f"cannot be read: {entry.fault}")
    judgement = judge(entry.puzzle, timeout=DEFAULT_TIMEOUT)
    if judgement.verdict is not Verdict.UNIQUE:
        return Review(_TROUBLE[judgement.verdict])
    (answer,), trouble = judgement.loops, ""
    if entry.fault:
        trouble = f"cannot be read in full: {entry.fault}"
    elif answer != entry.solution:
        trouble = "has the wrong stored answer" if entry.solution else "has no stored answer"
    mendable = bool(trouble) and entry.unread.keys() <= _REGRADED
    return Review(trouble, mendable=mendable, answer=answer, spare_clues=_spare_clues(entry.puzzle))


def _spare_clues(puzzle: Puzzle) -> int | None:
    try:
        return len(spare_clues(puzzle, DEFAULT_TIMEOUT))
    except Undecided:
        return None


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


def warn_of_mistakes(deck: Deck, context: Context) -> None:
    """Say where an editor's level or hint would mislead a player. The deck has passed the verifier."""
    if deck.is_as_made():
        return
    levels = [""] * len(deck.entries)
    if deck.grader == deck.genre.grader:
        levels = [solved.level if solved else "" for solved in explanations(context, deck.entries)]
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
