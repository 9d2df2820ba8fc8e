"""Runs of calendar days. Whatever is off the calendar raises ValueError or OverflowError."""

from collections.abc import Callable
from datetime import date, timedelta
from enum import IntEnum
from typing import NamedTuple

DAY = timedelta(days=1)


class Precision(IntEnum):
    """How many characters of an ISO date a stamp keeps."""

    YEAR = 4
    MONTH = 7
    DAY = 10

    def stamp(self, day: date) -> str:
        return day.isoformat()[:self]


class Unit(IntEnum):
    DAY = 0
    WEEKEND = 1
    WEEK = 2
    MONTH = 3
    QUARTER = 4
    HALF = 5
    YEAR = 6
    DECADE = 7
    CENTURY = 8


_MONTHS_IN = {
    Unit.MONTH: 1,
    Unit.QUARTER: 3,
    Unit.HALF: 6,
    Unit.YEAR: 12,
    Unit.DECADE: 120,
    Unit.CENTURY: 1200,
}


class Days(NamedTuple):
    """From one day to another, both included."""

    first: date
    last: date
    precision: Precision = Precision.DAY
    # How often a time recurs if the text does not say which one it means: "May" does every year.
    recurs: Unit | None = None
    ambiguous: bool = False
    present: bool = False


def one_day(day: date) -> Days:
    return Days(day, day)


def _month_start(year: int, month: int) -> date:
    years, month = divmod(month - 1, 12)
    return date(year + years, month + 1, 1)


def months(year: int, month: int, count: int = 1) -> Days:
    """Whole months. `month` may run over either end of the year."""
    first = _month_start(year, month)
    precision = Precision.YEAR if first.month == 1 and count % 12 == 0 else Precision.MONTH
    return Days(first, _month_start(year, month + count) - DAY, precision)


def years(year: int, count: int = 1) -> Days:
    return months(year, 1, 12 * count)


def season(year: int, first_month: int) -> Days:
    """A winter belongs to the year of its January."""
    return months(year, first_month % 12, 3)


def moved(day: date, unit: Unit, count: int) -> date:
    if unit not in _MONTHS_IN:
        return day + DAY * count * (1 if unit is Unit.DAY else 7)
    month = months(day.year, day.month + count * _MONTHS_IN[unit])
    return month.first.replace(day=min(day.day, month.last.day))


def unit_around(day: date, unit: Unit, shift: int = 0) -> Days:
    """The calendar's week, month or year that holds a day, or the one `shift` away from it."""
    day = moved(day, unit, shift)
    if unit is Unit.DAY:
        return one_day(day)
    if size := _MONTHS_IN.get(unit):
        return months(0, (day.year * 12 + day.month - 1) // size * size + 1, size)
    sunday = day + DAY * (6 - day.weekday())
    return Days(sunday - DAY * (6 if unit is Unit.WEEK else 1), sunday)


def stretch(day: date, unit: Unit, count: int) -> Days:
    """So many units that start on a day or, if `count` is negative, end on it."""
    if count < 0:
        return Days(moved(day + DAY, unit, count), day)
    return Days(day, moved(day, unit, count) - DAY)


def weekday_from(day: date, weekday: int, direction: int) -> date:
    """The nearest such weekday, looking back or ahead from a day that counts too."""
    return day + DAY * direction * ((weekday - day.weekday()) * direction % 7)


def latest(of_year: Callable[[int], Days], today: date) -> Days:
    """The latest of a yearly time that has begun."""
    # A 29 February can be eight years back.
    for year in range(today.year + 1, today.year - 9, -1):
        try:
            days = of_year(year)
        except ValueError:
            continue
        if days.first <= today:
            return days._replace(recurs=Unit.YEAR)
    raise ValueError("no year has such a day")


def part(whole: Days, index: int, count: int) -> Days:
    """One of `count` nearly equal parts, cut at whole years or months where there are enough of them."""
    first, last = whole.first, whole.last
    month_count = (last.year - first.year) * 12 + last.month - first.month + 1
    if whole.precision is Precision.YEAR and month_count >= 12 * count:
        start, size = _share(month_count // 12, index, count)
        cut = years(first.year + start, size)
    elif whole.precision is not Precision.DAY and month_count >= count:
        start, size = _share(month_count, index, count)
        cut = months(first.year, first.month + start, size)
    else:
        start, size = _share((last - first).days + 1, index, count)
        cut = stretch(first + DAY * start, Unit.DAY, max(size, 1))
    return whole._replace(first=cut.first, last=cut.last, precision=cut.precision)


def _share(total: int, index: int, count: int) -> tuple[int, int]:
    start = total * index // count
    return start, total * (index + 1) // count - start
