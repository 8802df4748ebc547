"""One command is one commit and one publish, or else nothing at all."""

import json
import threading
from random import Random
from unittest.mock import PropertyMock, patch

import pytest

from companion.core.parts.view import final_offers
from companion.core.rules import Move
from companion.engine.commands import REDO, UNDO, Choose, Correct, Pause, Play, Rewind
from companion.engine.view.model import TOUCHSCREEN, Viewer, as_json
from companion.engine.worker import Worker
from companion.storage.model import Settings, read_settings
from companion.storage.store import Store
from tests.games.every_game import EVERY_GAME
from tests.harness import Evening


def stored_moves(evening):
    return [str(entry.move) for entry in evening.store.load_with_end(evening.live.id)[0].entries]


def test_a_move_is_one_commit_made_before_anyone_hears_of_it(evening):
    evening.start("race", 2)
    stored = []
    evening.engine.subscribe(lambda _state: stored.append(stored_moves(evening)))
    with patch.object(evening.store, "commit", wraps=evening.store.commit) as commit:
        evening.play("1 fire 2")
        evening.press(1)
    assert (stored[:2], commit.call_count) == ([[], ["1 fire 2"]], 1)


def test_a_refusal_gives_its_reason_blips_and_changes_nothing(evening):
    evening.start("race", 4)
    before = evening.engine.state
    evening.engine.submit(Play(Move(1, "fire", (3,)), evening.revision))
    evening.wait(0.3)
    assert evening.engine.state is before
    assert "Cy" in evening.refusals[0].why
    assert evening.tones() == [165]


def test_a_move_whose_beats_raise_did_nothing_after_a_restart_too(evening):
    evening.start("race", 2)
    evening.engine.worker.on_error = (errors := []).append
    with patch.object(evening.live.game.optional_module("cues"), "beats", side_effect=ValueError):
        assert "did nothing" in evening.attempt("1 funds").why
    assert (evening.moves, stored_moves(evening), len(errors)) == ([], [], 1)


def test_a_question_to_the_store_that_raises_is_answered(evening):
    evening.engine.worker.on_error = lambda _error: None
    found = evening.engine.ask(lambda _store: 1 / 0)
    evening.settle()
    assert isinstance(found.exception(0), ZeroDivisionError)


def test_an_unknown_command_is_refused_and_commands_of_two_kinds_are_never_equal(evening):
    assert evening.send(("rematch", 5)).kind == "unreadable"
    assert Pause(True) != Rewind(1, 1) != Choose(UNDO, 1)


def test_a_commit_that_the_disk_refuses_is_published_as_not_saved_to_everyone(evening):
    evening.start("race", 2)
    phone = evening.phone(2)
    with patch.object(Store, "unsaved", PropertyMock(return_value=True)):
        evening.play("1 funds")
        assert (evening.view.saved, phone.view.saved, phone.game.moves) == (False, False, 1)
    evening.wait(4, step=1)
    assert phone.view.saved


@pytest.mark.parametrize("loss", ["none", "private.json", "clock and disk"])
def test_no_revision_is_used_twice(tmp_path, loss):
    used = []
    for seed in range(3):
        private = tmp_path / "private.json"
        before = private.read_bytes() if private.exists() else None
        with patch("time.time", return_value=0.0 if loss == "clock and disk" else 1.8e9 + 5000 * seed):
            evening = Evening(tmp_path, seed=seed)
        with evening:
            evening.start("race", 2)
            used.append(evening.revision)
            evening.play("1 funds")
            used.append(evening.revision)
        if loss == "private.json":
            private.unlink()
        elif loss == "clock and disk" and before:
            private.write_bytes(before)
    assert len(set(used)) == len(used)
    assert loss == "clock and disk" or used == sorted(used)


def test_undo_never_takes_back_a_move_that_it_did_not_name(evening):
    evening.start("race", 2, ["1 funds", "1 fire 2"])
    seen = evening.game
    evening.hold(2)
    assert (seen.undo, evening.send(Choose(UNDO, seen.revision)).kind) == ("Ana fires at Bo", "stale")


def test_starting_again_lands_in_the_same_position_with_undo_and_redo(tmp_path):
    with Evening(tmp_path) as evening:
        evening.start("race", 2)
        evening.play("1 funds", "1 build", "2 fire 1")
        evening.undo()
        evening.restart()
        evening.wait(1)
        assert (evening.moves, evening.tones(), evening.lit) == (["1 funds", "1 build"], [], [2])
        evening.choose(REDO)
        assert evening.moves[-1] == "2 fire 1"
        while evening.undo() is None:
            pass
        assert evening.moves == []


def test_undo_backs_out_of_a_finished_game_and_stops_the_fanfare(evening):
    evening.start("race", 2, ["1 set agents general treasurer engineer"], start_gold=20)
    evening.play("1 hire strategist")
    evening.wait(0.7)
    assert evening.store.current() is None
    evening.undo()
    evening.seen.clear()
    evening.wait(2)
    assert (evening.tones(), evening.store.current()) == ([], evening.live.id)


def test_a_new_move_replaces_the_undone_ones(evening):
    evening.start("race", 2, ["1 funds", "1 build"])
    evening.send(Rewind(0, evening.revision))
    evening.play("1 fire 2")
    assert (evening.choose(REDO).why, stored_moves(evening)) == ("There is nothing to redo.", ["1 fire 2"])


def test_steps_of_one_correction_are_one_move(evening):
    evening.start("race", 2, ["1 funds"])
    for _ in range(3):
        evening.send(Correct(1, "gold", "up"))
    assert evening.moves == ["1 funds", "1 set gold 5"]


def test_a_break_does_not_count_as_play(evening):
    evening.start("race", 2)
    evening.clock.now += 86_400
    evening.play("1 funds")
    assert evening.game.elapsed == 600


def test_a_listener_that_raises_stops_no_other(evening):
    evening.engine.worker.on_error = (errors := []).append
    evening.engine.subscribe(lambda _state: 1 / 0)
    later = evening.watch(Viewer())
    evening.start("race", 2)
    evening.play("1 funds")
    assert later[-1].game.moves == 1
    assert [type(error) for error in errors] == [ZeroDivisionError] * 3


@pytest.mark.parametrize("key", EVERY_GAME)
def test_every_game_offers_exactly_its_legal_moves_as_json_with_the_same_ids_in_two_languages(key):
    dice = Random(key)
    with Evening(games=EVERY_GAME) as evening:
        english, portuguese = evening.watch(TOUCHSCREEN), evening.watch(Viewer(language="pt_BR"))
        evening.start(key, 3)
        while (legal := evening.live.game.rules.legal(evening.state)) and evening.live.number < 60:
            game = english[-1].game
            offers = {offer.id: offer for offer in final_offers(game.offers)}
            open_offers = {offer.move: offer for offer in offers.values() if not offer.why}
            assert (set(open_offers), len(offers)) == (set(legal), len([*final_offers(game.offers)]))
            assert [offer.id for offer in game.offers] == [offer.id for offer in portuguese[-1].game.offers]
            assert json.loads(json.dumps(as_json(english[-1])))["game"]["moves"] == evening.live.number
            move = dice.choice(legal)
            assert (evening.choose(open_offers[move].id), evening.moves[-1]) == (None, str(move))
        assert evening.live.number > 3


def test_two_languages_are_shown_at_once_and_each_is_answered_in_its_own(evening):
    portuguese, answers = evening.watch(Viewer("phone", "pt_BR")), []
    evening.start("race", 2)
    assert (evening.game.headline, portuguese[-1].game.headline) == ("Ana’s turn", "Vez de Ana")
    evening.send(Pause(True))
    for language in ("pt_BR", None):
        evening.engine.submit(Choose(UNDO, evening.revision), answers.append, language)
    evening.settle()
    assert [answer.why for answer in answers] == ["A partida está em pausa.", "The game is paused."]


def test_a_setting_of_the_wrong_kind_is_refused_or_counts_as_not_chosen(evening):
    stored = {"mute": "yes", "turn_clock": 30, "button_order": [2, 1], "buttons": "every"}
    assert read_settings(stored) == Settings(turn_clock=30, button_order=(2, 1))
    assert evening.change(mute="yes").why == "There is no such setting."


def test_the_worker_outlives_a_failing_job_and_finishes_its_queue():
    worker, errors, threads = Worker(), [], []
    worker.on_error = errors.append
    worker.start()
    worker.submit(lambda: 1 / 0)
    worker.submit(lambda: threads.append(threading.current_thread().name))
    worker.submit(lambda: threads.append("too late"), worker.clock() + 3600)
    worker.close()
    assert (threads, type(errors[0])) == (["table"], ZeroDivisionError)
