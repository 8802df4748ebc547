import signal

import pytest

from tests.appliance.virtual_pi import BUTTON_PINS, BUZZER_PIN, DATA, LAMP_PINS, SERVICE

RACE = "game: race\nplayers: Ana, Bo\n"
ACTIVE_BUZZER = "[buttons]\n[lights]\n[buzzer]\nkind = 'active'\n"


def rises(writes, pin):
    return sum(level for _, written, level in writes if written == pin)


@pytest.mark.arm64
def test_buttons_on_a_later_chip_play_and_the_outputs_follow(pi):
    pi.lay_table(RACE, wiring="")
    assert "gpiochip1" in pi.shell(f"ls -l /proc/{pi.service('MainPID')}/fd")
    assert pi.high_pins() == {LAMP_PINS[1]}
    for button in (2, 1, 1):
        pi.press(button)
        pi.wait(1.5)
    assert rises(pi.writes(), BUZZER_PIN) > 10
    assert pi.moves() == ["1 funds", "1 build"]
    pi.until(lambda: pi.high_pins() == {LAMP_PINS[2]}, "the next player's lamp alone")
    pi.wait(3)
    pi.writes()
    pi.wait(2)
    assert pi.writes() == []


def test_a_hold_aims_and_fires(pi):
    pi.lay_table("game: race\nplayers: Ana, Bo, Cy\n", "--buttons every", wiring="")
    pi.writes()
    # The stops are left, from 0.6 s, and right, from 1.3 s.
    pi.press(1, 1.65)
    aiming = pi.writes()
    pi.wait(1)
    assert pi.moves() == ["1 fire 3"]
    lit = [pin for _, pin, level in aiming if level and pin in (LAMP_PINS[2], LAMP_PINS[3])]
    assert list(dict.fromkeys(lit)) == [LAMP_PINS[2], LAMP_PINS[3]]
    assert rises(aiming, BUZZER_PIN)


def test_every_output_is_off_after_a_stop_a_kill_and_a_hang(pi):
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


def test_lgpios_thread_survives_notes_that_end_beside_a_dim_lamp(pi):
    pi.shell(f"systemctl stop {SERVICE}")
    pi.write(f"{DATA}/panel.toml", "")
    as_a_pi = "unshare --mount sh -c 'mount --bind /run/rig-cpuinfo /proc/cpuinfo; exec \"$@\"' -"
    assert float(pi.shell(f"{as_a_pi} /opt/boomtable/current/bin/python /usr/local/lib/rig/notes.py")) < 0.3
