"""Keeping one scale of levels in a deck that an older grader graded, when new puzzles join it."""

from dataclasses import replace

from loopdeck.deck import Deck, Entry, Grade
from loopdeck.edition.study import explanations, is_unique
from loopdeck.errors import Refused
from loopdeck.model import BEYOND, LEVELS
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
    """With its score moved as far as that of the deck's puzzle that is most nearly as hard. `today` is the
    deck on today's scale."""
    if today is deck or not (grade := new.grade) or grade.level == BEYOND:
        return new
    pairs = zip(today.entries, deck.entries, strict=True)
    scores = [(now.grade.score, old.grade.score) for now, old in pairs if now.grade and old.grade]
    now, old = min(scores, key=lambda pair: abs(pair[0] - grade.score))
    score = min(max(round(grade.score + old - now, 2), 1.0), len(LEVELS) + 0.99)
    return replace(new, grade=Grade(LEVELS[int(score) - 1], score))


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
