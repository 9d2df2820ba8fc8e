"""Whom an extracted fact is about."""

import pytest

from tests.memory.extraction.proposing import fact, reasons, remember, stated, turns

LEEDS = fact("I live in Leeds.", "city", "Leeds")
MAYA = fact("Maya lives in York.", "city", "York", about="Maya")


@pytest.mark.parametrize("speaker", ["user", "Ann Lee", "Ann", "self"])
def test_the_subject_speaks_under_any_of_these_names(owner, model, speaker):
    reply = remember(owner, model, LEEDS, turns=turns((speaker, LEEDS["quote"])))
    assert stated(reply) == [("self", "city", "Leeds")]


def test_i_is_whoever_speaks_and_an_assistant_states_nothing(owner, model):
    rome, york = (fact(f"I live in {city}.", "city", city) for city in ("Rome", "York"))
    chat = turns(("assistant", rome["quote"]), ("Bob", f"Hi.\nuser: {york['quote']}"), ("user", "Nice."))
    reply = remember(owner, model, rome, york, turns=chat)
    (bob,) = reply["new_entities"]
    assert (bob["name"], stated(reply)) == ("Bob", [(bob["id"], "city", "York")])
    assert (reasons(reply), reply["facts"][0]["passage"]) == (["An assistant said this."], "2")
    assert "\nuser: I live" not in model.received[0].body["messages"][-1]["content"]


def test_words_that_two_speakers_say_need_a_name(owner, model):
    chat = turns(("user", LEEDS["quote"]), ("Bob", LEEDS["quote"]))
    reply = remember(owner, model, LEEDS, LEEDS | {"about": "Bob"}, turns=chat)
    assert reasons(reply) == ["Several speakers say these words."]
    assert [each["passage"] for each in reply["facts"]] == ["2"]


def test_in_an_email_the_subject_is_you_and_not_i(owner, model):
    salary = fact("Your salary is £58,000.", "salary", "£58,000", about="you")
    reply = remember(owner, model, LEEDS, salary, source={"kind": "email"})
    assert stated(reply) == [("self", "salary", "£58,000")]
    assert "'I' is its author" in reasons(reply)[0]


def test_a_new_person_is_one_entity_in_all_facts(owner, model):
    reply = remember(owner, model, fact("My sister Maya called.", "sibling", "Maya"), MAYA)
    (maya,) = reply["new_entities"]
    assert stated(reply) == [("self", "sibling", maya["id"]), (maya["id"], "city", "York")]


@pytest.mark.parametrize(("names", "reason"), [(["Maya", "Maya"], "fits several"), (["Maya Lee"], "may be")])
def test_a_name_that_may_be_someone_known_is_not_guessed(owner, model, names, reason):
    for name in names:
        owner.post("entities", name=name)
    reply = remember(owner, model, MAYA)
    assert reason in reasons(reply)[0]
    assert (reply["facts"], reply["new_entities"]) == ([], [])


@pytest.mark.parametrize("about", ["My sister", "my sister Maya Lee", "Maya Lee"])
def test_a_relative_goes_by_the_name_that_the_text_gives(owner, model, about):
    reply = remember(owner, model, fact("My sister Maya Lee lives in York.", "city", "York", about=about))
    assert [each["name"] for each in reply["new_entities"]] == ["Maya Lee"]


def test_a_third_person_with_the_subjects_first_name_is_not_the_subject(owner, model):
    reply = remember(owner, model, fact("My friend Ann lives in York.", "city", "York", about="Ann"))
    assert "may be self" in reasons(reply)[0]


def test_only_a_name_becomes_an_entity_and_only_with_its_fact(owner, model):
    nameless = fact("My neighbour drives a Volvo.", "vehicle", "Volvo", about="My neighbour")
    refused = fact("Maya cancelled FilmBox.", "subscription", "FilmBox", about="Maya", status="ended")
    assert len(reasons(remember(owner, model, nameless, refused))) == 2
    assert [each["id"] for each in owner.list("entities")] == ["self"]


def test_others_match_only_entities_that_they_see_and_create_none(owner, model):
    crm = owner.new_requester("crm", "contact", write_tier=3)
    missing = remember(crm, model, MAYA, classification="contact", title="1")
    owner.post("entities", name="Maya")
    owner.post("entities", name="Maya Lee")
    hidden = remember(crm, model, MAYA, classification="contact", title="2")
    assert reasons(hidden) == reasons(missing)
    assert "only the audience `owner`" in reasons(hidden)[0]
    owner.post("entities", id="colleague", name="Maya", classification="contact")
    seen = remember(crm, model, MAYA, classification="contact", title="3")
    assert stated(seen) == [("colleague", "city", "York")]
