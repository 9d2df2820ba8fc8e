"""Many statements in one request."""

import pytest

from tests.tables import everything_stored

GOOD = {
    "attribute": {"id": "shoe_size", "cardinality": "one"},
    "value": "38",
    "valid_from": "2020",
    "source": {"id": "receipt", "kind": "email"},
    "id": "shoes",
}


def test_a_batch_answers_in_order_and_counts_each_statement_once(owner):
    facts = [GOOD, {"attribute": "pet", "value": "cat"}, {"attribute": "pet", "value": "CAT"}]
    first = owner.post("facts/batch", facts=facts)
    assert (first["created"], first["repeated"]) == (2, 1)
    assert [fact["value"] for fact in first["results"]] == ["38", "cat", "cat"]
    assert len({fact["recorded_at"] for fact in first["results"]}) == 1
    again = owner.post("facts/batch", facts=facts, status=200)
    assert again == first | {"created": 0, "repeated": 3}


def test_an_empty_batch_adds_nothing(owner):
    assert owner.post("facts/batch", facts=[], status=200) == {"created": 0, "repeated": 0, "results": []}


@pytest.mark.parametrize(
    ("bad", "status", "field"),
    [
        ({"valid_from": "2021", "valid_to": "2020"}, 422, "valid_to"),
        ({"source": "nowhere"}, 422, "source"),
        ({"replaces": "dog"}, 422, "replaces"),
        ({"colour": "grey"}, 422, "colour"),
        ({"id": "shoes"}, 409, "id"),
    ],
)
def test_one_bad_statement_is_named_and_nothing_is_written(owner, bad, status, field):
    before = everything_stored()
    problem = owner.post(
        "facts/batch", facts=[GOOD, {"attribute": "pet", "value": "cat"} | bad], status=status
    )
    assert problem["field"] == f"facts[1].{field}"
    assert everything_stored() == before


def test_all_bad_statements_are_reported_at_once(owner):
    facts = [{"attribute": "pett", "value": "cat"}, GOOD, {"attribute": "pet", "value": " "}]
    errors = owner.post("facts/batch", facts=facts, status=422)["errors"]
    assert [error["field"] for error in errors] == ["facts[0].attribute", "facts[2].value"]


@pytest.mark.parametrize("replaces", ["cat", "first-pet"])
def test_a_change_may_come_before_its_target_in_a_batch_but_not_alone(owner, replaces):
    change = {"attribute": "pet", "value": "dog", "replaces": replaces, "valid_from": "2020"}
    owner.post("facts/batch", facts=[change], status=422)
    target = {"id": "first-pet", "attribute": "pet", "value": "cat", "valid_from": "2010"}
    owner.post("facts/batch", facts=[change, target])
    assert owner.answer("pet") == ["dog"]


def test_a_batch_holds_ten_thousand_facts_and_no_more(owner):
    facts = [{"attribute": "hobby", "value": f"hobby {number}"} for number in range(10_001)]
    assert "10,000" in owner.post("facts/batch", facts=facts, status=422)["detail"]
    # Unchecked against the schema, which would take longer than the write.
    assert owner.send("post", "facts/batch", {"facts": facts[1:]}).json()["created"] == 10_000
