"""Running the system's own tools."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

TIMEOUT_SECONDS = 30  # a first call has to start polkit and timedated; D-Bus itself gives up at 25

Run = Callable[[Sequence[str]], str]


class CommandFailed(Exception):
    """Carries the tool's own last line of complaint."""


def run_command(command: Sequence[str]) -> str:
    """What the command printed."""
    import subprocess

    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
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


def python_command(module: str, *arguments: str) -> list[str]:
    """Runs one of this program's modules in a new process, whatever the working folder holds."""
    program = "import runpy, sys; sys.path.insert(0, sys.argv.pop(1)); "
    program += "runpy.run_module(sys.argv.pop(1), run_name='__main__')"
    return [sys.executable, "-P", "-c", program, str(Path(__file__).parents[2]), module, *arguments]
