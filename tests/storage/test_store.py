import random
from contextlib import closing

import pytest

from companion.core.move import Move
from companion.games import GAMES
from companion.storage.failures import AlreadyOpen
from companion.storage.model import PlayedMove, Progress, SavedGame, Seat
from companion.storage.store import Store
from tests.games.every_game import EVERY_GAME, random_game, random_setup
from tests.storage.evenings import contents, moves_of, opened, play, quiet_moves, start, won_by


@pytest.mark.parametrize("game", EVERY_GAME.values(), ids=EVERY_GAME)
def test_any_game_comes_back_as_it_was_stored(game, tmp_path):
    dice = random.Random(4)
    stored = []
    with opened(tmp_path) as store:
        for _ in range(8):
            setup = random_setup(game, dice)
            end = random_game(game, setup, dice, 30, corrections=0.1)
            seats = tuple(Seat(seat - 1, 6 - seat, None, "easy", f"p{seat}") for seat in setup.seats)
            entries = tuple(PlayedMove(move, dice.random() < 0.5) for move in end.moves())
            progress = Progress(end.number, 61.5, game.rules.winners(end.state))
            game_id = store.create(setup, seats, entries, progress)
            store.set_note(game_id, "sealed", "copy")
            stored.append(SavedGame(game_id, setup, seats, entries, progress, {"sealed": "copy"}))
    with opened(tmp_path) as store:
        assert [store.load(saved.id) for saved in stored] == stored
        assert store.notices == []


def test_undone_moves_outlive_a_restart_until_another_is_made(tmp_path):
    with opened(tmp_path) as store:
        game_id = start(store, moves=6)
        store.save(game_id, Progress(2))
    with opened(tmp_path) as store:
        assert (store.load(game_id).progress.cursor, moves_of(store, game_id)) == (2, quiet_moves(6))
        play(store, game_id, "2 fire 1")
        assert moves_of(store, game_id) == [*quiet_moves(2), Move(2, "fire", (1,))]


def test_a_finished_game_is_current_again_once_its_last_move_is_undone(store):
    game_id = won_by(store, 1)
    assert (store.current(), store.last_played()) == (None, game_id)
    store.save(game_id, Progress(0))
    assert store.current() == game_id


def test_a_game_is_put_aside_abandoned_taken_up_and_deleted(store):
    first, second = start(store), start(store)
    store.make_current(None)
    assert (store.current(), store.last_played()) == (None, second)
    store.make_current(first)
    store.abandon(first)
    assert store.current() is None
    store.make_current(first)
    assert store.current() == first
    store.delete(first)
    assert (store.current(), store.last_played()) == (None, second)
    with pytest.raises(KeyError):
        store.load(first)


def test_seats_change_and_notes_are_removed(store):
    game_id = start(store)
    seats = (Seat(3, 4, 6), Seat(1, 2, None, "hard"))
    store.set_seats(game_id, seats)
    store.set_note(game_id, "sealed", "copy")
    store.set_note(game_id, "sealed", None)
    assert (store.load(game_id).seats, store.load(game_id).notes) == (seats, {})


def test_settings_outlive_a_restart(tmp_path):
    with opened(tmp_path) as store:
        store.set_setting("order", (2, 1))
        store.set_setting("mute", False)
        store.set_setting("mute", True)
    with opened(tmp_path) as store:
        assert store.settings() == {"order": [2, 1], "mute": True}


@pytest.mark.parametrize("name", ["a b?c#d%20é", "deep/er"])
def test_the_folder_may_have_any_name(tmp_path, name):
    with opened(tmp_path / name) as store:
        game_id = start(store, moves=1)
        assert not store.unsaved
    with closing(Store.read_only_copy(tmp_path / name, GAMES)) as store:
        assert store.current() == game_id


def test_a_folder_shared_by_a_group_has_files_that_the_group_can_write(tmp_path):
    tmp_path.chmod(0o2770)
    with opened(tmp_path) as store:
        start(store)
        store.database.automatic_backup.wait()
        assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o660}


def test_commits_are_fully_durable(tmp_path):
    with opened(tmp_path) as store:
        assert store.database._connection.execute("PRAGMA synchronous").fetchall() == [(2,)]


def test_a_second_copy_is_refused_until_the_first_closes(tmp_path):
    with opened(tmp_path) as store:
        with pytest.raises(AlreadyOpen):
            Store.open(tmp_path, GAMES)
        game_id = start(store)
    with opened(tmp_path) as store:
        assert store.current() == game_id


def test_opening_reading_and_closing_write_nothing(tmp_path):
    with opened(tmp_path) as store:
        game_id = start(store, moves=3)
        store.set_setting("mute", True)
    before = contents(tmp_path)
    with opened(tmp_path) as store:
        store.load(game_id)
        store.set_setting("mute", True)
        assert store.catch_up()
    assert contents(tmp_path) == before


def test_a_game_that_this_installation_lacks_is_left_alone(tmp_path):
    with opened(tmp_path) as store:
        game_id = start(store, moves=3)
    with closing(Store.open(tmp_path, {"gobomb": GAMES["gobomb"]})) as store, pytest.raises(KeyError):
        store.load(game_id)
    with opened(tmp_path) as store:
        assert moves_of(store, game_id) == quiet_moves(3)
