"""Working out the steps that the atlas gives as live hints."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

from loopdeck.deck import Deck, Entry
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import MEDIUM
from loopdeck.deduce.words.explanation import ToldStep, told_steps
from loopdeck.edition.study import explanations, graded
from loopdeck.genres import genre_of
from loopdeck.model import Form
from loopdeck.publish import Worked
from loopdeck.publish.atlas.chart import Study
from loopdeck.publish.atlas.page import atlas_page
from loopdeck.workers.context import Context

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
    has_shortcuts = [bool(each and each.level != "easy") for each in explanations(context, entries)]
    shortcuts = context.each("working out hints", _shortcuts, [*compress(entries, has_shortcuts)])
    for entry, explanation, has in zip(entries, explanations(context, entries), has_shortcuts, strict=True):
        if not explanation:
            context.progress.note(f"{entry.id} took too long to explain, so its hints give no reasons.")
        yield explanation and Study(explanation, next(shortcuts) if has else ())


def _shortcuts(entry: Entry) -> tuple[ToldStep, ...]:
    """Plain steps for a player who has left the solver's path, and for whom its next step may be needlessly
    hard. Each comes from a solve that is given the answer with gaps in it, so it leans on links close by."""
    puzzle, steps = entry.puzzle, list[ToldStep]()
    kind = next((kind for kind in puzzle.rules.kinds.values() if kind.form is Form.LINKS), None)
    if not kind:
        return ()
    links = kind.of_loop(puzzle.grid, entry.solution)
    for gap in range(_SIDE_PATHS):
        begun = puzzle.with_clues({*links} - {*links[gap::_SIDE_PATHS]} | {*puzzle.clues})
        steps += told_steps(Trace(begun, genre_of(puzzle).techniques, MEDIUM))
    return tuple(step for step in steps if set(step.clues) <= set(puzzle.clues))
