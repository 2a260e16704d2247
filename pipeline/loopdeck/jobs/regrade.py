"""Grading a deck afresh, and mending its answers and hints, without losing an editor's wording."""

import re
from collections.abc import Sequence
from dataclasses import replace

from loopdeck.deck import Deck, Entry, Hints
from loopdeck.deck.doubts import hint_mistake, wrong_hint
from loopdeck.deck.naming import places
from loopdeck.edition.study import graded
from loopdeck.errors import Undecided
from loopdeck.sat import Verdict, judge
from loopdeck.verify import DEFAULT_TIMEOUT
from loopdeck.words import counted
from loopdeck.workers.context import Context

#: How the solver's gentle hints began, before decks recorded who wrote them.
_SOLVERS_OPENING = re.compile(
    "This is about the very first move|You can do this before anything|First rule out the (links|edges) that"
    "|This comes before you have drawn|Earlier steps will give you|This is for when you have found"
)


def regrade(deck: Deck, context: Context, *, hints: bool = False, names: Sequence[str] = ()) -> Deck:
    """Today's grades and the true answers, for all or for those named. With `hints`, even an editor's are
    renewed."""
    note, chosen = context.progress.note, places(deck, names) if names else range(len(deck.entries))
    made = deck if deck.is_as_made() else deck.made
    as_made = {(entry.puzzle.grid, entry.solution): entry for entry in made.entries} if made else {}
    if keep_grades := bool(names) and deck.grader != deck.genre.grader:
        note("The grades are an older grader's, so they change only all together.")
    entries, kept = list(deck.entries), 0
    afresh = context.each("grading", _graded, [entries[place].bare() for place in chosen])
    for place, new in zip(chosen, afresh, strict=True):
        old = entries[place]
        if not new or not new.hints:
            note(f"{old.id} is left as it was, since it could not be proved and graded.")
            continue
        if old.solution != new.solution:
            note(f"{old.id}'s answer was wrong or missing, and is mended.")
        words = new.hints
        if old.hints and not hints:
            words = _wording(new, old, as_made.get((new.puzzle.grid, new.solution)))
            if words != old.hints and wrong_hint(replace(old, solution=new.solution)):
                note(f"{old.id}'s hints did not fit its clues and answer, so they are written afresh.")
        kept += words != new.hints
        grade = old.grade if keep_grades and not old.fault else new.grade
        signed = new.stock if old.stock or words != old.hints or words == new.hints else None
        entries[place] = old.mended(solution=new.solution, grade=grade, hints=words, stock=signed)
    if kept:
        note(
            f"The hints of {counted(kept, deck.genre.noun)} may be an editor's wording, so they stay; "
            "--hints writes them afresh too."
        )
    origin = deck.origin if names else deck.origin | {"grader": deck.genre.grader}
    regraded = replace(deck, entries=tuple(entries), origin=origin)
    return regraded.stamped() if made is deck else regraded


def _wording(new: Entry, old: Entry, made: Entry | None) -> Hints:
    """The hints to keep. `made` is this loop's entry as it was made, if that is known."""
    assert new.hints
    assert old.hints
    renewed = map(old.has_stock_hint, Hints._fields) if old.stock else _guessed(new, old.hints, made)
    return Hints(
        *(fresh if renew else text for renew, fresh, text in zip(renewed, new.hints, old.hints, strict=True))
    )


def _guessed(new: Entry, old: Hints, made: Entry | None) -> tuple[bool, bool]:
    """Which of an older deck's hints to renew: those that it was made with, and those that are stale."""
    # With the clues that it was made with, even a wrong hint is an editor's to mend.
    same_clues = made and made.puzzle == new.puzzle
    gentle_stale, strong_stale = (not same_clues and bool(hint_mistake(new, text)) for text in old)
    # The solver's gentle hint cites nothing, but points at the step that its strong one tells.
    gentle_stale |= strong_stale and bool(_SOLVERS_OPENING.match(old.gentle))
    usual = made.hints if made and made.hints else Hints("", "")
    return gentle_stale or old.gentle == usual.gentle, strong_stale or old.strong == usual.strong


def _graded(entry: Entry) -> Entry | None:
    if not entry.has_clues:
        return None
    judgement = judge(entry.puzzle, timeout=DEFAULT_TIMEOUT)
    if judgement.verdict is not Verdict.UNIQUE:
        return None
    try:
        return graded(Entry(entry.id, entry.puzzle, judgement.loops[0]))
    except Undecided:
        return None
