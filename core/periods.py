"""Years, months, days and timestamps, and the half-open ranges that they stand for."""

import re
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from core.errors import Invalid

TICK = timedelta(microseconds=1)

_CALENDAR = re.compile(r"(\d{4})(?:-(\d{1,2})(?:-(\d{1,2}))?)?", re.ASCII)
# A query string turns the plus of an offset into a space.
_TIMESTAMP = re.compile(
    r"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?)(Z|[ +-]\d\d(?::?\d\d)?)?", re.ASCII
)
# Many systems write "never" as a date in this year.
_NEVER = 9999


class Stamp(NamedTuple):
    """A time as someone stated it."""

    text: str
    first: datetime
    # Where a range that ends with this stamp ends: after the last day, or at the very timestamp.
    after: datetime | None


class Span(NamedTuple):
    """A half-open range of time. None is open."""

    start: datetime | None
    end: datetime | None

    @property
    def literal(self) -> str:
        """The range as PostgreSQL reads it."""
        return f"[{_bound(self.start)},{_bound(self.end)})"


@lru_cache(maxsize=65536)
def _bound(moment: datetime | None) -> str:
    return show_timestamp(moment) if moment else ""


def first_moment(day: date, zone: ZoneInfo) -> datetime:
    # Right on days when the clocks skip or repeat midnight too, where PostgreSQL takes the later one.
    return datetime.combine(day, time(), zone).astimezone(UTC)


def day_of(moment: datetime, zone: ZoneInfo) -> date:
    return moment.astimezone(zone).date()


@lru_cache(maxsize=65536)
def read_stamp(text: str, zone: ZoneInfo, field: str) -> Stamp:
    try:
        if match := _CALENDAR.fullmatch(text):
            stamp = _calendar_stamp([int(part) for part in match.groups() if part], zone)
        elif match := _TIMESTAMP.fullmatch(text.upper()):
            moment = datetime.fromisoformat(match[1] + (match[2] or "").replace(" ", "+"))
            moment = moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
            stamp = Stamp(show_timestamp(moment), moment, moment if moment.year < _NEVER else None)
        else:
            raise Invalid(
                f"{text!r} is not a date. Write 2021, 2021-03, 2021-03-31 or 2021-03-31T09:00:00Z.",
                field=field,
            )
        # Both edges of the calendar must survive a move to any other time zone.
        stamp.first - timedelta(days=2)
    except (ValueError, OverflowError) as error:
        raise Invalid(f"{text!r} is not on the calendar: {error}.", field=field) from None
    return stamp


def _calendar_stamp(parts: list[int], zone: ZoneInfo) -> Stamp:
    first = date(*[*parts, 1, 1][:3])
    text = first.isoformat()[: 1 + 3 * len(parts)]
    if first.year == _NEVER:
        return Stamp(text, first_moment(first.replace(month=1, day=1), zone), None)
    if len(parts) == 1:
        following = first.replace(year=first.year + 1)
    elif len(parts) == 2:
        following = (first + timedelta(days=31)).replace(day=1)
    else:
        following = first + timedelta(days=1)
    return Stamp(text, first_moment(first, zone), first_moment(following, zone))


@lru_cache(maxsize=65536)
def read_moment(text: str, zone: ZoneInfo, field: str) -> datetime:
    """The first moment of a stated time."""
    stamp = read_stamp(text, zone, field)
    if stamp.after is None:
        raise Invalid(f"{text!r} is too far ahead. Use a year before {_NEVER}.", field=field)
    return stamp.first


def read_span(
    start: str | None, end: str | None, zone: ZoneInfo, fields: tuple[str, str] = ("valid_from", "valid_to")
) -> Span:
    first = read_moment(start, zone, fields[0]) if start else None
    after = read_stamp(end, zone, fields[1]).after if end else None
    if first and after and after <= first:
        raise Invalid(
            f"The period would end ({end}) before it starts ({start}). Swap or correct the two.",
            field=fields[1],
        )
    return Span(first, after)


def canonical(text: str | None, zone: ZoneInfo, field: str) -> str | None:
    """A stated time as it is stored and shown: at its own precision, and in UTC if a timestamp."""
    return read_stamp(text, zone, field).text if text else None


def show_timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")


def show_start(moment: datetime, zone: ZoneInfo) -> str:
    """The day that starts at this moment, or else the timestamp."""
    day = day_of(moment, zone)
    return day.isoformat() if first_moment(day, zone) == moment else show_timestamp(moment)


def show_end(moment: datetime, zone: ZoneInfo) -> str:
    """The last day of a range that ends at this moment, or else the timestamp."""
    if first_moment(day_of(moment, zone), zone) == moment:
        return day_of(moment - TICK, zone).isoformat()
    return show_timestamp(moment)
