import os
import socket
import tempfile

import pytest

from companion.system.service import Watchdog


@pytest.fixture(params=["", "@"], ids=["path", "abstract"])
def systemd(request):
    """A listening socket, and the environment that names it."""
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        address = f"{request.param}{folder}/notify"
        channel.bind(address.replace("@", "\0"))
        channel.settimeout(5)
        yield channel, {"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "30000000"}


def test_systemd_hears_ready_and_beats(systemd):
    channel, environ = systemd
    watchdog = Watchdog(environ)
    watchdog.ready()
    watchdog.beat()
    assert [channel.recv(64), channel.recv(64)] == [b"READY=1", b"WATCHDOG=1"]
    assert watchdog.interval == 7.5


def test_a_deaf_or_absent_systemd_never_stalls_the_loop(systemd):
    channel, environ = systemd
    watchdog = Watchdog(environ)
    for _ in range(1000):
        watchdog.beat()
    assert channel.recv(64) == b"WATCHDOG=1"
    channel.close()
    watchdog.beat()


@pytest.mark.parametrize(
    "change",
    [
        {"NOTIFY_SOCKET": ""},
        {"WATCHDOG_USEC": ""},
        {"WATCHDOG_USEC": "soon"},
        {"WATCHDOG_PID": f"{os.getpid()}0"},
    ],
    ids=["no socket", "no timeout", "bad timeout", "another process"],
)
def test_no_beats_are_due_unless_systemd_asks_this_process(systemd, change):
    assert Watchdog(systemd[1] | change).interval is None
