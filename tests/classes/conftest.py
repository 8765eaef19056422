import pytest

from bakenight.tables.api import classes
from bakenight.tables.classes.school import School
from tests.tables.kitchen import Kitchen


@pytest.fixture
def kitchen():
    with Kitchen(routes=classes.routes, services=[School]) as opened:
        yield opened


@pytest.fixture
def http(kitchen):
    return kitchen.http
