"""Which puzzle each day gets."""

from datetime import timedelta
from itertools import groupby
from random import Random

import pytest
from daily_folder import MONDAY

from loopdeck.deck import load_deck
from loopdeck.publish.daily.plan import Offer, plan, scores
from support import CARDS, CHARTS


def dealt(entries, fixed, start):
    return plan([*map(Offer, entries)], fixed, start, scores).days


def assert_weeks_rise(days):
    for _, dates in groupby(days, lambda day: day.isocalendar()[:2]):
        week = [days[day].grade.score for day in dates]
        assert week == sorted(week)


@pytest.mark.parametrize("path", [CHARTS, CARDS], ids=["charts", "cards"])
@pytest.mark.parametrize("weekday", range(7))
def test_weeks_rise_from_monday_whatever_day_comes_first(path, weekday):
    entries, start = load_deck(path).entries, MONDAY + timedelta(weekday)
    days = dealt(entries, {}, start)
    assert list(days) == [start + timedelta(n) for n in range(len(entries))]
    assert sorted(entry.id for entry in days.values()) == sorted(entry.id for entry in entries)
    week = [[days[day].grade.score for day in days if day.weekday() == n] for n in range(7)]
    assert all(max(week[n]) <= min(week[n + 1]) for n in range(6))
    mondays = [entries.index(days[day]) for day in days if not day.weekday()]
    assert mondays == sorted(mondays)
    for cut in range(1, len(days), 5):
        assert dealt(entries, dict(list(days.items())[:cut]), start) == days


@pytest.mark.parametrize("seed", range(10))
def test_random_edits_change_no_day_and_repeat_no_puzzle(seed):
    rng, entries, days = Random(seed), load_deck(CHARTS).entries, {}
    hardest = sorted(entries, key=lambda entry: entry.grade.score)[-30:]
    while len(days) < 30:
        edited = list(dict.fromkeys(rng.sample(entries, rng.randint(5, 90)) + hardest))
        planned = dealt(edited, days, MONDAY)
        assert days.items() <= planned.items()
        assert len({entry.id for entry in planned.values()}) == len(planned)
        days = dict(list(planned.items())[: len(days) + rng.randint(1, 4)])
    assert_weeks_rise(days)
