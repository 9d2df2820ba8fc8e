"""Saying the same thing again."""

import pytest

LEASE = {"valid_from": "2020-06", "source": {"kind": "document_scan", "title": "Lease"}}


def test_a_repeat_returns_the_first_fact_even_once_that_is_retracted(owner):
    first = owner.fact("city", "Turin", **LEASE)
    assert owner.fact("city", " TURIN", **LEASE, status=200)["id"] == first["id"]
    owner.post(f"facts/{first['id']}/retract", status=200)
    assert owner.fact("city", "Turin", **LEASE, status=200)["retracted"] is True
    assert owner.answer("city") == "unknown"


def test_a_repeat_does_not_undo_a_correction(owner):
    first = owner.fact("city", "Turni", **LEASE)
    owner.patch(f"facts/{first['id']}", value="Turin")
    assert owner.fact("city", "Turni", **LEASE, status=200)["value"] == "Turin"


def test_a_statement_that_differs_in_any_stated_field_is_new(owner):
    owner.fact("city", "Turin", **LEASE)
    for field in [
        {"valid_from": "2020-06-01"},
        {"valid_to": "2030"},
        {"recorded_at": "2020-06-02"},
        {"classification": "travel"},
        {"source": {"kind": "document_scan", "title": "Deed"}},
        {"path": "changes"},
    ]:
        owner.fact("city", "Turin", **LEASE | field)
    assert len(owner.list("facts")) == 7


@pytest.mark.parametrize("path", ["facts", "changes"])
def test_an_undated_repeat_is_new_only_if_its_value_is_no_longer_the_answer(owner, path):
    for team in ("Ajax", "PSV", "Ajax", "PSV"):
        owner.fact("favourite_team", team, path=path)
        owner.fact("favourite_team", team, path=path, status=200)
        assert owner.answer("favourite_team") == [team]
    assert len(owner.list("facts")) == 4


def test_an_undated_repeat_of_a_loser_adds_nothing_while_nothing_else_has_happened(owner):
    owner.fact("city", "Turin", **LEASE)
    loser = owner.fact("city", "Ghent")
    assert owner.fact("city", "Ghent", status=200)["id"] == loser["id"]


def test_resending_a_batch_that_tied_picks_no_winner(owner):
    for _ in range(2):
        owner.post("facts/batch", facts=[{"attribute": "city", "value": city} for city in ("Turin", "Ghent")])
        assert owner.answer("city") == "unresolved"


def test_a_subscription_can_be_dropped_and_taken_up_again_without_dates(owner):
    for _ in range(2):
        owner.fact("subscription", "radio")
        assert owner.answer("subscription") == ["radio"]
        owner.change("subscription", None, replaces="radio")
        owner.change("subscription", None, replaces="radio", status=200)
        assert owner.resolve("subscription")["facts"] == []


def test_an_assistant_that_stores_what_it_recalled_changes_no_answer(owner):
    assistant = owner.new_requester("assistant", audience="owner", write_tier=5)
    owner.fact("city", "Turin", **LEASE)
    before = owner.resolve("city")
    echo = assistant.fact("city", "Turin")
    assert (echo["source"]["kind"], echo["resolution"]) == ("assistant", before)
    assert assistant.fact("city", "Turin", status=200)["id"] == echo["id"]


def test_a_chosen_id_may_be_repeated_but_not_reused(owner):
    owner.fact("city", "Turin", id="home")
    assert owner.fact("city", "Turin", id="home", status=200)["id"] == "home"
    assert owner.fact("city", "Ghent", id="home", status=409)["field"] == "id"


@pytest.fixture
def blocked(owner):
    """A change that lacked the authority to end a lease, as its writer stated it."""
    bot = owner.new_requester("bot", "contact", write_tier=5)
    owner.fact("city", "Turin", **LEASE)
    change = bot.change("city", "Ghent", valid_from="2022")
    assert owner.answer("city") == ["Turin"]
    stated = {"attribute": "city", "value": "Ghent", "valid_from": "2022", "source": change["source"]["id"]}
    return bot, change["id"], stated


@pytest.mark.parametrize("batch", [False, True])
def test_repeating_a_blocked_change_confirms_it_only_with_more_authority(owner, blocked, batch):
    bot, _, stated = blocked
    for writer, city in ((bot, "Turin"), (owner, "Ghent")):
        if batch:
            writer.post("facts/batch", facts=[stated | {"change": True}], status=200)
        else:
            writer.post("changes", **stated, status=200)
        assert owner.answer("city") == [city]


def test_a_repeat_lends_no_authority_to_what_a_change_has_since_become(owner, blocked):
    bot, change, stated = blocked
    bot.patch(f"facts/{change}", value="Elsewhere")
    owner.post("changes", **stated, status=200)
    assert owner.answer("city") == ["Turin"]
