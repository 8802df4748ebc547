"""One copy of the program to a data folder. The system lets go when the process dies."""

import os
import sys
from pathlib import Path

from companion.storage.failures import AlreadyOpen

if sys.platform == "win32":
    import msvcrt

    def _open(folder: Path) -> int:
        return os.open(folder / "lock", os.O_RDONLY | os.O_CREAT)

    def _try_lock(descriptor: int) -> bool:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

else:
    import fcntl

    def _open(folder: Path) -> int:
        # The folder itself is locked, which needs no space and no right to write.
        return os.open(folder, os.O_RDONLY)

    def _try_lock(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # Some network drives have no such locks, which is no reason to leave games unsaved.
            return not isinstance(error, BlockingIOError)
        return True


class Lock:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._descriptor: int | None = None

    def take(self) -> None:
        """Makes the folder if need be. Raises `AlreadyOpen` or `OSError`."""
        if self._descriptor is not None:
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        descriptor = _open(self._folder)
        if not _try_lock(descriptor):
            os.close(descriptor)
            raise AlreadyOpen(self._folder)
        self._descriptor = descriptor

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
