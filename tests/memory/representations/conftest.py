import pytest

from tests.fixtures.conftest import demo  # noqa: F401


@pytest.fixture
def ann(owner):
    """`owner`, with a source of three tiers."""
    for name, kind in (("scan", "document_scan"), ("mail", "email"), ("chat", "assistant")):
        owner.post("sources", id=name, kind=kind)
    return owner
