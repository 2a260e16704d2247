"""Which puzzle comes on which day."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from itertools import islice

from loopdeck.deck import Entry
from loopdeck.errors import InputError
from loopdeck.model.canon import shape

Days = dict[date, Entry]
_WEEK = 7


def plan(entries: Iterable[Entry], published: Mapping[date, Entry], start: date) -> Days:
    """The published days, and a day from `start` on for each graded entry whose loop they have not had.

    Each weekday has its own band of the scores that are left, Monday the lowest, and takes that band's
    puzzles in the deck's order. A choice rests only on the days before it and on what is left, so
    publishing night by night gives the same days as publishing all at once.
    """
    used = set(map(shape_of, published.values()))
    left = [entry for entry in entries if shape_of(entry) not in used]
    ranked = sorted(range(len(left)), key=lambda place: _difficulty(left[place]))
    dates = list(islice(_free_dates(start, published), len(left)))
    if len(dates) < len(left):
        raise InputError(f"from {start}, the deck would run past the end of the calendar")
    to_come = [sum(day.weekday() == weekday for day in dates) for weekday in range(_WEEK)]
    days = dict(published)
    for day in dates:
        weekday = day.weekday()
        low = sum(to_come[:weekday])
        high = low + to_come[weekday]
        # After an edit in midweek, the band may lie below a day that is already out.
        week = (day - timedelta(back) for back in range(1, weekday + 1))
        if earlier := [_difficulty(days[other]) for other in week if other in days]:
            least = bisect_left(ranked, max(earlier), key=lambda place: _difficulty(left[place]))
            low = min(max(low, least), len(ranked) - 1)
        chosen = min(ranked[low : max(high, low + 1)])
        days[day] = left[ranked.pop(ranked.index(chosen, low))]
        to_come[weekday] -= 1
    return dict(sorted(days.items()))


def shape_of(entry: Entry) -> str:
    """What makes two days the same puzzle, whatever their IDs, clues and orientations."""
    return shape(entry.puzzle.grid, entry.solution)


def _difficulty(entry: Entry) -> tuple[float, int]:
    assert entry.grade
    return entry.grade.score, len(entry.puzzle.grid.cells)


def _free_dates(start: date, taken: Mapping[date, Entry]) -> Iterator[date]:
    every = map(date.fromordinal, range(start.toordinal(), date.max.toordinal() + 1))
    return (day for day in every if day not in taken)
