"""Every packet here stays inside the virtual machine, between its simulated radios."""

import re
import shlex

from companion.clients.phones.phones import USUAL_PORT
from companion.system.network import HOTSPOT_ADDRESS, HOTSPOT_FILE
from tests.appliance.route import off_screen, tap

RIG = "/usr/local/lib/rig"
PYTHON = "/opt/boomtable/current/bin/python"
ON_PHONE = "ip netns exec phone"
NOT_LOCAL = "198.51.100.7"
HOME_ADDRESS = "192.168.1.20"
TO_PHONES = ("menu", "Phones")
PHONES_KEYS = ("Use phones", "Hotspot", "Back to the game")


def address_becomes(pi, address):
    pi.until(lambda: address in pi.shell("ip -4 address show wlan0"), address, every=1)


def test_a_phone_joins_the_hotspot_takes_a_seat_and_moves(pi):
    *to_phones, use_phones, hotspot, back = off_screen(pi.size, TO_PHONES, PHONES_KEYS, game="race")
    pi.plug_touchscreen()
    pi.shell(f"{RIG}/radios.sh")
    pi.lay_table("game: race\nplayers: Ana, Bo\n")
    address_becomes(pi, HOME_ADDRESS)
    assert pi.shell("iw wlan0 get power_save") == "Power save: off"
    tap(pi, *to_phones, use_phones)
    journal = f"journalctl -o cat _SYSTEMD_INVOCATION_ID={pi.service('InvocationID')}"
    link = pi.until(lambda: re.search(r"phones: (\S+)", pi.shell(journal)), "the link")[1]
    assert link.startswith(f"http://{HOME_ADDRESS}:{USUAL_PORT}/#")

    tap(pi, hotspot)
    address_becomes(pi, HOTSPOT_ADDRESS)
    assert "channel 6 " in pi.shell("iw wlan0 info")
    name_and_password = shlex.join(pi.as_owner(f"cat /{HOTSPOT_FILE}").splitlines())
    lease = pi.shell(f"{ON_PHONE} {RIG}/join.sh {name_and_password}")
    assert re.fullmatch(r"address=10\.42\.0\.\d+ router= dns=", lease)
    assert re.search(r"Hotspot +fine", pi.as_owner("boomtable doctor"))
    pi.screenshot("hotspot")
    tap(pi, back)
    pi.shell(f"{ON_PHONE} {PYTHON} {RIG}/phone.py {shlex.quote(link.replace(HOME_ADDRESS, HOTSPOT_ADDRESS))}")
    assert pi.moves() == ["1 funds"]

    # From an address that is not local, the phone reaches the Pi's other listener but not the table.
    pi.shell(f"{ON_PHONE} ip address add {NOT_LOCAL} dev wlan2; ip route add {NOT_LOCAL} dev wlan0")
    knock = (
        "import socket, sys; socket.create_connection((sys.argv[1], int(sys.argv[2])), 3, (sys.argv[3], 0))"
    )
    outcomes = [
        pi.do("shell", f"{ON_PHONE} python3 -c '{knock}' {HOTSPOT_ADDRESS} {port} {NOT_LOCAL}")[1]
        for port in (53, USUAL_PORT)
    ]
    assert outcomes[0] == ""
    assert outcomes[1].endswith("timed out")

    pi.shell("kill $(cat /run/phone.pid)")
    tap(pi, *to_phones, use_phones)
    address_becomes(pi, HOME_ADDRESS)
    assert pi.listeners() == ""
