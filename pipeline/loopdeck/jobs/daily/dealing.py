"""The days of a daily puzzle: those that have gone out, then what the decks have left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from loopdeck.deck import Entry
from loopdeck.deck.naming import only
from loopdeck.edition.atlas import with_grade
from loopdeck.edition.study import efforts
from loopdeck.errors import InputError, at
from loopdeck.jobs.verify import verify_json
from loopdeck.publish.daily.dates import WEEKDAYS, latest_today, parse_date
from loopdeck.publish.daily.feature import Feature
from loopdeck.publish.daily.plan import Days, Offer, Plan, plan, scores
from loopdeck.publish.daily.shelves import offers_of
from loopdeck.sat import judge
from loopdeck.verify import DEFAULT_TIMEOUT
from loopdeck.words import counted, listed
from loopdeck.workers.context import Context

MAX_DAYS = 3_660
_SHORT_NOTICE = 14  # days


class Run(NamedTuple):
    """The dates that are asked for."""

    start: date
    until: date

    @classmethod
    def parse(cls, form: str, start: str, until: str) -> "Run":
        if not start:
            raise InputError(
                f"the {form} format needs --start, the date of its first day, such as 2027-01-04"
            )
        with at("--start"):
            first = parse_date(start)
        if not until:
            raise InputError(
                f"the {form} format needs --until, to say how far to go: a date, today, "
                "or all, which gives out every future puzzle and answer"
            )
        with at("--until"):
            last = {"all": date.max, "today": latest_today()}.get(until.strip().lower()) or parse_date(until)
        if last < first:
            raise InputError(f"--until {last} is before --start {first}, so there is no day to publish")
        return cls(first, last)

    def covers(self, day: date) -> bool:
        return self.start <= day <= self.until


@dataclass(frozen=True)
class Daily:
    """Verified decks, and what is asked of them."""

    feature: Feature
    deck_files: Sequence[Path]
    #: New days take only these puzzles; with none, any.
    ids: Sequence[str]
    run: Run
    context: Context

    def deal(self, fixed: Days, start: date, by_effort: bool) -> Plan:
        """Every day that the decks can fill from `start` on, around those that have gone out."""
        across_sizes = partial(efforts, self.context) if by_effort else scores
        planned = plan(self._offers(), self._proven(fixed), start, across_sizes)
        for line in _supply(planned, self.run.until, self.feature):
            self.context.progress.note(line)
        return planned

    def check_length(self, days: Days) -> None:
        if not days:
            raise InputError(
                f"the decks have no puzzle for any day from {self.run.start} to {self.run.until}"
            )
        if len(days) > MAX_DAYS:
            raise InputError(
                f"{len(days):,} days are more than the limit of {MAX_DAYS:,}; give an earlier --until"
            )

    def _offers(self) -> list[Offer]:
        """Each deck is spread evenly through the others, so that the games take turns."""
        spread = []
        for path, deck in zip(self.deck_files, self.feature.decks, strict=True):
            entries = map(with_grade, only(deck.entries, self.ids))
            with at(f"{path}: recipe"):
                offers = offers_of(replace(deck, entries=tuple(entries)))
            spread += [(place / len(offers), offer) for place, offer in enumerate(offers)]
        return [offer for _, offer in sorted(spread, key=lambda pair: pair[0])]

    def _proven(self, days: Days) -> Days:
        """With their answers. A puzzle that has left its deck goes before the verifier like any other."""
        answers = {entry.puzzle: entry.solution for entry in self.feature.entries}
        for day, entry in days.items():
            if (puzzle := entry.puzzle) not in answers:
                answers[puzzle] = next(iter(judge(puzzle, timeout=DEFAULT_TIMEOUT).loops), 0)
                gone = Entry(f"{day} in schedule.csv", puzzle, answers[puzzle]).to_json()
                if not (result := verify_json({"puzzles": [gone]}, puzzle.rules.name, self.context)).ok:
                    raise result.error()
        return {day: with_grade(replace(e, solution=answers[e.puzzle])) for day, e in days.items()}


def span(days: Sequence[date | str]) -> str:
    dates = listed(map(str, days)) if len(days) <= 3 else f"from {days[0]} to {days[-1]}"
    return f"{counted(len(days), 'day')} ({dates})"


def _supply(planned: Plan, until: date, feature: Feature) -> Iterator[str]:
    if planned.short:
        yield from _supply_by_weekday(planned.short, until)
        return
    end, spare = max(planned.days), sum(day > until for day in planned.days)
    source = "deck" if len(feature.decks) == 1 else "supply"
    left = f"runs out after {end}, with {counted(spare, feature.noun)} still to come."
    if until == date.max:
        yield f"The {source} runs out after {end}. Every day to then is given out at once."
    elif end < until:
        yield f"Warning: the {source} ran out after {end}, so there is no puzzle for {until}. Top it up."
    else:
        yield f"The {source} {left}" if spare >= _SHORT_NOTICE else f"Warning: the {source} {left} Top it up."


def _supply_by_weekday(short: dict[int, date], until: date) -> Iterator[str]:
    lacking = sorted(short.values())
    soon = [day for day in lacking if day - until <= timedelta(_SHORT_NOTICE)]
    if until == date.max or not soon:
        yield f"{WEEKDAYS[lacking[0].weekday()]}'s puzzles run out first: there is none for {lacking[0]}."
        return
    for day in soon:
        state = "have run out" if day <= until else "are running low"
        yield f"Warning: {WEEKDAYS[day.weekday()]}'s puzzles {state}: there is none for {day}. Top them up."
