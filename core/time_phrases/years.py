"""Years, decades and centuries, and how to tell a year from any other number."""

from core.time_phrases.days import Unit, years
from core.time_phrases.lexicon import ABBREVIATIONS, ROMAN
from core.time_phrases.numeric import full_year
from core.time_phrases.sentence import Found, Sentence

# Without a preposition, a number further ahead than this is more likely an amount.
_YEARS_AHEAD = 30
_LAST_YEAR = 2999
_FIGURES = ("number", "figure")


def _is_counted(text: Sentence, at: int) -> bool:
    """Whether the number here measures something, or is a house's or a part of a longer one."""
    after = text[at + 1]
    if after.kind in ("measure", "bc") or after.word in ("$", "€", "£", "₽", "usd", "eur", "gbp", "rub"):
        return True
    if after.word == "per" or (after.kind == "a" and text[at + 2].kind == "unit"):
        return True
    if after.kind == "unit":
        return after.word in ("years", "лет") or after.value < Unit.QUARTER
    if after.kind in _FIGURES:
        return ":" not in after.word
    if after.kind == "-" and text.touches_previous(at + 1) and text[at + 2].kind == "word":
        return text.touches_previous(at + 2)
    return after.kind == "word" and "street" in (
        text[at + 2].kind,
        text[at + 3].kind if text.is_name(at + 2) else None,
    )


def _is_recent_and_not_round(text: Sentence, at: int) -> bool:
    return 1900 < text[at].value <= text.today.year + _YEARS_AHEAD and text[at].value % 50 != 0


def _is_labelled(text: Sentence, at: int) -> bool:
    """Whether what comes before makes the number a room's, a code's or a price."""
    before = text[at - 1]
    if before.kind == "-" and text.touches_previous(at):
        return text[at - 2].kind in ("word", "label", *_FIGURES) or not text.touches_previous(at - 1)
    if before.word in ("is", "was", ":", ".", "-", "—"):
        return text[at - 2].kind in ("label", "valued")
    if (
        before.kind == "valued"
        or ((before.kind == "of" or before.word == "number") and text[at - 2].kind == "valued")
        or before.word == "at"
    ):
        return not _is_recent_and_not_round(text, at)
    # An airline's code, as in "BA 2021".
    is_code = (
        before.kind == "word" and len(before.word) == 2 and text.text[before.start : before.end].isupper()
    )
    return before.kind in ("label", *_FIGURES) or before.word in ("/", "_", "=") or is_code


def _after_year(text: Sentence, at: int) -> int:
    is_year = text.is_unit(at, Unit.YEAR) and text[at].word not in ("years", "лет")
    return at + 1 if is_year or text[at].kind == "ad" else at


def year_of(text: Sentence, at: int) -> tuple[int, int] | None:
    """The year that completes a month, a season or a quarter, and where it ends."""
    start, at = at, text.skip(at, ".", ",", "of", "-")
    token = text[at]
    # A full stop belongs to the date only after an abbreviation.
    if text[start].kind == "." and text[start - 1].word not in ABBREVIATIONS:
        return None
    if token.kind == "shift" and text.is_unit(at + 1, Unit.YEAR):
        return text.today.year + token.value, at + 2
    if token.word == "'" and text[at + 1].kind == "number" and len(text[at + 1].word) == 2:
        return full_year(text[at + 1].value, text.today), at + 2
    if token.kind != "number" or not 100 <= token.value <= _LAST_YEAR or _is_counted(text, at):
        return None
    end = _after_year(text, at + 1)
    return (token.value, end) if token.value >= 1000 or text.is_break(end) else None


def year(text: Sentence, at: int, cue: str | None) -> Found | None:
    if text.is_unit(at, Unit.YEAR) and text[at + 1].kind == "number":
        at, cue = at + 1, "in"
    token = text[at]
    if token.kind != "number" or token.word[0] == "0":
        return None
    # "In 2019 people moved" counts nobody.
    if _is_counted(text, at) and not (cue in ("in", "since") and _is_recent_and_not_round(text, at)):
        return None
    end = _after_year(text, at + 1)
    if end > at + 1 or not token.word.isdigit():
        plausible = 100 <= token.value <= _LAST_YEAR
    elif cue in (None, "on", "by"):
        plausible = 1000 <= token.value <= text.today.year + _YEARS_AHEAD and not _is_labelled(text, at)
    else:
        plausible = (100 if text.is_break(end) else 1000) <= token.value <= _LAST_YEAR
    return Found(years(token.value), end) if plausible else None


def closing_year(text: Sentence, at: int) -> int | None:
    """The second year of "2010-12" or "2010/2011", where `at` is the first."""
    first, second = text[at], text[at + 2]
    if (first.kind, text[at + 1].kind, second.kind) != ("number", "-", "number") or first.value < 1000:
        return None
    if len(second.word) < 2:
        return None
    closing = second.value if second.value > 99 else first.value + (second.value - first.value) % 100
    return closing if closing > first.value else None


def decade(text: Sentence, at: int, cue: str | None) -> Found | None:
    apostrophe = text[at].word == "'"
    token = text[at + apostrophe]
    if token.kind != "decade":
        return None
    end = _after_year(text, at + apostrophe + 1)
    if token.value >= 1000:
        # "The 1800s" is a century, "the 2000s" a decade.
        is_century = token.value % 100 == 0 and token.value < 2000 and token.word.isascii()
        return Found(years(token.value, 100 if is_century else 10), end)
    # "In her 30s" is an age, and "30s" alone is half a minute.
    before = [text[at - back].kind for back in (1, 2, 3)]
    if not (apostrophe or before[0] == "the" or (cue and "whose" not in before)):
        return None
    return Found(years(full_year(token.value, text.today, ahead=0), 10), end)


def ordinal(text: Sentence, at: int) -> int | None:
    """The number of "2nd" or "second", or of Russian's "II" and "2"."""
    token = text[at]
    if token.kind == "ordinal":
        return token.value
    if text[at + 1].word.isascii():
        return None
    return token.value if token.kind == "number" else ROMAN.get(token.word)


def century(text: Sentence, at: int, cue: str | None) -> Found | None:
    unit = text.skip(at + 1, "-")
    if not text.is_unit(unit, Unit.CENTURY) or text[unit + 1].kind in ("bc", "ago") or text.is_name(unit + 1):
        return None
    number = ordinal(text, at)
    return Found(years((number - 1) * 100, 100), unit + 1) if number and 1 < number < 30 else None
