"""Times named by the calendar: days, months, seasons and quarters."""

import re
from collections.abc import Callable
from datetime import date

from core.time_phrases.days import Days, latest, months, one_day, season
from core.time_phrases.lexicon import DOUBTFUL_MONTHS
from core.time_phrases.numeric import read_figures
from core.time_phrases.sentence import Found, Sentence
from core.time_phrases.years import closing_year, year_of

# "A letter from April" and "a gift for June" are about people; "in April" and "mid-June" are not.
_SURE_CUES = ("in", "since", "until", "part", "range")

_ISO_DATE = re.compile(r"(?:19|20)\d\d-\d\d\b")


def _dated(text: Sentence, at: int, of_year: Callable[[int], Days], *, needs_year: bool) -> Found | None:
    if stated := year_of(text, at):
        return Found(of_year(stated[0]), stated[1])
    return None if needs_year else Found(latest(of_year, text.today), at)


def is_day(text: Sentence, at: int) -> bool:
    return text[at].kind in ("number", "ordinal") and 1 <= text[at].value <= 31


def is_surely_a_month(text: Sentence, at: int, end: int, cue: str | None) -> bool:
    """Whether the month at `at`, in a phrase with no year that stops at `end`, is not a name or a verb."""
    if text[end].word == "'s" or (end == at + 1 and text.is_name(end)):
        return False
    # Russian writes months in lower case, and Марта and Август are people.
    if not text[at].word.isascii():
        return not text.is_capitalised(at) or cue == "in" or text.text.isupper()
    if text[at].word not in DOUBTFUL_MONTHS or text.is_break(end):
        return True
    return cue in _SURE_CUES and (text.is_capitalised(at) or text[at].word not in ("may", "march"))


def figures(text: Sentence, at: int, cue: str | None) -> Found | None:
    if text[at].kind != "date" or text[at + 1].kind == "measure":
        return None
    # "Version 1.2.24" is no date, but no label makes a number of 2021-03-04.
    if text[at - 1].kind == "label" and not _ISO_DATE.match(text[at].word):
        return None
    end = at + 1 + (text[at + 1].word in ("г", "года"))
    return Found(read_figures(text[at].word, text.today, text.zone), end)


def day(text: Sentence, at: int, cue: str | None) -> Found | None:
    """ "5 March 2021", "the 5th of March", "March 5, 2021", and runs such as "5-7 March"."""
    month_first = text[at].kind == "month"
    first = text.skip(at + 1, ".", ",", "the", "-") if month_first else at
    if not is_day(text, first) or (text[at - 1].kind == "label" and not month_first):
        return None
    joins = ("-", "to", "until", "по", "до", "and" if cue == "between" else "-")
    last = first + 2 if text[first + 1].kind in joins and is_day(text, first + 2) else first
    if month_first:
        # In "March 5 to 7 April" the second number has a month of its own.
        if text[last + 1].kind == "month" or text[last].value < text[first].value:
            last = first
        month, end = at, last + 1
    else:
        month = text.skip(last + 1, "of", "-")
        end = month + 1
    if text[month].kind != "month" or (month_first and text[end].kind == "measure"):
        return None

    def of_year(year: int) -> Days:
        start, finish = (date(year, text[month].value, text[index].value) for index in (first, last))
        return Days(start, finish) if start < finish else one_day(finish)

    in_words = text[first].word.isalpha() and text[first + 1].kind != "of" and text[first].word.isascii()
    is_verb = text[month].word in ("may", "march") and not (month and text.is_capitalised(month))
    doubtful = (is_verb or in_words) and not (cue and (month_first or is_verb) and text.is_break(end))
    doubtful = doubtful and not (text[end].kind in ("edge", "mark", ".") and not in_words)
    # "In May, 5 came" and "Theresa May 5 years ago".
    counts = month_first and (text[at + 1].kind == "," or text[end].kind == "unit")
    counts = counts or (month_first and not cue and text.is_name(at - 1))
    return _dated(text, end, of_year, needs_year=doubtful or counts)


def month(text: Sentence, at: int, cue: str | None) -> Found | None:
    token = text[at]
    if token.kind != "month":
        return None
    doubtful = token.word in DOUBTFUL_MONTHS
    # "Theresa May, 2017".
    if doubtful and not cue and text.is_name(at - 1):
        return None
    vouched = cue in (*_SURE_CUES, "before", "after") or (cue is not None and not doubtful)
    # "In the march" is a walk.
    vouched = vouched and text[at - 1].kind != "the" and is_surely_a_month(text, at, at + 1, cue)
    return _dated(text, at + 1, lambda year: months(year, token.value), needs_year=not vouched)


def named_season(text: Sentence, at: int, cue: str | None) -> Found | None:
    token = text[at]
    if token.kind != "season":
        return None
    opening = text.skip(at + 1, "of")
    if token.value == 12 and closing_year(text, opening) == text[opening].value + 1:
        return Found(season(text[opening].value + 1, 12), opening + 3)
    # "In summer" is a habit, and "after the fall" an accident.
    vouched = cue in ("since", "until", "before", "after", "part", "range") and token.word != "fall"
    needs_year = not (vouched and text.is_break(at + 1) and text[at + 1].kind != "of")
    return _dated(text, at + 1, lambda year: season(year, token.value), needs_year=needs_year)


def quarter(text: Sentence, at: int, cue: str | None) -> Found | None:
    """ "Q1 2021", "2021 Q1" and "H2"."""
    year_first = text[at].kind == "number" and 1900 <= text[at].value <= 2999
    name = text.skip(at + 1, "-") if year_first else at
    if text[name].kind not in ("quarter", "half"):
        return None
    size = 3 if text[name].kind == "quarter" else 6

    def of_year(year: int) -> Days:
        return months(year, (text[name].value - 1) * size + 1, size)

    if year_first:
        return Found(of_year(text[at].value), name + 1)
    return _dated(text, at + 1, of_year, needs_year=cue is None)
