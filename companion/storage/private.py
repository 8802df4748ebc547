"""Values that stay on this machine. They are outside the database, so no backup or restore meets them."""

import json
from contextlib import suppress
from pathlib import Path

from companion.storage import files


class PrivateValues:
    """Values that no backup holds. Without a folder they are in memory; a garbled file holds none."""

    def __init__(self, folder: Path | None) -> None:
        self._path = folder / files.PRIVATE if folder else None
        self._values: dict[str, str] | None = None
        self.unsaved = False

    def get(self, key: str) -> str | None:
        return self._loaded().get(key)

    def set(self, key: str, value: str | None) -> None:
        values = self._loaded()
        if values.get(key) != value:
            if value is None:
                del values[key]
            else:
                values[key] = value
            self.unsaved = self._path is not None
            self.catch_up()

    def catch_up(self) -> bool:
        if self._path and self.unsaved:
            with suppress(OSError):
                files.write_privately(self._path, json.dumps(self._values))
                self.unsaved = False
        return not self.unsaved

    def _loaded(self) -> dict[str, str]:
        if self._values is None:
            self._values = {}
            with suppress(OSError, ValueError, AttributeError):
                found = json.loads(self._path.read_bytes()) if self._path else {}
                self._values = {key: value for key, value in found.items() if isinstance(value, str)}
        return self._values
