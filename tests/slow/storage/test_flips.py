"""One flipped bit, anywhere: the true data or a notice, every time."""

import random
import shutil
import tarfile
from collections import Counter
from contextlib import closing
from unittest.mock import patch

import pytest

from companion.games import GAMES
from companion.storage.files import AUTOMATIC_BACKUP, DATABASE, LAST_COMMIT
from companion.storage.players import add_player
from companion.storage.store import Store
from tests.cli.terminal import boomtable
from tests.fixtures.freeze import FIXTURES
from tests.storage.evenings import (
    commit,
    contents,
    everything,
    kept_aside,
    opened,
    play,
    quiet_moves,
    start,
    won_by,
)

LOG, INDEX = f"{DATABASE}-wal", f"{DATABASE}-shm"
LOG_HEADER, FRAME_HEADER, PAGE = 32, 24, 4096


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """A folder as a power cut leaves it, one as closing leaves it, and what both hold."""
    closed, cut = tmp_path_factory.mktemp("closed"), tmp_path_factory.mktemp("cut")
    dice = random.Random(0)
    with patch("tests.storage.evenings.new_id", lambda: dice.randbytes(8).hex()):
        with opened(closed) as store:
            add_player(store, "Zoë", 1, 2)
            commit(store, settings={"mute": True})
            won_by(store, 2, "Zoë", "Bo", date="2026-02-01")
            game_id = start(store, moves=12)
        with opened(closed) as store:
            play(store, game_id, *quiet_moves(18)[12:])
            store.automatic_backup.wait()
            with patch.object(store, "checkpoint"):  # the power goes before the last move has left the log
                play(store, game_id, quiet_moves(19)[18])
            shutil.copytree(closed, cut, dirs_exist_ok=True)
            return {"closed": closed, "cut": cut}, everything(store)


def flipped(data, offset, bit):
    return data[:offset] + bytes([data[offset] ^ 1 << bit]) + data[offset + 1 :]


def place_to_flip(data, name, dice):
    """Most of a small database is empty, so this aims at headers and at bytes that hold something."""
    if dice.random() < 0.25:
        if name != LOG:
            return dice.randrange(100)
        frames = range(LOG_HEADER, len(data), FRAME_HEADER + PAGE)
        return dice.choice([0, 8, *frames]) + dice.randrange(FRAME_HEADER)
    while not data[offset := dice.randrange(len(data))]:
        pass
    return offset


@pytest.mark.parametrize(
    ("left", "name", "flips"),
    [("closed", DATABASE, 450), ("cut", DATABASE, 300), ("cut", LOG, 200), ("cut", AUTOMATIC_BACKUP, 50)],
)
def test_a_thousand_flips_are_each_harmless_or_told(evening, tmp_path, left, name, flips):
    folders, truth = evening
    folder = shutil.copytree(folders[left], tmp_path / "data")
    data, index = (folder / name).read_bytes(), contents(folder).get(folder / INDEX)
    dice, outcomes = random.Random(flips), Counter()
    for number in range(flips):
        offset, bit = place_to_flip(data, name, dice), dice.randrange(8)
        (folder / name).write_bytes(flipped(data, offset, bit))
        if index:  # it may not outlive a power cut
            (folder / INDEX).write_bytes(index if number % 2 else b"")
        store = Store.read_only_copy(folder, GAMES)
        is_true, told = everything(store) == truth, bool(store.notices)
        assert is_true or told, (offset, bit)
        assert is_true or (left == "cut" and "all of it" not in store.notices[0]), (offset, bit)
        outcomes.update(true=is_true, told=told)
        if number % 25 == 0:
            assert_play_goes_on(shutil.copytree(folder, tmp_path / str(number)), everything(store), told)
    assert outcomes["true"] > 0.7 * flips or name == LOG
    assert outcomes["told"] > flips / 2 or (left == "cut" and name != LOG)


def assert_play_goes_on(folder, held, told):
    with opened(folder) as store:
        assert (everything(store), bool(store.notices)) == (held, told)
        play(store, store.current(), "1 set gold 7")
        after = everything(store)
    with closing(Store.read_only_copy(folder, GAMES)) as store:
        assert (everything(store), store.notices) == (after, [])


def test_a_commit_that_was_cut_off_half_written_is_not_damage(tmp_path):
    with opened(tmp_path / "running") as store:
        game_id = start(store, moves=2)
        held = everything(store)
        unchanged = {name: (tmp_path / "running" / name).read_bytes() for name in (INDEX, LAST_COMMIT)}
        store.automatic_backup.wait()  # or it might get the move that is to be cut off
        with patch.object(store, "checkpoint"):
            play(store, game_id, "2 funds")
        folder = shutil.copytree(tmp_path / "running", tmp_path / "cut")
    for name, data in unchanged.items():
        (folder / name).write_bytes(data)
    (folder / LOG).write_bytes((folder / LOG).read_bytes()[:-PAGE] + bytes(PAGE))
    with opened(folder) as store:
        assert (everything(store), store.notices) == (held, [])


@pytest.mark.parametrize(
    ("where", "last_move", "notice"),
    [
        ("a-row", "2 build", "recovered"),
        ("the-header", "2 build", "recovered"),
        ("the-wal", "1 set gold 20", "missing"),
    ],
)
def test_a_flip_in_a_folder_of_format_1(tmp_path, where, last_move, notice):
    folder = tmp_path / "data"
    folder.mkdir()
    with tarfile.open(FIXTURES / "damaged" / f"one-bit-in-{where}.tar.gz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (folder / member.name.rpartition("/")[2]).write_bytes(archive.extractfile(member).read())
    before = contents(folder)
    commands = (["export"], ["history"], ["backup", tmp_path / "backup"])
    runs = [boomtable(*command, "--data", folder) for command in commands]
    assert {(ran.status, notice in ran.err) for ran in runs} == {(0, True)}
    assert runs[0].out.endswith(f"{last_move}\n")
    assert "The database is damaged." in boomtable("doctor", "--panel", "none", "--data", folder).out
    assert contents(folder) == before
    ran = boomtable("play", "--panel", "none", "--data", folder, typed="1 set gold 3\n")
    assert (ran.status, notice in ran.out) == (0, True)
    assert boomtable("export", "--data", folder)[1:] == (runs[0].out + "1 set gold 3\n", "")
    assert before[folder / (LOG if "wal" in where else DATABASE)] in kept_aside(folder)
