"""Reads one time at a place in a text, and the times that are built on another.

A rule takes the text, a token's index and a cue: the kind of the preposition before it, if any, which
vouches for a reading that would be too bold alone.
"""

from collections.abc import Callable

from core.time_phrases import dates, relative, years
from core.time_phrases.days import (
    DAY,
    Days,
    Precision,
    Unit,
    one_day,
    part,
    stretch,
    unit_around,
    weekday_from,
)
from core.time_phrases.days import years as whole_years
from core.time_phrases.sentence import Found, Sentence

Rule = Callable[[Sentence, int, str | None], Found | None]

# "The end of the first week of May" is three deep. The limit keeps a hostile text off the stack.
_DEPTH = 4
_PARTS = {Unit.HALF: 2, Unit.QUARTER: 4}


def read_time(text: Sentence, at: int, cue: str | None, depth: int = _DEPTH) -> Found | None:
    at = text.skip(at, "the")
    kind = text[at].kind
    if depth:
        for compound in _COMPOUNDS.get(kind, ()):
            if found := compound(text, at, depth - 1):
                return found
    for rule in _RULES.get(kind, ()):
        if found := rule(text, at, cue):
            return found
    return None


def _third(text: Sentence, at: int, depth: int) -> Found | None:
    """ "Early 2021", "mid-March" and "the end of last year"."""
    inner = text.skip(at + 1, "-", "of", "in")
    whole = read_time(text, inner, "part", depth)
    if not whole and text.is_unit(unit := text.skip(inner, "the"), Unit.YEAR) and text.is_break(unit + 1):
        whole = None if text[unit + 1].kind == "of" else Found(whole_years(text.today.year), unit + 1)
    # "Did it start in 2021" has a verb, not a part.
    is_verb = text[at].word in ("start", "end", "beginning") and text[at + 1].kind != "of"
    if not whole or is_verb or whole.days.first == whole.days.last:
        return None
    return Found(part(whole.days, text[at].value, 3), whole.end)


def _numbered(text: Sentence, at: int, depth: int) -> Found | None:
    """ "The first week of May", "the last Friday of June" and "во втором квартале 2021 года"."""
    noun = text[at + 1]
    is_last = text[at].word == "last" or text[at].kind == "past"
    number = -1 if is_last else years.ordinal(text, at)
    if not number or noun.kind not in ("unit", "weekday") or text.is_unit(at + 1, Unit.CENTURY):
        return None
    inner = text.skip(at + 2, ".", "of")
    # "Last week in May" names a place as often as a time, but "the last week in May" does not.
    inner = text.skip(inner, "in") if text[at - 1].kind == "the" else inner
    whole = read_time(text, inner, "part" if inner > at + 2 or not noun.word.isascii() else None, depth)
    if not whole or (noun.word.isascii() and inner == at + 2 and noun.value not in _PARTS):
        return None
    # "The last days of May" are about a week.
    days = _nth(whole.days, number, noun.kind, Unit.WEEK if noun.word in ("days", "дни") else noun.value)
    if not whole.days.first <= days.first <= whole.days.last:
        raise ValueError("there are not so many")
    return Found(days._replace(last=min(days.last, whole.days.last), recurs=whole.days.recurs), whole.end)


def _nth(whole: Days, number: int, kind: str, value: int) -> Days:
    """The last one if `number` is -1."""
    if kind == "weekday" or value == Unit.WEEKEND:
        weekday, length = (value, 1) if kind == "weekday" else (5, 2)
        if number < 0:
            return stretch(weekday_from(whole.last, weekday, -1), Unit.DAY, length)
        return stretch(weekday_from(whole.first, weekday, 1) + DAY * 7 * (number - 1), Unit.DAY, length)
    unit = Unit(value)
    if count := _PARTS.get(unit):
        return part(whole, count - 1 if number < 0 else number - 1, count)
    if number < 0:
        return stretch(whole.last, unit, -1)
    return stretch(stretch(whole.first, unit, number - 1).last + DAY, unit, 1)


def _beside(text: Sentence, at: int, depth: int) -> Found | None:
    """ "The week before 9 June", "two days after 5 May" and "the Friday before 15 July"."""
    is_last = text[at].word == "last"
    at += is_last
    is_weekday = text[at].kind == "weekday"
    stated = (
        (1, 1, Unit.DAY, at + 1) if is_weekday else relative.amount(text, at + (text[at].kind == "через"))
    )
    if not stated or text[stated[3]].kind not in ("before", "до", "after"):
        return None
    least, most, unit, end = stated
    # "Which year after 2010" asks for a year, and names none.
    if end == at + 1 and text[at].word.isascii() and text[at - 1].kind != "the" and not is_last:
        return None
    if not (anchor := read_time(text, end + 1, "part", depth)):
        return None
    sign = 1 if text[end].kind == "after" else -1
    edge = anchor.days.last if sign > 0 else anchor.days.first
    if is_weekday:
        days = one_day(weekday_from(edge + DAY * sign, text[at].value, sign))
    elif unit is Unit.WEEK or (most == 1 and unit > Unit.WEEK and anchor.days.precision is Precision.DAY):
        near, far = (stretch(edge + DAY * sign, unit, sign * count) for count in (least - 1, most))
        days = Days(near.last + DAY, far.last) if sign > 0 else Days(far.first, near.first - DAY)
        if least == 1:
            days = far
    else:
        days = relative.counted(edge, sign * least, sign * most, unit)
    return Found(days._replace(ambiguous=anchor.days.ambiguous), anchor.end)


def _apposed(text: Sentence, at: int, depth: int) -> Found | None:
    """ "Friday, 9 June", "Friday last week", "the week of 5 June" and "the month of May"."""
    token, inner = text[at], text.skip(at + 1, ",", "of")
    if token.kind == "unit" and (text[at + 1].kind != "of" or text[at - 1].kind != "the"):
        return None
    if not (found := read_time(text, inner, "part" if token.kind == "unit" else None, depth)):
        return None
    first, last = found.days[:2]
    if token.kind == "weekday":
        if (last - first).days == 6:
            return Found(one_day(weekday_from(first, token.value, 1)), found.end)
        return found if first == last else None
    if first == last and token.value in (Unit.WEEK, Unit.WEEKEND):
        return Found(unit_around(first, Unit(token.value)), found.end)
    return found


_COMPOUNDS: dict[str, tuple[Callable[[Sentence, int, int], Found | None], ...]] = {
    "part": (_third,),
    "ordinal": (_numbered,),
    "shift": (_beside, _numbered),
    "past": (_numbered,),
    "word": (_numbered,),
    # The numeral I is also the pronoun.
    "clause": (_numbered,),
    "number": (_beside, _numbered),
    "weekday": (_beside, _apposed),
    "unit": (_beside, _apposed),
    **dict.fromkeys(("count", "few", "a", "через"), (_beside,)),
}
_RULES: dict[str, tuple[Rule, ...]] = {
    "date": (dates.figures,),
    "number": (dates.day, dates.quarter, relative.distance, years.century, years.year),
    "ordinal": (dates.day, years.century),
    "month": (dates.day, dates.month),
    "season": (dates.named_season,),
    "quarter": (dates.quarter,),
    "half": (dates.quarter,),
    "decade": (years.decade,),
    "mark": (years.decade,),
    "word": (years.century,),
    "unit": (relative.distance, years.year, relative.weekday),
    "weekday": (relative.weekday,),
    "shift": (relative.rolling, relative.shifted),
    "past": (relative.rolling,),
    **dict.fromkeys(("count", "few", "a", "через"), (relative.distance,)),
    **dict.fromkeys(("now", "today", "present"), (relative.named_day,)),
}
# The kinds of token that a time can start with. Of plain words, only a Roman numeral does.
OPENERS = frozenset([*_COMPOUNDS, *_RULES, "the"]) - {"word", "clause"}
