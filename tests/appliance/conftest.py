"""`make test-appliance` collects the check_*.py files here. They share one virtual Pi."""

import pytest

from tests.appliance import disks
from tests.appliance.virtual_pi import DISPLAY_SIZES, PANEL, SERVICE, VirtualPi


def pytest_configure(config):
    config.addinivalue_line("markers", "arm64: also runs with ARCH=arm64")


def pytest_collection_modifyitems(items):
    """A boot takes minutes. So each display's checks run together, after the power cut that brings it on."""

    def place(item):
        chosen = item.callspec.params if hasattr(item, "callspec") else {}
        if "pi" not in item.fixturenames:
            return len(DISPLAY_SIZES), 0
        if "next_panel" in chosen:
            return DISPLAY_SIZES.index(chosen["next_panel"]), 1
        display = DISPLAY_SIZES.index(chosen.get("panel", PANEL))
        return display, 2 if display else 0

    items.sort(key=place)


def pytest_runtest_setup(item):
    if disks.ARCH == "arm64" and not item.get_closest_marker("arm64"):
        pytest.skip("on amd64 only")


@pytest.fixture(scope="session")
def machine():
    with VirtualPi(disks.card("shared")) as machine:
        yield machine


@pytest.fixture
def panel():
    """The display's size, which a check can parametrize. None takes whichever is on."""
    return PANEL


@pytest.fixture
def pi(machine, panel, request):
    """Switched on. A check that fails leaves the screen and the journal behind."""
    if machine.on and panel not in (None, machine.size):
        machine.power_off()
    if not machine.on:
        machine.power_on(panel or PANEL)
    failures = request.session.testsfailed
    yield machine
    if request.session.testsfailed > failures and machine.on:
        machine.screenshot(f"failed-{request.node.name}")
        print(machine.shell(f"journalctl -b -n 40 -u {SERVICE}"))
