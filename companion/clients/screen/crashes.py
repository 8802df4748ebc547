"""Keeps a short log of unexpected errors, each with the game that was on the table."""

import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from companion import __version__

LOG_NAME = "errors.log"
LARGEST_LOG = 512 * 1024


def log_crash(folder: Path | None, error: BaseException, record: str) -> None:
    """Adds an error to the log.

    A full log becomes `errors.log.old`, so the two never hold much more than twice `LARGEST_LOG`.
    """
    traceback.print_exception(error)
    if folder is None:
        return
    entry = f"=== {datetime.now().isoformat(timespec='seconds')} Boomtable {__version__}\n"
    entry += "".join(traceback.format_exception(error)) + record
    data = entry.encode("utf-8", "replace")[:LARGEST_LOG]
    log = folder / LOG_NAME
    with suppress(OSError):
        if log.exists() and log.stat().st_size + len(data) > LARGEST_LOG:
            log.replace(folder / f"{LOG_NAME}.old")
        with log.open("ab") as file:
            file.write(data)
