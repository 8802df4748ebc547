from socket import AF_INET, AF_INET6
from types import SimpleNamespace as Entry

import pytest

from companion.core import Failure
from companion.system import network
from companion.system.computer import CommandFailed, Level
from companion.system.health import Machine, check_hotspot
from companion.system.network import PROFILE, Hotspot
from tests.system.fake_pi import FakeTools


@pytest.fixture
def pi(pi):
    pi.write(network.HOTSPOT_FILE, "Boomtable-ABCD\nsecret words")
    pi.write("usr/sbin/dnsmasq")
    return pi


def manager(wifi="wifi:connected", active="home", profiles=f"home\n{PROFILE}", up=""):
    return FakeTools({"device": wifi, "--active": active, "connection show": profiles, "connection up": up})


def switches(tools):
    return [call.split()[-3] for call in tools.calls if call.endswith(PROFILE)]


@pytest.mark.parametrize(
    ("adapters", "expected"),
    [
        ({"lo": "127.0.0.1"}, None),
        ({"eth0": "100.64.0.7"}, None),
        ({"docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "192.168.1.9"}, "192.168.1.9"),
        ({"eth0": "192.168.1.9", "wlan0": "10.42.0.1"}, "10.42.0.1"),
        ({"unplugged": "192.168.1.9", "wlan0": "10.0.0.4"}, "10.0.0.4"),
        ({"vEthernet (WSL)": "172.20.0.9", "Ethernet 2": "192.168.56.1", "Wi-Fi": "10.0.0.4"}, "10.0.0.4"),
        ({"vEthernet (Default Switch)": "172.20.0.1", "vEthernet (External)": "10.0.0.4"}, "10.0.0.4"),
    ],
)
def test_the_address_is_one_that_a_phone_can_reach(monkeypatch, adapters, expected):
    addresses = {
        name: [Entry(family=AF_INET6, address="fe80::1"), Entry(family=AF_INET, address=address)]
        for name, address in adapters.items()
    }
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        "psutil.net_if_stats", lambda: {name: Entry(isup=name != "unplugged") for name in adapters}
    )
    assert network.local_address() == expected


def test_a_name_stays_text_in_the_wifi_code():
    assert Hotspot('a;P:"b"', "c,\\d").qr_text == r"WIFI:T:WPA;S:a\;P\:\"b\";P:c\,\\d;;"


def test_it_is_switched_only_when_that_changes_something(pi):
    off, on = manager(), manager(active=PROFILE)
    for tools in (off, on):
        network.start_hotspot(tools, pi.root)
        network.stop_hotspot(tools)
    assert (switches(off), switches(on)) == (["up"], ["down"])


@pytest.mark.parametrize(
    ("tools", "words"),
    [
        (manager(up=CommandFailed("Error: Not authorized {0}")), r"start the hotspot: Not authorized \{0\}"),
        (manager(wifi="wifi:unavailable"), "Wi-Fi country"),
    ],
)
def test_a_failure_is_a_sentence_with_its_cause(pi, tools, words):
    with pytest.raises(Failure, match=words):
        network.start_hotspot(tools, pi.root)


@pytest.mark.parametrize(
    ("tools", "level", "words"),
    [
        (manager(active=PROFILE), Level.OK, "Boomtable-ABCD"),
        (manager(), Level.NOTE, "off"),
        (manager(wifi="ethernet:connected"), Level.NOTE, "no Wi-Fi"),
        (manager(wifi="wifi:unavailable\nwifi-p2p:disconnected"), Level.WARNING, "country"),
        (manager(wifi=CommandFailed("not running")), Level.WARNING, "enable --now NetworkManager"),
        (manager(profiles="home"), Level.WARNING, "install.sh"),
    ],
)
def test_doctor_names_each_state_and_never_the_password(pi, tools, level, words):
    found = check_hotspot(Machine(pi.root, run=tools))
    assert found.level is level
    assert words in found.seen + found.fix
    assert "secret" not in found.seen + found.fix
