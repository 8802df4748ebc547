"""What the installer says before it changes anything."""

import pytest


def boot_to_desktop(pi):
    units = pi.root / "etc/systemd/system"
    units.mkdir(parents=True)
    (units / "display-manager.service").symlink_to("lightdm.service")
    return units


FAULTS = {
    "32-bit": lambda pi: pi.tool("dpkg", "echo armhf"),
    "bullseye": lambda pi: pi.write("etc/os-release", "VERSION_CODENAME=bullseye"),
    "A desktop holds the display": boot_to_desktop,
    "120 MB is free": lambda pi: pi.tool("df", "echo Avail; echo '  120'"),
    "overlay file system": lambda pi: pi.write("proc/cmdline", "overlayroot=tmpfs quiet"),
}


@pytest.mark.parametrize("options", [[], ["--uninstall"]])
def test_a_dry_run_lists_the_steps_and_changes_nothing(pi, options):
    pi.write("boot/firmware/cmdline.txt", "rootwait")
    pi.install_service()
    before = pi.files()
    done = pi.install("--dry-run", *options)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("Would: ") >= 3
    assert pi.files() == before


@pytest.mark.parametrize("words", FAULTS)
def test_an_unfit_machine_is_told_why(pi, words):
    FAULTS[words](pi)
    done = pi.install("--dry-run")
    assert (done.returncode, done.stdout) == (1, "")
    assert [fault for fault in FAULTS if fault in done.stderr] == [words]


def test_every_fault_is_said_at_once_and_nothing_is_begun(pi):
    for spoil in FAULTS.values():
        spoil(pi)
    done = pi.install()
    assert (done.returncode, done.stdout) == (1, "")
    assert all(words in done.stderr for words in FAULTS)


def test_a_desktop_that_no_longer_starts_is_no_obstacle(pi):
    (boot_to_desktop(pi) / "default.target").symlink_to("/lib/systemd/system/multi-user.target")
    assert pi.install("--dry-run").returncode == 0


def test_a_missing_display_is_only_a_note(pi):
    assert "no display" in pi.install("--dry-run").stdout
    pi.output("card1-DSI-1")
    assert "no display" not in pi.install("--dry-run").stdout


def test_without_root_it_says_how_to_call_it(pi):
    pi.tool("id", "echo 1000")
    assert "sudo deploy/install.sh --uninstall" in pi.install("--uninstall").stderr


def test_a_mistyped_option_is_a_wrong_call(pi):
    done = pi.install("--dryrun")
    assert (done.returncode, done.stdout) == (2, "")


def test_an_owner_who_would_be_locked_out_is_warned(pi):
    assert "SSH is off" not in pi.install("--dry-run").stdout
    pi.tool("systemctl", '[[ "$*" != *ssh* ]]')
    assert "SSH is off" in pi.install("--dry-run").stdout


def test_the_voice_is_fetched_unless_it_is_declined(pi):
    assert "Fetch the voices" in pi.install("--dry-run").stdout
    declined = pi.install("--dry-run", "--no-voice").stdout
    assert ("Fetch the voices" in declined, "Piper" in declined, "Switch to it" in declined) == (
        False,
        False,
        True,
    )
