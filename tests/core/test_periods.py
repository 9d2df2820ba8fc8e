from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from core.errors import Invalid
from core.periods import canonical, read_moment, read_span, show_end, show_start

LONDON = ZoneInfo("Europe/London")


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "zone", "start", "end"),
    [
        ("2020", "UTC", "2020-01-01", "2021-01-01"),
        ("2020-02", "UTC", "2020-02-01", "2020-03-01"),
        ("2020-12", "Asia/Kathmandu", "2020-11-30T18:15", "2020-12-31T18:15"),
        ("2021-03-28", "Europe/London", "2021-03-28T00:00", "2021-03-28T23:00"),
        # Midnight is skipped, and then it comes twice.
        ("2018-11-04", "America/Sao_Paulo", "2018-11-04T03:00", "2018-11-05T02:00"),
        ("2020-11-01", "America/Havana", "2020-11-01T04:00", "2020-11-02T05:00"),
    ],
)
def test_a_day_month_or_year_runs_from_its_first_moment_to_that_of_the_next(text, zone, start, end):
    zone = ZoneInfo(zone)
    span = read_span(text, text, zone)
    assert span == (utc(start), utc(end))
    assert show_start(span.start, zone).startswith(text)
    assert show_end(span.end, zone).startswith(text)


@pytest.mark.parametrize(
    "text",
    [
        "2021-07-01T09:00:00Z",
        "2021-07-01t09:00z",
        "2021-07-01 10:00",
        "2021-07-01T14:30+05:30",
        "2021-07-01T11:00 02:00",
    ],
)
def test_a_timestamp_is_local_unless_it_has_an_offset_and_is_shown_in_utc(text):
    moment = read_moment(text, LONDON, "at")
    assert moment == utc("2021-07-01T09:00")
    shown = {canonical(text, LONDON, "at"), show_start(moment, LONDON), show_end(moment, LONDON)}
    assert shown == {"2021-07-01T09:00:00Z"}


@pytest.mark.parametrize(
    "text",
    [
        "21",
        "2021-13",
        "2021-02-29",
        "01/02/2021",
        "２０２１",
        "2021-01-01T25:00",
        "2021-01-01T09:00+99",
        "0001",
        "9999",
    ],
)
def test_what_is_not_a_moment_is_refused_under_its_fields_name(text):
    with pytest.raises(Invalid, match=r"^known_at: "):
        read_moment(text, LONDON, "known_at")


def test_a_period_may_be_open_but_not_empty():
    assert read_span(None, None, LONDON) == read_span(None, "9999-12-31", LONDON) == (None, None)
    with pytest.raises(Invalid, match=r"^valid_to: "):
        read_span("2021-02-01", "2021-01", LONDON)
