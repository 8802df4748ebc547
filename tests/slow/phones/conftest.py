from contextlib import closing

import pytest

from companion.clients.phones import server, sockets
from tests.slow.phones import engines
from tests.slow.phones.browser import PHONE, Page, Wifi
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


@pytest.fixture(scope="module")
def chromium():
    """One for a module: Playwright's event loop must be gone before another test starts its own."""
    with engines.chromium() as open_tab:
        yield open_tab


@pytest.fixture
def open_page(chromium, table):
    """Opens the table's link, or another, in Chromium. A fault in any page fails the test."""
    pages = []

    def open_page(size=PHONE, link=None, **options):
        pages.append(Page(chromium(size, **options), link or table.link))
        return pages[-1]

    yield open_page
    for page in pages:
        page.tab.close()
    assert [fault for page in pages for fault in page.faults] == []


@pytest.fixture
def wifi(table):
    with closing(Wifi(table)) as wifi:
        yield wifi
