import gc

import pytest

from tests.slow.screen.driver import Driver


@pytest.fixture(autouse=True, scope="package")
def _spare_the_collector():
    """Widgets are cycles, so full collections are many, and each would walk all that pytest has imported."""
    usual = gc.get_threshold()
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)
    yield
    gc.set_threshold(*usual)
    gc.unfreeze()


@pytest.fixture
def ui():
    with Driver() as driver:
        yield driver
