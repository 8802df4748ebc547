"""Changing versions under a running service. clean-roots.sh covers the building of them."""

import shutil

import pytest

from tests.deploy.sandbox import DEPLOY

# A service that migrates its data as it starts, and fails if its release is called "broken".
SYSTEMCTL = """
release=$(basename "$(readlink "$BOOMTABLE_ROOT/opt/boomtable/current")")
[[ $1 == start ]] || exit 0
echo "opened by $release" >>"$BOOMTABLE_ROOT/var/lib/boomtable/games"
[[ $release != broken ]]
"""


def switch_to(pi, name):
    release = pi.root / "opt/boomtable/releases" / name
    shutil.copytree(DEPLOY / "system", release / "system")
    (release / "system/boomtable.service").write_text(name)
    return pi.shell(f"trap undo_unfinished_switch EXIT; switch_to {release}")


def in_use(pi):
    unit = pi.root / "etc/systemd/system/boomtable.service"
    return {(pi.root / "opt/boomtable/current").resolve().name, unit.read_text()}


@pytest.fixture
def games(pi):
    """The data of a running version called "old"."""
    switch_to(pi, "old")
    (pi.root / "run/systemd/system").mkdir(parents=True)
    pi.tool("systemctl", SYSTEMCTL)
    return pi.write("var/lib/boomtable/games", "1 funds")


def test_a_first_install_is_enabled_but_leaves_the_console_alone(pi):
    assert switch_to(pi, "first").returncode == 0
    assert in_use(pi) == {"first"}
    assert [call for call in pi.calls() if "systemctl" in call] == [
        "systemctl --quiet enable boomtable.service"
    ]


def test_an_upgrade_restarts_the_table_on_its_data(pi, games):
    assert switch_to(pi, "new").returncode == 0
    assert in_use(pi) == {"new"}
    assert games.read_text() == "1 funds\nopened by new\n"


def test_a_version_that_does_not_reach_the_screen_is_undone_with_its_migration(pi, games):
    done = switch_to(pi, "broken")
    assert done.returncode == 1
    assert "did not reach the screen" in done.stderr
    assert in_use(pi) == {"old"}
    assert games.read_text() == "1 funds\nopened by old\n"


def test_the_way_back_works_to_a_version_with_fewer_files(pi, games):
    (pi.root / "opt/boomtable/current/system/boomtable-clock.service").unlink()
    assert switch_to(pi, "broken").returncode == 1
    assert in_use(pi) == {"old"}
    assert not (pi.root / "etc/systemd/system/boomtable-clock.service").exists()


def test_no_room_for_the_copy_leaves_the_old_version_running(pi, games):
    pi.tool("cp", "exit 1")
    assert switch_to(pi, "new").returncode == 1
    assert in_use(pi) == {"old"}
    assert games.read_text() == "1 funds\nopened by old\n"


def test_an_upgrade_that_cannot_be_built_never_stops_the_table(pi, games):
    pi.tool("dpkg-query", "exit 1")
    pi.tool("apt-get", "exit 100")
    pi.tool("systemctl", '[[ "$*" != *display-manager* ]]')
    done = pi.install()
    assert done.returncode == 1
    assert "Stopped at: Install the system packages" in done.stderr
    assert in_use(pi) == {"old"}
    assert "systemctl stop boomtable.service" not in pi.calls()


def test_uninstalling_leaves_only_the_data(pi, games):
    assert [pi.install("--uninstall").returncode for _ in range(2)] == [0, 0]
    left = [path for path in pi.root.rglob("*boomtable*") if path.suffix != ".lock"]
    assert left == [games.parent]
    assert games.read_text() == "1 funds\n"
