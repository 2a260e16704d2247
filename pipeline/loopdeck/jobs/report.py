"""Studying decks for the report."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from loopdeck.deck import Deck, Entry, load_deck
from loopdeck.deduce.explain import explanation
from loopdeck.deduce.hints import hints
from loopdeck.errors import Undecided
from loopdeck.files.writing import write_files
from loopdeck.formats.playtest import Solve, read_playtest
from loopdeck.generator.likeness import Gallery
from loopdeck.jobs.explain import full_trace
from loopdeck.model.canon import shape
from loopdeck.publish.report import Review, Reviewed
from loopdeck.sat import Verdict, judge
from loopdeck.verify import DEFAULT_TIMEOUT
from loopdeck.workers.context import Context

MOST_REPLAYS = 2000  # for each deck; the words of every step would make a longer page too heavy to open
_PUZZLES_PER_TASK = 8
_TROUBLE = {
    Verdict.MULTIPLE: "has more than one solution",
    Verdict.NONE: "has no solution",
    Verdict.UNDECIDED: "could not be proved unique in time",
}


def _review(entry: Entry, in_words: bool) -> Review:
    puzzle, judgement = entry.puzzle, judge(entry.puzzle, timeout=DEFAULT_TIMEOUT)
    if judgement.verdict is not Verdict.UNIQUE:
        return Review(_TROUBLE[judgement.verdict])
    try:
        path = full_trace(puzzle)
    except Undecided:
        return Review("could not be graded in time")
    spare = sum(
        judge(puzzle.with_clues(set(puzzle.clues) - {clue}), timeout=DEFAULT_TIMEOUT).verdict
        is Verdict.UNIQUE
        for clue in puzzle.clues
        if puzzle.rules.kinds[clue.kind].optional
    )
    level, score, steps, _ = explanation(path, in_words)
    trouble = "" if judgement.loops == (entry.solution,) else "has the wrong stored answer"
    return Review(trouble, level, score, entry.hints or hints(path), tuple(steps), path.opening, spare)


def _review_some(entries: Sequence[Entry], in_words: bool) -> list[Review]:
    return [_review(entry, in_words) for entry in entries]


def review(deck: Deck, context: Context) -> Reviewed:
    starts, reviews = range(0, len(deck.entries), _PUZZLES_PER_TASK), list[Review]()
    tasks = ((deck.entries[start : start + _PUZZLES_PER_TASK], start < MOST_REPLAYS) for start in starts)
    for done in context.workers.map(_review_some, tasks):
        reviews += done
        context.progress.update("reviewing", len(reviews), len(deck.entries))
    uses = Counter(entry.id.casefold() for entry in deck.entries)
    for index, entry in enumerate(deck.entries):
        if uses[entry.id.casefold()] > 1:
            reviews[index] = reviews[index]._replace(trouble="shares its ID with another puzzle")
    sound = [index for index, item in enumerate(reviews) if not item.trouble]
    first_with: dict[str, Entry] = {}
    for index in sound:
        entry = deck.entries[index]
        if (earlier := first_with.setdefault(shape(entry.puzzle.grid, entry.solution), entry)) is not entry:
            reviews[index] = reviews[index]._replace(trouble=f"repeats the shape of {earlier.id}")
    for grid in {entry.puzzle.grid for entry in deck.entries}:
        shelf = {
            index: deck.entries[index].solution for index in sound if deck.entries[index].puzzle.grid is grid
        }
        gallery, owner = Gallery(grid, shelf.values()), {loop: index for index, loop in shelf.items()}
        for index, loop in shelf.items():
            likeness, nearest = gallery.nearest(loop, other=True)
            if nearest:
                reviews[index] = reviews[index]._replace(nearest=owner[nearest], likeness=likeness)
    return Reviewed(deck, reviews)


def report_files(
    decks: Sequence[Deck], folder: Path, solves: list[Solve] | None, context: Context
) -> dict[Path, bytes]:
    from loopdeck.publish.report.page import report_page  # loads pandas and matplotlib

    reviewed = [review(deck, context) for deck in decks]
    context.progress.update("drawing the report", 0, 1)
    return {folder / name: content for name, content in report_page(reviewed, solves).items()}


def report(paths: Sequence[Path], folder: Path, playtest: Path | None, context: Context) -> Path:
    decks, solves = [*map(load_deck, paths)], read_playtest(playtest) if playtest else None
    write_files(report_files(decks, folder, solves, context))
    return folder / "index.html"
