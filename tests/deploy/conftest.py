import pytest

from tests.deploy.sandbox import Sandbox


@pytest.fixture
def pi(tmp_path):
    return Sandbox(tmp_path)
