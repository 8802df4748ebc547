import pytest

from hardware import link, serial_panel
from tests.hardware.fake_box import FakeBox
from tests.hardware.mock_pins import mock_pins
from tests.hardware.pico import Pico
from tests.hardware.support import Listener


@pytest.fixture
def listener():
    return Listener()


@pytest.fixture
def opened(request, listener):
    """Opens a panel, and closes it after the test."""

    def open_panel(panel):
        request.addfinalizer(panel.close)
        panel.open(listener)
        return panel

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
def usb(monkeypatch):
    """The list of ports that a search finds, in place of the machine's own."""
    ports = []
    monkeypatch.setattr(link.list_ports, "comports", ports.copy)
    monkeypatch.setattr(serial_panel, "SEARCH_SECONDS", 0.02)
    return ports
