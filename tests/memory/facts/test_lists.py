"""Facts, timelines, conflicts and what is expiring."""

from datetime import UTC, datetime, timedelta


def in_days(days):
    return (datetime.now(UTC) + timedelta(days=days)).date().isoformat()


def periods(api, attribute, **parameters):
    found = api.list("timeline", attribute=attribute, **parameters)
    return [(each["valid_from"], each["valid_to"], each["value"]) for each in found]


def test_a_next_link_reaches_the_hundred_and_first_fact(owner):
    facts = [{"attribute": ("pet", "hobby")[n % 2], "value": f"v{n}", "id": f"a/{n} &+%"} for n in range(101)]
    owner.post("facts/batch", facts=facts)
    assert len(owner.get("facts")["results"]) == 100
    everything = owner.get("facts", limit=1000)
    assert everything["next"] is None
    assert {fact["value"] for fact in everything["results"]} == {fact["value"] for fact in facts}
    assert owner.list("facts") == owner.list("facts", limit=17) == everything["results"]


def test_facts_are_filtered_by_entity_attribute_and_source_and_a_misspelt_filter_is_an_error(owner):
    owner.post("entities", id="bo", name="Bo Lee")
    owner.fact("city", "Turin", source={"id": "lease", "kind": "document_scan"})
    owner.fact("city", "Ghent", entity="bo")
    owner.fact("pet", "cat")
    for only, values in [
        ({"entity": "bo lee"}, ["Ghent"]),
        ({"attribute": "city"}, ["Turin", "Ghent"]),
        ({"source": "lease"}, ["Turin"]),
    ]:
        assert [fact["value"] for fact in owner.list("facts", **only)] == values
    assert "Did you mean 'attribute'" in owner.get("facts", atribute="city", status=422)["detail"]
    assert owner.get("facts", attribute="citty", status=422)["field"] == "attribute"
    assert owner.get("facts", source="nowhere", status=422)["field"] == "source"
    assert owner.get("facts", cursor="nothing", status=422)["field"] == "cursor"


def test_a_timeline_shows_the_winner_period_by_period_with_gaps_and_ties(owner):
    owner.fact("city", "Turin", valid_from="2010", valid_to="2015")
    owner.fact("city", "Kyoto", kind="document_scan", valid_from="2012-04", valid_to="2012-06")
    owner.post("facts/batch", facts=[{"attribute": "city", "value": v, "valid_from": "2018"} for v in "AB"])
    assert periods(owner, "city") == periods(owner, "city", limit=1)
    assert periods(owner, "city") == [
        ("2010-01-01", "2012-03-31", "Turin"),
        ("2012-04-01", "2012-06-30", "Kyoto"),
        ("2012-07-01", "2015-12-31", "Turin"),
        ("2018-01-01", None, None),
    ]
    (tie,) = owner.list("timeline", attribute="city", **{"from": "2016"})
    assert (tie["outcome"], [fact["value"] for fact in tie["facts"]]) == ("unresolved", ["A", "B"])


def test_a_timeline_is_cut_to_the_period_asked_for(owner):
    owner.fact("city", "Turin", valid_from="2010")
    assert periods(owner, "city", **{"from": "2021-03", "to": "2021-03"}) == [
        ("2021-03-01", "2021-03-31", "Turin")
    ]
    assert (
        owner.get("timeline", attribute="city", **{"from": "2021", "to": "2020"}, status=422)["field"] == "to"
    )


def test_conflicts_are_those_that_are_live_now(owner):
    for attribute, dates in [("city", {}), ("bank", {}), ("rent", {"valid_to": "2020"}), ("pet", {})]:
        owner.fact(attribute, "strong", kind="email", **dates)
        owner.fact(attribute, "weak", **dates)
    assert [each["attribute"] for each in owner.list("conflicts", limit=1)] == ["city", "bank"]
    (conflict,) = owner.list("conflicts", attribute="bank", entity="self")
    assert conflict["rule"] == {"policy": "CP-01", "clause": "tier"}
    assert [conflict[part][0]["value"] for part in ("facts", "conflicts")] == ["strong", "weak"]


def test_a_blocked_cancellation_is_a_conflict_until_it_is_confirmed(owner):
    bot = owner.new_requester("bot", audience="owner", write_tier=5)
    owner.fact("subscription", "radio", id="invoice", kind="email", valid_from="2020")
    bot.change("subscription", None, id="quit", replaces="radio")
    (conflict,) = owner.list("conflicts")
    assert conflict["standing"] == [{"id": "invoice", "reason": "authority", "change": "quit"}]
    owner.post("facts/quit/confirm", status=200)
    assert owner.list("conflicts") == []


def test_expiring_lists_what_has_run_out_or_soon_will_latest_first(owner):
    owner.fact("passport", "soon", valid_to=in_days(10))
    owner.fact("rent", "past", valid_to=in_days(-10))
    owner.fact("warranty", "later", valid_to=in_days(100))
    listed = owner.list("expiring", limit=1)
    assert [(each["value"], each["expired"]) for each in listed] == [("soon", False), ("past", True)]
    assert listed[0]["days_left"] - listed[1]["days_left"] == 20
    assert [each["value"] for each in owner.list("expiring", days=365, expires="true")] == ["later", "soon"]
    assert owner.get("expiring", days=-1, status=422)["field"] == "days"


def test_expiring_leaves_out_what_has_a_successor_was_ended_or_was_temporary(owner):
    owner.fact("passport", "old", valid_from="2010", valid_to=in_days(5))
    owner.fact("passport", "new", valid_from=in_days(6), valid_to=in_days(3000))
    owner.fact("warranty", "cancelled", valid_from="2010", valid_to=in_days(5))
    owner.change("warranty", None, valid_from="2020")
    owner.change("city", "Kyoto", temporary=True, valid_from="2018", valid_to="2018")
    owner.fact("visa", "lapsed", valid_to="2020")
    owner.fact("visa", "another", valid_to=in_days(3000))
    assert [each["value"] for each in owner.list("expiring")] == ["lapsed"]
