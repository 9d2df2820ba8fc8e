"""Dates written in figures alone."""

import re
from contextlib import suppress
from datetime import date
from zoneinfo import ZoneInfo

from core.errors import Invalid
from core.periods import day_of, read_moment
from core.time_phrases.days import Days, months, one_day, years

# How far ahead a two-digit year may lie: passports and cards run for ten years.
_YEARS_AHEAD = 15


def full_year(two_digits: int, today: date, ahead: int = _YEARS_AHEAD) -> int:
    horizon = today.year + ahead
    return horizon - (horizon - two_digits) % 100


def read_figures(word: str, today: date, zone: ZoneInfo) -> Days:
    if "t" in word:
        try:
            return one_day(day_of(read_moment(word, zone, "text"), zone))
        except Invalid as error:
            raise ValueError(word) from error
    parts = re.split(r"[-/.]", word)
    numbers = [int(part) for part in parts]
    if len(parts) == 2:
        month, year = sorted(numbers)
        return months(year, date(year, month, 1).month)
    if len(parts[0]) == 4:
        year, month, day = numbers
        # Wikidata and many databases write the parts that they do not know as zeros.
        if day == 0:
            return months(year, date(year, month, 1).month) if month else years(year)
        return one_day(date(year, month, day))
    left, right, year = numbers
    if len(parts[2]) == 2:
        year = full_year(year, today)
    readings = []
    for day, month in ((left, right), (right, left)):
        with suppress(ValueError):
            readings.append(date(year, month, day))
    if not readings:
        raise ValueError(f"{word} is not on the calendar")
    # Wherever dates are written with dots, the day comes first.
    if "." in word:
        return one_day(readings[0])
    return Days(min(readings), max(readings), ambiguous=len(set(readings)) > 1)
