"""Times counted from today."""

from datetime import date

from core.time_phrases.dates import is_surely_a_month
from core.time_phrases.days import (
    DAY,
    Days,
    Unit,
    latest,
    months,
    moved,
    one_day,
    season,
    stretch,
    unit_around,
    weekday_from,
)
from core.time_phrases.lexicon import SINGLE_UNITS
from core.time_phrases.sentence import Found, Sentence

_A_FEW = (2, 5)


def amount(text: Sentence, at: int) -> tuple[int, int, Unit, int] | None:
    """ "Three weeks" or "a few days": the least and the most that it can be, the unit, and its end."""
    at = text.skip(at, "a")
    token = text[at]
    if token.word == "полгода":
        return 6, 6, Unit.MONTH, at + 1
    if token.word == "half" and text[at + 1].kind == "a" and text.is_unit(at + 2, Unit.YEAR):
        return 6, 6, Unit.MONTH, at + 3
    least = most = 1
    if token.kind in ("number", "count", "few"):
        least, most = _A_FEW if token.kind == "few" else (token.value, token.value)
        at = text.skip(at + 1, "of")
    elif token.word not in SINGLE_UNITS:
        return None
    if text[at].kind != "unit" or text.is_unit(at, Unit.HALF):
        return None
    return least, most, Unit(text[at].value), at + 1


def counted(day: date, least: int, most: int, unit: Unit) -> Days:
    """The days, weeks, months or years that lie so many units from a day."""
    if unit is Unit.WEEKEND and least > 0 and day.weekday() < 5:
        least, most = least - 1, most - 1
    # "A decade ago" is one year, not ten.
    around = min(unit, Unit.YEAR)
    one, other = (unit_around(moved(day, unit, count), around) for count in (least, most))
    return Days(min(one.first, other.first), max(one.last, other.last), one.precision)


def named_day(text: Sentence, at: int, cue: str | None) -> Found | None:
    token = text[at]
    if token.kind == "now" or (token.kind == "present" and cue == "range"):
        return Found(Days(text.today, text.today, present=True), at + 1)
    # "USA Today" is a newspaper.
    if token.kind != "today" or (text.is_capitalised(at) and text.is_name(at - 1)):
        return None
    day = text.today + DAY * token.value
    return Found(Days(day, day, present=token.word in ("today", "сегодня")), text.skip(at + 1, "hours"))


def distance(text: Sentence, at: int, cue: str | None) -> Found | None:
    """ "Three years ago", "two weeks from now" and "через месяц"."""
    ahead = text[at].kind == "через"
    if not (stated := amount(text, at + ahead)):
        return None
    least, most, unit, end = stated
    if text[end].kind == "ago":
        return Found(counted(text.today, -least, -most, unit), end + 1)
    if text[end].kind == "before" and text[end + 1].word == "last" and text.is_break(end + 2):
        return Found(unit_around(text.today, unit, -2), end + 2)
    promised = text[at - 1].word == "in" and text.future_from < at and text[at].kind != "unit"
    from_now = text[end].word == "from" and text[end + 1].word in ("now", "today")
    if (
        from_now
        or text[end].kind == "hence"
        or ((ahead or promised) and text[end].kind not in ("after", "of"))
    ):
        return Found(counted(text.today, least, most, unit), text.skip(end + 2 * from_now, "hence"))
    return None


def rolling(text: Sentence, at: int, cue: str | None) -> Found | None:
    """ "The past year" and "the next 30 days", which end or start today."""
    token = text[at]
    if token.kind not in ("past", "shift") or text[at - 1].kind == "whose":
        return None
    if not (stated := amount(text, at + 1)):
        return None
    _, most, unit, end = stated
    several = end > at + 2 or token.word.startswith("ближайш")
    # "The last year he played" and "the next day" are not counted from today.
    definite = text[at - 1].kind == "the" and cue and unit > Unit.WEEKEND and token.value
    if not (token.kind == "past" or (several and token.value) or definite):
        return None
    if text[end].kind in ("of", "before", "after") or (token.word.startswith("последн") and not cue):
        return None
    far = moved(text.today, unit, most if token.value > 0 else -most)
    return Found(Days(min(far, text.today), max(far, text.today)), end)


def shifted(text: Sentence, at: int, cue: str | None) -> Found | None:
    """ "Last week", "this summer", "next May" and "last Friday"."""
    shift, noun, today = text[at].value, text[at + 1], text.today
    if text[at].kind != "shift" or text[at + 2].kind == "of":
        return None
    if text[at - 1].kind == "whose" or (text[at - 1].kind == "the" and shift):
        return None
    if noun.kind == "unit" and noun.value not in (Unit.DAY, Unit.HALF):
        return Found(unit_around(today, Unit(noun.value), shift), at + 2)
    if noun.kind == "weekday":
        if shift:
            direction = 1 if shift > 0 else -1
            day = weekday_from(today + DAY * direction, noun.value, direction) + DAY * 7 * (shift - direction)
        else:
            day = unit_around(today, Unit.WEEK).first + DAY * noun.value
        return Found(one_day(day), text.skip(at + 2, "hours"))
    if noun.kind == "season" or (noun.kind == "month" and is_surely_a_month(text, at + 1, at + 2, "in")):
        return Found(_yearly(noun.kind, noun.value, shift, today), at + 2)
    return None


def _yearly(kind: str, value: int, shift: int, today: date) -> Days:
    def of_year(year: int) -> Days:
        return season(year, value) if kind == "season" else months(year, value)

    begun = latest(of_year, today)
    if shift > 0:
        return of_year(begun.last.year + 1)
    if shift < 0:
        return of_year(begun.last.year + shift + (begun.last < today))
    # From July on, "this winter" is the one to come.
    return of_year(today.year + (kind == "season" and value == 12 and today.month > 6))


def weekday(text: Sentence, at: int, cue: str | None) -> Found | None:
    token = text[at]
    if not cue or text.is_name(at + 1):
        return None
    if token.kind == "weekday":
        day = weekday_from(text.today, token.value, -1)
        return Found(Days(day, day, recurs=Unit.WEEK), text.skip(at + 1, "hours"))
    if token.word == "weekend" and text[at - 1].kind == "the" and text[at + 1].kind != "of":
        saturday = weekday_from(text.today, 5, -1)
        return Found(stretch(saturday, Unit.DAY, 2), at + 1)
    return None
