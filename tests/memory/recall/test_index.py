import io

import numpy as np
import pytest
from django.core.management import call_command

from core.local_models.files import ModelUnavailable
from memory.recall import indexing, meaning
from memory.recall.models import Backlog, Entry
from tests.client import Api
from tests.jobs import run_jobs
from tests.memory.recall.asking import person, values
from tests.tables import everything_stored


def vector_of(text):
    """A model to which blood thinners are one thing, and all else is unlike anything."""
    return np.array([1, 0] if "warfarin" in text or "anticoagulant" in text else [0, 0], np.float32)


@pytest.fixture(autouse=True)
def model(monkeypatch, without_a_model):
    monkeypatch.setattr(indexing, "embed", lambda texts: [vector_of(text) for text in texts])
    monkeypatch.setattr(meaning, "embed_query", vector_of)


@pytest.mark.parametrize("indexed", [False, True])
def test_a_value_is_found_by_its_words_before_and_after_it_is_indexed(owner, indexed):
    stored = {
        "warfarin": "Warfarin 5 mg",
        "шахматами": "Играет в Шахматы",
        "书法": "我喜欢书法",
        "cafe": "Le Café",
    }
    for value in stored.values():
        owner.fact("hobby", value)
    if indexed:
        run_jobs()
    assert Backlog.objects.exists() != indexed
    assert {word: values(owner, word) for word in stored} == {word: [value] for word, value in stored.items()}


def test_a_loaded_table_and_a_restored_archive_are_found_at_once_and_then_indexed(operator, tmp_path):
    (tmp_path / "facts.csv").write_text("attribute,value\nmedication,warfarin\n")
    call_command("load", str(tmp_path / "facts.csv"), dimension="ann", stdout=io.StringIO())
    call_command("export", dimension="ann", stdout=(archive := io.StringIO()))
    (tmp_path / "archive").write_text(archive.getvalue())
    call_command("load", str(tmp_path / "archive"), dimension="copy", stdout=io.StringIO())
    clients = [Api(operator.key, dimension) for dimension in ("ann", "copy")]
    assert [values(client, "warfarin") for client in clients] == [["warfarin"]] * 2
    run_jobs()
    assert [values(client, "Am I on an anticoagulant?") for client in clients] == [["warfarin"]] * 2


def test_a_long_backlog_is_indexed_in_parts(owner, monkeypatch):
    monkeypatch.setattr(indexing, "_INDEXED_AT_A_TIME", 3)
    monkeypatch.setattr(indexing, "_EMBEDDED_AT_A_TIME", 2)
    owner.fact("hobby", "chess")
    owner.post("facts/batch", facts=[{"attribute": "hobby", "value": f"game{n}"} for n in range(7)])
    run_jobs()
    assert (Entry.objects.exclude(embedder="").count(), Backlog.objects.count()) == (8, 0)


def test_a_missing_model_blocks_neither_writes_nor_words(owner, monkeypatch):
    def fail(texts):
        raise ModelUnavailable("No model.")

    monkeypatch.setattr(indexing, "embed", fail)
    owner.fact("medication", "warfarin")
    with pytest.raises(ModelUnavailable):
        run_jobs()
    assert values(owner, "warfarin") == ["warfarin"]
    assert owner.get("status")["pending_jobs"] > 0


def test_vectors_of_another_model_are_never_compared(owner, monkeypatch):
    owner.fact("medication", "warfarin")
    run_jobs()
    Entry.objects.update(embedder="another")
    assert values(owner, "Am I on an anticoagulant?") == []
    indexing._embed_some("ann")
    assert values(owner, "Am I on an anticoagulant?") == ["warfarin"]


def test_a_correction_and_a_retraction_leave_no_stale_entry(owner):
    fact = owner.fact("medication", "warfarin")["id"]
    run_jobs()
    owner.patch(f"facts/{fact}", value="aspirin")
    for _ in ("at once", "once indexed"):
        assert values(owner, "warfarin") == values(owner, "Am I on an anticoagulant?") == []
        assert values(owner, "aspirin") == ["aspirin"]
        run_jobs()
    owner.post(f"facts/{fact}/retract", status=200)
    run_jobs()
    assert (values(owner, "aspirin"), Entry.objects.count()) == ([], 0)
    owner.post(f"facts/{fact}/reinstate", status=200)
    assert values(owner, "aspirin") == ["aspirin"]


@pytest.mark.parametrize("path", ["facts/F1", "entities/ida", ""])
def test_erasure_leaves_no_copy(owner, path):
    person(owner, "ida", "Ida Lee")
    owner.fact("medication", "warfarin", entity="ida", id="F1")
    run_jobs()
    assert Entry.objects.count() == 1
    owner.delete(path)
    assert "warfarin" not in everything_stored()


def test_fifty_tenants_with_the_same_words_each_find_their_own(operator):
    clients = [operator.new_dimension(f"tenant-{number}") for number in range(50)]
    for number, client in enumerate(clients):
        client.fact("medication", f"warfarin {number} mg")
    run_jobs()
    for turn in range(300):
        assert values(clients[turn % 50], "warfarin") == [f"warfarin {turn % 50} mg"]
