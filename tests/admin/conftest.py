import pytest

from tests.admin.browser import Browser


@pytest.fixture
def root(owner):
    """A superuser, with the dimension `ann` in the store."""
    return Browser("root", superuser=True)
