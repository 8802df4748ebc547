import json

from tests.appliance import disks
from tests.appliance.pictures import changed_share, still_picture
from tests.appliance.virtual_pi import BUTTON_PINS, DATA, SERVICE, VirtualPi

RACE = "game: race\nplayers: Ana, Bo\n"
RELEASED = "29a69fc"


def games(pi):
    return [json.loads(line) for line in pi.as_owner("boomtable history --json").splitlines()]


def test_a_power_cut_just_after_a_move_is_shown_loses_nothing(pi):
    pi.lay_table(RACE + "1 funds\n", wiring="")
    pi.shell("sync")
    played = ["1 funds"]
    for move in ("1 build", "2 funds", "2 build"):
        before = still_picture(pi)
        pi.do("press", BUTTON_PINS[int(move[0])], 0.06)
        # More than the ring round a player's shape, which shows the press itself.
        pi.until(lambda old=before: changed_share(old, pi.screenshot()) > 0.01, "the move", 200, 0.02)
        pi.pull_plug()
        played.append(move)
        assert pi.power_on().moves() == played
        assert pi.service("ActiveState") == "active"


def test_an_upgrade_from_the_release_keeps_its_games(machine):
    if machine.on:
        machine.power_off()
    with VirtualPi(disks.card("upgraded", RELEASED)) as pi:
        pi.power_on()
        pi.shell(f"systemctl stop {SERVICE}")
        pi.as_owner("boomtable demo gobomb --record >/tmp/finished.txt")
        pi.as_owner("boomtable import /tmp/finished.txt")
        pi.as_owner(f"boomtable play race Ana Bo --data {DATA} --panel none <<<funds")
        pi.write(f"{DATA}/panel.toml", "")
        pi.shell(f"systemctl start {SERVICE}")
        history = games(pi)
        assert len(history) == 2
        pi.shell("sync")
        pi.pull_plug()

        disks.install(pi.disk)
        disks.image("rig", pi.disk)
        pi.power_on()
        assert "Hotspot" in pi.as_owner("boomtable doctor")
        kept = games(pi)
        assert [{key: game[key] for key in old} for old, game in zip(history, kept, strict=True)] == history
        pi.press(1)
        pi.until(lambda: pi.moves() == ["1 funds", "1 build"], "the old game to go on", tries=5)
