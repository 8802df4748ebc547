import pytest

from tests.harness import Evening


@pytest.fixture
def evening():
    with Evening() as evening:
        yield evening
