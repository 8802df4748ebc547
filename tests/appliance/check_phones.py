"""Every packet here stays inside the virtual machine, between its simulated radios."""

import re
import shlex

import pytest

from companion.machine.network import HOTSPOT_ADDRESS, HOTSPOT_FILE
from tests.appliance.virtual_pi import SERVICE

RIG = "/usr/local/lib/rig"
PYTHON = "/opt/boomtable/current/bin/python"
ON_PHONE = "ip netns exec phone"
NOT_LOCAL = "198.51.100.7"
PORT = 8080


def as_the_service(pi, call):
    """Print a call of the network module, from a copy of the service that has all of its restrictions."""
    program = f"from companion.machine import network; print(network.{call})"
    pi.write("/run/call.py", program)
    changes = (
        f"Type=oneshot\nRestart=no\nExecStart={PYTHON} /run/call.py\nStandardOutput=truncate:/run/answer"
    )
    unwanted = (
        "Conflicts|Exec|Restart=|Runtime|Standard|TTY|Type|Watchdog|WorkingDirectory|WantedBy|RemoveIPC"
    )
    pi.shell(f"""
        grep -Ev '^({unwanted})' /etc/systemd/system/{SERVICE} >/run/systemd/system/call.service
        printf '[Service]\\n%s\\n' {shlex.quote(changes)} >>/run/systemd/system/call.service
        systemctl daemon-reload
        systemctl start call || {{ journalctl -n 20 -u call; false; }}
    """)
    return pi.shell("cat /run/answer")


def address_becomes(pi, address):
    pi.until(lambda: address in pi.shell("ip -4 address show wlan0"), address, every=1)
    assert as_the_service(pi, "local_address()") == address


@pytest.fixture
def hotspot(pi):
    """The phone's lease. The Pi has left its home network for the hotspot, and must return to it."""
    pi.shell(f"{RIG}/radios.sh")
    address_becomes(pi, "192.168.1.20")
    as_the_service(pi, "start_hotspot()")
    address_becomes(pi, HOTSPOT_ADDRESS)
    yield pi.shell(f"{ON_PHONE} {RIG}/join.sh {shlex.join(pi.as_owner(f'cat /{HOTSPOT_FILE}').splitlines())}")
    pi.shell("kill $(cat /run/phone.pid)")
    as_the_service(pi, "stop_hotspot()")
    address_becomes(pi, "192.168.1.20")


def test_a_phone_joins_the_hotspot_takes_a_seat_and_moves(pi, hotspot):
    assert re.fullmatch(r"address=10\.42\.0\.\d+ router= dns=", hotspot)
    assert re.search(r"Hotspot +fine", pi.as_owner("boomtable doctor"))
    pi.lay_table("game: race\nplayers: Ana, Bo\n", f"--phones {PORT}")
    journal = f"journalctl -o cat _SYSTEMD_INVOCATION_ID={pi.service('InvocationID')}"
    link = pi.until(lambda: re.search(r"phones: (\S+)", pi.shell(journal)), "the link")[1]
    assert link.startswith(f"http://{HOTSPOT_ADDRESS}:{PORT}/#")
    pi.shell(f"{ON_PHONE} {PYTHON} {RIG}/phone.py {shlex.quote(link)}")
    assert pi.moves() == ["1 funds"]

    # From an address that is not local, the phone reaches the Pi's other listener but not the table.
    pi.shell(f"{ON_PHONE} ip address add {NOT_LOCAL} dev wlan2; ip route add {NOT_LOCAL} dev wlan0")
    knock = (
        "import socket, sys; socket.create_connection((sys.argv[1], int(sys.argv[2])), 3, (sys.argv[3], 0))"
    )
    outcomes = [
        pi.do("shell", f"{ON_PHONE} python3 -c '{knock}' {HOTSPOT_ADDRESS} {port} {NOT_LOCAL}")[1]
        for port in (53, PORT)
    ]
    assert outcomes[0] == ""
    assert outcomes[1].endswith("timed out")
