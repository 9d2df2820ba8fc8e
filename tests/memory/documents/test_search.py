import pytest

from disclosure.access import owner_access
from memory.documents import candidates
from memory.documents.search import search_passages
from tests.jobs import run_jobs
from tests.memory.documents.finding import chat, found, passages

NOTES = [
    "We adopted a puppy from the shelter.",
    "The boiler was serviced and its valve replaced.",
    "Flash vt-firmware before the trip.",
]


@pytest.fixture(params=["all", "nearest", "sketched"])
def size(request, monkeypatch):
    """Each way of gathering candidates, on a dimension that is small enough for a test."""
    if request.param != "all":
        monkeypatch.setattr(candidates, "ALL_UP_TO", 0)
    if request.param == "sketched":
        monkeypatch.setattr(candidates, "EXACT_UP_TO", 0)


@pytest.fixture
def notes(owner):
    for text in NOTES:
        owner.post("documents", text=text)
    return owner


def test_a_write_is_found_by_its_words_at_once_and_by_its_meaning_after_its_job(notes, size):
    assert (found(notes, "Who services boilers?"), found(notes, "our new dog")) == ([NOTES[1]], [])
    status = notes.get("status")
    assert (status["pending_jobs"], status["passages"], status["passages_without_vector"]) == (1, 3, 3)
    run_jobs()
    assert found(notes, "our new dog") == [NOTES[0]]
    assert notes.get("status") == status | {"pending_jobs": 0, "passages_without_vector": 0}


def test_a_passage_without_its_vector_still_beats_worse_ones_that_have_theirs(notes):
    run_jobs()
    notes.post("documents", text="The boiler pressure should be 1.5 bar.")
    assert found(notes, "boiler pressure")[0] == "The boiler pressure should be 1.5 bar."


@pytest.mark.parametrize(
    "query", ["What is the capital of Mongolia?", "what is it", "Где мой паспорт?", "?!"]
)
def test_nothing_is_returned_when_nothing_bears_on_the_question(notes, size, query):
    notes.post("documents", text="Вчера мы купили ёлку.")
    run_jobs()
    assert found(notes, query) == []


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("Вчера мы купили ёлку на рынке.", "елки"),
        ("我昨天在北京买了一只猫。", "北京"),
        ("我昨天在北京买了一只猫。", "猫"),
        ("来週は東京でラーメンを食べます。", "ラーメン"),
        ("Update dx-driver tonight.", "dx-driver"),
        ("It lives in x/b.c now.", "x/b.c"),
        ("Plan b failed.", "a & !b"),
        ("That is Zelda's café.", "zelda cafe"),
        ("She bought two kayaks.", "Did she buy a kayak?"),
    ],
)
def test_a_sentence_is_found_by_one_of_its_words(notes, text, query):
    notes.post("documents", text=text)
    assert found(notes, query) == [text]
    run_jobs()
    assert found(notes, query)[0] == text


def test_a_word_in_every_turn_of_a_long_conversation_finds_them_all(owner):
    owner.post("documents", turns=chat(*(f"Bob: Locker {number}" for number in range(250))))
    access = owner_access("ann", actor="test")
    assert len(search_passages(access, query="locker", vector=None, within=None, limit=300)) == 250


def test_a_rare_word_counts_for_more_than_a_common_one_repeated(owner, size):
    for number in range(8):
        owner.post("documents", text=f"Invoice, invoice, invoice {number}")
    owner.post("documents", text="Plumber came round")
    assert found(owner, "plumber invoice")[0] == "Plumber came round"


def test_an_answer_is_found_by_the_question_before_it(owner, size):
    turns = chat(
        "Ann: Hello.", "Bob: Hi.", "Ann: Which is your favourite novel?", "Bob: Middlemarch, by far."
    )
    owner.post("documents", turns=turns)
    assert found(owner, "What is Bob's favourite novel?")[0] == "Middlemarch, by far."


def test_the_speaker_who_is_named_comes_first(owner, size):
    owner.post("documents", turns=chat("Zelda: I play the cello.", "Bob: I play the drums."))
    assert found(owner, "What does Bob play?")[0] == "I play the drums."
    assert found(owner, "What does Zelda play?")[0] == "I play the cello."
    assert found(owner, "Zelda") == found(owner, "What did Zelda say?") == ["I play the cello."]


def test_a_speaker_is_also_found_where_others_name_them(owner, size):
    owner.post("documents", turns=chat("Bob: Good morning."))
    for name in ("Zelda", "Bob", "Carol"):
        owner.post("documents", text=f"{name}'s bicycle is in the shed.")
    assert found(owner, "Where is Bob's bicycle?")[0] == "Bob's bicycle is in the shed."


def test_the_period_asked_about_comes_first(owner, size):
    for month in ("03", "07", "11"):
        owner.post("documents", id=month, written_at=f"2021-{month}-10", text="We went hiking.")
    assert passages(owner, "Where did we go hiking in July 2021?")[0]["document"] == "07"
    assert [hit["document"] for hit in passages(owner, "What did we talk about in November 2021?")] == ["11"]


def test_fifty_near_identical_tenants_are_each_searched_in_full(operator, monkeypatch):
    tenants = [operator.new_dimension(f"t{number}") for number in range(50)]
    for api in tenants:
        api.post(
            "documents", id=api.dimension, turns=chat(*(f"Bob: My locker code is {n}" for n in range(3)))
        )
    run_jobs()
    for turn, api in enumerate(tenants * 6):
        # Each way of gathering candidates gets a third of the searches.
        if limit := {100: "ALL_UP_TO", 200: "EXACT_UP_TO"}.get(turn):
            monkeypatch.setattr(candidates, limit, 0)
        assert [hit["document"] for hit in passages(api, "locker code")] == [api.dimension] * 3
