"""Search while its models are missing, or change."""

import json
import shutil

import numpy as np
import pytest

from core import jobs
from core.local_models import embedder
from core.local_models.files import ModelUnavailable, local_files
from memory.documents import search, vectors
from tests.jobs import run_jobs
from tests.memory.documents.finding import chat, found

PUPPY = "We adopted a puppy from the shelter."


def test_a_missing_model_loses_no_write(owner, settings, tmp_path):
    settings.WHENTRUE_EMBEDDER = str(tmp_path)
    owner.post("documents", text=PUPPY)
    with pytest.raises(ModelUnavailable, match=r"needs tokenizer\.json"):
        run_jobs()
    assert (found(owner, "puppy"), owner.get("status")["pending_jobs"]) == ([PUPPY], 1)

    settings.WHENTRUE_EMBEDDER = "english"
    run_jobs()
    assert found(owner, "our new dog") == [PUPPY]


def test_after_a_change_to_a_model_of_another_size_old_vectors_are_never_compared(owner, settings, tmp_path):
    owner.post("documents", text=PUPPY)
    run_jobs()
    settings.WHENTRUE_EMBEDDER = str(tiny_model(tmp_path, size=8))
    assert (found(owner, "our new dog"), found(owner, "puppy")) == ([], [PUPPY])
    assert owner.get("status")["passages_without_vector"] == 1

    owner.post("documents", text="The boiler was serviced.")
    assert found(owner, "boiler") == ["The boiler was serviced."]
    jobs.queue_all("ann")
    run_jobs()
    assert owner.get("status")["passages_without_vector"] == 0
    assert found(owner, "puppy")[0] == PUPPY


def tiny_model(folder, size):
    """A BERT of no layers and random weights."""
    shutil.copy(local_files(embedder.embedder_name()).tokenizer, folder)
    config = {"model_type": "bert", "hidden_act": "gelu", "num_hidden_layers": 0, "num_attention_heads": 1}
    (folder / "config.json").write_text(json.dumps(config | {"layer_norm_eps": 1e-12}))
    tables = {"word": 30522, "position": 256, "token_type": 2}
    shapes = {f"{name}_embeddings.weight": (rows, size) for name, rows in tables.items()}
    header, data = {}, b""
    for name, shape in (shapes | {"LayerNorm.weight": (size,), "LayerNorm.bias": (size,)}).items():
        values = np.random.default_rng(1).normal(size=shape).astype("<f4").tobytes()
        offsets = [len(data), len(data) + len(values)]
        header[f"embeddings.{name}"] = {"dtype": "F32", "shape": shape, "data_offsets": offsets}
        data += values
    head = json.dumps(header).encode()
    (folder / "model.safetensors").write_bytes(len(head).to_bytes(8, "little") + head + data)
    return folder


def test_a_job_does_a_part_and_queues_the_rest(owner, monkeypatch):
    monkeypatch.setattr(vectors, "_PASSAGES_AT_A_TIME", 2)
    owner.post("documents", turns=chat(*(f"Bob: Line {number}" for number in range(5))))
    assert vectors.embed_some("ann")
    assert owner.get("status")["passages_without_vector"] == 3
    run_jobs()
    assert owner.get("status")["passages_without_vector"] == 0


def test_a_reranker_reorders_no_more_than_its_cap_and_may_be_absent(owner, settings, monkeypatch, tmp_path):
    owner.post("documents", turns=chat(*(f"Bob: Locker {number}" for number in range(30))))
    plain = found(owner, "locker", limit=30)
    settings.WHENTRUE_RERANKER = str(tmp_path)
    assert found(owner, "locker", limit=30) == plain

    monkeypatch.setattr(search, "judge", lambda question, texts: [100.0 * n for n in range(len(texts))])
    assert found(owner, "locker", limit=30) == plain[:20][::-1] + plain[20:]
