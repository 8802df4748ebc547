"""Values that stay on this machine. They are outside the database, so no backup or restore meets them."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from companion.storage import files
from companion.storage.rows import checksum

_CHECKSUM = "checksum"
_PHONES = ("phones code", "phones keys")


class PrivateValues:
    """The values of `private.json`, or without a folder of memory alone. A garbled file holds none."""

    def __init__(self, folder: Path | None) -> None:
        self._path = folder / files.PRIVATE if folder else None
        self.values: dict[str, str] = {}
        self.unsaved = self.was_garbled = False
        try:
            with suppress(OSError):
                self.values = _parsed(self._path.read_bytes()) if self._path else {}
        except (ValueError, TypeError, AttributeError):
            self.unsaved = self.was_garbled = True

    def has_phones(self, changes: Mapping[str, str | None]) -> bool:
        """Says whether there will be a join code or seat keys after those changes."""
        return any(changes.get(key, self.values.get(key)) not in (None, "{}") for key in _PHONES)

    def change(self, changes: Mapping[str, str | None]) -> None:
        values = {key: value for key, value in {**self.values, **changes}.items() if value is not None}
        if values != self.values:
            self.values, self.unsaved = values, self._path is not None
            self.catch_up()

    def catch_up(self) -> bool:
        """Writes the file if it is behind or gone. Returns True once it is there."""
        if self._path:
            with suppress(OSError):
                self.unsaved |= bool(self.values) and not self._path.exists()
                if self.unsaved:
                    files.write_privately(
                        self._path, json.dumps(self.values | {_CHECKSUM: _sum(self.values)})
                    )
                    self.unsaved = False
        return not self.unsaved


def _sum(values: Mapping[str, str]) -> str:
    return str(checksum((json.dumps(values, sort_keys=True),)))


def _parsed(data: bytes) -> dict[str, str]:
    values: dict[str, str] = json.loads(data)
    if not all(isinstance(value, str) for value in values.values()):
        raise TypeError(values)
    if _CHECKSUM not in values:
        from companion.storage.migrations import private_values

        return private_values(values)
    if values.pop(_CHECKSUM) != _sum(values):
        raise ValueError(values)
    return values
