import os
import socket
import sys
import tempfile
from datetime import datetime
from pathlib import Path

import pytest

from companion.core import Failure
from companion.system.computer import CommandFailed, run_command
from companion.system.service import (
    Watchdog,
    data_folder,
    is_appliance,
    power_off,
    restart,
    set_date,
    stored_data_folder,
)
from tests.system.fake_pi import FakeTools


def test_the_flag_always_wins(pi):
    pi.install_service()
    assert data_folder("games") == stored_data_folder("games", pi.root) == Path("games")


def test_over_ssh_the_services_data_is_found(pi):
    data = pi.install_service()
    assert stored_data_folder(None, pi.root) == data


def test_data_left_by_an_uninstall_is_not_taken_for_the_users(pi):
    pi.write("var/lib/boomtable/panel.toml")
    assert stored_data_folder(None, pi.root) == data_folder(None)
    assert data_folder(None).name == "boomtable"


REMEMBER = "systemctl start boomtable-clock.service"


def set_to(year, tools):
    set_date(datetime(year, 3, 4, 19, 30), tools, now=lambda: datetime(2026, 1, 1))
    return [call.removeprefix("timedatectl ") for call in tools.calls[1:]]


def test_only_the_appliance_offers_them():
    assert is_appliance({"BOOMTABLE_APPLIANCE": "1"})
    assert not is_appliance({"DISPLAY": ":0"})


def test_restart_and_power_off():
    tools = FakeTools()
    restart(tools)
    power_off(tools)
    assert tools.calls == ["systemctl reboot", "systemctl poweroff"]


@pytest.mark.parametrize("action", [restart, power_off, lambda tools: set_to(2027, tools)])
def test_a_refusal_is_a_sentence_with_its_cause(action):
    with pytest.raises(Failure, match=r"^Could not .*: Access denied \{0\}$"):
        action(FakeTools({"": CommandFailed("Access denied {0}")}))


@pytest.mark.parametrize("year", [2025, 2027])
def test_the_date_is_set_and_remembered_while_network_time_is_paused(year):
    calls = set_to(year, FakeTools({"show": "yes"}))
    assert calls == ["set-ntp false", f"set-time {year}-03-04 19:30:00", REMEMBER, "set-ntp true"]


def test_confirming_the_right_time_changes_nothing():
    tools = FakeTools({"show": "yes"})
    set_date(datetime(2026, 1, 1, 19, 30), tools, now=lambda: datetime(2026, 1, 1, 19, 30, 59))
    assert tools.calls == []


def test_network_time_stays_off_only_when_it_would_undo_a_step_back():
    answers = {"show": "yes", REMEMBER: CommandFailed("no")}
    assert set_to(2025, FakeTools(answers))[-1] == REMEMBER
    assert set_to(2027, FakeTools(answers))[-1] == "set-ntp true"


def test_network_time_that_was_off_stays_off():
    assert set_to(2027, FakeTools({"show": "no"})) == ["set-time 2027-03-04 19:30:00", REMEMBER]


def test_a_refusal_while_network_time_is_stopping_is_waited_out(monkeypatch):
    tools = FakeTools({"show": "yes", "set-time": CommandFailed("Previous request is not finished")})
    monkeypatch.setattr("time.sleep", lambda _: tools.answers.pop("set-time"))
    assert set_to(2027, tools).count("set-time 2027-03-04 19:30:00") == 2


def test_network_time_comes_back_when_the_date_is_refused(monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    tools = FakeTools({"show": "yes", "set-time": CommandFailed("no")})
    with pytest.raises(Failure):
        set_to(2025, tools)
    assert tools.calls[-1] == "timedatectl set-ntp true"


def test_a_date_that_was_set_is_no_failure_if_network_time_is_slow_to_return():
    tools = FakeTools({"show": "yes", "set-ntp true": CommandFailed("timed out")})
    assert "set-time 2027-03-04 19:30:00" in set_to(2027, tools)


def test_a_tool_gives_its_output_or_its_last_complaint(tmp_path):
    assert run_command([sys.executable, "-Sc", "print('yes')"]) == "yes"
    with pytest.raises(CommandFailed, match=r"^OSError: denied$"):
        run_command([sys.executable, "-Sc", "raise OSError('denied')"])
    with pytest.raises(CommandFailed, match="absent"):
        run_command([str(tmp_path / "absent")])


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
