import shutil
from types import SimpleNamespace

import pytest

from companion.system.computer import Level
from companion.system.health import Machine, check_machine
from hardware.panel import Cause, Problem, Status
from tests.hardware.fake_box import FakeBox
from tests.system.fake_pi import FakeTools

GROUPS = "boomtable video render input gpio dialout audio"


@pytest.fixture(autouse=True)
def usb_ports(monkeypatch):
    ports = []
    monkeypatch.setattr("hardware.link.likely_ports", lambda: ports)
    return ports


@pytest.fixture
def table(pi):
    pi.output("card1-DSI-1")
    pi.input("event0", "multitouch")
    pi.sound_cards("jack")
    return pi


def service(state="active", enabled="enabled", restarts=0, groups=GROUPS, desktop="inactive"):
    ours = f"ActiveState={state}\nUnitFileState={enabled}\nNRestarts={restarts}"
    return FakeTools(
        {"boomtable.service": ours, "display-manager": f"ActiveState={desktop}", "id -nG": groups}
    )


def report(pi, panel=None, choice="auto", *, data=None, tools=None, lacks="", platform="linux", **environ):
    machine = Machine(pi.root, environ, platform, tools or service(), lambda name: name != lacks and name)
    return {found.subject: found for found in check_machine(data or pi.root, panel, choice, machine)}


def test_a_healthy_appliance(table):
    found = report(table, Status("serial", True, (1, 2, 3, 4), port="ttyACM0"), data=table.install_service())
    assert list(found) == [
        "Display",
        "Touch",
        "GPIO",
        "Button box",
        "USB buttons",
        "Sound",
        "Data",
        "Service",
        "Hotspot",
    ]
    assert max(finding.level for finding in found.values()) is Level.NOTE
    assert found["Display"].seen == "DSI-1, 800×480."
    assert found["Button box"].seen == "ttyACM0: 4 buttons."
    assert found["Sound"].seen == "bcm2835 Headphones."


def test_only_what_was_tried_is_fine(table, usb_ports):
    table.write("panel.toml")
    usb_ports.append("ttyACM0")
    assert report(table, choice="none")["Display"].level is Level.NOTE
    table.install_service()
    found = report(table)
    assert found["Display"].level is Level.OK
    assert {found[subject].level for subject in ("Touch", "GPIO", "Button box")} == {Level.NOTE}


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_a_laptop_needs_none_of_the_pis_parts(pi, platform):
    assert max(found.level for found in report(pi, platform=platform, lacks="GL").values()) is Level.NOTE


def test_no_driver_and_no_cable_have_different_fixes(pi):
    assert "vc4-kms-v3d" in report(pi)["Display"].fix
    pi.output("card1-HDMI-A-1", status="disconnected")
    assert report(pi)["Display"].level is Level.FAILURE
    assert "cables" in report(pi)["Display"].fix


def test_a_display_forwarded_over_ssh_does_not_hide_a_dead_screen(pi):
    pi.install_service()
    assert report(pi, DISPLAY=":10")["Display"].level is Level.FAILURE


@pytest.mark.parametrize(("library", "subject"), [("gbm", "Display"), ("mtdev", "Touch")])
def test_a_missing_library_is_named(table, library, subject):
    found = report(table, lacks=library)[subject]
    assert (found.level, found.fix) == (Level.FAILURE, f"Run: sudo apt install lib{library}1")


@pytest.mark.parametrize(
    ("device", "subject", "group"), [("dri/card1", "Display", "video"), ("input/event0", "Touch", "input")]
)
def test_a_device_that_cannot_be_opened_names_its_group(table, device, subject, group):
    (table.root / "dev" / device).unlink()
    assert f"group {group}" in report(table)[subject].fix


def test_a_screen_with_no_touch_is_a_warning(pi):
    pi.output("card0-HDMI-A-1")
    assert report(pi)["Touch"].level is Level.WARNING


@pytest.mark.parametrize(
    ("tools", "level", "fix"),
    [
        (service(state="inactive"), Level.FAILURE, "enable --now"),
        (service(state="activating"), Level.FAILURE, "journalctl"),
        (service(state="activating", desktop="active"), Level.FAILURE, "multi-user.target"),
        (service(groups="boomtable video"), Level.FAILURE, "install.sh"),
        (service(enabled="disabled"), Level.WARNING, "systemctl enable"),
        (service(restarts=3), Level.WARNING, "crash.log"),
    ],
)
def test_each_fault_of_the_service_has_its_fix(table, tools, level, fix):
    table.install_service()
    found = report(table, tools=tools)["Service"]
    assert found.level is level
    assert fix in found.fix


def test_low_voltage_is_a_warning(table):
    table.write("sys/class/hwmon/hwmon1/name", "rpi_volt")
    table.write("sys/class/hwmon/hwmon1/in0_lcrit_alarm", 0)
    assert "Power" not in report(table)
    table.write("sys/class/hwmon/hwmon1/in0_lcrit_alarm", 1)
    assert report(table)["Power"].level is Level.WARNING


def test_network_settings_that_were_emptied_are_a_warning(table):
    settings = table.write("etc/netplan/90-NM-home.yaml", "network:")
    assert "Wi-Fi" not in report(table)
    settings.write_text("")
    assert "nmtui" in report(table)["Wi-Fi"].fix


def test_a_data_folder_that_is_not_there_yet_is_fine_and_not_made(pi):
    assert report(pi, data=pi.root / "new/folder")["Data"].level is Level.OK
    assert not (pi.root / "new").exists()


def test_a_file_in_the_data_folders_way(pi):
    file = pi.write("file")
    assert report(pi, data=file / "data")["Data"][1:3] == (Level.FAILURE, f"{file} is not a folder.")


@pytest.mark.parametrize(("free", "level"), [(0, Level.FAILURE), (20e6, Level.WARNING), (1e9, Level.OK)])
def test_a_card_that_is_filling_up(pi, monkeypatch, free, level):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    assert report(pi)["Data"].level is level


def test_a_mistake_in_the_wiring_is_found_while_the_service_runs(pi):
    pi.install_service()
    pi.write("panel.toml", "[buzzer]\npin = 40")
    assert "GPIO40" in report(pi)["GPIO"].seen


def test_the_pins_are_claimed_and_let_go(pi, monkeypatch):
    from gpiozero import Device
    from gpiozero.pins.mock import MockFactory, MockPWMPin

    monkeypatch.setattr(Device, "pin_factory", MockFactory(pin_class=MockPWMPin))
    pi.write("panel.toml", "[buttons]\npins = [5, 6]")
    assert [report(pi)["GPIO"].seen for _ in range(2)] == ["2 buttons."] * 2


def test_a_box_is_greeted(pi, usb_ports):
    with FakeBox(buttons=4) as box:
        usb_ports.append(box.port)
        assert report(pi)["Button box"][1:3] == (Level.OK, f"{box.port}: 4 buttons.")


def test_the_running_services_box_is_not_disturbed(pi, usb_ports):
    pi.install_service()
    with FakeBox() as box:
        usb_ports.append(box.port)
        assert box.port in report(pi)["Button box"].seen
        assert box.lines == []


def test_a_named_port_that_is_not_there(pi):
    found = report(pi, choice=f"serial:{pi.root}/ttyACM9")["Button box"]
    assert (found.level, found.seen) == (
        Level.WARNING,
        f"No button box on {pi.root}/ttyACM9: No such file or directory.",
    )


def test_the_running_table_reports_a_lost_box(pi):
    lost = Status("serial", connected=False, problem=Problem(Cause.BOX_LOST, "ttyACM0"))
    assert report(pi, lost)["Button box"].fix == "Plug it in again."
