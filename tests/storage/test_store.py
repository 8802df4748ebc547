import random
from contextlib import closing

import pytest

from companion.core.rules import Move
from companion.games import GAMES
from companion.storage.files import AlreadyOpen
from companion.storage.folder import FolderStore
from companion.storage.model import PlayedMove, Progress, SavedGame, SavedPlayer, Seat
from companion.storage.store import Store
from tests.games.every_game import EVERY_GAME, random_game, random_setup
from tests.storage.evenings import (
    RACE,
    amend,
    commit,
    contents,
    create,
    everything,
    moves_of,
    opened,
    play,
    quiet_moves,
    start,
    undo_to,
    won_by,
)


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
            game_id = create(store, setup, seats, entries, progress)
            amend(store, game_id, notes={"sealed": "copy"})
            stored.append(SavedGame(game_id, setup, seats, entries, progress, {"sealed": "copy"}))
    with opened(tmp_path) as store:
        assert [store.load(saved.id) for saved in stored] == stored
        assert store.notices == []


def test_undone_moves_outlive_a_restart_until_another_is_made(tmp_path):
    with opened(tmp_path) as store:
        game_id = start(store, moves=6)
        undo_to(store, game_id, 2)
    with opened(tmp_path) as store:
        assert (store.load(game_id).progress.cursor, moves_of(store, game_id)) == (2, quiet_moves(6))
        play(store, game_id, "2 fire 1")
        assert moves_of(store, game_id) == [*quiet_moves(2), Move(2, "fire", (1,))]


def test_a_finished_game_is_current_again_once_its_last_move_is_undone(store):
    game_id = won_by(store, 1)
    assert (store.current(), store.last_played()) == (None, game_id)
    undo_to(store, game_id, 0)
    assert store.current() == game_id


def test_a_game_is_put_aside_abandoned_taken_up_and_deleted(store):
    first, second = start(store), start(store)
    commit(store, current=None)
    assert (store.current(), store.last_played()) == (None, second)
    commit(store, current=first)
    commit(store, abandoned=first)
    assert store.current() is None
    commit(store, current=first)
    assert store.current() == first
    commit(store, deleted=first)
    assert (store.current(), store.last_played()) == (None, second)
    with pytest.raises(KeyError):
        store.load(first)


def test_seats_change_and_notes_are_removed(store):
    game_id = start(store)
    seats = (Seat(3, 4, 6), Seat(1, 2, None, "hard"))
    amend(store, game_id, seats=seats)
    amend(store, game_id, notes={"sealed": "copy"})
    amend(store, game_id, notes={})
    assert (store.load(game_id).seats, store.load(game_id).notes) == (seats, {})


def test_a_latecomer_and_a_guest_are_stored(store):
    setup = RACE.setup(("Ana", "Player 2", "Cy"))._replace(arrives=(2,))
    seats = (Seat(0, 0), Seat(1, 1, guest="g"), Seat(2, 2))
    assert store.load(create(store, setup, seats))[1:3] == (setup, seats)


def test_only_a_move_or_an_undo_makes_a_game_the_latest(store):
    first, second = start(store, moves=1), start(store)
    amend(store, first, notes={"hints": "yes"})
    assert (store.last_played(), store.contents.history()[-1].id) == (second, second)
    undo_to(store, first, 0)
    assert (store.last_played(), store.contents.history()[-1].id) == (first, first)


@pytest.mark.parametrize(
    "bad", [{"settings": {"x": object()}}, {"players": (SavedPlayer("p", "\ud800", 0, 0),)}]
)
def test_a_commit_that_raises_changes_nothing(tmp_path, bad):
    with opened(tmp_path) as store:
        saved = store.load(start(store, moves=2))
        before = everything(store)
        with pytest.raises((TypeError, ValueError)):
            commit(store, game=saved._replace(notes={"a": "b"}), current=None, private={"k": "v"}, **bad)
        assert (everything(store), store.private("k"), store.unsaved) == (before, None, False)
    with opened(tmp_path) as store:
        assert (everything(store), store.notices) == (before, [])


def test_settings_outlive_a_restart(tmp_path):
    with opened(tmp_path) as store:
        commit(store, settings={"order": (2, 1)})
        commit(store, settings={"mute": False})
        commit(store, settings={"mute": True})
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
        store.automatic_backup.wait()
        assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o660}


def test_commits_are_fully_durable(tmp_path):
    with opened(tmp_path) as store:
        assert store._connection.execute("PRAGMA synchronous").fetchall() == [(2,)]


def test_a_second_copy_is_refused_until_the_first_closes(tmp_path):
    with opened(tmp_path) as store:
        with pytest.raises(AlreadyOpen):
            FolderStore(tmp_path, GAMES)
        game_id = start(store)
    with opened(tmp_path) as store:
        assert store.current() == game_id


def test_opening_reading_and_closing_write_nothing(tmp_path):
    with opened(tmp_path) as store:
        game_id = start(store, moves=3)
        commit(store, settings={"mute": True})
    before = contents(tmp_path)
    with opened(tmp_path) as store:
        store.load(game_id)
        commit(store, settings={"mute": True})
        assert store.catch_up()
    assert contents(tmp_path) == before


def test_a_game_that_this_installation_lacks_is_left_alone(tmp_path):
    with opened(tmp_path) as store:
        game_id = start(store, moves=3)
    with closing(FolderStore(tmp_path, {"gobomb": GAMES["gobomb"]})) as store, pytest.raises(KeyError):
        store.load(game_id)
    with opened(tmp_path) as store:
        assert moves_of(store, game_id) == quiet_moves(3)
