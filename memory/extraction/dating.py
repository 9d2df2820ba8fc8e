"""From the time words of a sentence to dates, counted from the day on which it was written. Pure."""

from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from core.errors import Invalid
from core.time_phrases import TimePhrase, find_times
from memory.extraction.cues import Place, Statement, has
from memory.extraction.locating import places


class Dates(NamedTuple):
    valid_from: str | None = None
    valid_to: str | None = None


class Calendar(NamedTuple):
    today: date
    zone: ZoneInfo

    def times(self, text: str) -> list[TimePhrase]:
        return find_times(text, today=self.today, zone=self.zone)


def dates_of(statement: Statement, when: str, calendar: Calendar, *, is_past: bool) -> Dates:
    """The model's `when` only points: the phrase is read from the text, with its own preposition."""
    times = [
        time
        for time in calendar.times(statement.text)
        if not time.present and not _overlaps(time, statement.value)
    ]
    meant = [*places(when, statement.text), _clause(statement, times)]
    dates = Dates()
    for time in times:
        if not any(_overlaps(time, place) for place in meant):
            continue
        if time.ambiguous:
            raise Invalid(f"{statement.text[time.start : time.end]!r} can be read as two dates.")
        first, last = _bounds(time, statement, is_past)
        dates = Dates(dates.valid_from or first, dates.valid_to or last)
    return dates


def _overlaps(time: TimePhrase, place: Place) -> bool:
    return time.start < place[1] and place[0] < time.end


def _clause(statement: Statement, times: list[TimePhrase]) -> Place:
    """With what opens the sentence, if nothing else is said in between: "Last week I moved"."""
    first = statement.clause[0].start if statement.clause else statement.value[0]
    opening = [
        token
        for token in statement.tokens
        if token.end <= first and not any(_overlaps(time, (token.start, token.end)) for time in times)
    ]
    is_own = not any(has(kind, opening) for kind in ("speaker", "speakers_own", "join", "contrast"))
    return 0 if is_own else first, statement.tail[-1].end if statement.tail else statement.value[1]


def _bounds(time: TimePhrase, statement: Statement, is_past: bool) -> tuple[str | None, str | None]:
    if time.relation != "in":
        return time.first, time.last
    if has("expiry", [token for token in statement.tokens if token.end <= time.start][-2:]):
        return None, time.last
    # "I moved in 2019" starts something; "I lived there in 2019" says nothing of 2020.
    return time.first, time.last if is_past else None


def date_value(words: str, calendar: Calendar, *, needs_year: bool) -> str:
    times = calendar.times(f"on {words}") or calendar.times(f"in {words}")
    if len(times) != 1 or times[0].first is None or times[0].first != times[0].last:
        raise Invalid(f"{words!r} is not one date.")
    if needs_year and times[0].first[:4] not in words:
        raise Invalid(f"{words!r} names no year.")
    return times[0].first
