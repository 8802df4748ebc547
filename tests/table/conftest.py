import pytest

from tests.table.evening import Evening


@pytest.fixture
def evening():
    with Evening() as evening:
        yield evening
