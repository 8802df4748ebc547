import pytest

from tests.system.fake_pi import FakePi


@pytest.fixture
def pi(tmp_path):
    return FakePi(tmp_path)
