import threading

from companion.core.move import Move
from companion.engine.commands import Correct, Pause, Play
from companion.engine.view.model import Viewer
from companion.engine.worker import Worker
from companion.feedback.patterns import TICK_PITCHES
from companion.storage.settings import Settings, read_settings
from tests.engine.evening import Evening


def test_a_move_is_stored_before_anyone_hears_of_it(evening):
    evening.start("race", 2)
    stored = []
    evening.engine.subscribe(lambda view: stored.append(evening.store.load(view.game.id).entries), Viewer())
    evening.play("1 fire 2")
    assert [[str(entry.move) for entry in entries] for entries in stored] == [[], ["1 fire 2"]]


def test_a_refusal_gives_its_reason_blips_and_changes_nothing(evening):
    evening.start("race", 4)
    before = evening.table.now
    evening.engine.submit(Play(Move(1, "fire", (3,)), before.revision))
    evening.wait(0.3)
    assert evening.table.now is before
    assert "Cy" in evening.refusals[0].why
    assert evening.tones() == [165]


def test_starting_again_lands_in_the_same_position_with_undo_and_redo(tmp_path):
    with Evening(tmp_path) as first:
        first.start("race", 2)
        first.play("1 funds", "1 build", "2 fire 1")
        first.table.undo()
    with Evening(tmp_path) as second:
        assert second.table.resume()
        second.wait(1)
        assert second.moves == ["1 funds", "1 build"]
        assert (second.tones(), second.lit) == ([], [2])
        assert second.table.redo()
        assert second.moves[-1] == "2 fire 1"
        while second.table.undo():
            pass
        assert second.moves == []


def test_undo_backs_out_of_a_finished_game_and_stops_the_fanfare(evening):
    evening.start("race", 2, ["1 set agents general treasurer engineer"], start_gold=20)
    evening.play("1 hire strategist")
    evening.wait(0.7)
    assert evening.store.current() is None
    evening.table.undo()
    evening.seen.clear()
    evening.wait(2)
    assert evening.tones() == []
    assert evening.store.current() == evening.table.now.id


def test_a_new_move_replaces_the_undone_ones(evening):
    evening.start("race", 2, ["1 funds", "1 build"])
    evening.table.jump(0)
    evening.play("1 fire 2")
    assert not evening.table.redo()
    assert len(evening.store.load(evening.table.now.id).entries) == 1


def test_steps_of_one_correction_are_one_move(evening):
    evening.start("race", 2, ["1 funds"])
    for _ in range(3):
        evening.send(Correct(1, "gold", "up"))
    assert evening.moves == ["1 funds", "1 set gold 5"]


def test_a_break_does_not_count_as_play(evening):
    evening.start("race", 2)
    evening.clock.now += 86_400
    evening.play("1 funds")
    assert evening.table.now.elapsed == 600


def test_the_turn_clock_counts_down_and_makes_no_move(evening):
    evening.change(turn_clock=10)
    evening.start("race", 2)
    evening.play("1 funds", "1 fire 2")
    evening.wait(5)
    evening.seen.clear()
    evening.wait(8)
    assert evening.tones() == list(TICK_PITCHES[5::-1])
    assert len(evening.moves) == 2


def test_the_turn_clock_waits_while_the_table_is_out_of_view(evening):
    evening.change(turn_clock=10)
    evening.wait(0.1)
    evening.start("race", 2)
    evening.send(Pause(True))
    evening.wait(12)
    assert evening.tones() == []


def test_a_pause_does_not_refill_the_turn_clock(evening):
    evening.change(turn_clock=15)
    evening.start("race", 2)
    evening.wait(8)
    evening.send(Pause(True))
    evening.wait(20)
    evening.send(Pause(False))
    evening.wait(2)
    assert evening.view.game.seconds_left == 5
    evening.wait(5)
    assert evening.view.game.seconds_left == 0
    evening.play("1 funds", "1 build")
    assert evening.view.game.seconds_left is None


def test_a_listener_that_raises_stops_no_other(evening):
    errors = []
    evening.engine.worker.on_error = errors.append
    evening.engine.subscribe(lambda view: 1 / 0, Viewer(language="pt_BR"))
    later = evening.watch(Viewer(1))
    evening.start("race", 2)
    evening.play("1 funds")
    assert later[-1].game.moves == 1
    assert [type(error) for error in errors] == [ZeroDivisionError] * 3


def test_a_stored_setting_of_the_wrong_kind_counts_as_not_chosen():
    stored = {"mute": "yes", "turn_clock": 30, "button_order": [2, 1], "unknown": 1}
    assert read_settings(stored) == Settings(turn_clock=30, button_order=(2, 1))


def test_the_worker_outlives_a_failing_job_and_finishes_its_queue():
    worker, errors, threads = Worker(), [], []
    worker.on_error = errors.append
    worker.start()
    worker.submit(lambda: 1 / 0)
    worker.submit(lambda: threads.append(threading.current_thread().name))
    worker.submit(lambda: threads.append("too late"), 3600)
    worker.close()
    assert (threads, type(errors[0])) == (["table"], ZeroDivisionError)
