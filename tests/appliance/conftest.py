"""`make test-appliance` collects the check_*.py files here. A boot takes minutes, so they share three."""

import pytest

from tests.appliance import disks
from tests.appliance.virtual_pi import PANEL, SERVICE, VirtualPi


def pytest_configure(config):
    config.addinivalue_line("markers", "arm64: also runs with ARCH=arm64")
    config.addinivalue_line("markers", "power_cut: ends the first boot, and starts the second")


def pytest_collection_modifyitems(items):
    """Orders the checks by boot: the new card, the same with a portrait display, then the released card."""

    def place(item):
        chosen = item.callspec.params if hasattr(item, "callspec") else {}
        cuts = bool(item.get_closest_marker("power_cut"))
        return "released" in item.fixturenames, chosen.get("panel", PANEL) != PANEL, cuts

    items.sort(key=place)


def pytest_runtest_setup(item):
    if disks.ARCH == "arm64" and not item.get_closest_marker("arm64"):
        pytest.skip("on amd64 only")


@pytest.fixture(scope="session")
def machine():
    with VirtualPi(disks.new_card()) as machine:
        yield machine


@pytest.fixture
def panel():
    """The display's size, which a check can parametrize."""
    return PANEL


@pytest.fixture
def pi(machine, panel, request):
    """The new card, switched on."""
    if machine.on and panel != machine.size:
        machine.power_off()
    if not machine.on:
        machine.power_on(panel)
    yield from watched(machine, request)


@pytest.fixture
def released(machine, request):
    """The last release's card, switched off. One machine runs at a time."""
    machine.pull_plug()
    with VirtualPi(disks.released_card()) as pi:
        yield from watched(pi, request)


def watched(pi, request):
    """A check that fails leaves the screen and the journal behind."""
    failures = request.session.testsfailed
    yield pi
    if request.session.testsfailed > failures and pi.on:
        pi.screenshot(f"failed-{request.node.name}")
        print(pi.shell(f"journalctl -b -n 25 -u {SERVICE}"))
