"""`make test-appliance` collects the check_*.py files here. They share one virtual Pi."""

import pytest

from tests.appliance import disks
from tests.appliance.virtual_pi import PANEL, SERVICE, VirtualPi


def pytest_configure(config):
    config.addinivalue_line("markers", "arm64: also runs with ARCH=arm64")


def pytest_runtest_setup(item):
    if disks.ARCH == "arm64" and not item.get_closest_marker("arm64"):
        pytest.skip("on amd64 only")


@pytest.fixture(scope="session")
def machine():
    with VirtualPi(disks.card("shared")) as machine:
        yield machine


@pytest.fixture
def panel():
    """The display's size, which a check can parametrize."""
    return PANEL


@pytest.fixture
def pi(machine, panel, request):
    """Switched on. A check that fails leaves the screen and the journal behind."""
    if machine.on and machine.size != panel:
        machine.power_off()
    if not machine.on:
        machine.power_on(panel)
    failures = request.session.testsfailed
    yield machine
    if request.session.testsfailed > failures and machine.on:
        machine.screenshot(f"failed-{request.node.name}")
        print(machine.shell(f"journalctl -b -n 40 -u {SERVICE}"))
