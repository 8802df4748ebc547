import pytest

from tests.machine.fake_pi import FakePi


@pytest.fixture
def pi(tmp_path):
    return FakePi(tmp_path)
