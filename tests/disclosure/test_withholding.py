"""Resolve first, disclose last, and let a refusal tell nothing."""

import pytest

REFUSED = {"outcome": "refused", "facts": [], "conflicts": [], "rule": None, "last": None, "candidates": []}


@pytest.fixture
def kin(owner):
    return owner.new_requester("kin", "contact", history=True, write_tier=4)


def all_that_is_shown(api, attribute="city"):
    lists = [api.list(path, limit=1) for path in ("facts", "conflicts", "expiring")]
    return [api.resolve(attribute), api.list("timeline", attribute=attribute), *lists]


def test_a_withheld_winner_is_refused_rather_than_replaced_by_the_runner_up(owner, kin):
    owner.fact("city", "Turin", id="decoy", valid_from="2010")
    owner.fact("city", "Ghent", valid_from="2010")
    assert kin.answer("city") == ["Ghent"]
    owner.fact("city", "Refuge", kind="email", classification="private", valid_from="2010")
    assert all_that_is_shown(kin) == [REFUSED, [], [], [], []]
    kin.get("facts/decoy", status=404)


def test_a_withheld_move_does_not_bring_back_the_old_home(owner, kin):
    owner.fact("city", "Turin", valid_from="2010", valid_to="2022")
    owner.change("city", "Refuge", classification="private", valid_from="2020")
    assert kin.resolve("city") == REFUSED
    assert kin.answer("city", at="2015") == ["Turin"]
    assert [(each["value"], each["valid_to"]) for each in kin.list("timeline", attribute="city")] == [
        ("Turin", "2019-12-31")
    ]
    assert kin.list("facts") == kin.list("expiring") == []


def test_a_tie_with_a_withheld_side_is_refused(owner, kin):
    sides = [{"value": "Turin"}, {"value": "Refuge", "classification": "private"}]
    owner.post("facts/batch", facts=[{"attribute": "city"} | side for side in sides])
    assert owner.answer("city") == "unresolved"
    assert all_that_is_shown(kin) == [REFUSED, [], [], [], []]


@pytest.mark.parametrize("visible_rival", [False, True])
def test_a_withheld_loser_leaves_no_trace_not_even_in_the_rule(owner, kin, visible_rival):
    owner.fact("city", "Turin", kind="email", valid_from="2010", recorded_at="2022")
    if visible_rival:
        owner.fact("city", "Ghent", valid_from="2010")
    before = all_that_is_shown(kin)
    owner.fact(
        "city", "Refuge", kind="email", classification="private", valid_from="2015", recorded_at="2021"
    )
    assert owner.resolve("city")["rule"]["clause"] == "recency"
    assert all_that_is_shown(kin) == before


def test_a_withheld_last_value_is_refused_rather_than_replaced_by_an_older_one(owner, kin):
    owner.fact("city", "Turin", valid_from="2010", valid_to="2012")
    owner.fact("city", "Refuge", classification="private", valid_from="2013", valid_to="2014")
    assert kin.resolve("city") == REFUSED
    assert kin.list("expiring") == []


def test_a_withheld_cancellation_is_not_named(owner, kin):
    owner.fact("city", "Turin", valid_from="2010")
    owner.change("city", None, id="secret", classification="private", valid_from="2020")
    assert kin.answer("city") == "expired"
    assert "secret" not in str(all_that_is_shown(kin))


def test_hidden_values_of_many_are_left_out_and_it_is_refused_only_if_all_are(owner, kin):
    owner.fact("website", "secret.example", classification="private")
    assert all_that_is_shown(kin, "website") == [REFUSED, [], [], [], []]
    owner.fact("website", "ann.example")
    assert kin.answer("website") == ["ann.example"]
    assert "secret" not in str(all_that_is_shown(kin, "website"))


@pytest.mark.parametrize("source", [None, "own_note:kin"])
def test_a_change_does_not_quote_the_hidden_value_that_it_replaces(owner, kin, source):
    kin.fact("phone", "555")
    owner.fact("city", "Refuge", classification="private", valid_from="2010")
    owner.change("city", "Turin", replaces="Refuge", source=source, valid_from="2020")
    assert kin.answer("city") == ["Turin"]
    assert "Refuge" not in str(all_that_is_shown(kin))


def test_a_hidden_thing_answers_exactly_as_a_missing_one(owner, kin):
    def replies():
        requests = [
            *(("get", f"{path}?attribute=secret") for path in ("resolve", "timeline", "facts", "conflicts")),
            *(("get", f"{path}?attribute=city&entity=secret") for path in ("resolve", "timeline", "facts")),
            *(
                ("get", f"{path}/secret")
                for path in ("facts", "entities", "attributes", "sources", "requesters")
            ),
            *((method, f"{path}/secret") for method in ("patch", "delete") for path in ("facts", "sources")),
            *(("post", f"facts/secret/{edit}") for edit in ("retract", "reinstate", "confirm")),
            *(
                ("get", path)
                for path in ("entities?name=secret", "facts?cursor=secret", "expiring?entity=secret")
            ),
            ("get", "resolve?attribute=secrett"),
            ("get", "timeline?attribute=city&entity=secrett"),
            *(
                ("post", "changes", {"attribute": "city", "value": "x"} | field)
                for field in [
                    {"attribute": "secret"},
                    {"attribute": {"id": "secret", "cardinality": "many"}},
                    {"source": {"id": "secret", "kind": "own_note"}},
                    *({name: "secret"} for name in ("entity", "source", "id", "replaces")),
                ]
            ),
        ]
        return [(reply.status_code, reply.content) for reply in (kin.send(*each) for each in requests)]

    missing = replies()
    owner.post("entities", id="secret", name="Secret")
    owner.post("requesters", id="secret", audience="secret")
    owner.post("sources", id="secret", kind="own_note")
    owner.post("attributes", id="secret", cardinality="one")
    assert replies() == missing
    owner.fact("secret", "x")
    owner.fact("city", "x", entity="secret")
    owner.fact("city", "secret", id="secret", source="secret", classification="private")
    assert replies() == missing
    assert not any(b"Did you mean" in content for _, content in missing)
    assert kin.resolve("secret") == kin.resolve("city", entity="secret") == REFUSED


def test_names_are_matched_only_among_entities_that_pass_the_gate(owner, kin):
    owner.post("entities", id="Sam", name="Sam")
    owner.post("entities", id="plumber", name="Sam", classification="contact")
    owner.fact("phone", "555", entity="plumber")
    assert kin.answer("phone", entity="Sam") == ["555"]
    owner.post("entities", id="roofer", name="Sam", classification="contact")
    assert [each["id"] for each in kin.resolve("phone", entity="Sam")["candidates"]] == ["plumber", "roofer"]
    assert [each["id"] for each in kin.list("entities")] == ["plumber", "roofer", "self"]


def test_pages_are_cut_after_the_gate(owner, kin):
    facts = [{"value": str(n), "classification": "private" if n % 5 else None} for n in range(20)]
    owner.post("facts/batch", facts=[{"attribute": "website"} | fact for fact in facts])
    page = kin.get("facts", limit=4)
    assert ([fact["value"] for fact in page["results"]], page["next"]) == (["0", "5", "10", "15"], None)


def test_the_reply_to_a_write_passes_the_gate(owner, kin):
    owner.fact("city", "Refuge", id="secret", kind="email", classification="private", valid_from="2010")
    owner.fact("city", "Turin", id="decoy", valid_from="2010")
    reply = kin.change("city", "Ghent")
    assert (reply["value"], reply["resolution"]) == ("Ghent", REFUSED)
    assert reply["closed"] == reply["standing"] == []
    assert kin.change("city", "Oslo", replaces="Nowhere", status=422)["values"] == []


def test_a_repeat_is_matched_only_among_facts_that_the_writer_can_read(owner, kin):
    first = kin.fact("website", "ann.example", valid_from="2010")
    kin.fact("website", "ann.example", valid_from="2010", status=200)
    owner.patch(f"facts/{first['id']}", classification="private")
    assert kin.fact("website", "ann.example", valid_from="2010")["id"] != first["id"]
