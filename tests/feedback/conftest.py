import pytest

from tests.feedback.listening import Recording


@pytest.fixture
def recording(tmp_path, monkeypatch):
    recording = Recording(tmp_path, monkeypatch)
    yield recording
    recording.speaker.close()
