import json
import re

import pytest

from kv import theme
from tests.appliance.pictures import changed_share, mask, still_picture
from tests.appliance.virtual_pi import BUTTON_PINS, DATA, PORTRAIT, SERVICE, TELEVISION

RACE = "game: race\nplayers: Ana, Bo\n"
A_FINISHED_GAME = f"""
    systemctl stop {SERVICE}
    boomtable demo gobomb --record >/run/finished.txt
    runuser -u boomtable -- boomtable import /run/finished.txt
    printf %s '{RACE}' >/run/record.txt
    touch {DATA}/panel.toml
"""


def history(pi):
    return [json.loads(line) for line in pi.as_owner("boomtable history --json").splitlines()]


def display_mode(pi):
    """The size and the rate that the display is being sent."""
    return re.search(r'mode: "(\d+x\d+)": (\d+)', pi.shell("cat /sys/kernel/debug/dri/0/state")).groups()


@pytest.mark.power_cut
def test_a_power_cut_just_after_a_move_is_shown_loses_nothing(pi):
    pi.lay_table(RACE + "1 funds\n1 build\n", wiring="")
    pi.shell("sync")
    before = still_picture(pi)
    pi.do("contact", BUTTON_PINS[2], True)
    # The hold itself changes about 6% of the screen, and the move 18%.
    pi.until(lambda: changed_share(before, pi.screenshot()) > 0.12, "the move", 200, 0.02)
    pi.screenshot("power-cut")
    pi.pull_plug()
    assert pi.power_on(PORTRAIT).moves() == ["1 funds", "1 build", "2 funds"]
    assert (pi.service("ActiveState"), pi.service("NRestarts")) == ("active", "0")


def test_the_release_is_upgraded_in_mid_game_on_a_4k_television(released):
    pi = released.power_on(TELEVISION)
    pi.shell(A_FINISHED_GAME)
    pi.set_flags("--open /run/record.txt")
    pi.shell(f"systemctl start {SERVICE}")
    pi.set_flags("")
    pi.wait(4)
    pi.press(1)
    pi.wait(2)
    assert pi.moves() == ["1 funds"]
    assert display_mode(pi) == ("1920x1080", "30")
    games = history(pi)
    assert len(games) == 2

    assert "up to date, and on the screen" in pi.shell("bash /usr/local/lib/rig/upgrade.sh")
    assert "keep-crash-log" in pi.service("ExecStopPost")
    assert [{key: game[key] for key in old} for old, game in zip(games, history(pi), strict=True)] == games
    picture = pi.screenshot("television")
    assert display_mode(pi) == ("1920x1080", "60")
    assert mask(picture, theme.NIGHT)[:, 1500:].any()
    pi.hold(1)
    pi.until(lambda: pi.moves() == ["1 funds", "1 fire 2"], "the old game to go on", tries=3)
    assert pi.service("NRestarts") == "0"
