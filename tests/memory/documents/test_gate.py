from core.local_models.embedder import embed_query
from disclosure.access import Access, owner_access
from memory.documents.search import search_passages
from tests.jobs import run_jobs
from tests.memory.documents.finding import chat, found


def test_a_document_is_private_until_it_is_classified(owner):
    doctor = owner.new_requester("doctor", "health")
    owner.post("documents", id="d", text="The rash came back.")
    run_jobs()
    assert (doctor.list("documents"), found(doctor, "rash"), doctor.get("status")["passages"]) == ([], [], 0)

    owner.patch("documents/d", classification="health")
    assert found(doctor, "rash") == ["The rash came back."]
    assert doctor.get("documents/d")["source"] == {"kind": "own_note", "tier": 4}
    assert doctor.list("documents", source="own_note:owner") == []

    owner.patch("documents/d", classification="private")
    assert found(doctor, "rash") == []


def test_a_hidden_document_answers_as_a_missing_one(owner, operator):
    writer = owner.new_requester("doctor", "health", write_tier=1)
    owner.post("documents", id="hidden", text="Secret")
    operator.new_dimension("bob").post("documents", id="others", classification="health", text="Secret")

    def replies(name):
        return [
            writer.get(f"documents/{name}", status=404),
            writer.get(f"documents/{name}/passages", status=404),
            writer.patch(f"documents/{name}", title="x", status=404),
            writer.delete(f"documents/{name}", status=404),
        ]

    assert replies("hidden") == replies("others") == replies("missing")


def test_hidden_passages_change_no_score_and_take_no_place(owner):
    owner.post(
        "documents", classification="health", turns=chat("Ann: My rash itches.", "Bob: Use the cream.")
    )
    run_jobs()
    everything = owner_access("ann", actor="test")
    doctor = Access("ann", everything.zone, everything.now, "doctor", readable=["public", "health"])

    def search():
        query = "Zelda rash cream"
        return search_passages(doctor, query=query, vector=embed_query(query), within=None, limit=2)

    before = search()
    owner.post("documents", turns=chat(*[f"Zelda: rash cream rash {n}" for n in range(60)]))
    run_jobs()
    assert len(before) == 2
    assert search() == before


def test_authority_belongs_to_the_key(owner):
    reader = owner.new_requester("reader", "health")
    clinic = owner.new_requester("clinic", "health", write_tier=3)
    owner.post(
        "documents", id="scan", source={"kind": "document_scan"}, classification="health", text="X-ray"
    )
    note = {"classification": "health", "text": "Seen today."}

    reader.post("documents", status=403, **note)
    clinic.post("documents", status=403, text="Private by default")
    clinic.post("documents", status=403, id="chosen", **note)
    clinic.post("documents", status=403, source={"kind": "document_scan"}, **note)
    clinic.patch("documents/scan", title="Mine", status=403)
    clinic.delete("documents/scan", status=403)

    own = f"documents/{clinic.post('documents', source={'kind': 'email'}, **note)['id']}"
    clinic.patch(own, classification="financial", status=403)
    clinic.patch(own, source={"kind": "device_sync"}, status=403)
    assert "id" in clinic.patch(own, title="Visit")["source"]
    clinic.delete(own)


def test_a_repeat_is_matched_only_among_what_the_writer_reads(owner):
    clinic = owner.new_requester("clinic", "health", write_tier=3)
    first = clinic.post("documents", classification="health", text="Seen today.")
    owner.patch(f"documents/{first['id']}", classification="private")
    assert clinic.post("documents", classification="health", text="Seen today.")["id"] != first["id"]
