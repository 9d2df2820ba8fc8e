from django.utils import timezone

from tests.memory.representations.reading import rows, statuses, text, texts


def test_a_fact_is_future_then_current_then_ended_or_expired(ann):
    ann.fact("address", "Elm St", id="elm", valid_from="2018", source="scan")
    ann.change("address", "Oak Rd", id="oak", valid_from="2020", valid_to="2021", source="scan")
    assert statuses(ann, at="2019") == {"elm": "current, to be ended by oak", "oak": "future"}
    assert statuses(ann, at="2020") == {"elm": "ended by oak", "oak": "current"}
    assert statuses(ann) == {"elm": "ended by oak", "oak": "expired"}
    assert [text(ann, "flat", at=at) for at in ("2019", "2022")] == [
        "Ann Lee\naddress: Elm St\n",
        "Ann Lee\n",
    ]


def test_losers_name_the_winner_and_a_weak_source_that_agrees_is_current(ann):
    for source, value in (("scan", "A+"), ("mail", "O+"), ("chat", "a+")):
        ann.fact("blood_type", value, id=source, source=source)
    assert statuses(ann) == {"scan": "current", "mail": "loses to scan", "chat": "current"}


def test_a_tie_is_shown_and_not_broken(ann):
    said = (("a", "A+", "mail"), ("b", "B+", "mail"), ("c", "O+", "chat"))
    facts = [{"id": id, "attribute": "blood_type", "value": v, "source": source} for id, v, source in said]
    ann.post("facts/batch", facts=facts)
    assert statuses(ann) == {"a": "tied", "b": "tied", "c": "loses to a"}
    assert 'blood_type: "A+" or "B+" or "O+"' in text(ann, "flat")


def test_many_values_stand_together_until_one_is_cancelled(ann):
    for name in ("news", "films"):
        ann.fact("subscription", name, id=name, valid_from="2020", source="mail")
    ann.change("subscription", None, id="stop", replaces="news", valid_from="2022", source="mail")
    assert statuses(ann) == {"films": "current", "news": "ended by stop", "stop": "cancels news"}
    assert "subscription: films; news\n" in text(ann, "flat", at="2021")
    assert 'the subscription of Ann Lee is cancelled (it was "news")' in text(ann, "notes")


def test_a_cancellation_without_authority_cancels_nothing(ann):
    ann.fact("allergy", "nuts", id="nuts", valid_from="2020", source="scan")
    helper = ann.new_requester("helper", audience="owner", write_tier=5)
    stop = helper.change("allergy", None, replaces="nuts")["id"]
    assert statuses(ann) == {"nuts": "current", stop: 'cancellation, no effect, replaces "nuts"'}


def test_a_temporary_change_interrupts_a_fact(ann):
    ann.fact("address", "Elm St", id="home", valid_from="2018", source="scan")
    summer = {"valid_from": "2020-06", "valid_to": "2020-08", "temporary": True}
    ann.change("address", "Hut", id="hut", source="mail", **summer)
    assert rows(ann)["home"] == "address|Elm St|2018.. except 2020-06-01..2020-08-31|scan|current"
    assert statuses(ann, at="2020-07") == {"home": "paused", "hut": "current"}
    assert statuses(ann)["hut"] == "ended"
    assert "It is interrupted from 2020-06-01 until 2020-08-31." in text(ann, "notes")
    assert ann.get("completeness")["complete"]


def test_a_derived_end_is_shown_beside_the_stated_one(ann):
    ann.fact("passport", "P1", id="old", valid_from="2015", valid_to="2025", source="scan")
    ann.change("passport", "P2", id="new", valid_from="2020", valid_to="2023", source="scan")
    ann.fact("passport", "P2", id="seen", valid_from="2021", source="chat")
    assert rows(ann)["old"] == "passport|P1|2015..2019-12-31 (stated ..2025)|scan|ended by new"
    assert rows(ann)["seen"] == "passport|P2|2021..2023-12-31|chat|expired"
    assert ann.get("completeness")["complete"]


def test_a_fact_replaced_from_its_start_was_never_in_force_and_a_retracted_one_is_gone(ann):
    ann.fact("weight", "700 kg", id="typo", valid_from="2020", source="mail")
    ann.change("weight", "70 kg", id="fix", valid_from="2020", replaces="typo", source="mail")
    ann.fact("height", "3 m", id="wrong")
    ann.post("facts/wrong/retract", status=200)
    assert rows(ann)["typo"] == "weight|700 kg|2020..|mail|never in force, ended by fix"
    assert set(rows(ann)) == {"typo", "fix"}
    assert ann.get("completeness")["complete"]


def test_the_time_of_day_is_shown_only_where_it_orders_two_facts(ann):
    for attribute, hour in (("phone", "09"), ("phone", "17"), ("email", "12")):
        ann.fact(attribute, hour, source="mail", recorded_at=f"2020-01-02T{hour}:00:00Z")
    records = text(ann, "dimension")
    assert "T09:00:00Z" in records and "T17:00:00Z" in records and "T12" not in records


def test_known_at_rewinds_facts_tiers_and_policy(ann):
    ann.fact("phone", "1", id="a", source="scan", recorded_at="2020")
    ann.fact("phone", "2", id="b", source="mail", recorded_at="2021")
    before, then = texts(ann), timezone.now().isoformat()
    ann.patch("facts/a", value="3")
    ann.patch("sources/scan", kind="assistant")
    ann.patch("", policy="naive-recency")
    ann.post("entities", id="bo", name="Bo")
    ann.fact("phone", "4", entity="bo")
    assert statuses(ann)["a"] == "loses to b"
    assert texts(ann, known_at=then) == before
