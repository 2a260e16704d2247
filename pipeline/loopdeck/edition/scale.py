"""Keeping one scale of levels in a deck that an older grader graded, when new puzzles join it."""

from dataclasses import replace

from loopdeck.deck import Deck, Entry, Grade
from loopdeck.edition.study import explanations, is_unique
from loopdeck.errors import Refused
from loopdeck.workers.context import Context

_DRIFT = 0.25  # the share of levels that a new grader may change, and still mean the same by them


def on_todays_scale(deck: Deck, context: Context) -> Deck:
    """The deck itself, unless its levels meant something else than today's: then with today's grades."""
    if deck.grader == deck.genre.grader:
        return deck
    sound = [entry for entry in deck.entries if entry.grade and is_unique(entry)]
    solves = zip(sound, explanations(context, sound), strict=True)
    today = {entry.puzzle: Grade(solved.level, solved.score) for entry, solved in solves if solved}
    moved = sum(e.grade.level != today.get(e.puzzle, e.grade).level for e in sound if e.grade)
    if moved <= _DRIFT * len(sound):
        return deck
    entries = tuple(replace(entry, grade=today.get(entry.puzzle, entry.grade)) for entry in deck.entries)
    return replace(deck, entries=entries, origin=deck.origin | {"grader": deck.genre.grader})


def on_scale_of(deck: Deck, today: Deck, new: Entry) -> Entry:
    """With the grade that the deck gives the puzzle that is most nearly as hard, or today's if that is
    higher. `today` is the deck on today's scale."""
    if today is deck or not (grade := new.grade):
        return new
    pairs = zip(today.entries, deck.entries, strict=True)
    near = [(abs(now.grade.score - grade.score), old.grade) for now, old in pairs if now.grade and old.grade]
    return replace(new, grade=max(min(near)[1], grade, key=lambda each: each.score))


def check_levels_hold(deck: Deck, today: Deck) -> None:
    """For when a level is asked for by name."""
    if today is not deck:
        raise Refused(
            "the deck's levels are an older grader's, so a new puzzle would not be as hard as its others of "
            "the same level; it is unchanged. Run `edit regrade` first"
        )


def note_older_grades(deck: Deck, context: Context) -> None:
    if deck.grader != deck.genre.grader:
        context.progress.note("The deck's grades are an older grader's; `edit regrade` gives it today's.")
