"""What a phone is given: files with no secret in them, and the link to BG Stats."""

import io
import json
import zipfile
from unittest.mock import patch
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.core.names import LONGEST_NAME
from companion.games import GAMES
from companion.storage.backups import read_backup
from companion.storage.exporting import backup_bytes, bg_stats_link, history_zip_bytes, last_record_bytes
from companion.storage.model import Progress
from tests.storage.evenings import RACE, amend, commit, failing_rule, play, start, won_by


def censor(saved):
    return saved._replace(entries=saved.entries[:3], progress=Progress(3), notes={})


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def downloads(store):
    copy = store.snapshot()
    texts = unzipped(history_zip_bytes(copy, censor)).values()
    return [backup_bytes(copy, censor), last_record_bytes(copy, censor), b"".join(texts)]


@pytest.fixture
def game_id(store):
    game_id = start(store, "João", "Bo", moves=3)
    play(store, game_id, "1 set gold 77")
    amend(store, game_id, notes={"sealed": "a-secret-card"})
    return game_id


def has_secret(data):
    return b"gold 77" in data or b"a-secret-card" in data


@pytest.mark.parametrize("abandoned", [False, True])
def test_no_byte_of_an_unfinished_game_s_secrets_is_downloaded(store, game_id, abandoned, tmp_path):
    commit(store, abandoned=game_id if abandoned else None)
    files = downloads(store)
    assert [(has_secret(data), b"2 funds" in data) for data in files] == [(False, True)] * 3
    (tmp_path / "backup").write_bytes(files[0])
    assert read_backup(tmp_path / "backup", GAMES).game(game_id).cursor == 3
    assert len(store.load(game_id).entries) == 4


def test_a_finished_game_is_downloaded_whole(store, game_id):
    play(store, game_id, "1 set agents engineer general strategist treasurer")
    assert all(map(has_secret, downloads(store)))


@pytest.mark.usefixtures("game_id")
def test_a_game_that_does_not_replay_is_downloaded_without_its_moves(store):
    with failing_rule():
        assert not any(has_secret(data) or b"1 funds" in data for data in downloads(store))


def test_the_history_opens_in_excel_whatever_the_clock_says(store):
    won_by(store, 1, "João", "Bo", date="1970-01-01T00:05:00+00:00")
    with patch("time.time", lambda: 300.0):
        table = unzipped(history_zip_bytes(store, censor))["history.csv"]
    assert (table[:7], "João".encode() in table) == (b"\xef\xbb\xbfdate", True)


def play_in(link):
    assert link.isascii()
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=")
    return json.loads(parse_qs(urlsplit(link).query)["data"][0])


def test_the_link_has_the_play_and_keeps_names_as_text():
    game, names = GAMES["gobomb"], ("A&b=#+%20", 'Zoë "Z"')
    setup = game.setup(names)._replace(first=2, date="2026-03-01T20:15:00-03:00")
    assert play_in(bg_stats_link(game, "id", setup, Progress(9, 1260.0, (2,)), (7, 4))) == {
        "sourceName": "Boomtable",
        "sourcePlayId": "id",
        "playDate": "2026-03-01 23:15:00",
        "durationMin": 21,
        "game": {"name": "Go Bomb!", "sourceGameId": "gobomb", "noPoints": False, "highestWins": False},
        "players": [
            {
                "name": names[0],
                "sourcePlayerId": "32b83e1a",
                "startPlayer": False,
                "winner": False,
                "score": 7,
            },
            {"name": names[1], "sourcePlayerId": "2e8c4188", "startPlayer": True, "winner": True, "score": 4},
        ],
    }


@pytest.mark.parametrize("date", [None, "0001-01-01T00:00+14:00", "garbled"])
def test_the_link_leaves_out_what_is_not_known(date):
    setup = RACE.setup(("Ana", "Bo"))._replace(date=date)
    found = play_in(bg_stats_link(RACE, "id", setup, Progress(9, 0.0, (1,)), (None, None)))
    assert (list(found), found["game"]["noPoints"]) == (
        ["sourceName", "sourcePlayId", "game", "players"],
        True,
    )


def test_the_link_of_the_longest_names_fits_in_a_qr_code():
    game, largest_code = GAMES["gobomb"], 2953
    setup = game.setup(("🦉" * LONGEST_NAME,) * 6)._replace(date="2026-03-01")
    assert len(bg_stats_link(game, "f" * 32, setup, Progress(9, 6e4, (2,)), (999,) * 6)) <= largest_code
