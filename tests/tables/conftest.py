import pytest

from tests.server.conftest import arrange  # noqa: F401
from tests.tables.kitchen import Kitchen


@pytest.fixture
def kitchen():
    with Kitchen() as opened:
        yield opened


@pytest.fixture
def http(kitchen):
    return kitchen.http
