from tests.memory.recall.asking import ask, person, values

QUESTIONS = [
    "What is my address?",
    "What was my address in 2016?",
    "What was my previous address?",
    "When did I live in Leeds?",
    "What is my salary?",
    "Sam Carter's phone",
    "Who is Sam?",
    "What is Zed Quill's phone?",
    "my manager's phone",
    "Why do sources disagree about my phone?",
    "Do I take warfarin?",
    "Where did I live when I worked at Acme?",
    "What is my secret phone?",
    "Who is the plumber?",
]


def test_what_is_hidden_changes_no_reply(owner):
    owner.change("address", "9 Pine Lane", valid_from="2022")
    owner.fact("phone", "111", kind="document_scan")
    person(owner, "s1", "Sam Carter", classification="contact", phone="222")
    reader = owner.new_requester("shop", "contact")
    before = [ask(reader, question) for question in QUESTIONS]
    assert values(reader, "Sam Carter's phone") == ["222"]

    owner.fact("address", "12 Elm Street, Leeds", valid_from="2015", valid_to="2021")
    owner.fact("phone", "999", kind="email", classification="health")
    for attribute, value in {"salary": "a lot", "medication": "warfarin", "employer": "Acme"}.items():
        owner.fact(attribute, value, valid_from="2015")
    owner.fact("manager", "s1")
    owner.post("attributes", id="secret_phone", cardinality="one", synonyms=["my address"])
    person(owner, "s2", "Sam Carter", phone="333", relationship="plumber")
    person(owner, "zed", "Zed Quill", phone="444")
    owner.post("documents", text="My address is a secret, and Sam Carter takes warfarin.")
    assert [ask(reader, question) for question in QUESTIONS] == before


def test_the_past_needs_history_and_the_present_does_not(mover):
    shop, bank = mover.new_requester("shop", "contact"), mover.new_requester("bank", "contact", history=True)
    for question in ("my address in 2021", "my previous address", "my address on 2021-01-01"):
        assert (values(shop, question), values(bank, question)) == ([], ["4 Oak Road, Bath"])
    assert values(shop, "my address", at="2021") == []
    for question in ("my address today", "my address this year", "When did I move?"):
        assert values(shop, question) == ["9 Pine Lane, York"]


def test_nothing_stands_in_for_a_withheld_winner(owner):
    owner.fact("address", "4 Oak Road", valid_from="2015", kind="email")
    owner.fact("address", "The Refuge", valid_from="2015", kind="document_scan", classification="private")
    reader = owner.new_requester("shop", "contact", history=True)
    for question in ("my address", "my address in 2020", "Oak Road", "Have I ever lived in Oak Road?"):
        assert ask(reader, question)["results"] == []
    assert values(owner, "my address") == ["The Refuge"]


def test_a_hidden_link_is_not_followed(owner):
    person(owner, "ida", "Ida Lee", classification="contact", phone="1")
    owner.fact("sibling", "ida")
    assert values(owner.new_requester("shop", "contact"), "my sister's phone") == []
    assert values(owner.new_requester("kin", "contact", "relationships"), "my sister's phone") == ["1"]


def test_another_dimension_is_out_of_reach(owner, operator):
    owner.fact("medication", "warfarin")
    other = operator.new_dimension("bob")
    assert values(other, "warfarin") == []
    stranger = other.new_requester("assistant", audience="owner")
    stranger.post("/api/v1/dimensions/ann/recall", status=404, query="warfarin")
