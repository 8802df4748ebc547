"""export, import, backup, restore and history."""

import csv
import io
import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.storage.exporting import backup_bytes
from companion.storage.files import AUTOMATIC_BACKUP, DATABASE
from companion.storage.history import all_games
from companion.storage.model import Progress
from companion.storage.players import add_player, change_player, saved_players
from companion.storage.standings import standings
from companion.storage.store import Store
from tests.cli.terminal import boomtable
from tests.storage.evenings import (
    RACE,
    amend,
    commit,
    contents,
    full_disk,
    moves_of,
    opened,
    play,
    quiet_moves,
    start,
    tamper,
    undo_to,
    won_by,
)

RECORD = "game: race\nplayers: Ana, Bo\n1 funds\n1 build\n"
MOMENT = "2026-03-01T20:15:00+01:00"


def history(folder, *flags):
    return [
        json.loads(line) for line in boomtable("history", "--json", *flags, "--data", folder).out.splitlines()
    ]


def import_text(folder, record):
    return boomtable("import", "-", "--data", folder, typed=record)


def export(folder):
    return boomtable("export", "--data", folder).out


@pytest.fixture
def home(tmp_path):
    with opened(tmp_path / "home") as store:
        won_by(store, 2, "Ana", "Bo", date="2026-02-01")
        commit(store, abandoned=start(store, "Cy", "Dai", "Player 3"))
        amend(store, start(store, moves=5, date=MOMENT), progress=Progress(4, 130.0))
        add_player(store, "Ana", 3, 4)
        commit(store, settings={"mute": True})
    return tmp_path / "home"


@pytest.fixture
def backup(home, tmp_path):
    assert boomtable("backup", tmp_path / "backup", "--data", home).out.startswith("Backed up 3 games")
    return tmp_path / "backup"


@pytest.fixture
def away(tmp_path):
    return tmp_path / "away"


def test_export_leaves_out_undone_moves_and_works_beside_an_open_table(home):
    with opened(home) as store:
        assert export(home).endswith("\n\n1 funds\n1 build\n2 funds\n2 build\n")
        play(store, store.current(), "1 fire 2")
        assert export(home).endswith("2 build\n1 fire 2\n")


def test_reading_no_data_creates_none(away, tmp_path):
    assert boomtable("export", "--data", away)[:2] == (1, "")
    assert boomtable("history", "--data", away) == (0, "", "No games yet.\n")
    assert "nothing to back up" in boomtable("backup", tmp_path / "backup", "--data", away).err
    assert list(tmp_path.iterdir()) == []


def test_a_record_is_added_once_however_it_is_spelled(away):
    assert import_text(away, RECORD).out == "-: added.\n"
    assert import_text(away, "GAME: Race\r\nplayer: Ana\r\nplayer: Bo\r\nAna funds\r\nana BUILD").status == 0
    assert import_text(away, export(away)).out == "-: already there.\n"
    assert len(history(away)) == 1


def test_a_record_is_still_known_after_its_game_has_been_played_on(away):
    import_text(away, RECORD)
    with opened(away) as store:
        play(store, store.last_played(), "2 funds")
    assert import_text(away, RECORD).out == "-: already there.\n"


def test_records_that_differ_in_anything_are_all_added(away):
    headers = ["date: 2026-01-01\n", "date: 2026-01-02\n", "rule: funds = 3\n"]
    for record in [*(header + RECORD for header in headers), RECORD + "2 funds", RECORD.replace("Bo", "Cy")]:
        import_text(away, record)
    assert len(history(away)) == 5


def test_exports_of_one_game_from_different_moments_are_one_game(home, away):
    early = export(home)
    with opened(home) as store:
        play(store, store.current(), "1 fire 2")
    assert [import_text(home, record).out for record in (early, export(home))] == ["-: already there.\n"] * 2
    import_text(away, early)
    assert "later moves" in import_text(away, export(home)).out
    assert (len(history(away)), export(away)) == (1, export(home))


def test_import_goes_on_past_a_refused_record_and_leaves_the_current_game(home, tmp_path):
    (tmp_path / "bad.txt").write_text(RECORD + "1 funds\n")
    (tmp_path / "good.txt").write_text(RECORD)
    before = export(home)
    ran = boomtable("import", tmp_path / "bad.txt", tmp_path / "good.txt", "--data", home)
    assert (ran.status, ran.err.startswith(f"{tmp_path / 'bad.txt'}:5: ")) == (1, True)
    assert (len(history(home)), export(home)) == (4, before)


def test_import_and_restore_wait_for_an_open_table_to_close(home, backup):
    with opened(home):
        assert "already running" in import_text(home, RECORD).err
        assert "already running" in boomtable("restore", backup, "--data", home).err


def test_a_full_disk_fails_a_command_and_changes_nothing(home, backup, away):
    import_text(away, RECORD)
    before = history(away), backup.read_bytes()
    with full_disk():
        failed = [
            boomtable("restore", backup, "--data", away),
            import_text(away, RECORD + "2 funds"),
            boomtable("backup", backup, "--data", home),
        ]
    assert [(ran.status, ran.out, "cannot be written" in ran.err) for ran in failed] == [(1, "", True)] * 3
    assert (history(away), backup.read_bytes()) == before


def test_backup_and_restore_move_everything(home, backup, away):
    def everything(folder):
        with opened(folder) as store:
            games = [store.load(game.id) for game in all_games(store)]
            return games, store.current(), store.settings(), saved_players(store), history(folder)

    assert boomtable("restore", backup, "--data", away) == (0, "Restored 3 games.\n", "")
    assert everything(away) == everything(home)
    assert "3 games were already here" in boomtable("restore", backup, "--data", away).out
    assert everything(away) == everything(home)


def test_a_backup_beside_an_open_table_has_its_last_move(home, tmp_path, away):
    with opened(home) as store:
        play(store, store.current(), "1 fire 2")
        boomtable("backup", tmp_path / "backup", "--data", home)
    boomtable("restore", tmp_path / "backup", "--data", away)
    assert export(away).endswith("1 fire 2\n")


def test_a_backup_holds_a_bad_game_mended(home, tmp_path, away):
    before = export(home)
    tamper(home, "UPDATE games SET moves = 'oops' WHERE cursor = 4")
    assert "recovered" in boomtable("backup", tmp_path / "backup", "--data", home).err
    boomtable("restore", tmp_path / "backup", "--data", away)
    assert export(away) == before


def test_a_backup_replaces_only_a_backup(home, backup, tmp_path):
    (tmp_path / "letter.txt").write_text("Dear Bo")
    before = contents(tmp_path)
    for file in (
        tmp_path / "letter.txt",
        home / DATABASE,
        home / AUTOMATIC_BACKUP,
        home,
        tmp_path / "no/where",
    ):
        assert boomtable("backup", file, "--data", home).status == 1
    assert contents(tmp_path) == before
    assert boomtable("backup", backup, "--data", home).status == 0


def test_an_earlier_backup_is_kept_only_if_it_has_games_that_the_new_one_lacks(home, backup, away, tmp_path):
    with opened(home) as store:
        undo_to(store, store.current(), 2)
        play(store, store.current(), "2 fire 1")
    assert "kept as" not in boomtable("backup", backup, "--data", home).out
    earlier = backup.read_bytes()
    import_text(away, RECORD)
    assert f"kept as {tmp_path / 'backup-earlier-1'}" in boomtable("backup", backup, "--data", away).out
    assert (tmp_path / "backup-earlier-1").read_bytes() == earlier
    boomtable("restore", backup, "--data", home)
    assert "kept as" not in boomtable("backup", backup, "--data", home).out
    with opened(home) as store:
        commit(store, deleted=store.current())
    assert "backup-earlier-2" in boomtable("backup", backup, "--data", home).out


def test_restore_keeps_what_was_there_and_joins_players_by_name(backup, away):
    with opened(away) as store:
        won_by(store, 1, "Ana", "Eve")
        ana = add_player(store, "ana", 0, 0)
        commit(store, settings={"mute": False})
    boomtable("restore", backup, "--data", away)
    with opened(away) as store:
        assert (len(all_games(store)), saved_players(store), store.settings()) == (4, [ana], {"mute": False})
        change_player(store, ana._replace(name="Anna"))
        assert {standing.name: standing.games for standing in standings(store)} == {
            "Anna": 2,
            "Bo": 1,
            "Eve": 1,
        }


def test_an_old_backup_takes_no_move_away_and_brings_a_deleted_game_back(home, backup):
    with opened(home) as store:
        play(store, store.current(), *quiet_moves(8)[4:])
        commit(store, deleted=all_games(store)[-1].id)
    assert boomtable("restore", backup, "--data", home).out.startswith("Restored 1 game.")
    (home / DATABASE).write_text("garbage")
    assert sorted(game["moves"] for game in history(home)) == [0, 1, 8]


@pytest.mark.parametrize(("line", "games"), [(["1 funds", "1 build"], 3), (["1 fire 2"], 4)])
def test_a_game_that_went_on_elsewhere_is_continued_or_kept_beside_its_twin(home, backup, away, line, games):
    boomtable("restore", backup, "--data", away)
    with opened(home) as store:
        undo_to(store, store.current(), 5)
    with opened(away) as store:
        game_id = store.current()
        play(store, game_id, *line)
    boomtable("backup", backup, "--data", away)
    for _ in "12":
        boomtable("restore", backup, "--data", home)
    assert len(history(home)) == games
    assert 4 + len(line) in [game["moves"] for game in history(home)]
    with opened(home) as store:
        assert moves_of(store, game_id)[:5] == quiet_moves(5)


def another_program_s(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE games (id)")


def emptied(path):
    with closing(Store({})) as store:
        commit(store, deleted="gone")
        path.write_bytes(backup_bytes(store, lambda saved: saved))


SPOILED = {
    "missing": (lambda path: path.unlink(), "cannot be read"),
    "empty": (lambda path: path.write_bytes(b""), "not a Boomtable backup"),
    "a record": (lambda path: path.write_text(RECORD), "not a Boomtable backup"),
    "huge": (lambda path: (path.write_text(RECORD), os.truncate(path, 300 << 30)), "not a Boomtable backup"),
    "a folder": (lambda path: (path.unlink(), path.mkdir()), "not a Boomtable backup"),
    "foreign": (another_program_s, "not a Boomtable backup"),
    "cut": (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "damaged"),
    "a bad move": (
        lambda path: path.write_bytes(path.read_bytes().replace(b"2 build", b"2 bxild")),
        "damaged",
    ),
    "a changed name": (lambda path: path.write_bytes(path.read_bytes().replace(b"Dai", b"Dal")), "damaged"),
    "holding nothing": (emptied, "holds no games"),
    "newer": (lambda path: tamper(path.parent, "PRAGMA user_version = 999", file=path.name), "newer"),
}


@pytest.mark.parametrize(("spoil", "why"), SPOILED.values(), ids=SPOILED)
def test_a_refused_restore_says_why_and_changes_nothing(home, backup, away, tmp_path, spoil, why):
    shutil.rmtree(home)
    import_text(away, RECORD)
    spoil(backup)
    before = contents(away)
    for folder in (home, away):
        ran = boomtable("restore", backup, "--data", folder)
        assert (ran.status, ran.out, why in ran.err, ran.err.count("\n")) == (1, "", True, 1)
    assert (contents(away), home.exists()) == (before, False)


def test_history_is_a_game_a_line(home):
    assert boomtable("history", "--data", home).out.splitlines() == [
        "2026-03-01 20:15 | Race to the Boom | Ana and Bo | 4 moves in 2 min | unfinished",
        "no date | Race to the Boom | Cy, Dai and Player 3 | 0 moves | abandoned",
        "2026-02-01 | Race to the Boom | Ana and Bo | 1 move | Bo won",
    ]
    oldest = history(home)[-1]
    assert oldest == {
        "id": oldest["id"],
        "date": "2026-02-01",
        "game": "race",
        "status": "finished",
        "moves": 1,
        "seconds": 10,
        "players": ["Ana", "Bo"],
        "winners": [2],
        "rules": dict(RACE.setup(()).house_rules),
        "scores": [None, None],
    }


def test_history_has_a_game_s_mode_rules_and_scores_once_it_is_over(away):
    header = "game: gobomb\nplayers: Ana, Bo\nrule: entry = count\nrule: explosions = 2\n"
    moves = "1 holds 0\n2 holds 0\n1 score 7\n"
    import_text(away, f"date: 2026-01-01\n{header}{moves}2 score 4\n")
    import_text(away, f"date: 2026-01-02\n{header}{moves}")
    assert [game["scores"] for game in history(away)] == [[None, None], [7, 4]]
    unfinished, finished = boomtable("history", "--data", away).out.splitlines()
    assert ("Bo won | Ana 7, Bo 4 | Points; " in finished, "7" in unfinished) == (True, False)
    table = list(csv.DictReader(io.StringIO(boomtable("history", "--csv", "--data", away).out)))
    assert list(table[0])[11:15] == ["player_6", "mode", "rules", "score_1"]
    assert [[row[key] for key in ("mode", "rules", "score_1", "score_3")] for row in table] == [
        ["points", "entry = count, explosions = 2", "", ""],
        ["points", "entry = count, explosions = 2", "7", ""],
    ]


@pytest.mark.parametrize(
    ("flags", "games", "players"),
    [
        (["--game", "Race to the Boom"], 3, 2),
        (["--game", "gobomb"], 0, 0),
        (["--since", "2026"], 2, 2),
        (["--since", "2026-02-01"], 2, 2),
        (["--since", "2026-02-02"], 1, 0),
        (["--since", "2026-03-01T19:16Z"], 0, 0),
        (["--since", "tonight", "--game", "race"], 1, 2),
    ],
)
def test_history_of_one_game_or_period(home, flags, games, players):
    assert (len(history(home, *flags)), len(history(home, "--players", *flags))) == (games, players)


@pytest.mark.parametrize("flags", [["--game", "chess"], ["--since", "9" * 999]])
def test_an_unknown_game_or_date_is_a_wrong_call(home, flags):
    assert boomtable("history", *flags, "--data", home)[:2] == (2, "")


def test_history_of_the_players(home):
    lines = boomtable("history", "--players", "--data", home).out.splitlines()
    assert lines[0] == "Bo | won 1 of 1 game | streak 1, best 1 | 1–0 against Ana"
    assert history(home, "--players")[1]["rivals"] == [{"name": "Bo", "games": 1, "wins": 0, "losses": 1}]


@pytest.mark.parametrize("flags", [[], ["--players"]])
@pytest.mark.parametrize("separator", ",;")
def test_no_name_becomes_a_formula(away, flags, separator):
    with opened(away) as store:
        won_by(store, 1, "=1+1", "+SUM(A1)", "-2", "@Bo")
        won_by(store, 1, "Ana;=2+2", 'Bo;"=3', "Zoë", "Jean-Luc")
    text = boomtable("history", "--csv", *flags, "--data", away).out
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []
    assert all(name in text for name in ("'=1+1", "Zoë", "Jean-Luc"))
