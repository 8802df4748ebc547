from contextlib import closing

import pytest

from companion.storage.store import Store
from tests.games.every_game import EVERY_GAME


@pytest.fixture
def store():
    with closing(Store(EVERY_GAME)) as store:
        yield store
