import pytest

from tests.feedback.listening import Effects, Recording
from tests.harness import Evening


@pytest.fixture
def recording(tmp_path, monkeypatch):
    recording = Recording(tmp_path, monkeypatch)
    yield recording
    recording.speaker.close()


@pytest.fixture
def evening():
    with Evening() as evening:
        yield evening


@pytest.fixture
def effects(evening):
    evening.buttons.player.speaker = effects = Effects(evening.clock)
    return effects
