"""Entities, and finding them by name."""

from random import Random

from tests.tables import everything_stored


def test_an_entity_is_found_by_id_name_or_alias_and_by_its_new_name_once_renamed(owner):
    entity = owner.post("entities", name="Пётр Ильич", kind="person", aliases=["Petya"])
    assert (entity["classification"], owner.get(f"entities/{entity['id']}")) == ("private", entity)
    owner.fact("city", "Klin", entity="petya")
    for name in (entity["id"], " пётр  ИЛЬИЧ", "PETYA"):
        assert owner.answer("city", entity=name) == ["Klin"]
    owner.patch(f"entities/{entity['id']}", name="Peter", aliases=[], kind=None)
    assert owner.answer("city", entity="peter") == ["Klin"]
    assert owner.resolve("city", entity="Petya", status=422)["field"] == "entity"


def test_namesakes_are_never_guessed_between(owner):
    for id in ("sam-work", "sam-gym"):
        owner.post("entities", id=id, name="Sam Cole")
    owner.fact("phone", "555", entity="sam-work")
    reply = owner.resolve("phone", entity="Sam Cole")
    assert (reply["outcome"], reply["facts"]) == ("ambiguous", [])
    assert [each["id"] for each in reply["candidates"]] == ["sam-gym", "sam-work"]
    assert owner.fact("phone", "556", entity="Sam Cole", status=422)["candidates"] == reply["candidates"]
    assert owner.fact("partner", "Sam Cole", status=422)["field"] == "value"
    assert len(owner.list("entities", name="sam cole", limit=1)) == 2


def test_an_id_wins_over_another_entitys_name_and_cannot_be_taken_twice(owner):
    owner.post("entities", id="max", name="Maxine")
    owner.post("entities", id="dog", name="max")
    assert owner.fact("city", "Turin", entity="max")["entity"] == "max"
    assert owner.post("entities", id="max", name="Another", status=409)["field"] == "id"


def test_similar_names_are_different_entities_and_a_near_miss_is_only_a_hint(owner):
    names = ["Room 101", "Room 102", "Tigran", "Iran"]
    for name in names:
        owner.post("entities", name=name)
        owner.fact("phone", name, entity=name)
    assert [owner.answer("phone", entity=name) for name in names] == [[name] for name in names]
    assert "Did you mean 'Tigran'" in owner.resolve("phone", entity="Tigrann", status=422)["detail"]


def test_a_name_may_be_as_long_as_its_limit_unless_it_unfolds_into_far_more(owner):
    def name(first, last):
        return "".join(map(chr, Random(0).choices(range(first, last), k=500)))

    owner.post("entities", name=name(0x20000, 0x2A000))
    # Each of these characters stands for a whole word.
    words = name(0x3300, 0x3357)
    assert owner.post("entities", name=words, status=422)["field"] == "name"
    assert owner.patch("entities/self", aliases=[words], status=422)["field"] == "aliases[0]"


def test_self_can_be_renamed_but_neither_hidden_nor_erased(owner):
    assert owner.patch("entities/self", name="Ann Fox")["name"] == "Ann Fox"
    owner.patch("entities/self", classification="private", status=422)
    owner.delete("entities/self", status=422)


def test_erasing_an_entity_takes_its_facts_and_every_mention_of_it(owner):
    owner.post("entities", id="zed", name="Zed")
    owner.post("entities", id="bo", name="Bo")
    owner.fact("city", "Zedville", entity="zed")
    owner.fact("manager", "bo", valid_from="2010")
    owner.change("manager", "zed", valid_from="2020")
    owner.change("manager", None, replaces="Zed", valid_from="2022")
    owner.delete("entities/zed")
    stored = everything_stored()
    assert not any(mention in stored for mention in ("Zed", ",zed,"))
    assert owner.answer("manager") == ["bo"]
    owner.delete("entities/zed", status=404)


def test_reclassifying_an_entity_changes_which_facts_a_writer_could_end(owner):
    hr = owner.new_requester("hr", "employment", write_tier=3)
    owner.post("entities", id="bo", name="Bo", classification="employment")
    owner.fact("manager", "bo", valid_from="2010")
    hr.change("manager", None, valid_from="2020")
    assert owner.answer("manager") == "expired"
    owner.patch("entities/bo", classification="private")
    assert owner.answer("manager") == ["bo"]
