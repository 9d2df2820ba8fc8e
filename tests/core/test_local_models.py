import os

import numpy as np
import pytest

from core.local_models import loading
from core.local_models.embedder import embed, embed_query, embedder_name
from core.local_models.files import local_files


def test_a_text_has_the_same_unit_vector_alone_and_among_others():
    vectors = embed(["I love my dog", "word " * 2000, ""])
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert np.array_equal(embed_query("I love my dog"), vectors[0])
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_the_english_model_gives_no_vector_for_a_question_that_it_cannot_read():
    embed(["loads the model"])
    assert embed_query("Где мой паспорт?") is None
    assert embed_query("Where is the café Ёлка?") is not None


def test_a_request_never_downloads(settings, monkeypatch):
    monkeypatch.setattr(loading, "download", lambda name: pytest.fail("It downloaded."))
    settings.WHENTRUE_EMBEDDER = "nobody/no-model"
    assert embed_query("dog") is None
    assert "nobody/no-model" not in loading._failed_at


def test_a_folder_is_a_model_of_its_own_and_a_broken_one_is_left_out(settings, tmp_path, caplog):
    expected, files, names = embed(["dog"])[0], local_files(embedder_name()), {embedder_name()}
    for name in ("whole", "broken"):
        (tmp_path / name).mkdir()
        for path in files[:2]:
            (tmp_path / name / path.name).symlink_to(path)
    (tmp_path / "whole/model.onnx").symlink_to(files.weights)
    (tmp_path / "broken/model.onnx").write_text("not a model")

    settings.WHENTRUE_EMBEDDER = str(tmp_path / "whole")
    assert np.array_equal(embed_query("dog"), expected)
    names.add(embedder_name())
    settings.WHENTRUE_EMBEDDER = str(tmp_path / "broken")
    assert (embed_query("dog"), embed_query("cat")) == (None, None)
    assert len(caplog.records) == 1
    assert len(names | {embedder_name()}) == 3
