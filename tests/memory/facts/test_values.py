"""Values of each type, and input that no type allows."""

import re
from urllib.parse import quote

import pytest

from tests.tables import everything_stored


def typed(kind):
    return {"id": kind, "cardinality": "one", "type": kind}


@pytest.mark.parametrize(
    ("kind", "spellings", "shown", "refused"),
    [
        ("text", [42, "42"], "42", [True, [], {}, "", " \n", "x" * 10_001]),
        ("number", ["1.50", 1.5, "15e-1"], 1.5, ["1,5", "NaN", "1e999", "0.1234567890123456789", True]),
        ("number", [10**30, "1e30"], 10**30, [10**400, "٣"]),
        ("date", ["2020-2-9", "2020-02-09"], "2020-02-09", ["2021-02-29", "9 Feb", "0000", 1.5]),
        ("boolean", [False, "No", 0], False, ["maybe", 2]),
        ("entity", ["ann lee", "self"], "self", ["Nobody", 1.5, True]),
    ],
)
def test_a_value_is_read_by_its_attributes_type(owner, kind, spellings, shown, refused):
    first, *others = spellings
    assert owner.fact(typed(kind), first)["value"] == shown
    for spelling in others:
        assert owner.fact(kind, spelling, status=200)["value"] == shown
    for value in refused:
        assert owner.fact(kind, value, status=422)["field"] == "value"


def test_text_comes_back_as_it_was_sent(owner):
    for text in ["x" * 10_000, "it's a & !b; --", '{"$at": "\\"}', "两行\nстрока 🙂", "NULL"]:
        assert owner.fact("diet", text)["resolution"]["facts"][0]["value"] == text


@pytest.mark.parametrize("number", [b"1e999", b"-1e999"])
def test_a_number_too_large_to_read_is_not_stored_as_infinity(owner, number):
    body = b'{"attribute": "salary", "value": %b}' % number
    assert owner.call("post", "facts", body, status=422)["field"] == "value"


def test_bad_input_names_its_field_and_writes_nothing(owner):
    before = everything_stored()
    good = {"attribute": {"id": "new", "cardinality": "one"}, "value": "x", "source": {"kind": "email"}}
    for bad, field in [
        ({"valid_from": "2021", "valid_to": "2020"}, "valid_to"),
        ({"valid_from": "2021-01-01T00:00Z", "valid_to": "2021-01-01T00:00Z"}, "valid_to"),
        ({"valid_from": "yesterday"}, "valid_from"),
        ({"valid_from": True}, "valid_from"),
        ({"valid_from": "0001-01-01"}, "valid_from"),
        ({"valid_from": "9999-12-31"}, "valid_from"),
        ({"valid_to": "9999-12-31T23:59:59-12:00"}, "valid_to"),
        ({"valid_to": "10000"}, "valid_to"),
        ({"recorded_at": 10**100}, "recorded_at"),
        ({"source": "nowhere"}, "source"),
        ({"source": 7}, "source"),
        ({"source": {"kind": "rumour"}}, "source.kind"),
        ({"source": {"kind": "email", "titel": "x"}}, "source.titel"),
        ({"attribute": "new"}, "attribute"),
        ({"attribute": {"id": "new"}}, "attribute.cardinality"),
        ({"entity": "Nobody"}, "entity"),
        ({"value": None}, "value"),
        ({"classification": "Top Secret"}, "classification"),
        ({"id": "batch"}, "id"),
        ({"id": "x" * 201}, "id"),
        ({"replaces": "x"}, "replaces"),
        ({"vaule": "x"}, "vaule"),
    ]:
        assert owner.post("facts", **good | bad, status=422)["field"] == field
    assert everything_stored() == before


def test_the_earliest_and_latest_dates_work_in_every_reader(operator):
    owner = operator.new_dimension("far", timezone="Pacific/Kiritimati")
    owner.fact("city", "Rome", valid_from="0002", recorded_at="0001-01-04T00:00:00Z")
    owner.change("city", "Mars", valid_from="9998-12-31", valid_to="9998")
    owner.patch("", timezone="Etc/GMT+12")
    assert owner.answer("city", at="0002-01-01") == ["Rome"]
    assert [each["valid_to"] for each in owner.list("timeline", attribute="city")] == [
        "9998-12-30",
        "9998-12-31",
    ]
    assert owner.list("expiring", days=36600) == []


@pytest.mark.parametrize("id", ["vt-firmware", "a/b.c", "it's", "a & !b", "50%", "?#", '"{a,b}\\', "факт"])
def test_an_odd_id_is_plain_text(owner, id):
    owner.post("entities", id=id, name="Odd")
    source, attribute = {"id": id, "kind": "email"}, {"id": id, "cardinality": "one"}
    owner.fact(attribute, "home", entity=id, source=source, valid_from="2010")
    owner.change(id, None, id=id, entity=id, temporary=True, valid_from="2015", valid_to="2015")
    assert owner.resolve(id, entity=id, at="2015-06")["last"]["ended_by"] == id
    for kind in ("facts", "entities", "sources", "attributes"):
        assert owner.get(f"{kind}/{quote(id)}")["id"] == id
    assert owner.post(f"facts/{quote(id)}/retract", status=200)["retracted"] is True


def test_a_generated_id_is_short_and_is_drawn_again_if_taken(owner, monkeypatch):
    first = owner.fact("pet", "cat")["id"]
    assert re.fullmatch(r"F-[0-9A-Z]{7}", first)
    draws = iter([first, "F-FREE"])
    monkeypatch.setattr(
        "core.history.random_ids", lambda prefix, count, but: [next(draws) for _ in range(count)]
    )
    assert owner.fact("pet", "dog")["id"] == "F-FREE"
