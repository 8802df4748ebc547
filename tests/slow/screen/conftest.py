import pytest

from tests.slow.screen.driver import Driver


@pytest.fixture
def ui():
    with Driver() as driver:
        yield driver
