import signal

import pytest

from tests.appliance.virtual_pi import BUTTON_PINS, BUZZER_PIN, DATA, LAMP_PINS, SERVICE

RACE = "game: race\nplayers: Ana, Bo, Cy\n"
ACTIVE_BUZZER = "[buttons]\n[lights]\n[buzzer]\nkind = 'active'\n"


def rises(writes, pin):
    return sum(level for _, written, level in writes if written == pin)


@pytest.mark.arm64
def test_buttons_on_a_later_chip_play_and_the_outputs_follow(pi):
    pi.lay_table(RACE, wiring="")
    assert "/dev/gpiochip1" in pi.open_files()
    assert pi.high_pins() == {LAMP_PINS[1]}
    pi.hold(1)
    pi.writes()
    # The stops are now fire left, fire right and Build. A press steps, and a shot's stop lights its target.
    pi.press(1)
    pi.wait(1)
    # Its notes are counted, since one busy emulated processor can miss most of a 20 ms click.
    assert rises(pi.writes(), BUZZER_PIN) > 10
    assert LAMP_PINS[3] in pi.high_pins()
    pi.hold(1)
    assert pi.moves() == ["1 funds", "1 fire 3"]
    pi.until(lambda: pi.high_pins() == {LAMP_PINS[2]}, "the next player's lamp alone")
    pi.wait(3)
    pi.writes()
    pi.wait(2)
    assert pi.writes() == []


def test_every_output_is_off_after_a_stop_a_kill_and_a_hang_and_a_failure_leaves_its_log(pi):
    pi.lay_table(RACE, wiring=ACTIVE_BUZZER)
    for sent, result in {
        signal.SIGTERM: "success",
        signal.SIGKILL: "signal",
        signal.SIGSTOP: "watchdog",
    }.items():
        pi.follow(pi.do("signal_while_on", BUTTON_PINS[2], BUZZER_PIN, int(pi.service("MainPID")), sent))
        assert {pin for pin, level in pi.levels.items() if level} >= {BUZZER_PIN, LAMP_PINS[1]}
        pi.until(lambda: pi.service("SubState") == "auto-restart", "the end of the table", tries=150)
        assert (pi.high_pins(), pi.service("Result")) == (set(), result)
        pi.until(lambda: pi.service("SubState") == "running", "the table's return", every=2)
        pi.until(lambda: pi.high_pins() == {LAMP_PINS[1]}, "the game to resume")
        assert (pi.do("shell", f"test -e {DATA}/crash.log")[0] == 0) == (result != "success")
    log = pi.as_owner(f"cat {DATA}/crash.log")
    assert "watchdog" in log.splitlines()[0]
    assert "in run_window" in log


def test_lgpios_thread_survives_notes_that_end_beside_a_dim_lamp(pi):
    pi.shell(f"systemctl stop {SERVICE}")
    pi.write(f"{DATA}/panel.toml", "")
    as_a_pi = "unshare --mount sh -c 'mount --bind /run/rig-cpuinfo /proc/cpuinfo; exec \"$@\"' -"
    assert float(pi.shell(f"{as_a_pi} /opt/boomtable/current/bin/python /usr/local/lib/rig/notes.py")) < 0.3
