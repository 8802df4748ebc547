"""Running the system's own tools."""

from collections.abc import Callable, Sequence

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
