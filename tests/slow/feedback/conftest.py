from tests.feedback.conftest import evening, recording  # noqa: F401
