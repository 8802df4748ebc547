import pytest

from hardware import hid, link, panel, serial_panel, usb_panel
from tests.hardware.fake_box import FakeBox
from tests.hardware.fake_usb import FakeHidapi
from tests.hardware.mock_pins import mock_pins
from tests.hardware.pico import Pico
from tests.hardware.support import Listener


@pytest.fixture
def listener():
    return Listener()


@pytest.fixture
def opened(request, listener):
    """Opens a panel, and closes it after the test."""

    def open_panel(made):
        request.addfinalizer(made.close)
        made.open(listener)
        return made

    return open_panel


@pytest.fixture
def new_box(request):
    def make(**options):
        box = FakeBox(**options)
        request.addfinalizer(box.unplug)
        return box

    return make


@pytest.fixture
def pins():
    with mock_pins() as pins:
        yield pins


@pytest.fixture
def pico(tmp_path):
    pico = Pico(tmp_path)
    yield pico
    pico.unplug()


@pytest.fixture
def hidapi(monkeypatch):
    """The controllers that a search finds, in place of the machine's own."""
    library = FakeHidapi()
    monkeypatch.setattr(hid, "hidapi", lambda: library)
    monkeypatch.setattr(panel, "last_plugging", lambda folder: None)
    monkeypatch.setattr(usb_panel, "SEARCH_SECONDS", 0.01)
    return library


@pytest.fixture
def usb(monkeypatch, hidapi):
    """The list of ports that a search finds, in place of the machine's own."""
    ports = []
    monkeypatch.setattr(link.list_ports, "comports", ports.copy)
    monkeypatch.setattr(serial_panel, "SEARCH_SECONDS", 0.02)
    return ports
