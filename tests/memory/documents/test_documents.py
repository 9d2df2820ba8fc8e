import json
from datetime import UTC, datetime

import pytest

from memory.documents.models import Document
from tests.jobs import run_jobs
from tests.memory.documents.finding import chat, found, passages
from tests.tables import everything_stored


def test_a_text_comes_back_as_it_was_sent(owner):
    text = "  The lease\r\nends in May.\n"
    owner.post("sources", id="mail", kind="email")
    created = owner.post(
        "documents", id="a/b.c", source="mail", title="Lease", written_at="2021-03", text=text
    )
    assert created == {
        "id": "a/b.c",
        "title": "Lease",
        "written_at": "2021-03",
        "classification": "private",
        "source": {"id": "mail", "kind": "email", "tier": 3},
    }
    assert owner.get("documents/a/b.c") == created | {"text": text}
    assert owner.list("documents") == owner.list("documents", source="mail") == [created]
    assert owner.list("documents", classification="health") == []


def test_a_turns_id_is_unique_only_within_its_document(owner):
    for name in ("first", "second"):
        owner.post("documents", id=name, turns=[{"id": "t1", "speaker": "Bob", "text": f"The {name} kayak"}])
    assert {(hit["document"], hit["id"]) for hit in passages(owner, "kayak")} == {
        ("first", "t1"),
        ("second", "t1"),
    }


def test_the_parts_of_a_long_turn_have_its_id_and_other_turns_their_number(owner):
    turns = [*chat("Ann: Go on."), {"id": "1", "speaker": "Bob", "text": "It rained all day. " * 60}]
    owner.post("documents", id="d", turns=[*turns, *chat("Ann: ", "Ann: Oh.")])
    assert [each["id"] for each in owner.list("documents/d/passages", limit=3)] == ["01", "1", "1", "4"]


def test_the_same_document_twice_adds_nothing_even_after_an_edit(owner):
    body = {"title": "Chat", "turns": [{"id": "a", "speaker": "Bob", "text": "Hello"}]}
    first = owner.post("documents", **body)
    stored = everything_stored()
    assert owner.post("documents", status=200, **body) == first
    assert everything_stored() == stored

    owner.patch(f"documents/{first['id']}", title="Greeting")
    for title in ("Chat", "Greeting"):
        assert owner.post("documents", status=200, **body | {"title": title})["id"] == first["id"]
    assert owner.post("documents", **body, written_at="2020")["id"] != first["id"]


def test_an_id_names_one_document(owner):
    owner.post("documents", id="d", text="One")
    owner.post("documents", id="d", text="One", status=200)
    owner.post("documents", id="d", text="Two", status=409)


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"text": " \n"},
        {"turns": []},
        {"text": "a", "turns": chat("Bob: b")},
        {"text": "a\0b"},
        {"text": "a\ud800"},
        {"turns": [{"text": "no speaker"}]},
        {"turns": [{"id": "t", "speaker": "Bob", "text": "a"}] * 2},
        {"text": "a", "written_at": "2999"},
        {"text": "a", "written_at": "soon"},
        {"text": "a", "source": "missing"},
        {"text": "a", "id": "a/passages"},
        {"text": "a", "titel": "b"},
    ],
)
def test_a_bad_document_is_refused_and_leaves_nothing(owner, body):
    stored = everything_stored()
    owner.post("documents", status=422, **body)
    assert everything_stored() == stored


def test_the_limit_counts_bytes_and_is_named(owner):
    turns = chat(*["Bob: " + "я" * 1024 * 1024] * 3)
    reply = owner.call("post", "documents", _utf8({"turns": turns}), status=413)
    assert "5 MB" in reply["detail"]


def _utf8(body):
    return json.dumps(body, ensure_ascii=False).encode()


def test_an_edit_of_the_title_changes_what_finds_it(owner):
    owner.post("documents", id="d", title="Kayak", text="Bring it on Friday.")
    assert found(owner, "kayak") == ["Bring it on Friday."]
    edited = owner.patch("documents/d", title="Canoe", written_at="2020-02-03", source={"kind": "email"})
    assert (edited["written_at"], edited["source"]["tier"]) == ("2020-02-03", 3)
    assert (found(owner, "kayak"), found(owner, "canoe")) == ([], ["Bring it on Friday."])
    owner.patch("documents/d", text="Other", status=422)


def test_a_stated_day_follows_the_time_zone(owner):
    owner.post("documents", written_at="2020-02-03", text="Snow")
    owner.patch("", timezone="Asia/Tokyo")
    assert Document.objects.get().written_at == datetime(2020, 2, 2, 15, tzinfo=UTC)


@pytest.mark.parametrize("path", ["documents/d", ""])
def test_erasing_a_document_or_its_dimension_leaves_no_copy(owner, path):
    owner.post("documents", id="d", title="Quokka", turns=chat("Zelda: The quokka bit me."))
    run_jobs()
    owner.patch("documents/d", title="Wombat", reason="not a quokka")
    owner.delete(path)
    stored = everything_stored().lower()
    assert not [word for word in ("quokka", "wombat", "zelda", "documents_") if word in _own_rows(stored)]


def _own_rows(stored):
    return "\n".join(row for row in stored.splitlines() if not row.startswith(("django_", "auth_")))


def test_erasing_a_dimension_takes_its_jobs_and_leaves_others(owner, operator):
    other = operator.new_dimension("bob")
    for api in (owner, other):
        api.post("documents", text="Waiting")
    owner.delete("")
    assert operator.new_dimension("ann").get("status")["pending_jobs"] == 0
    assert other.get("status")["pending_jobs"] == 1


def test_a_cited_source_stays_until_its_document_is_erased(owner):
    owner.post("documents", id="d", source={"id": "mail", "kind": "email"}, text="Hello")
    assert "Documents such as d" in owner.delete("sources/mail", status=409)["detail"]
    owner.delete("documents/d")
    owner.delete("sources/mail")
