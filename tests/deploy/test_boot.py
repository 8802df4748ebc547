import pytest

STOCK = "console=serial0,115200 console=tty1 root=PARTUUID=0-02 rootwait"
QUIET = "quiet logo.nologo vt.global_cursor_default=0 consoleblank=0 pinctrl_rp1.persist_gpio_outputs=n"
QUIET += " pinctrl_bcm2835.persist_gpio_outputs=n"
CMDLINE = "boot/firmware/cmdline.txt"


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_the_line_stays_one_line_and_a_copy_is_kept(pi, ending):
    cmdline = pi.write(CMDLINE)
    cmdline.write_bytes(f"{STOCK}{ending}".encode())
    assert pi.shell("quieten_boot; quieten_boot").returncode == 0
    assert cmdline.read_bytes() == f"{STOCK} {QUIET}\n".encode()
    assert (pi.root / f"{CMDLINE}.before-boomtable").read_bytes() == f"{STOCK}{ending}".encode()


def test_a_line_that_needs_nothing_is_not_touched(pi):
    pi.write(CMDLINE, f"{QUIET} {STOCK}")
    before = pi.files()
    assert pi.shell("quieten_boot; restore_boot").returncode == 0
    assert pi.files() == before


def test_uninstalling_takes_out_only_what_was_added(pi):
    cmdline = pi.write(CMDLINE, f"{STOCK} quiet consoleblank=600")
    pi.shell("quieten_boot")
    pi.write(CMDLINE, f"{cmdline.read_text().strip()} video=HDMI-A-1:1280x720")
    assert pi.install("--uninstall").returncode == 0
    assert cmdline.read_text() == f"{STOCK} quiet consoleblank=600 video=HDMI-A-1:1280x720\n"
