"""Sources, their kinds, and conflict policies."""

KINDS = "/api/v1/source-kinds"
POLICIES = "/api/v1/policies"


def test_a_source_takes_its_tier_from_its_kind(owner):
    source = owner.post("sources", id="lease", kind="document_scan", title="Lease")
    assert source == {"id": "lease", "kind": "document_scan", "tier": 1, "title": "Lease", "url": None}
    assert owner.list("sources") == [owner.get("sources/lease")] == [source]
    assert owner.patch("sources/lease", title=None, url="file:lease") == source | {
        "title": None,
        "url": "file:lease",
    }
    owner.post("sources", id="lease", kind="email", status=409)
    assert "document_scan" in owner.post("sources", kind="scan", status=422)["detail"]


def test_a_fact_may_describe_a_source_that_exists_but_not_as_another_kind(owner):
    owner.post("sources", id="lease", kind="document_scan")
    owner.fact("city", "Turin", source={"id": "lease", "kind": "document_scan"})
    assert (
        owner.fact("rent", "9", source={"id": "lease", "kind": "email"}, status=409)["field"] == "source.kind"
    )


def test_without_a_source_a_fact_is_the_writers_own_note_or_the_assistants(owner):
    for tier, kind in ((1, "own_note"), (4, "own_note"), (5, "assistant")):
        writer = owner.new_requester(f"writer{tier}", audience="owner", write_tier=tier)
        assert writer.fact("pet", "cat")["source"]["kind"] == kind


def test_a_described_or_default_source_has_its_kind_even_if_an_earlier_one_was_edited(owner):
    for stated, kind in (("email", "email"), (None, "own_note")):
        first = owner.fact("pet", "cat", kind=stated)["source"]
        owner.patch(f"sources/{first['id']}", kind="document_scan")
        assert owner.fact("pet", "dog", kind=stated)["source"]["kind"] == kind
        owner.fact("pet", "dog", kind=stated, status=200)


def test_a_source_is_deleted_only_if_no_version_of_a_fact_cites_it(owner):
    fact = owner.fact("city", "Turin", source={"id": "lease", "kind": "email"})
    owner.patch(f"facts/{fact['id']}", source={"kind": "own_note"})
    owner.delete("sources/lease", status=409)
    owner.delete(f"facts/{fact['id']}")
    owner.delete("sources/lease")
    owner.get("sources/lease", status=404)


def test_a_weaker_kind_or_tier_lets_a_blocked_change_through(owner):
    bot = owner.new_requester("bot", audience="owner", write_tier=5)
    for attribute, kind in (("city", "email"), ("bank", "device_sync")):
        owner.fact(attribute, "old", source={"id": attribute, "kind": kind}, valid_from="2010")
        bot.change(attribute, None, valid_from="2020")
    owner.patch("sources/city", kind="assistant")
    assert (owner.answer("city"), owner.answer("bank")) == ("expired", ["old"])
    owner.patch(f"{KINDS}/device_sync", tier=5)
    assert owner.answer("bank") == "expired"


def test_the_shipped_kinds_and_policies_are_those_of_the_rules(owner):
    kinds = sorted((kind["tier"], kind["level"], kind["id"]) for kind in owner.list(KINDS, limit=2))
    names = ["document_scan", "device_sync", "email", "own_note", "assistant"]
    assert kinds == [(level + 1, level, name) for level, name in enumerate(names)]
    assert [policy["id"] for policy in owner.list(POLICIES)] == ["CP-01", "latest-start", "naive-recency"]
    assert owner.get(f"{POLICIES}/CP-01")["clauses"] == ["tier", "recency", "start"]


def test_only_an_operator_edits_what_all_dimensions_share(owner):
    steward = owner.new_requester("ann", audience="owner", write_tier=1)
    for path, fields, edit in [
        (KINDS, {"tier": 6}, {"tier": 7}),
        (POLICIES, {"clauses": ["start"]}, {"clauses": ["start", "tier"]}),
    ]:
        steward.post(path, id="new", **fields, status=403)
        created = owner.post(path, id="new", **fields)
        owner.post(path, id="new", **fields, status=409)
        assert steward.get(f"{path}/new") == created
        steward.patch(f"{path}/new", **edit, status=403)
        assert owner.patch(f"{path}/new", **edit) == created | edit
        steward.delete(f"{path}/new", status=403)
        owner.delete(f"{path}/new")
        owner.get(f"{path}/new", status=404)


def test_a_kind_or_policy_stays_if_it_is_a_default_or_was_ever_used(owner):
    owner.post("sources", kind="email")
    owner.patch("", policy="latest-start")
    owner.patch("", policy="naive-recency")
    for path in (f"{KINDS}/email", f"{KINDS}/assistant", f"{POLICIES}/CP-01", f"{POLICIES}/latest-start"):
        owner.delete(path, status=409)


def test_a_new_policy_decides_by_its_own_clauses_alone(owner):
    for clauses in ([], ["tier", "tier"], ["luck"]):
        owner.post(POLICIES, id="trust", clauses=clauses, status=422)
    owner.post(POLICIES, id="trust", clauses=["tier"])
    owner.patch("", policy="trust")
    owner.fact("city", "Turin")
    assert owner.fact("city", "Ghent")["resolution"]["outcome"] == "unresolved"
