import pytest

from companion.clients.phones import server, sockets
from tests.slow.phones.table import Served


@pytest.fixture
def no_rate_limit(monkeypatch):
    monkeypatch.setattr(sockets, "SECOND", 0)


@pytest.fixture
def table(no_rate_limit):
    with Served() as served:
        yield served


@pytest.fixture
def loopback_only(monkeypatch):
    """Whatever address is asked for, the server takes a free port on loopback."""
    listen = server.listen
    monkeypatch.setattr(server, "listen", lambda _host, _port: listen("127.0.0.1", 0))
