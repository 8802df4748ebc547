import pytest

from tests.engine.evening import Evening


@pytest.fixture
def evening():
    with Evening() as evening:
        yield evening
