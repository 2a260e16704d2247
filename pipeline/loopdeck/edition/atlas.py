"""Working out the steps that the atlas gives as live hints."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile

from loopdeck.deck import Deck, Entry, Hints
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.closure import FINISHED_LOOP
from loopdeck.deduce.techniques.technique import EASY, MEDIUM
from loopdeck.deduce.words.explanation import Explanation, ToldStep, told_step
from loopdeck.edition.study import explanations, graded
from loopdeck.genres import genre_of
from loopdeck.model import bits, mask_of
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
    """With only what an editor may have written, which is nothing in a deck that is as it was made."""
    is_as_made, made = deck.is_as_made(), deck.made.entries if deck.made else ()
    first_hints = {(entry.solution, text) for entry in made for text in entry.hints or ()}

    def own(entry: Entry) -> Hints | None:
        texts = [
            "" if entry.has_stock_hint(kind) or (entry.solution, text) in first_hints else text
            for kind, text in zip(Hints._fields, entry.hints or Hints("", ""), strict=True)
        ]
        return Hints(*texts) if any(texts) and not is_as_made else None

    return replace(deck, entries=tuple(replace(entry, hints=own(entry)) for entry in deck.entries))


def with_grade(entry: Entry) -> Entry:
    return entry if entry.grade else replace(entry, grade=graded(entry).grade)


def studies(entries: Sequence[Entry], context: Context) -> Iterator[Study | None]:
    pairs = zip(entries, explanations(context, entries), strict=True)
    tasks = [(entry, _late_links(entry, explanation)) for entry, explanation in pairs]
    shortcuts = context.each("working out hints", _shortcuts, [task for task in tasks if task[1]])
    for (entry, late), explanation in zip(tasks, explanations(context, entries), strict=True):
        if not explanation:
            context.progress.note(f"{entry.id} took too long to explain, so its hints give no reasons.")
        yield explanation and Study(explanation, next(shortcuts) if late else ())


def _late_links(entry: Entry, explanation: Explanation | None) -> int:
    """Those that the solver draws once easy steps have run out. The others need no shortcut."""
    steps = dropwhile(lambda step: step.level == EASY, explanation.steps if explanation else ())
    return sum(step.facts for step in steps) & entry.solution


def _shortcuts(task: tuple[Entry, int]) -> tuple[ToldStep, ...]:
    """Plain steps to some links, for a player who has left the solver's path, and for whom its next step may
    be needlessly hard. Each solve starts from the answer with gaps in it, so it leans on links close by."""
    entry, wanted = task
    puzzle, steps = entry.puzzle, list[ToldStep]()
    for first in range(_SIDE_PATHS):
        gaps = mask_of(bits(wanted)[first::_SIDE_PATHS])
        trace = Trace(puzzle, genre_of(puzzle).techniques, MEDIUM, drawn=entry.solution & ~gaps)
        steps += (
            told_step(puzzle, trace.turned_back(step), number)
            for number, step in enumerate(trace.steps)
            if step.technique.name != FINISHED_LOOP.name
        )
    return tuple(steps)
