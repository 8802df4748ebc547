import json

import pytest

from tests.appliance import disks
from tests.appliance.pictures import changed_share, still_picture
from tests.appliance.virtual_pi import BUTTON_PINS, DATA, DISPLAY_SIZES, VirtualPi

RACE = "game: race\nplayers: Ana, Bo\n"
RELEASED = "29a69fc"
GAMES_OF_THE_RELEASE = f"""
    cd /tmp
    as_service() {{ runuser -u boomtable -- boomtable "$@" --data {DATA}; }}
    boomtable demo gobomb --record >finished.txt
    as_service import finished.txt >/dev/null
    as_service play race Ana Bo --panel none <<<funds >/dev/null
    touch {DATA}/panel.toml
    as_service history --json
"""


def games(history):
    return [json.loads(line) for line in history.splitlines()]


@pytest.mark.parametrize("panel", [None], ids=["any"])
@pytest.mark.parametrize("next_panel", DISPLAY_SIZES, ids=str)
def test_a_power_cut_just_after_a_move_is_shown_loses_nothing(pi, next_panel):
    pi.lay_table(RACE + "1 funds\n1 build\n", wiring="")
    pi.shell("sync")
    before = still_picture(pi)
    pi.do("press", BUTTON_PINS[2], 0.06)
    # More than the ring round a player's shape, which shows the press itself.
    pi.until(lambda: changed_share(before, pi.screenshot()) > 0.01, "the move", 200, 0.02)
    pi.pull_plug()
    assert pi.power_on(next_panel).moves() == ["1 funds", "1 build", "2 funds"]
    assert (pi.service("ActiveState"), pi.service("NRestarts")) == ("active", "0")


def test_an_upgrade_from_the_release_keeps_its_games(machine):
    machine.pull_plug()
    disk = disks.copy(disks.installed(RELEASED), disks.CACHE / "card-upgraded")
    history = games(disks.image("run", disk, GAMES_OF_THE_RELEASE))
    assert len(history) == 2
    disks.install(disk)
    disks.image("rig", disk)
    with VirtualPi(disk) as pi:
        pi.power_on().wait(2)
        assert pi.service("ExecStopPost")  # The release's service had none.
        kept = games(pi.as_owner("boomtable history --json"))
        assert [{key: game[key] for key in old} for old, game in zip(history, kept, strict=True)] == history
        pi.press(1)
        pi.until(lambda: pi.moves() == ["1 funds", "1 build"], "the old game to go on", tries=5)
