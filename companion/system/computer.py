"""The computer as the table sees it: its kernel's files, its tools, and a finding about one of its parts."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from companion.core import Failure
from companion.core.language import N_, _

ROOT = Path("/")

TIMEOUT_SECONDS = 30  # a first call has to start polkit and timedated; D-Bus itself gives up at 25

Run = Callable[[Sequence[str]], str]


def read(path: Path) -> str:
    """A kernel attribute's text, or nothing if it cannot be read."""
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip("\0\n ")
    except OSError:
        return ""


def is_raspberry_pi(root: Path = ROOT) -> bool:
    return read(root / "sys/firmware/devicetree/base/model").startswith("Raspberry Pi")


class CommandFailed(Exception):
    """Carries the tool's own last line of complaint."""


def run_command(command: Sequence[str], typed: str = "") -> str:
    """What the command printed, given `typed` as its input."""
    import subprocess

    try:
        done = subprocess.run(
            command,
            input=typed,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CommandFailed(str(error)) from error
    if done.returncode:
        raise CommandFailed(done.stderr.strip().rpartition("\n")[2] or f"{command[0]}: {done.returncode}")
    return done.stdout.strip()


def output_of(run: Run, *command: str) -> str | None:
    """What the command printed, or None if it failed."""
    try:
        return run(command)
    except CommandFailed:
        return None


@contextmanager
def failing_as(sentence: str) -> Iterator[None]:
    """Turns a tool's refusal into a `Failure`, whose sentence has the tool's words for `{why}`."""
    try:
        yield
    except CommandFailed as error:
        raise Failure(sentence.format(why=str(error).removeprefix("Error: "))) from error


def advice_to_run(command: str) -> str:
    return _("Run: {command}").format(command=command)


def python_command(module: str, *arguments: str) -> list[str]:
    """Runs one of this program's modules in a new process, whatever the working folder holds."""
    program = "import runpy, sys; sys.path.insert(0, sys.argv.pop(1)); "
    program += "runpy.run_module(sys.argv.pop(1), run_name='__main__')"
    return [sys.executable, "-P", "-c", program, str(Path(__file__).parents[2]), module, *arguments]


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
