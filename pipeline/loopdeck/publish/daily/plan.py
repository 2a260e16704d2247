"""Which puzzle comes on which day."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from math import inf
from typing import NamedTuple

from loopdeck.deck import Entry
from loopdeck.errors import InputError
from loopdeck.model.canon import shape

Days = dict[date, Entry]
#: Monday is 0. A puzzle with none may come on any day that has no puzzle of its own.
Weekdays = frozenset[int]
#: How hard each of some puzzles is.
Measure = Callable[[Sequence[Entry]], list[float]]
ANY_DAY: Weekdays = frozenset()
_WEEK = frozenset(range(7))


class Offer(NamedTuple):
    entry: Entry
    weekdays: Weekdays = ANY_DAY


class Plan(NamedTuple):
    days: Days
    #: The first date for which each weekday has no puzzle of its own. Empty if no shelf names a weekday.
    short: dict[int, date]


def scores(entries: Sequence[Entry]) -> list[float]:
    return [entry.grade.score if entry.grade else inf for entry in entries]


def plan(offers: Sequence[Offer], fixed: Mapping[date, Entry], start: date, across_sizes: Measure) -> Plan:
    """The fixed days, and a day from `start` on for each offer whose loop they have not had.

    Puzzles for the same weekdays make one pile. A choice rests only on the days before it and on what is
    left, so publishing night by night gives the same days as publishing all at once.
    """
    used = set(map(shape_of, fixed.values()))
    piles: dict[Weekdays, list[Entry]] = {offer.weekdays: [] for offer in offers}
    for entry, weekdays in offers:
        if (loop := shape_of(entry)) not in used:
            used.add(loop)
            piles[weekdays].append(entry)
    turns, short = _turns({weekdays: len(pile) for weekdays, pile in piles.items()}, fixed, start)
    unnamed = _WEEK.difference(*piles)
    dealers = {}
    for weekdays, pile in piles.items():
        kinds = {(entry.puzzle.rules.name, entry.puzzle.grid) for entry, its in offers if its == weekdays}
        dates = [day for day in turns if turns[day] == weekdays]
        # A pile for one weekday has only one band, so nothing need be solved to order it.
        measure = across_sizes if len(kinds) > 1 and len(weekdays) != 1 else scores
        dealers[weekdays] = _Dealer(pile, dates, measure)
    days = dict(fixed)
    for day, weekdays in turns.items():
        week = (day - timedelta(day.weekday() - n) for n in weekdays or unnamed if n < day.weekday())
        days[day] = dealers[weekdays].deal(day, [days[other] for other in week if other in days])
    return Plan(dict(sorted(days.items())), short)


def shape_of(entry: Entry) -> tuple[str, str]:
    """What makes two days the same puzzle, whatever their IDs, clues and orientations."""
    return entry.puzzle.rules.name, shape(entry.puzzle.grid, entry.solution)


def _turns(
    sizes: Mapping[Weekdays, int], fixed: Mapping[date, Entry], start: date
) -> tuple[dict[date, Weekdays], dict[int, date]]:
    """Which pile each date takes from, and when each weekday first has none of its own."""
    left, named = Counter(sizes), ANY_DAY.union(*sizes)
    watched = _WEEK if named and ANY_DAY in sizes else named
    turns, short = dict[date, Weekdays](), dict[int, date]()
    for day in _free_dates(start, fixed):
        if not left.total() and short.keys() == watched:
            return turns, short
        own = [weekdays for weekdays in sizes if day.weekday() in weekdays and left[weekdays]]
        if not own and day.weekday() in (named if left[ANY_DAY] else watched):
            short.setdefault(day.weekday(), day)
        # Where piles share a weekday, it goes to the one that would last longest.
        pile = max(own, key=lambda weekdays: left[weekdays] / len(weekdays), default=ANY_DAY)
        if left[pile]:
            turns[day] = pile
            left[pile] -= 1
    raise InputError(f"from {start}, the puzzles would run past the end of the calendar")


class _Dealer:
    """Each weekday has its own band of a pile's difficulties, Monday the lowest, and takes that band's
    puzzles in the pile's order."""

    def __init__(self, pile: list[Entry], dates: list[date], measure: Measure) -> None:
        self.pile, self.measure = pile, measure
        self.hardness = self._measured(pile)
        #: The places in the pile of what is left, the gentlest first.
        self.ranked = sorted(range(len(pile)), key=self.hardness.__getitem__)
        self.to_come = Counter(day.weekday() for day in dates)

    def _measured(self, entries: list[Entry]) -> list[tuple[float, int]]:
        sizes = (len(entry.puzzle.grid.cells) for entry in entries)
        return list(zip(self.measure(entries), sizes, strict=True))

    def deal(self, day: date, earlier_that_week: list[Entry]) -> Entry:
        low = sum(self.to_come[weekday] for weekday in range(day.weekday()))
        high = low + self.to_come[day.weekday()]
        # After an edit in midweek, the band may lie below a day that is already out.
        if earlier_that_week:
            hardest = max(self._measured(earlier_that_week))
            least = bisect_left(self.ranked, hardest, key=self.hardness.__getitem__)
            low = min(max(low, least), len(self.ranked) - 1)
        chosen = min(self.ranked[low : max(high, low + 1)])
        self.to_come[day.weekday()] -= 1
        return self.pile[self.ranked.pop(self.ranked.index(chosen, low))]


def _free_dates(start: date, taken: Mapping[date, Entry]) -> Iterator[date]:
    every = map(date.fromordinal, range(start.toordinal(), date.max.toordinal() + 1))
    return (day for day in every if day not in taken)
