"""What a check looks at, and what it says."""

import os
import sys
from collections.abc import Callable, Mapping
from ctypes.util import find_library
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from companion.core.language import N_, _
from companion.system.commands import Run, run_command
from companion.system.sysfs import ROOT


class Level(IntEnum):
    OK = 0
    NOTE = 1  # an optional part is absent, or a part was found but not tried
    WARNING = 2  # the table runs, but something is wrong
    FAILURE = 3  # the table could not run

    @property
    def word(self) -> str:
        return _((N_("fine"), N_("note"), N_("warning"), N_("FAULT"))[self])


class Finding(NamedTuple):
    subject: str
    level: Level
    seen: str
    fix: str = ""


@dataclass(frozen=True)
class Machine:
    """The real one by default. Tests describe others."""

    root: Path = ROOT
    environ: Mapping[str, str] = field(default_factory=lambda: os.environ)
    platform: str = sys.platform
    run: Run = run_command
    find_library: Callable[[str], str | None] = find_library
