"""A QEMU machine with a display, no network, and the test's hands inside it."""

import json
import shlex
import socket
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from tests.appliance.disks import ARCH, BASE, CACHE

MACHINES = {
    "amd64": "qemu-system-x86_64 -M q35,sata=off,smbus=off -cpu Nehalem",
    "arm64": "qemu-system-aarch64 -M virt -cpu cortex-a72",
}
DISPLAYS = {"amd64": "virtio-vga", "arm64": "virtio-gpu-pci"}
# The machine's clock counts its instructions, 2 ns each, so a busy host changes nothing that happens inside.
OPTIONS = (
    "-accel tcg -icount shift=1 -rtc clock=vm -smp 1 -m 1024 -nodefaults -nic none -display none -no-reboot"
)
# Mitigations are slow to emulate. Random addresses have QEMU translate a library anew for each process.
# QEMU's own GPIO chip on arm64 would shift the numbers in the trace.
KERNEL_SETTINGS = "mitigations=off norandmaps initcall_blacklist=pl061_gpio_driver_init"
PATIENCE_SECONDS = 1200
PANEL, PORTRAIT, TELEVISION = (800, 480), (480, 800), (3840, 2160)
SERVICE = "boomtable.service"
DATA = "/var/lib/boomtable"
BUTTON_PINS = dict(enumerate([5, 6, 13, 19, 26, 16], 1))
LAMP_PINS = dict(enumerate([17, 27, 22, 23, 24, 25], 1))
BUZZER_PIN = 18


class Channel:
    """JSON lines over a pair of sockets, of which QEMU gets one."""

    def __init__(self):
        self.ours, self.theirs = socket.socketpair()
        self.ours.settimeout(PATIENCE_SECONDS)
        self._lines = self.ours.makefile()

    def send(self, message):
        self.ours.sendall(json.dumps(message).encode() + b"\n")

    def receive(self):
        line = self._lines.readline()
        assert line, "QEMU has ended"
        return json.loads(line)

    def close(self):
        self._lines.close()
        self.ours.close()


class VirtualPi:
    def __init__(self, disk):
        self.disk = disk
        self._folder = tempfile.TemporaryDirectory()
        self.folder = Path(self._folder.name)
        self._qemu = None

    @property
    def on(self):
        return self._qemu is not None

    def power_on(self, size=PANEL, kernel_settings=""):
        """Returns once the table has drawn a frame, or failed to."""
        self._monitor, self._hands = Channel(), Channel()
        self.size, self.levels = size, {}
        monitor, hands = self._monitor.theirs.fileno(), self._hands.theirs.fileno()
        settings = Path(f"{self.disk}.cmdline").read_text().strip()
        devices = f"""
            -kernel {BASE}.kernel -initrd {BASE}.initrd -serial file:{CACHE}/serial.log
            -drive file={self.disk},format=raw,if=virtio
            -device {DISPLAYS[ARCH]},xres={size[0]},yres={size[1]}
            -device virtio-rng-pci -device qemu-xhci -device virtio-serial-pci
            -audiodev wav,id=jack,path={self.folder}/jack.wav
            -device intel-hda -device hda-output,audiodev=jack
            -audiodev wav,id=usb,path={self.folder}/usb.wav,out.frequency=22050,out.channels=1
            -chardev socket,id=monitor,fd={monitor} -mon monitor,mode=control
            -chardev socket,id=hands,fd={hands} -device virtserialport,chardev=hands
        """
        if size == TELEVISION:
            settings += " drm.edid_firmware=television.edid"
        append = f"{KERNEL_SETTINGS} {settings} {kernel_settings}"
        command = [*f"{MACHINES[ARCH]} {OPTIONS} {devices}".split(), "-append", append]
        self._qemu = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[monitor, hands])
        self._monitor.theirs.close()
        self._hands.theirs.close()
        self._monitor.receive()
        self.monitor("qmp_capabilities")
        self._hands.receive()
        return self

    def pull_plug(self):
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
            self._monitor.close()
            self._hands.close()
            self._qemu = None

    def power_off(self):
        self._hands.send(["shell", "systemctl poweroff"])
        self._qemu.wait(PATIENCE_SECONDS)
        self.pull_plug()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.pull_plug()
        self._folder.cleanup()

    def monitor(self, command, **arguments):
        self._monitor.send({"execute": command, "arguments": arguments})
        while "event" in (answer := self._monitor.receive()):
            pass
        assert "error" not in answer, answer
        return answer["return"]

    def do(self, *call):
        """Call a method of `Hands`."""
        self._hands.send(call)
        answer = self._hands.receive()
        assert "error" not in answer, answer["error"]
        return answer["value"]

    def shell(self, script):
        status, output = self.do("shell", script)
        assert status == 0, f"{script}\n{output}"
        return output

    def write(self, path, text):
        self.shell(f"mkdir -p {Path(path).parent}; printf %s {shlex.quote(text)} >{path}")

    def as_owner(self, command):
        return self.shell(f"cd /home/owner; runuser -u owner -- {command}")

    def wait(self, seconds):
        self.do("sleep", seconds)

    def until(self, condition, what, tries=60, every=0.5):
        for _ in range(tries):
            if found := condition():
                return found
            self.wait(every)
        raise AssertionError(f"Waited in vain for {what}")

    def screenshot(self, keep_as=None):
        self.monitor("screendump", filename=str(self.folder / "screen.ppm"))
        with Image.open(self.folder / "screen.ppm") as picture:
            if keep_as:
                picture.save(CACHE / f"{keep_as}-{ARCH}.png")
            return picture.copy()

    def service(self, name):
        return self.shell(f"systemctl show --value --property={name} {SERVICE}")

    def lay_table(self, record=None, flags="", wiring=None):
        """Start the service afresh on empty data. If it restarts, it keeps the flags and resumes the game."""
        self.shell(f"systemctl stop {SERVICE}; cd {DATA}; ls -A | grep -Evx 'cache|voices' | xargs rm -rf")
        if wiring is not None:
            self.write(f"{DATA}/panel.toml", wiring)
        self.write("/run/record.txt", record or "")
        self.set_flags(f"{flags} --open /run/record.txt" if record else flags)
        self.writes()
        self.shell(f"systemctl start {SERVICE}")
        self.set_flags(flags)
        self.wait(2)

    def set_flags(self, flags):
        self.write("/run/rig-flags", f"FLAGS={flags}\n")

    def plug_touchscreen(self, multitouch=True):
        self.shell(f"systemctl stop {SERVICE}")
        self.do("plug_touchscreen", multitouch)

    def open_files(self):
        return self.do("open_files", int(self.service("MainPID")))

    def listeners(self):
        return self.shell("ss --no-header --listening --tcp --udp")

    def moves(self):
        return self.as_owner("boomtable export").partition("\n\n")[2].splitlines()

    def press(self, button, seconds=0.1):
        self.do("press", BUTTON_PINS[button], seconds)

    def hold(self, button):
        """Plays the highlighted stop, and leaves time for the move to be saved."""
        self.press(button, 1)
        self.wait(1)

    def writes(self):
        """The outputs' writes since the last call. `levels` follows them."""
        return self.follow(self.do("writes"))

    def follow(self, writes):
        self.levels |= {pin: level for _, pin, level in writes}
        return writes

    def high_pins(self):
        self.writes()
        return {pin for pin, level in self.levels.items() if level}
