"""POST /remember: what is kept, read and written."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.apps import apps
from django.db import connection

from memory.extraction import offer, reading
from tests.language_models import scripted_model
from tests.memory.extraction.proposing import fact, reasons, remember, stated

MOVED = fact("Last week I moved to 9 Pine Lane.", "address", "9 Pine Lane", when="Last week", status="new")
NUTS = fact("I am allergic to nuts.", "allergy", "nuts")
NOTHING = {"facts": []}


def long_text(parts):
    return "\n\n".join(f"Paragraph {number}. " + "Nothing happens here. " * 35 for number in range(2 * parts))


def test_with_no_model_the_document_is_kept_and_the_reply_says_why(owner, settings):
    settings.WHENTRUE_LLM = {}
    reply = owner.post("remember", text=NUTS["quote"])
    assert (reply["facts"], reply["extraction"]["status"]) == ([], "skipped")
    assert "No facts were extracted" in reply["extraction"]["detail"]
    assert "WHENTRUE_LLM_URL" in reply["extraction"]["detail"]
    assert owner.get(f"documents/{reply['document']['id']}")["text"] == NUTS["quote"]


def test_a_change_is_dated_from_the_text_and_keeps_its_quote(owner, model):
    owner.fact("address", "4 Oak Road", valid_from="2020", recorded_at="2020")
    reply = remember(owner, model, MOVED, id="chat", written_at="2023-06-14")
    (moved,) = reply["facts"]
    assert (moved["valid_from"], moved["recorded_at"]) == ("2023-06-05", "2023-06-14T00:00:00Z")
    assert (moved["change"], moved["new"], moved["won"]) == (True, True, True)
    assert moved["source"] == reply["document"]["source"]
    assert reply["extraction"]["tokens"] == {"requests": 1, "input": 100, "cached": 60, "output": 20}
    assert owner.answer("address", at="2023-06-04") == ["4 Oak Road"]
    assert owner.answer("address") == ["9 Pine Lane"]
    quote = {"fact": moved["id"], "document": "chat", "passage": "1", "text": MOVED["quote"].rstrip(".")}
    assert owner.list("quotes", fact=moved["id"]) == owner.list("quotes", document="chat") == [quote]
    assert owner.list("quotes", document="other") == []


def test_the_texts_day_is_the_dimensions_day(operator, model):
    api = operator.new_dimension("ken", timezone="Asia/Tokyo")
    said = fact("I joined Acme yesterday.", "employer", "Acme", when="yesterday", status="new")
    assert (
        remember(api, model, said, written_at="2023-06-14T20:00Z")["facts"][0]["valid_from"] == "2023-06-14"
    )


def test_a_bad_proposal_is_listed_and_the_rest_are_written(owner, model):
    invented = fact("I am allergic to milk.", "allergy", "milk")
    unknown = fact("I cancelled FilmBox.", "subscription", "FilmBox", status="ended")
    reply = remember(
        owner, model, invented, unknown, NUTS, NUTS, text=f"I cancelled FilmBox. {NUTS['quote']}"
    )
    assert stated(reply) == [("self", "allergy", "nuts")]
    assert [each["value"] for each in reply["rejected"]] == ["milk", "FilmBox"]
    assert len(owner.list("facts")) == 1


def test_one_of_many_values_changes_only_if_the_text_names_it(owner, model):
    for name in ("FilmBox", "TuneHub", "NewsDay"):
        owner.fact("subscription", name, valid_from="2020")
    new = {"attribute": "subscription", "status": "new"}
    reply = remember(
        owner,
        model,
        fact("I cancelled NewsDay.", "subscription", "NewsDay", status="ended"),
        fact("I switched from FilmBox to StreamCo.", value="StreamCo", replaces="FilmBox", **new),
        fact("I now have PodPlus.", value="PodPlus", replaces="TuneHub", **new),
        fact("I switched from OldTV to NewTV.", value="NewTV", replaces="OldTV", **new),
    )
    assert [each["won"] for each in reply["facts"]] == [True] * 4
    assert owner.answer("subscription") == ["NewTV", "PodPlus", "StreamCo", "TuneHub"]


def test_a_text_can_end_what_it_has_just_stated(owner, model):
    began = fact("I joined FitClub in 2020.", "membership", "FitClub")
    ended = fact("I quit FitClub in 2022.", "membership", "FitClub", status="ended")
    assert not remember(owner, model, ended, began, text=f"{began['quote']} {ended['quote']}")["rejected"]
    assert (owner.answer("membership", at="2021"), owner.answer("membership")) == (["FitClub"], "expired")


def test_the_same_text_is_not_read_twice(owner, model):
    first = remember(owner, model, NUTS)
    again = remember(owner, model, NUTS | {"attribute": "diet"}, status=200)
    assert (again["document"], again["extraction"]["status"]) == (first["document"], "done")
    assert again["facts"] == [first["facts"][0] | {"new": False}]
    assert (len(model.received), len(owner.list("facts"))) == (1, 1)


def test_a_dry_run_shows_the_outcome_and_writes_no_row(owner, model):
    def rows():
        return {each: each._default_manager.count() for each in apps.get_models()}

    before = rows()
    sister = fact("My sister Maya called.", "sibling", "Maya")
    reply = remember(owner, model, NUTS, sister, dry_run=True, source={"kind": "assistant"}, status=200)
    assert [each["won"] for each in reply["facts"]] == [True, True]
    assert [each["name"] for each in reply["new_entities"]] == ["Maya"]
    assert rows() == before


@pytest.mark.parametrize("failure", ["error", "nonsense", "silence"])
def test_a_failing_model_loses_nothing_and_a_second_try_reads_the_document(owner, model, settings, failure):
    if failure == "silence":
        settings.WHENTRUE_LLM = model.settings | {"TIMEOUT": "0.05"}
    model.will(*[{"error": model.error(500), "nonsense": "[", "silence": model.silence}[failure]] * 3)
    reply = owner.post("remember", text=NUTS["quote"])
    assert reply["extraction"]["status"] == "failed"
    assert reply["extraction"]["unread"] == [{"first": "1", "last": "1"}]
    with scripted_model() as working:
        settings.WHENTRUE_LLM = working.settings
        assert stated(remember(owner, working, NUTS, status=200)) == [("self", "allergy", "nuts")]
    assert len(owner.list("documents")) == 1


def test_a_long_text_is_read_up_to_the_cap_and_then_from_there(owner, model, monkeypatch):
    monkeypatch.setattr(reading, "MOST_PARTS", 3)
    model.will(NOTHING, model.answer("{", "length"), NOTHING, NOTHING, NOTHING)
    first = owner.post("remember", text=long_text(4))["extraction"]
    assert first["status"] == "partial"
    assert first["unread"] == [{"first": "3", "last": "4"}, {"first": "7", "last": "8"}]
    assert "cut off" in first["detail"] and "at most 3 parts" in first["detail"]
    second = owner.post("remember", text=long_text(4), status=200)["extraction"]
    assert (second["status"], second["unread"], second["tokens"]["requests"]) == ("done", [], 2)


def test_a_broken_endpoint_is_not_tried_for_every_part(owner, model):
    model.will(NOTHING, model.error(401))
    reply = owner.post("remember", text=long_text(4))["extraction"]
    assert (reply["status"], reply["unread"]) == ("partial", [{"first": "3", "last": "8"}])
    assert len(model.received) == 2


def offered(request):
    schema = request.body["response_format"]["json_schema"]["schema"]
    return schema["$defs"]["Fact"]["properties"]["attribute"]["enum"]


def test_the_model_gets_the_text_last_and_only_attributes_that_the_writer_sees(owner, model):
    owner.fact("address", "4 Oak Road")
    clinic = owner.new_requester("clinic", "health", write_tier=3)
    model.will({"facts": [NUTS | {"attribute": "address"}]}, {"facts": [NUTS]})
    reply = clinic.post("remember", text=NUTS["quote"], classification="health")
    assert stated(reply) == [("self", "allergy", "nuts")]
    request = model.received[0]
    assert "allergy" in offered(request) and "address" not in offered(request)
    assert NUTS["quote"] in request.body["messages"][-1]["content"]
    assert "Oak Road" not in json.dumps(request.body)


def test_of_too_many_attributes_those_that_the_text_names_are_offered(owner, model, monkeypatch):
    monkeypatch.setattr(offer, "MOST_OFFERED", 3)
    owner.post("attributes", id="shoe_size", cardinality="one", type="number")
    reply = remember(owner, model, fact("My shoe size is 39.", "shoe_size", "39"))
    assert stated(reply) == [("self", "shoe_size", 39)]
    assert len(offered(model.received[0])) == 3


def test_a_proposal_with_odd_characters_is_rejected(owner, model):
    odd = [NUTS | {"value": "nu\0ts"}, NUTS | {"about": "\0"}, NUTS | {"value": ""}, NUTS | {"value": "(["}]
    assert len(reasons(remember(owner, model, *odd))) == 4


def elsewhere(work):
    """On a connection of its own, which sees only what is committed."""
    try:
        return work()
    finally:
        connection.close()


@pytest.mark.django_db(transaction=True, serialized_rollback=True)
def test_while_the_model_thinks_the_document_is_committed_and_nothing_is_locked(owner, model):
    def look_and_erase():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT count(*) FROM pg_stat_activity "
                "WHERE datname = current_database() AND state LIKE 'idle in transaction%'"
            )
            seen.append(cursor.fetchone()[0])
        owner.delete("documents/note")
        return {"facts": [NUTS]}

    seen = []
    model.will(lambda: elsewhere(look_and_erase))
    owner.post("remember", id="note", text=NUTS["quote"], status=404)
    assert (seen, owner.list("facts")) == ([0], [])


@pytest.mark.django_db(transaction=True, serialized_rollback=True)
def test_the_same_text_sent_twice_at_once_is_extracted_once(owner, model):
    both = Barrier(2)

    def once_both_ask(value):
        both.wait(30)
        return {"facts": [NUTS | {"value": value}]}

    model.will(lambda: once_both_ask("nuts"), lambda: once_both_ask("allergic to nuts"))
    with ThreadPoolExecutor(2) as pool:
        send = [lambda: owner.post("remember", text=NUTS["quote"], status=(200, 201))] * 2
        replies = list(pool.map(elsewhere, send))
    assert [reply["extraction"]["detail"] for reply in replies] == [None, None]
    assert stated(replies[0]) == stated(replies[1])
    assert (len(owner.list("facts")), len(owner.list("documents"))) == (1, 1)
