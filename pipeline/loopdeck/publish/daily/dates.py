"""Dates as the command takes them, and as a spreadsheet rewrites them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone

from loopdeck.errors import InputError, quoted
from loopdeck.words import listed

# Not the calendar module's names, which follow the machine's locale.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
ISO_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")
_ORDERS = ("{day} {month} {year}", "{month} {day} {year}", "{year} {month} {day}")
_MIDNIGHT = re.compile(r"[ T](0?0|12):00(:00(\.0+)?)?( ?AM)?$", re.I)
_DAY_ZERO = date(1899, 12, 30)  # a date cell that has lost its format shows the days since then


def latest_today() -> date:
    """The latest date that has begun anywhere."""
    return datetime.now(timezone(timedelta(hours=14))).date()


def parse_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise InputError(f"{quoted(text)} is not a date; write year-month-day, such as 2027-01-04") from None


def parse_like(text: str, known: Iterable[tuple[str, date]]) -> date:
    """A date in any usual form. `known` dates of the same file show whether 1/5/2027 is in January or May."""
    if re.fullmatch("[0-9]{5}", text):
        return _DAY_ZERO + timedelta(int(text))
    if not (readings := _readings(text)):
        return parse_date(text)
    possible, orders = set(readings.values()), set(readings)
    if len(possible) > 1:
        for shown, day in known:
            if others := _readings(shown):
                orders &= {order for order in others if others[order] == day}
    if len(meant := {readings[order] for order in orders}) != 1:
        raise InputError(
            f"{quoted(text)} could be {listed(map(str, sorted(possible)), 'or')}, "
            "and the other rows do not show which; write it as year-month-day"
        )
    return meant.pop()


def _readings(text: str) -> dict[str, date]:
    """The date that a text is in each order of day, month and year. None for ISO, which shows no habit."""
    if ISO_DATE.fullmatch(text):
        return {}
    words = " ".join(re.findall(r"\w+", _MIDNIGHT.sub("", text)))
    readings = {}
    for order in _ORDERS:
        for month in ("%m", "%b", "%B"):
            for year in ("%Y", "%y"):
                with suppress(ValueError):
                    form = order.format(day="%d", month=month, year=year)
                    readings[order] = datetime.strptime(words, form).date()
    return readings
