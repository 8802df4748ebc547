from tests.engine.conftest import evening  # noqa: F401
