import pytest

from tests.ui.driver import Driver


@pytest.fixture
def ui():
    with Driver() as driver:
        yield driver
