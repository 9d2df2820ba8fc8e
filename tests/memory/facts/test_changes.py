"""What a change ends, and what it leaves standing."""

from itertools import permutations

import pytest


def cities(api, *dates):
    return [api.answer("city", at=at) for at in dates]


def test_a_change_ends_a_stronger_record_and_its_rivals(owner):
    lease = owner.fact("city", "Turin", kind="document_scan", valid_from="2012")
    typo = owner.fact("city", "Turni", kind="email", valid_from="2012")
    move = owner.change("city", "Ghent", valid_from="2019-04-01")
    assert move["closed"] == [{"id": fact["id"], "valid_to": "2019-03-31"} for fact in (lease, typo)]
    assert (move["standing"], move["resolution"]["conflicts"]) == ([], [])
    assert cities(owner, "2019-03-31", "2019-04-01") == [["Turin"], ["Ghent"]]
    earlier = owner.resolve("city", at="2019-03-31")
    assert (earlier["rule"]["clause"], earlier["facts"][0]["valid_to"]) == ("tier", "2019-03-31")


def test_a_change_ends_only_what_its_writer_has_authority_over(owner):
    inbox = owner.new_requester("inbox", audience="owner", write_tier=3)
    mandate = owner.fact("bank_account", "NL01", kind="document_scan", valid_from="2016")
    note = owner.fact("bank_account", "NL02", valid_from="2016")
    change = inbox.change("bank_account", "XX66", kind="email", valid_from="2024")
    assert [each["id"] for each in change["closed"]] == [note["id"]]
    assert change["standing"] == [{"id": mandate["id"], "reason": "authority"}]
    assert owner.answer("bank_account") == ["NL01"]
    assert owner.resolve("bank_account")["rule"]["clause"] == "tier"


@pytest.mark.parametrize("moves", list(permutations([("Turin", 2012), ("Ghent", 2016), ("Oslo", 2020)])))
def test_moves_fall_into_place_in_any_order_of_arrival(owner, moves):
    for city, year in moves:
        owner.change("city", city, valid_from=year)
    assert cities(owner, "2015-12", "2016-03", None) == [["Turin"], ["Ghent"], ["Oslo"]]
    assert owner.list("conflicts") == []


def test_an_old_lease_scanned_after_a_move_stays_in_the_past(owner):
    owner.change("city", "Ghent", valid_from="2019", recorded_at="2019")
    lease = owner.fact("city", "Turin", kind="document_scan", valid_from="2012")
    assert lease["valid_to"] == "2018-12-31"
    assert cities(owner, "2015", None) == [["Turin"], ["Ghent"]]


def test_evidence_that_starts_after_a_change_competes_with_it(owner):
    bill = owner.fact("city", "Turin", kind="document_scan", valid_from="2023")
    move = owner.change("city", "Ghent", valid_from="2019")
    assert move["standing"] == [{"id": bill["id"], "reason": "starts_later"}]
    assert cities(owner, "2022", None) == [["Ghent"], ["Turin"]]


def test_a_cancellation_ends_a_value_and_keeps_its_past(owner):
    owner.fact("rent", "900", kind="device_sync", valid_from="2020")
    end = owner.change("rent", None, kind="email", valid_from="2023-10-01")
    assert owner.answer("rent", at="2023-09-30") == ["900"]
    reply = owner.resolve("rent", at="2023-10-01")
    assert reply["outcome"] == "expired"
    assert (reply["last"]["valid_to"], reply["last"]["ended_by"]) == ("2023-09-30", end["id"])


def test_a_last_receipt_does_not_undo_a_notice_to_quit(owner):
    owner.change("rent", None, valid_from="2023-10-01", recorded_at="2023-08-01")
    owner.fact("rent", "900", kind="email", recorded_at="2023-09-05")
    assert [owner.answer("rent", at=at) for at in ("2023-09-20", "2023-10-01")] == [["900"], "expired"]


def test_stopping_a_medicine_years_ago_does_not_end_its_present_course(owner):
    owner.fact("medication", "insulin", recorded_at="2024-02-01")
    owner.change("medication", None, replaces="insulin", valid_from="2017")
    assert owner.answer("medication") == ["insulin"]


def test_naming_a_fact_ends_it_whatever_its_start(owner):
    owner.fact("rent", "900", id="standing-order", recorded_at="2024-02-10")
    owner.change("rent", None, replaces="standing-order", valid_from="2024-02-01")
    assert owner.answer("rent") == "unknown"


def test_giving_up_the_old_home_leaves_the_new_one(owner):
    owner.fact("city", "Turin", valid_from="2012")
    home = owner.change("city", "Ghent", valid_from="2019-04")
    left = owner.change("city", None, replaces="turin", valid_from="2019-06")
    assert left["standing"] == [{"id": home["id"], "reason": "not_named"}]
    assert owner.answer("city") == ["Ghent"]


def test_a_change_to_the_same_value_does_not_weaken_it(owner):
    owner.fact("bank_account", "NL01", kind="document_scan", valid_from="2016")
    assert owner.change("bank_account", "NL01", kind="assistant", valid_from="2020")["closed"] == []
    owner.fact("bank_account", "XX66", kind="email", valid_from="2022")
    assert owner.answer("bank_account") == ["NL01"]


def test_home_returns_after_a_temporary_stay(owner):
    owner.fact("city", "Turin", kind="document_scan", valid_from="2012")
    owner.change("city", "Kyoto", temporary=True, valid_from="2018-03", valid_to="2018-05")
    assert cities(owner, "2018-02-28", "2018-05-31", "2018-06-01") == [["Turin"], ["Kyoto"], ["Turin"]]
    assert owner.change("city", "Lima", temporary=True, status=422)["field"] == "valid_to"


def test_a_move_during_a_stay_away_ends_a_home_that_was_not_to_return(owner):
    home = owner.fact("city", "Turin", valid_from="2012", valid_to="2018-04")
    owner.change("city", "Kyoto", temporary=True, valid_from="2018-03", valid_to="2018-05")
    move = owner.change("city", "Oslo", valid_from="2018-04-10")
    assert owner.get(f"facts/{home['id']}")["ended_by"] == move["id"]


def test_an_ended_fact_does_not_return_when_its_successor_runs_out(owner):
    owner.fact("national_id", "old", kind="document_scan", valid_from="2010")
    owner.change("national_id", "new", kind="document_scan", valid_from="2015", valid_to="2019")
    assert owner.answer("national_id", at="2019-12-31") == ["new"]
    assert owner.resolve("national_id", at="2020")["last"]["value"] == "new"


def test_a_later_change_from_the_same_day_replaces_a_wrong_reading(owner):
    owner.fact("weight", "17 kg", kind="email", valid_from="2024-05-02", recorded_at="2024-05-02")
    owner.change("weight", "71 kg", kind="email", valid_from="2024-05-02", recorded_at="2024-05-09")
    reply = owner.resolve("weight", at="2024-05-03")
    assert ([fact["value"] for fact in reply["facts"]], reply["conflicts"]) == (["71 kg"], [])


def test_a_change_to_one_of_many_must_name_it_and_leaves_the_others(owner):
    for pet in ("cat", "newt"):
        owner.fact("pet", pet, valid_from="2015")
    assert owner.change("pet", None, status=422)["field"] == "replaces"
    assert owner.change("pet", None, replaces="newt", valid_from="2021-07-01")["standing"] == []
    assert owner.answer("pet", at="2021-06-30") == ["cat", "newt"]
    assert owner.answer("pet", at="2021-07-01") == ["cat"]


def test_replacing_what_the_slot_never_had_lists_what_it_has(owner):
    owner.fact("pet", "cat", valid_from="2001", valid_to="2009")
    elsewhere = owner.fact("hobby", "chess")
    for wrong in ("dog", elsewhere["id"]):
        problem = owner.change("pet", "dog", replaces=wrong, status=422)
        assert (problem["field"], problem["values"]) == ("replaces", ["cat"])
    assert owner.change("pet", "dog", replaces="cat")["value"] == "dog"


def test_a_change_of_heart_is_current_and_the_old_view_is_in_the_timeline(owner):
    owner.fact({"id": "sushi", "cardinality": "one"}, "likes", recorded_at="2024-01-05")
    owner.change("sushi", "dislikes", recorded_at="2024-02-05")
    assert owner.answer("sushi") == ["dislikes"]
    assert [period["value"] for period in owner.list("timeline", attribute="sushi")] == ["likes", "dislikes"]
