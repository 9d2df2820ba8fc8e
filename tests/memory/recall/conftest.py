import pytest

from memory.recall import meaning


@pytest.fixture(autouse=True)
def without_a_model(monkeypatch):
    """No test depends on a model's being on the machine. Those of paraphrases bring their own."""
    monkeypatch.setattr(meaning, "embed_query", lambda text: None)
    meaning._vector_of.cache_clear()


@pytest.fixture
def mover(owner):
    """Three addresses, which arrived out of order."""
    owner.change("address", "9 Pine Lane, York", valid_from="2022-09-01")
    owner.fact("address", "12 Elm Street, Leeds", valid_from="2015")
    owner.change("address", "4 Oak Road, Bath", valid_from="2020-06-01")
    return owner
