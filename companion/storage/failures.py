"""Why stored data cannot be used, and how SQLite's errors divide into damage and a disk that refuses."""

import sqlite3
from pathlib import Path

from companion.core.failure import Failure
from companion.core.language import _

# SQLite reports a garbled schema by quoting it, and Python may fail to decode that.
FAULTS = (sqlite3.DatabaseError, OSError, UnicodeDecodeError)

_UNREADABLE = {"SQLITE_IOERR_READ", "SQLITE_IOERR_SHORT_READ", "SQLITE_IOERR_CORRUPTFS"}
_REFUSING = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_INTERRUPT,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


class AlreadyOpen(Failure):
    def __init__(self, folder: Path) -> None:
        sentence = _("Boomtable is already running with the data in {folder}. Close that one first.")
        super().__init__(sentence.format(folder=folder))


class NewerData(Failure):
    def __init__(self, path: Path) -> None:
        sentence = _("{file} is from a newer Boomtable, and was left untouched. Upgrade to open it.")
        super().__init__(sentence.format(file=path))


def is_damage(fault: Exception) -> bool:
    """Says whether the file is at fault, so that trying again later cannot help."""
    if isinstance(fault, sqlite3.ProgrammingError):
        raise fault
    if isinstance(fault, OSError):
        return False
    if getattr(fault, "sqlite_errorname", None) in _UNREADABLE:
        return True
    return getattr(fault, "sqlite_errorcode", 0) & 0xFF not in _REFUSING


def cause(fault: Exception) -> str:
    return getattr(fault, "strerror", None) or str(fault)
