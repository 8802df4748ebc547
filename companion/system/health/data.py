"""The data folder. The check writes nothing."""

import os
import shutil
from functools import partial
from pathlib import Path

from companion.core.language import _
from companion.system.health.finding import Finding, Level

FULL_MB = 2
LOW_MB = 50


def check_data(data: Path) -> Finding:
    found = partial(Finding, _("Data"))
    # A folder that is not there yet will be made inside the nearest that is.
    nearest = next(folder for folder in (data, *data.absolute().parents) if os.access(folder, os.F_OK))
    if not nearest.is_dir():
        seen = _("{path} is not a folder.").format(path=nearest)
        return found(Level.FAILURE, seen, _("Name another folder with --data."))
    if not os.access(nearest, os.R_OK | os.W_OK | os.X_OK):
        fix = _("Check its permissions. Just after installing, log in again.")
        return found(Level.FAILURE, _("{path} cannot be written to.").format(path=nearest), fix)
    free = shutil.disk_usage(nearest).free // 1_000_000
    seen = _("{path}, with {free} MB free.").format(path=data, free=free)
    if free < LOW_MB:
        return found(Level.FAILURE if free < FULL_MB else Level.WARNING, seen, _("Free some space."))
    return found(Level.OK, seen)
