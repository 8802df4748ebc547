import pytest

from companion.web import sockets
from tests.web.table import Served


@pytest.fixture
def no_rate_limit(monkeypatch):
    monkeypatch.setattr(sockets, "SECOND", 0)


@pytest.fixture
def table(no_rate_limit):
    with Served() as served:
        yield served
