"""Working out the steps that the atlas gives as live hints."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from loopdeck.deck import Deck, Entry, Hints
from loopdeck.deduce.explain import Step, explanation
from loopdeck.deduce.hints import hints
from loopdeck.deduce.technique import EASY, MEDIUM
from loopdeck.deduce.trace import Trace, trace
from loopdeck.errors import Undecided
from loopdeck.genres import genre_of
from loopdeck.jobs.explain import full_trace, graded
from loopdeck.model import Form, Puzzle
from loopdeck.publish import Worked
from loopdeck.publish.atlas.chart import Study
from loopdeck.publish.atlas.page import atlas_page
from loopdeck.workers.context import Context

_PUZZLES_PER_TASK = 8
_SIDE_PATHS = 5


def atlas(deck: Deck, worked: Worked, context: Context) -> bytes:
    """For a deck that has been through `without_stock_hints`."""
    if deck.show_grades:
        deck = replace(deck, entries=tuple(map(with_grade, deck.entries)))
    return atlas_page(deck, worked, studies(deck.entries, context)).encode()


def without_stock_hints(deck: Deck) -> Deck:
    """Nobody has reworded the hints of a deck that is as it was made, whichever version wrote them."""
    if not deck.is_as_made():
        return deck
    return replace(deck, entries=tuple(replace(entry, hints=None) for entry in deck.entries))


def with_grade(entry: Entry) -> Entry:
    return entry if entry.grade else replace(entry, grade=graded(entry).grade)


def studies(entries: Sequence[Entry], context: Context) -> Iterator[Study | None]:
    starts = range(0, len(entries), _PUZZLES_PER_TASK)
    tasks = (([entry.puzzle for entry in entries[n : n + _PUZZLES_PER_TASK]],) for n in starts)
    found = chain.from_iterable(context.workers.map(_studied, tasks))
    for done, (entry, study) in enumerate(zip(entries, found, strict=True), 1):
        context.progress.update("working out hints", done, len(entries))
        if not study:
            context.progress.note(f"{entry.id} took too long to explain, so its hints give no reasons.")
        yield study


def _studied(puzzles: list[Puzzle]) -> list[Study | None]:
    return [*map(_study, puzzles)]


def _study(puzzle: Puzzle) -> Study | None:
    try:
        path = full_trace(puzzle)
        return Study(explanation(path), Hints(*hints(path)), tuple(_shortcuts(path)))
    except Undecided:
        return None


def _shortcuts(path: Trace) -> Iterator[Step]:
    """Plain steps for a player who has left the solver's path, and for whom its next step may be needlessly
    hard. Each comes from a solve that is given the answer with gaps in it, so it leans on links close by."""
    puzzle = path.puzzle
    kind = next((kind for kind in puzzle.rules.kinds.values() if kind.form is Form.LINKS), None)
    if path.level == EASY or not kind:
        return
    links, printed = kind.of_loop(puzzle.grid, path.loop), set(map(puzzle.describe, puzzle.clues))
    for gap in range(_SIDE_PATHS):
        begun = puzzle.with_clues({*links} - {*links[gap::_SIDE_PATHS]} | {*puzzle.clues})
        steps = explanation(trace(begun, genre_of(puzzle).techniques, MEDIUM, path.deadline)).steps
        yield from (step for step in steps if printed.issuperset(step["clues"]))
