"""What an audience may read: which classifications, which times, when and why."""

import pytest

from tests.client import Api


def test_everything_but_public_is_denied_until_it_is_granted(owner):
    owner.fact({"id": "motto", "cardinality": "one", "classification": "public"}, "Onward")
    owner.fact("salary", "50k")
    form, hr = owner.new_requester("form"), owner.new_requester("hr", "financial")
    assert (form.answer("motto"), form.answer("salary")) == (["Onward"], "refused")
    assert hr.answer("salary") == ["50k"]
    assert [each["id"] for each in form.list("attributes")] == ["motto"]


def test_a_grant_is_shared_by_its_audience(owner):
    owner.fact("salary", "50k")
    owner.new_requester("hr", "financial", audience="employer")
    assert owner.new_requester("payroll", audience="employer").answer("salary") == ["50k"]
    audiences = {each["id"]: each for each in owner.list("audiences", limit=1)}
    assert list(audiences) == ["employer", "owner"]
    assert audiences["employer"]["requesters"] == ["hr", "payroll"]
    assert audiences["employer"]["grants"] == owner.list("grants")


@pytest.mark.parametrize("lacking", [None, "employment", "travel", "health", "relationships"])
def test_a_fact_needs_the_grants_of_its_attribute_its_entity_its_value_and_its_own(owner, lacking):
    owner.post("entities", id="bo", name="Bo", classification="travel")
    owner.post("entities", id="cy", name="Cy", classification="relationships")
    fact = owner.fact("manager", "cy", entity="bo", classification="health")
    reader = owner.new_requester("reader", *{"employment", "travel", "health", "relationships"} - {lacking})
    assert reader.answer("manager", entity="bo") == ("refused" if lacking else ["cy"])
    assert len(reader.list("facts")) == (0 if lacking else 1)
    reader.get(f"facts/{fact['id']}", status=404 if lacking else 200)


def test_a_public_fact_does_not_open_its_attribute(owner):
    owner.fact("salary", "50k", classification="public")
    assert owner.new_requester("form").answer("salary") == "refused"
    assert owner.new_requester("hr", "financial").answer("salary") == ["50k"]


@pytest.fixture
def readers(owner):
    owner.fact("city", "Turin", id="past", valid_from="2010")
    owner.change("city", "Ghent", id="present", valid_from="2020")
    owner.change("city", "Oslo", id="future", valid_from="2900")
    owner.fact("phone", "555", valid_from="2010", valid_to="2015")
    return owner.new_requester("shop", "contact"), owner.new_requester("kin", "contact", history=True)


def test_other_dates_and_timelines_need_history(readers):
    shop, kin = readers
    assert shop.answer("city") == kin.answer("city") == ["Ghent"]
    for at, city in (("2012", "Turin"), ("2901", "Oslo")):
        assert (shop.answer("city", at=at), kin.answer("city", at=at)) == ("refused", [city])
    shop.get("timeline", attribute="city", status=404)
    assert len(kin.list("timeline", attribute="city")) == 3


def test_expired_values_and_derived_ends_need_history(readers):
    shop, kin = readers
    assert shop.resolve("phone") == shop.resolve("email")
    assert (shop.answer("phone"), kin.answer("phone")) == ("unknown", "expired")
    assert [reader.resolve("city")["facts"][0]["valid_to"] for reader in readers] == [None, "2899-12-31"]
    assert [[each["value"] for each in reader.list("expiring")] for reader in readers] == [[], ["555"]]


def test_records_of_other_times_need_history(readers):
    shop, kin = readers
    assert [(fact["id"], fact["valid_to"]) for fact in shop.list("facts")] == [("present", None)]
    assert len(kin.list("facts")) == 4
    for id in ("past", "future"):
        shop.get(f"facts/{id}", status=404)
        assert kin.get(f"facts/{id}")["id"] == id


def test_a_stated_end_of_a_present_value_needs_no_history(owner):
    owner.fact("passport", "P-1", valid_to="2100")
    assert owner.new_requester("shop", "identity").list("expiring", days=36600)[0]["valid_to"] == "2100"


def test_the_past_needs_history_in_every_classification_that_applies(owner):
    owner.fact("city", "Clinic", classification="health", valid_from="2010", valid_to="2012")
    kin = owner.new_requester("kin", "contact", history=True)
    grant = owner.post("grants", audience="kin", classification="health")
    assert (kin.answer("city", at="2011"), kin.answer("city")) == ("refused", "unknown")
    assert kin.list("timeline", attribute="city") == []
    owner.patch(f"grants/{grant['id']}", history=True)
    assert (kin.answer("city", at="2011"), kin.answer("city")) == (["Clinic"], "expired")


def test_the_past_of_a_public_attribute_needs_history_too(owner):
    owner.fact({"id": "motto", "cardinality": "one", "classification": "public"}, "Onward", valid_from="2010")
    assert owner.new_requester("form").answer("motto", at="2011") == "refused"
    assert owner.new_requester("press", "public", history=True).answer("motto", at="2011") == ["Onward"]


def test_known_at_versions_retractions_and_source_ids_are_for_the_owner_alone(owner):
    owner.fact("city", "Turin", id="home", source={"id": "lease", "kind": "email", "title": "Lease"})
    owner.post(f"facts/{owner.fact('phone', '555')['id']}/retract", status=200)
    kin, ann = (
        owner.new_requester("kin", "contact", history=True),
        owner.new_requester("ann", audience="owner"),
    )
    assert (kin.answer("city", known_at="2900"), ann.answer("city", known_at="2900")) == (
        "refused",
        ["Turin"],
    )
    assert kin.resolve("city")["facts"][0]["source"] == {"kind": "email", "tier": 3}
    assert (len(kin.list("facts", retracted="true")), len(ann.list("facts", retracted="true"))) == (1, 2)
    assert kin.list("sources") == []
    for path in (
        "facts/home/history",
        "sources/lease",
        "facts?source=lease",
        "timeline?attribute=city&known_at=2900",
    ):
        kin.get(path, status=404)
        ann.get(path)


@pytest.mark.parametrize(
    ("period", "answer"),
    [
        ({"valid_from": "2020", "valid_to": "2900"}, ["50k"]),
        ({"valid_to": "2020"}, "refused"),
        ({"valid_from": "2900"}, "refused"),
    ],
)
def test_a_grants_period_is_about_when_the_requester_asks(owner, period, answer):
    owner.fact("salary", "50k", valid_from="2010")
    hr = owner.new_requester("hr", "financial", history=True, **period)
    assert hr.answer("salary") == hr.answer("salary", at="2015") == answer


def test_a_grant_with_purposes_holds_only_for_those(owner):
    owner.fact("allergy", "latex")
    clinic = owner.new_requester("clinic", "health", purposes=["treatment", "emergency"])
    assert clinic.answer("allergy", purpose="emergency") == ["latex"]
    assert clinic.answer("allergy", purpose="marketing") == clinic.answer("allergy") == "refused"


def test_a_revocation_of_any_kind_holds_from_the_next_request(owner):
    owner.fact("salary", "50k")
    hr = owner.new_requester("hr", "financial")
    grant = f"grants/{owner.list('grants')[0]['id']}"
    for path, field, closed, opened in [
        (grant, "valid_to", "2020", None),
        (grant, "purposes", ["audit"], []),
        ("requesters/hr", "audience", "former", "hr"),
        ("attributes/salary", "classification", "private", "financial"),
    ]:
        owner.patch(path, **{field: closed})
        assert hr.answer("salary") == "refused"
        owner.patch(path, **{field: opened})
        assert hr.answer("salary") == ["50k"]
    owner.delete(grant)
    assert hr.answer("salary") == "refused"
    owner.get(grant, status=404)


def test_a_key_is_shown_once_and_stops_with_its_revocation_or_its_requester(owner):
    first = owner.new_requester("hr")
    issued = owner.post("requesters/hr/keys")
    second = Api(issued["key"], owner.dimension)
    assert second.get("")["id"] == "ann"
    owner.new_requester("other")
    owner.delete(f"requesters/other/keys/{issued['id']}", status=404)
    owner.delete(f"requesters/hr/keys/{issued['id']}")
    second.get("", status=401)
    keys = owner.list("requesters/hr/keys", limit=1)
    assert issued["key"] not in str(keys)
    assert [key["id"] for key in keys if key["revoked_at"]] == [issued["id"]]
    first.get("")
    owner.delete("requesters/hr")
    first.get("", status=401)


def test_grants_and_requesters_are_checked(owner):
    grant = owner.post("grants", audience="hr", classification="financial", valid_from="2020-03")
    assert owner.get(f"grants/{grant['id']}") == grant
    assert owner.patch(f"grants/{grant['id']}", valid_to="2019", status=422)["field"] == "valid_to"
    assert owner.post("grants", audience="owner", classification="health", status=422)["field"] == "audience"
    assert owner.post("requesters", id="hr", audience="hr", write_tier=0, status=422)["field"] == "write_tier"
    assert owner.post("requesters", id="hr", audience="hr") == owner.get("requesters/hr")
    owner.post("requesters", id="hr", audience="another", status=409)
