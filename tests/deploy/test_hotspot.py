from configparser import ConfigParser

import pytest

from companion.system.network import HOTSPOT_ADDRESS, HOTSPOT_FILE, PROFILE, installed_hotspot


@pytest.fixture
def profile(pi):
    folder = pi.root / "etc/NetworkManager/system-connections"
    folder.mkdir(parents=True)
    return folder / f"{PROFILE}.nmconnection"


def settings(profile):
    parser = ConfigParser(interpolation=None)
    parser.read(profile)
    name = bytes(map(int, parser["wifi"]["ssid"].split(";")[:-1])).decode()
    return (name, parser["wifi-security"]["psk"].replace("\\\\", "\\")), parser


def test_the_table_shows_what_the_profile_has_and_an_upgrade_keeps_it(pi, profile):
    assert pi.shell("add_hotspot").returncode == 0
    hotspot = installed_hotspot(pi.root)
    pi.shell("add_hotspot")
    credentials, parser = settings(profile)
    assert credentials == hotspot == installed_hotspot(pi.root)
    assert (parser["connection"]["id"], parser["ipv4"]["address1"]) == (PROFILE, f"{HOTSPOT_ADDRESS}/24")
    assert int(parser["wifi"]["channel"]) in range(1, 12)
    assert [file.stat().st_mode & 0o777 for file in (profile, pi.root / HOTSPOT_FILE)] == [0o600, 0o640]


def test_an_uninstall_forgets_the_password(pi, profile):
    pi.shell("add_hotspot")
    first = installed_hotspot(pi.root)
    pi.install("--uninstall")
    assert not profile.exists()
    pi.shell("add_hotspot")
    assert installed_hotspot(pi.root).password != first.password


def test_the_owners_own_words_stay_text(pi, profile):
    pi.write(HOTSPOT_FILE, "Salão; $(x)\r\nback\\slash `y`\r")
    assert pi.shell("add_hotspot").returncode == 0
    assert settings(profile)[0] == installed_hotspot(pi.root) == ("Salão; $(x)", "back\\slash `y`")


@pytest.mark.parametrize("text", ["only a name", "name\nshort", f"{'n' * 33}\nlong enough"])
def test_words_that_wifi_cannot_carry_are_refused(pi, profile, text):
    pi.write(HOTSPOT_FILE, text)
    assert "needs two lines" in pi.shell("add_hotspot").stderr
    assert not profile.exists()


def test_a_system_without_networkmanager_installs_without_a_hotspot(pi):
    assert "no hotspot" in pi.shell("add_hotspot").stdout
    assert installed_hotspot(pi.root) is None
