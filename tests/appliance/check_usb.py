"""A Buzz! set and an encoder, made with uhid and bound by the kernel's own drivers."""

import pytest

RACE = "game: race\nplayers: Ana, Bo\n"
IDS = {"buzz": "054C:0002", "encoder": "0079:0006", "keyboard": "1209:0001"}
RED, YELLOW, GREEN = 0, 1, 2


class Device:
    def __init__(self, pi, kind):
        self.pi, self.kind, self.pipe = pi, kind, f"/run/rig-{kind}"
        self.folder = f"/sys/bus/hid/devices/0003:{IDS[kind]}.*"
        self.plugged = False

    def plug(self):
        helper = f"python3 -IS /usr/local/lib/rig/usb_devices.py {self.kind}"
        self.pi.shell(
            f"modprobe uhid; rm -f {self.pipe}; mkfifo {self.pipe}; setsid -f {helper} &>{self.pipe}.log"
        )
        self.plugged = True
        self.pi.until(lambda: self.pi.shell(f"ls {self.folder}/hidraw 2>/dev/null || :"), f"the {self.kind}")
        self.pi.shell("udevadm settle; sleep 3")

    def unplug(self):
        if self.plugged:
            self.plugged = False
            self.pi.shell(f"echo 1<>{self.pipe}; sleep 1")

    def push(self, down, up, seconds):
        self.pi.shell(f"echo {down} 1<>{self.pipe}; sleep {seconds}; echo {up} 1<>{self.pipe}; sleep 2")

    def driver_and_access(self):
        script = f"basename $(readlink {self.folder}/driver); stat -c '%G %a' /dev/$(ls {self.folder}/hidraw)"
        return self.pi.shell(script).split()

    def lamps(self):
        report = bytes.fromhex(self.pi.shell(f"cat {self.pipe}.out"))
        return [handset for handset, level in enumerate(report[2:6], 1) if level]


def push_handset(buzz, handset, switch, seconds=0.1):
    bits = (0xF00000 | 1 << 5 * (handset - 1) + switch).to_bytes(3, "little")
    buzz.push(f"7f7f{bits.hex()}", "7f7f0000f0", seconds)


@pytest.fixture
def devices(pi):
    devices = [Device(pi, kind) for kind in IDS]
    yield devices
    for device in devices:
        device.unplug()


def test_handsets_and_an_encoder_play_light_up_and_survive_a_replug(pi, devices):
    buzz, encoder, keyboard = devices
    pi.lay_table(RACE)
    table = pi.service("MainPID")
    assert pi.shell(f"ps -o user:20= -p {table}") == "boomtable"
    buzz.plug()
    assert buzz.driver_and_access() == ["sony", "input", "660"]
    pi.until(lambda: buzz.lamps() == [1], "Ana's lamp")
    for switch in (RED, GREEN, YELLOW):
        push_handset(buzz, 1, switch)
    pi.until(lambda: buzz.lamps() == [2], "Bo's lamp")

    buzz.unplug()
    buzz.plug()
    pi.until(lambda: buzz.lamps() == [2], "Bo's lamp after the replug")
    push_handset(buzz, 2, RED, seconds=0.9)
    assert pi.moves() == ["1 funds", "1 build", "2 funds"]
    assert "Buzz! (054c:0002)" in pi.as_owner("boomtable doctor || :")

    buzz.unplug()
    pi.wait(5)
    wakes = pi.do("wakes_after", table, 3, "sleep", 0)
    encoder.plug()
    assert encoder.driver_and_access() == ["dragonrise", "input", "660"]
    pi.wait(5)
    assert pi.do("wakes_after", table, 3, "sleep", 0) <= wakes + 2, "axis noise woke the screen"
    encoder.push("7f7f7f7f7f2f00c0", "7f7f7f7f7f0f00c0", 0.9)
    assert [move.split()[0] for move in pi.moves()] == ["1", "1", "2", "2"]
    assert pi.service("MainPID") == table

    keyboard.plug()
    assert keyboard.driver_and_access()[1:] == ["root", "600"]
