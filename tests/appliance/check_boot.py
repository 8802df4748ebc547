import pytest
from PIL import Image

from tests.appliance.pictures import changed_share, still_picture
from tests.appliance.route import home_picture
from tests.appliance.virtual_pi import SERVICE

IDLE_TIMEOUT = 5


@pytest.mark.arm64
def test_it_boots_to_the_home_screen_through_drm(pi):
    shown = still_picture(pi)
    pi.screenshot("home")
    with Image.open(home_picture(pi.size)) as expected:
        assert changed_share(shown, expected.convert("RGB")) < 0.01
    assert "/dev/dri/card" in pi.shell(f"ls -l /proc/{pi.service('MainPID')}/fd")
    assert (pi.service("NRestarts"), pi.shell("systemctl --failed --plain --no-legend")) == ("0", "")
    print(pi.as_owner("boomtable doctor"))


def test_with_phones_off_nothing_listens(pi):
    assert pi.service("ActiveState") == "active"
    assert pi.listeners() == ""


def test_boot_time(pi):
    """From the kernel's start, on a card that has been booted before. It is reported, and cannot fail."""

    def seconds(name, unit=""):
        return int(pi.shell(f"systemctl show --value --property={name}TimestampMonotonic {unit}")) / 1e6

    pi.power_off()
    pi.power_on(kernel_settings=f"systemd.mask={SERVICE}")
    pi.shell("systemctl is-system-running --wait")
    # The prompt is held back until the boot has finished, or for five seconds.
    login = min(seconds("Finish"), seconds("ExecMainStart", "getty@tty1") + IDLE_TIMEOUT)
    pi.power_off()
    pi.power_on()
    assert pi.service("ActiveState") == "active"
    frame = seconds("ActiveEnter", SERVICE)
    print(f"First frame at {frame:.1f} s, login prompt at {login:.1f} s: {frame / login:.2f}×")
