"""A copy of a database file in memory, which may be damaged."""

import sqlite3
from typing import Any

from companion.storage import files

# SQLite quotes a garbled schema, which Python may fail to decode, and a garbled length can ask for gigabytes.
DAMAGE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)


class Image:
    """A database's bytes, asked for whatever they still give. `is_sound` falls at the first fault."""

    def __init__(self, data: bytearray) -> None:
        self._connection = files.in_memory()
        self.is_sound = bytes(data[18:20]) in (b"\1\1", b"\2\2")
        if len(data) > files.HEADER:
            data[18:20] = b"\1\1"  # a database in memory cannot have a log
            self._connection.deserialize(data)
        self.ask("PRAGMA cell_size_check = ON")
        if self.ask("PRAGMA integrity_check(1)") != [("ok",)]:
            self.is_sound = False
            self.ask("PRAGMA writable_schema = ON")  # which also opens a file that was cut short

    def close(self) -> None:
        self._connection.close()

    def ask(self, sql: str, *values: Any) -> list[tuple[Any, ...]]:
        found: list[tuple[Any, ...]] = []
        try:
            found.extend(self._connection.execute(sql, values))
        except DAMAGE:
            self.is_sound = False
        return found

    def table(self, name: str, key: str) -> list[tuple[Any, ...]]:
        found = self.ask(f"SELECT * FROM {name}")
        if not self.is_sound:  # asking by key gets past a bad page or a stray byte that stops a scan
            self._connection.text_factory = lambda text: text.decode(errors="replace")
            seen = {row[0] for row in found}
            for way in ("ASC", "DESC"):
                for (value,) in self.ask(f"SELECT {key} FROM {name} ORDER BY {key} {way}"):
                    if value not in seen:
                        seen.add(value)
                        found += self.ask(f"SELECT * FROM {name} WHERE {key} = ?", value)
        return found
