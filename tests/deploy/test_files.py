"""The scripts and the unit, checked by systemd, and against the code that relies on them."""

import shutil
import subprocess
from ipaddress import ip_network

from companion.system.health import DEVICE_GROUPS
from companion.system.network import LOCAL_NETWORKS
from companion.system.service import SERVICE_DATA, is_appliance
from hardware.link import BOX_USB_IDS
from tests.deploy.off_screen import unit_environment, unit_values
from tests.deploy.sandbox import DEPLOY

UNIT = DEPLOY / "system/boomtable.service"


def complaints(*command):
    done = subprocess.run(command, cwd=DEPLOY.parent, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def verify(folder, unit_text):
    # systemd wants the command to exist, and here it is not installed.
    unit = folder / UNIT.name
    unit.write_text(unit_text.replace("/opt/boomtable/current/bin/boomtable", "/bin/true"))
    return complaints("systemd-analyze", "verify", "--recursive-errors=no", unit)


def test_a_checkout_made_on_windows_has_scripts_that_a_pi_can_run(tmp_path):
    for file in (DEPLOY.parent / ".gitattributes", DEPLOY / "install.sh"):
        shutil.copy(file, tmp_path)
    for command in ("init", "add .", "checkout-index --all --prefix=windows/"):
        subprocess.run(["git", "-c", "core.autocrlf=true", *command.split()], cwd=tmp_path, check=True)
    assert b"\r" not in (tmp_path / "windows/install.sh").read_bytes()


def test_systemd_accepts_the_unit(tmp_path):
    assert verify(tmp_path, UNIT.read_text()) == (0, "")


def test_systemd_would_notice_a_mistyped_key(tmp_path):
    assert verify(tmp_path, UNIT.read_text().replace("WatchdogSec", "WatchDogSec"))[0] != 0


def test_the_service_neither_waits_for_a_network_nor_reaches_beyond_a_local_one():
    assert not [
        unit for key in ("After", "Wants", "Requires") for unit in unit_values(UNIT, key) if "net" in unit
    ]
    assert unit_values(UNIT, "IPAddressDeny") == ["any"]
    allowed = set(unit_values(UNIT, "IPAddressAllow")) - {"localhost"}
    assert all(ip_network(network).is_private for network in allowed)
    assert allowed >= set(LOCAL_NETWORKS)


def test_the_unit_and_the_program_agree():
    assert f"/{SERVICE_DATA}" in unit_values(UNIT, "ExecStart")
    assert is_appliance(unit_environment(UNIT))


def test_doctor_asks_for_the_groups_that_the_installer_gives(pi):
    assert pi.shell("echo $DEVICE_GROUPS").stdout.strip().split(",") == list(DEVICE_GROUPS)


def test_udev_knows_every_box_that_is_searched_for():
    rules = (DEPLOY / "system/70-boomtable.rules").read_text()
    for vendor, product in BOX_USB_IDS:
        assert f'ATTRS{{idVendor}}=="{vendor:04x}", ATTRS{{idProduct}}=="{product:04x}"' in rules
