from tests.fixtures.conftest import as_requester
from tests.memory.representations.reading import overlay, rows, statuses, text, texts


def everything(api, **parameters):
    return "\n".join(texts(api, **parameters).values())


def test_the_employer_reads_work_and_nothing_of_sources_health_or_other_audiences(demo):
    read = everything(as_requester(demo, "hr"))
    assert "Kestrel Maps" in read and "£58,000" in read
    hidden = (
        "Tenancy",
        "contract",
        "diary",
        "penicillin",
        "Reelhouse",
        "Ida",
        "sam2",
        "Alder Row",
        "next-of-kin",
    )
    assert [word for word in hidden if word in read] == []


def test_the_web_form_reads_a_name(demo):
    form = as_requester(demo, "web-form")
    assert (text(form, "flat"), rows(form)) == ("Nora Vale\n", {})


def test_hidden_things_change_no_byte(ann):
    ann.post("entities", id="bo", name="Bo", classification="contact")
    ann.fact("phone", "1", source="scan", recorded_at="2020-01-01T09:00:00Z")
    ann.fact("website", "old.example", valid_from="2018", valid_to="2019", source="mail")
    reader = ann.new_requester("reader", "contact", history=True)
    before = texts(reader)

    ann.post("entities", id="bo2", name="Bo")
    ann.fact("phone", "2", entity="bo2")
    ann.fact("allergy", "nuts", source="chat")
    ann.fact("phone", "3", source="mail", recorded_at="2020-01-01T10:00:00Z", classification="private")
    ann.fact("website", "secret.example", valid_from="2018", classification="private")
    ann.fact("website", "gone.example", valid_from="2018", classification="private")
    ann.change("website", None, replaces="gone.example", valid_from="2020")
    ann.new_requester("doctor", "health", "contact")
    assert texts(reader) == before


def test_no_older_or_weaker_value_stands_in_for_a_withheld_winner(ann):
    ann.fact("address", "Elm St", valid_from="2018", source="scan")
    ann.change("address", "Refuge", valid_from="2020", source="scan", classification="private")
    ann.fact("address", "Oak Rd", valid_from="2021", source="chat")
    assert "address" not in everything(ann.new_requester("reader", "contact", history=True))
    assert [record.get("release_to") for record in overlay(ann).values()][1:] == [["owner"]] * 3


def test_a_hidden_change_is_not_named_and_replaces_is_not_quoted(ann):
    ann.fact("address", "Elm St", id="elm", valid_from="2018")
    ann.change("address", "Refuge", id="hush", valid_from="2020", classification="private")
    ann.change("address", "Oak Rd", id="oak", valid_from="2021", replaces="Refuge")
    reader = ann.new_requester("reader", "contact", history=True)
    assert statuses(reader) == {"elm": "ended", "oak": "current"}
    assert "hush" not in (read := everything(reader)) and "Refuge" not in read


def test_other_dates_and_derived_ends_need_history(ann):
    ann.fact("address", "Elm St", id="elm", valid_from="2018", source="scan")
    ann.change("address", "Oak Rd", id="oak", valid_from="2090", source="scan")
    present, historian = ann.new_requester("a", "contact"), ann.new_requester("b", "contact", history=True)
    assert list(rows(present).values()) == ["address|Elm St|2018..|(document_scan)|current"]
    assert rows(present, at="2019") == {}
    assert "2018..2089-12-31" in rows(historian, at="2019")["elm"]


def test_a_writer_sees_its_own_source_and_that_its_fact_no_longer_holds(ann):
    writer = ann.new_requester("shop", "contact", write_tier=4)
    own = writer.fact("phone", "1", valid_from="2018")["id"]
    ann.change("phone", "2", valid_from="2020", source="scan")
    assert rows(writer)[own] == "phone|1|2018..|own_note:shop|not in force"
    assert writer.get("completeness")["complete"]


def test_known_at_is_for_the_owner_alone(ann):
    reader = ann.new_requester("reader", "contact", history=True)
    assert reader.get("representations/notes", known_at="2020", status=404)["field"] == "known_at"


def test_release_to_lists_exactly_the_audiences_that_get_the_record(demo):
    records = overlay(demo)
    for requester, audience in (("sister", "next-of-kin"), ("hr", "employer"), ("web-form", "unverified")):
        released = {name for name, record in records.items() if audience in record.get("release_to", ())}
        assert released == set(rows(as_requester(demo, requester)))
    assert records["F3"]["release_to"] == ["owner", "employer", "next-of-kin"]


def test_a_lapsed_grant_or_one_for_a_purpose_releases_nothing(ann):
    ann.fact("phone", "1", id="phone")
    ann.new_requester("former", "contact", valid_to="2020")
    courier = ann.new_requester("courier", "contact", purposes=["delivery"])
    assert overlay(ann)["phone"]["release_to"] == ["owner"]
    assert overlay(courier, purpose="delivery")["phone"]["release_to"] == ["owner", "requester:courier"]
