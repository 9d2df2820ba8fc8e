import pytest

from core.language_model import asking
from tests.language_models import scripted_model


@pytest.fixture
def model(settings, monkeypatch):
    monkeypatch.setattr(asking, "FIRST_PAUSE", 0)
    with scripted_model() as model:
        settings.WHENTRUE_LLM = model.settings
        yield model
