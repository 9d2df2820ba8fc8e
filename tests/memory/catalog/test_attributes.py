"""Attributes, and what editing one does to its facts."""

SHOES = {"id": "shoe_size", "cardinality": "one"}


def test_an_attribute_is_private_text_unless_it_says_otherwise(owner):
    created = owner.post("attributes", **SHOES)
    assert (created["type"], created["classification"], created["label"]) == ("text", "private", "shoe size")
    assert owner.get("attributes/shoe_size") == created
    assert created in owner.list("attributes", limit=30)
    assert owner.post("attributes", **SHOES, status=409)["field"] == "id"


def test_the_first_use_of_an_attribute_must_state_its_cardinality(owner):
    assert "cardinality" in owner.fact("shoe_size", "38", status=422)["detail"]
    owner.fact(SHOES, "38")
    owner.fact(SHOES, "39")
    assert owner.fact(SHOES | {"cardinality": "many"}, "40", status=409)["field"] == "attribute.cardinality"


def test_a_misspelling_or_synonym_is_answered_with_the_nearest_attribute(owner):
    for name in ("adress", "адрес"):
        assert "'address'" in owner.resolve(name, status=422)["detail"]


def test_making_an_attribute_many_ends_its_conflicts(owner):
    owner.fact("phone", "555")
    owner.fact("phone", "556")
    assert owner.answer("phone") == ["556"]
    owner.patch("attributes/phone", cardinality="many")
    assert (owner.answer("phone"), owner.list("conflicts")) == (["555", "556"], [])


def test_making_an_attribute_timeless_opens_the_starts_that_were_not_stated(owner):
    owner.fact(SHOES, "38")
    for timeless, answer in ((True, ["38"]), (False, "unknown")):
        owner.patch("attributes/shoe_size", timeless=timeless)
        assert owner.answer("shoe_size", at="2001") == answer


def test_making_an_attribute_expire_lends_ends_to_its_facts(owner):
    owner.fact("employee_id", "E7", kind="document_scan", valid_from="2010", valid_to="2020")
    owner.fact("employee_id", "E7", valid_from="2015")
    for expires, answer in ((True, "expired"), (False, ["E7"])):
        owner.patch("attributes/employee_id", expires=expires)
        assert owner.answer("employee_id") == answer


def test_an_attribute_is_retyped_or_deleted_only_while_no_fact_uses_it(owner):
    fact = owner.fact(SHOES, "large")
    assert owner.patch("attributes/shoe_size", type="number", status=409)["field"] == "type"
    owner.delete("attributes/shoe_size", status=409)
    owner.delete(f"facts/{fact['id']}")
    assert owner.patch("attributes/shoe_size", type="number")["type"] == "number"
    owner.delete("attributes/shoe_size")
    owner.get("attributes/shoe_size", status=404)
