"""When a fact holds."""

from datetime import UTC, datetime

import pytest


def test_each_date_gets_the_value_of_its_time(owner):
    owner.fact("city", "Turin", valid_from="2011-09-01", valid_to="2015-06-30")
    owner.fact("city", "Ghent", valid_from="2015-07-01")
    assert owner.answer("city", at="2011-08-31") == "unknown"
    assert owner.answer("city", at="2015-06-30T23:59:59.999999Z") == ["Turin"]
    assert owner.answer("city", at="2015-07-01") == ["Ghent"]
    assert owner.resolve("city")["rule"] is None


def test_a_permit_holds_on_its_last_day_and_is_expired_on_the_next(owner):
    permit = owner.fact("residence_permit", "RP-40", valid_from="2019-02-01", valid_to="2024-01-31")
    assert owner.answer("residence_permit", at="2024-01-31") == ["RP-40"]
    reply = owner.resolve("residence_permit", at="2024-02-01")
    assert (reply["outcome"], reply["facts"], reply["last"]["id"]) == ("expired", [], permit["id"])
    assert "ended_by" not in reply["last"]


@pytest.mark.parametrize(
    ("valid_to", "last", "after"),
    [
        ("2020", "2020-12-31T23:59:59Z", "2021"),
        ("2020-02", "2020-02-29T23:59:59Z", "2020-03"),
        ("2020-02-10T08:30:00Z", "2020-02-10T08:29:59Z", "2020-02-10T08:30:00Z"),
    ],
)
def test_an_end_keeps_its_precision_and_only_a_timestamp_is_exclusive(owner, valid_to, last, after):
    fact = owner.fact("city", "Turin", valid_from="2019-05", valid_to=valid_to)
    assert (fact["valid_from"], fact["valid_to"]) == ("2019-05", valid_to)
    assert owner.answer("city", at=last) == ["Turin"]
    assert owner.answer("city", at=after) == "expired"


def test_a_date_is_a_day_in_the_dimensions_time_zone(operator):
    owner = operator.new_dimension("kiri", timezone="Pacific/Auckland")
    owner.fact("city", "Nelson", valid_from="2021-01-10", valid_to="2021-01-10")
    assert owner.answer("city", at="2021-01-09T10:59:59Z") == "unknown"
    assert owner.answer("city", at="2021-01-09T11:00:00Z") == ["Nelson"]
    assert owner.answer("city", at="2021-01-10T11:00:00Z") == "expired"


def test_an_undated_fact_starts_on_the_day_it_was_recorded(owner):
    fact = owner.fact("diet", "kosher", recorded_at="2023-11-20T18:00:00Z")
    assert fact["valid_from"] == "2023-11-20"
    assert owner.answer("diet", at="2023-11-19") == "unknown"
    assert owner.answer("diet", at="2023-11-20") == ["kosher"]


def test_a_fact_is_recorded_now_unless_it_says_when_and_never_in_the_future(owner):
    before = datetime.now(UTC)
    assert before <= datetime.fromisoformat(owner.fact("diet", "kosher")["recorded_at"]) <= datetime.now(UTC)
    assert owner.fact("diet", "halal", recorded_at="2999", status=422)["field"] == "recorded_at"


def test_the_start_stays_open_if_the_end_was_already_past(owner):
    fact = owner.fact("travel_insurance", "TI-9", valid_to="2018-08-31", recorded_at="2022-01-01")
    assert fact["valid_from"] is None
    assert owner.answer("travel_insurance", at="2001") == ["TI-9"]
    assert owner.answer("travel_insurance", at="2018-09-01") == "expired"


def test_a_timeless_fact_has_always_held(owner):
    owner.fact("date_of_birth", "1988-04-12")
    assert owner.answer("date_of_birth", at="1990") == ["1988-04-12"]


def test_a_future_change_is_not_current(owner):
    owner.fact("employer", "Initech", valid_from="2017")
    owner.change("employer", "Hooli", valid_from="2300-03-01")
    assert owner.answer("employer") == owner.answer("employer", at="2300-02-28") == ["Initech"]
    assert owner.answer("employer", at="2300-03-01") == ["Hooli"]


def test_a_note_takes_the_end_of_the_licence_that_it_mentions(owner):
    note = owner.fact("driving_licence", "DL-5", recorded_at="2021-06-01")
    owner.fact("driving_licence", "DL-5", kind="document_scan", valid_from="2012", valid_to="2022-05-14")
    assert owner.answer("driving_licence", at="2022-05-14") == ["DL-5"]
    assert owner.answer("driving_licence", at="2022-05-15") == "expired"
    assert owner.get(f"facts/{note['id']}")["valid_to"] == "2022-05-14"


def test_a_weaker_source_lends_no_end(owner):
    owner.fact("driving_licence", "DL-5", kind="email", valid_from="2021")
    owner.fact("driving_licence", "DL-5", kind="assistant", valid_from="2012", valid_to="2022")
    assert owner.answer("driving_licence") == ["DL-5"]


def test_the_year_9999_means_no_end(owner):
    assert owner.fact("city", "Turin", valid_from="2020", valid_to="9999-12-31")["valid_to"] == "9999-12-31"
    assert owner.answer("city", at="9998-12-31") == ["Turin"]
    assert [period["valid_to"] for period in owner.list("timeline", attribute="city")] == [None]
