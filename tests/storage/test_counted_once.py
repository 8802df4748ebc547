"""However a game arrives, it counts once, in its place."""

import datetime

import pytest

from companion.bots import LEVELS
from companion.storage.history import all_games, correct_date, correct_seat
from companion.storage.matching import placed
from companion.storage.model import Seat
from companion.storage.rows import GameRow
from tests.cli.terminal import boomtable
from tests.cli.test_stored_data import export, history, import_text
from tests.storage.evenings import amend, commit, opened, play, quiet_moves, start, undo_to, won_by

WIN = "2 set agents engineer general strategist treasurer\n"
MOMENT = "2026-03-01T20:15:00+01:00"


def record(moves=WIN, date=None, players="Ana, Bo"):
    return f"game: race\nplayers: {players}\n" + (f"date: {date}\n" if date else "") + moves


def quiet(count):
    return "".join(f"{move}\n" for move in quiet_moves(count))


def wins(folder):
    return {player["name"]: player["wins"] for player in history(folder, "--players")}


def carry(source, target):
    assert boomtable("backup", source.parent / "backup", "--data", source).status == 0
    return boomtable("restore", source.parent / "backup", "--data", target).out


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def away(tmp_path):
    return tmp_path / "away"


def open_record(folder, text, typed=""):
    (file := folder.parent / "record.txt").write_text(text)
    ran = boomtable("play", "--open", file, "--panel", "none", "--data", folder, typed=typed)
    assert (ran.status, ran.err) == (0, "")


@pytest.mark.parametrize("date", [None, "2024-05-01", MOMENT])
@pytest.mark.parametrize("typed", ["", "undo\nredo\n"])
def test_a_finished_record_counts_once_however_often_it_is_opened(home, date, typed):
    for _ in range(3):
        open_record(home, record(date=date), typed)
    assert import_text(home, record(date=date)).out == "-: already there.\n"
    assert (len(history(home)), wins(home)["Bo"], export(home).endswith(WIN)) == (1, 1, True)


def test_trying_another_ending_leaves_the_game_that_was_played(home):
    with opened(home) as store:
        won_by(store, 2, date=MOMENT)
    open_record(home, export(home), "undo\n1 funds\n")
    assert [game["status"] for game in history(home)] == ["unfinished", "finished"]
    with opened(home) as store:
        assert store.current() == history(home)[0]["id"]


def test_an_opened_finished_record_keeps_its_stand_ins(home):
    open_record(home, record("# stand-in: 2 easy\n") + WIN)
    assert wins(home) == {"Ana": 0}


@pytest.mark.parametrize("date", [None, "2024-05-01", MOMENT])
def test_a_record_imported_on_two_machines_is_one_game_after_a_restore(home, away, date):
    for folder in (home, away):
        import_text(folder, record(date=date))
    assert "1 game was already here" in carry(away, home)
    assert wins(home) == {"Bo": 1, "Ana": 0}


def test_a_game_played_here_and_imported_there_is_one_game_either_way(home, away):
    with opened(home) as store:
        game_id = start(store, moves=2, date=MOMENT)
        import_text(away, export(home))
        play(store, game_id, WIN)
    carry(away, home)
    carry(home, away)
    assert [[game["moves"] for game in history(folder)] for folder in (home, away)] == [[3], [3]]


def test_two_games_played_alike_at_two_tables_are_two(home, away):
    for folder in (home, away):
        with opened(folder) as store:
            won_by(store, 2, date=MOMENT)
    carry(away, home)
    assert wins(home)["Bo"] == 2


@pytest.mark.parametrize(
    ("date", "games"),
    [
        ("2026-03-01T19:15Z", 1),
        ("2026-03-01 20:15", 1),
        ("20260301T201500+0100", 1),
        ("2026-03-01", 1),
        ("2026-03-01T20:15Z", 2),
        ("2026-03-02", 2),
    ],
)
def test_one_time_spelled_two_ways_is_one_game(home, away, date, games):
    import_text(home, record(date=MOMENT))
    import_text(away, record(date=date, players="ANA, Bo\u200b"))
    carry(away, home)
    assert len(history(home)) == games
    import_text(away, record(date=MOMENT))
    assert len(history(away)) == games


@pytest.mark.parametrize("restoring", [False, True], ids=["imported", "restored"])
def test_an_old_game_goes_by_its_date_and_breaks_no_streak(home, away, restoring):
    with opened(home) as store:
        for date in ("2023-01-01", "2026-01-01", "2026-01-02", "1980-01-01"):  # the clock was lost at the end
            won_by(store, 1, date=date)
    for date in ("2024-06-01", "2022-06-01", "2024-01-01"):
        import_text(away if restoring else home, record(date=date))
    if restoring:
        carry(away, home)
    dates = ["1980-01-01", "2026-01-02", "2026-01-01", "2024-06-01", "2024-01-01", "2023-01-01", "2022-06-01"]
    assert [game["date"] for game in history(home)] == dates
    assert history(home, "--players")[0]["streak"] == 3


def test_any_number_of_games_fit_between_two():
    games = {
        "last": GameRow("last", date="2026-01-01", place=2),
        "first": GameRow("first", date="1800-01-01", place=1),
    }
    for year in range(1900, 2000):
        in_order = sorted(games.values(), key=lambda row: row.place)
        games |= {
            row.id: row for row in placed([GameRow(str(year), date=f"{year}-01-01")], in_order, by_date=True)
        }
    assert sorted(games, key=lambda key: (games[key].place, -len(key))) == [
        "first",
        *map(str, range(1900, 2000)),
        "last",
    ]
    assert len({row.place for row in games.values()}) == len(games)


def test_restoring_leaves_tonight_s_game_as_the_current_one(home, away):
    with opened(away) as store:
        start(store, "Cy", "Dai", moves=3, date="2030-01-01")
    with opened(home) as store:
        tonight = start(store, moves=1, date=MOMENT)
    before = export(home)
    carry(away, home)
    with opened(home) as store:
        assert (store.current(), export(home), len(all_games(store))) == (tonight, before, 2)


def test_a_record_is_taken_once_it_has_a_move_that_was_not_undone_here(home):
    with opened(home) as store:
        undo_to(store, start(store, moves=6, date=MOMENT), 2)
    assert "already there" in import_text(home, record(quiet(4), MOMENT)).out
    assert [game["moves"] for game in history(home)] == [2]
    assert "later moves" in import_text(home, record(quiet(4) + WIN, MOMENT)).out
    assert wins(home)["Bo"] == 1


def test_a_game_that_a_record_continues_keeps_its_notes(home):
    with opened(home) as store:
        amend(store, game_id := start(store, moves=2, date=MOMENT), notes={"hints": "yes"})
    assert "later moves" in import_text(home, record(quiet(4), MOMENT)).out
    with opened(home) as store:
        assert store.load(game_id).notes == {"hints": "yes"}


@pytest.mark.parametrize("last", ["2 funds", WIN])
def test_a_move_that_was_undone_comes_back_only_from_a_table_that_played_on(home, away, last):
    with opened(home) as store:
        game_id = start(store, moves=2, date=MOMENT)
        play(store, game_id, last)
    carry(home, away)
    with opened(home) as store:
        undo_to(store, game_id, 2)
    assert "1 game was already here" in carry(home, away)
    assert "1 game was already here" in carry(away, home)
    assert [[game["moves"] for game in history(folder)] for folder in (home, away)] == [[2], [3]]
    with opened(away) as store:
        amend(store, game_id, progress=store.load(game_id).progress._replace(elapsed=99.0))
    assert (carry(away, home), history(home)[0]["moves"]) == ("Restored 1 game.\n", 3)


def test_opening_one_s_own_unfinished_export_resumes_that_game(home):
    with opened(home) as store:
        game_id = start(store, moves=2, date=MOMENT)
        commit(store, abandoned=game_id)
    for _ in range(3):
        open_record(home, export(home))
    open_record(home, export(home), "2 funds\n")
    assert [(game["id"], game["moves"], game["status"]) for game in history(home)] == [
        (game_id, 3, "unfinished")
    ]


def test_opening_an_earlier_export_leaves_the_later_moves_alone(home):
    with opened(home) as store:
        start(store, moves=4, date=MOMENT)
    for _ in range(2):
        open_record(home, record(quiet(2), MOMENT))
    assert [game["moves"] for game in history(home)] == [2, 4]


def test_one_command_counts_a_game_once_among_its_own_files(home, tmp_path):
    files = [tmp_path / f"{number}.txt" for number in range(3)]
    for file, moves in zip(files, (2, 4, 2), strict=True):
        file.write_text(record(quiet(moves), MOMENT))
    outcomes = [
        line.rpartition(": ")[2] for line in boomtable("import", *files, "--data", home).out.splitlines()
    ]
    assert outcomes == ["added.", "its later moves were added to the game already there.", "already there."]
    assert [game["moves"] for game in history(home)] == [4]


def test_a_corrected_game_is_still_known_by_its_earlier_records(home):
    with opened(home) as store:
        game_id = won_by(store, 2, date=MOMENT)
        records = [export(home)]
        correct_date(store, game_id, datetime.date(2026, 4, 2))
        records.append(export(home))
        correct_seat(store, game_id, 2, "Cy")
        records.append(export(home))
    assert [import_text(home, text).out for text in records] == ["-: already there.\n"] * 3
    assert (history(home)[0]["date"], wins(home)) == ("2026-04-02T20:15:00+01:00", {"Cy": 1, "Ana": 0})


def test_a_game_that_went_two_ways_stays_two_however_often_it_travels(home, away):
    with opened(home) as store:
        game_id = start(store, moves=2, date=MOMENT)
    carry(home, away)
    for folder, move in ((home, "2 funds"), (away, "2 set gold 3"), (away, "2 funds")):
        with opened(folder) as store:
            play(store, game_id, move)
        carry(away, home)
    carry(home, away)
    assert [sorted(game["moves"] for game in history(folder)) for folder in (home, away)] == [[3, 4], [3, 4]]


@pytest.mark.parametrize("level", LEVELS)
def test_a_stand_in_stays_out_of_the_standings_after_export_and_import(home, away, level):
    with opened(home) as store:
        won_by(store, 2, "Ana", "Robo", seats=(Seat(0, 0, 1), Seat(1, 1, None, level)))
    assert f"\n# stand-in: 2 {level}\n" in export(home)
    assert import_text(away, export(home))[1:] == ("-: added.\n", "")
    assert (wins(away), export(away)) == ({"Ana": 0}, export(home))


def test_every_seat_of_an_opened_game_is_a_persons_whoever_had_it(home):
    open_record(home, "game: race\nplayers: Ana, Robo\n# stand-in: 2 easy\n1 funds\n1 build\n", "2 fire 1\n")
    assert export(home).endswith("1 build\n2 fire 1\n")
