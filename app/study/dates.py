"""Dates as people write them, and the periods that they fall in. An order is never guessed."""

from __future__ import annotations

import re
from calendar import monthrange
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Final, Literal, NamedTuple, TypeAlias

from implicata.study.errors import StudyError

Order: TypeAlias = Literal["dmy", "mdy", "ymd"]
Unit: TypeAlias = Literal["day", "week", "month", "quarter", "year", "all"]

ORDERS: Final[frozenset[Order]] = frozenset({"dmy", "mdy", "ymd"})
UNDATED: Final = "undated"

_TIME = re.compile(
    r"T?(?<!\d)\d{1,2}:\d\d(:\d\d(\.\d+)?)?( ?[ap]\.?m\b\.?)?(Z| ?[+-][\d:]+)?", re.I
)
_NUMERIC = re.compile(r"(\d{1,4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,4})(?![\d/-])")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(T?\d{6}Z?)?")
_MONTH = re.compile(r"(?P<year>\d{4})[-/](?P<n>\d\d?)|(?P<n2>\d\d?)[-/](?P<year2>\d{4})")
_QUARTER = re.compile(r"(?P<year>\d{4})[- ]?Q(?P<n>[1-4])|Q(?P<n2>[1-4])[- ](?P<year2>\d{4})", re.I)
_WEEK = re.compile(r"(\d{4})-?W(\d\d)", re.I)
_SPREADSHEET_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)
_SHORTEST_DAYS: dict[Unit, int] = {"day": 1, "week": 7, "month": 28, "quarter": 90}
_READABLE_PERIODS = 40


class Days(NamedTuple):
    """What a date covers: one day, or all those of "March 2020"."""

    first: date
    last: date


def read_date(value: object, where: str, orders: frozenset[Order] = ORDERS) -> Days | None:
    """None for what is no date. A time of day and its zone are ignored: the day is as written."""
    text = _without_time(value)
    if (readings := _readings(text)) is None:
        return _spelled(text)
    days = sorted({day for order, day in readings.items() if order in orders or len(readings) == 1})
    if len(days) > 1:
        raise StudyError(
            f"{where}: the date {value!r} may be {' or '.join(map(str, days))}; write it as "
            f"year-month-day, or give --date-order {' or '.join(sorted(orders & set(readings)))}"
        )
    return Days(days[0], days[0]) if days else None


def orders_allowed(value: object) -> frozenset[Order]:
    """What a date shows of the order in its column: 25/03/2020 can only be `dmy`."""
    text = _without_time(value)
    readings = None if text[:4].isdigit() else _readings(text)
    return frozenset(readings) if readings else ORDERS


def settle(allowed: Iterable[frozenset[Order]]) -> frozenset[Order]:
    """The orders that fit every date of a column. Dates that disagree settle nothing."""
    return ORDERS.intersection(*allowed) or ORDERS


def _without_time(value: object) -> str:
    return " ".join(_TIME.sub(" ", "" if value is None else str(value)[:80]).split())


@lru_cache(1 << 14)
def _readings(text: str) -> dict[Order, date] | None:
    """The day under each order in which three numbers make one."""
    match = _NUMERIC.match(text) or _COMPACT.fullmatch(text)
    if not match:
        return None
    readings = {}
    for order in ORDERS:
        year, month, day = (match[order.index(part) + 1] for part in "ymd")
        if len(year) in (2, 4) and len(day) <= 2:
            with suppress(ValueError):
                century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
                readings[order] = date(century + int(year), int(month), int(day))
    return readings


@lru_cache(1 << 14)
def _spelled(text: str) -> Days | None:
    with suppress(ValueError, OverflowError):
        if re.fullmatch(r"\d+(\.\d+)?", text):
            return _counted(float(text))
        for pattern, length in (_MONTH, 1), (_QUARTER, 3):
            if match := pattern.fullmatch(text):
                year, n = int(match["year"] or match["year2"]), int(match["n"] or match["n2"])
                return _months(year, (n - 1) * length + 1, length)
        if match := _WEEK.fullmatch(text):
            return Days(*(date.fromisocalendar(int(match[1]), int(match[2]), d) for d in (1, 7)))
        if re.search("[a-zA-Z]{3}", text):
            return _with_month_name(text)
    return None


def _counted(number: float) -> Days | None:
    """A year, a spreadsheet's day number, or Unix time in seconds or milliseconds."""
    if 1000 <= number < 3000 and number.is_integer():
        return _months(int(number), 1, 12)
    if 1e4 <= number < 1e5:
        day = _SPREADSHEET_EPOCH + timedelta(int(number))
    elif 1e8 <= number < 1e10 or 1e11 <= number < 1e13:
        day = _UNIX_EPOCH + timedelta(seconds=number if number < 1e10 else number / 1000)
    else:
        return None
    return Days(day, day)


def _with_month_name(text: str) -> Days | None:
    from dateutil.parser import parse

    # What differs between two defaults was not in the text.
    one = parse(text, default=datetime(2004, 1, 1), ignoretz=True).date()
    if one.year != 2004 and one.day != 1:
        return Days(one, one)
    other = parse(text, default=datetime(2008, 3, 2), ignoretz=True).date()
    if (one.year, one.month) != (other.year, other.month):
        return None
    return Days(one, one) if one == other else _months(one.year, one.month, 1)


def _months(year: int, month: int, count: int) -> Days:
    last = month + count - 1
    return Days(date(year, month, 1), date(year, last, monthrange(year, last)[1]))


@lru_cache(1 << 14)
def period_of(days: Days | None, unit: Unit) -> str:
    """A date that is coarser than the unit belongs to no one period."""
    if unit == "all":
        return unit
    labels = {_label(day, unit) for day in days or ()}
    return labels.pop() if len(labels) == 1 else UNDATED


def periods(days: Days, unit: Unit) -> Iterator[str]:
    """Every period from the first day to the last, without gaps."""
    numbers = range(days.first.toordinal(), days.last.toordinal(), _SHORTEST_DAYS.get(unit, 365))
    steps = [*map(date.fromordinal, numbers), days.last]
    return iter(dict.fromkeys(_label(day, unit) for day in steps))


def readable_unit(days: Days | None) -> Unit:
    """The finest unit that still gives a chart that can be read."""
    if days is None:
        return "all"
    length = (days.last - days.first).days
    fitting = (unit for unit, n in _SHORTEST_DAYS.items() if length < n * _READABLE_PERIODS)
    return next(fitting, "year")


def _label(day: date, unit: Unit) -> str:
    if unit == "week":
        return "{:04}-W{:02}".format(*day.isocalendar()[:2])
    if unit == "quarter":
        return f"{day.year:04}-Q{(day.month + 2) // 3}"
    return day.isoformat()[: {"year": 4, "month": 7}.get(unit)]
