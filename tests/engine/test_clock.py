"""The one countdown: the turn clock, and a game's own time limit with the draws that go with it."""

import pytest

from companion.core.rules import Move
from companion.engine.commands import REDO, ChangeMove, Connect, Pause, Play, Rewind
from tests.harness import Evening


def left(evening):
    return evening.game.clock.left_at(evening.clock.now)


@pytest.fixture
def ticking(evening):
    """Bo has just begun his eight seconds."""
    evening.start("gobomb", 3, clock=8)
    evening.wait(60, step=10)
    evening.press(1)
    return evening


def test_the_turn_clock_makes_no_move_and_a_pause_does_not_refill_it(evening):
    evening.change(turn_clock=15)
    evening.start("race", 2)
    evening.wait(7.9, step=0.1)
    evening.send(Pause(True))
    evening.wait(20, step=1)
    evening.send(Pause(False))
    evening.play("1 funds")
    assert left(evening) == pytest.approx(7)
    evening.wait(20, step=1)
    assert (left(evening), evening.moves) == (0, ["1 funds"])
    evening.play("1 build")
    assert left(evening) == 15


def test_the_clock_starts_at_the_holders_input_and_late_keeps_the_highlight_and_the_card_on_its_way(ticking):
    ticking.press(2, 2)
    seen = ticking.revision
    ticking.wait(7, step=0.5)
    assert ticking.moves == []
    ticking.wait(60, step=1)
    assert (ticking.moves, ticking.highlight(2).id, ticking.game.wait) == (["2 late"], "left2", None)
    assert ticking.send(Play(Move(2, "play", ("copy",)), seen)) is None


def test_the_next_persons_press_does_not_start_the_clock(evening):
    evening.start("gobomb", 3, clock=8)
    evening.press(2)
    evening.wait(60, step=10)
    assert evening.moves == []


def test_a_hold_that_is_under_way_delays_it_once(ticking):
    ticking.press(2)
    ticking.wait(left(ticking) - 0.2)
    ticking.hold(2)
    assert ticking.moves == ["2 play left1"]
    ticking.wait(ticking.game.ends - ticking.clock.now + 7.8)
    ticking.press(3, seconds=0.4)
    assert ticking.moves[1:] == ["3 late"]


@pytest.mark.parametrize("stop", ["menu", "box", "phone"])
def test_it_stops_for_the_menu_a_lost_box_and_a_dropped_phone(ticking, stop):
    phone = ticking.phone(2)
    off, on = {
        "menu": (Pause(True), Pause(False)),
        "box": (Connect(lost=(2,)), Connect()),
        "phone": (Connect(False, phone=phone.key), Connect(phone=phone.key)),
    }[stop]
    ticking.wait(3, step=1)
    ticking.send(off)
    ticking.wait(60, step=10)
    ticking.send(on)
    assert (ticking.moves, left(ticking)) == ([], pytest.approx(5, abs=0.1))
    ticking.wait(6, step=1)
    assert ticking.moves == ["2 late"]


@pytest.mark.parametrize("upset", ["undo", "restart"])
def test_after_an_undo_or_a_restart_it_waits_for_an_input(tmp_path, upset):
    with Evening(tmp_path) as evening:
        evening.start("gobomb", 4, clock=8)
        evening.play("2 play copy", "3 play copy")
        getattr(evening, upset)()
        evening.wait(60, step=10)
        assert "late" not in evening.moves[-1]
        evening.press(evening.game.turn)
        evening.wait(9, step=1)
        assert "late" in evening.moves[-1]


def test_the_pace_stretches_it(evening):
    evening.change(pace="easy")
    evening.start("gobomb", 3, clock=8)
    assert evening.game.clock.seconds == 12


def test_nobody_but_the_table_makes_its_moves(ticking):
    assert ticking.attempt("2 late").why == "Only the table makes that move."


def test_neither_undo_nor_a_change_nor_a_restart_draws_afresh(tmp_path):
    def explode():
        while evening.state.explosions == 0:
            evening.play(f"{evening.game.turn} {'reveal' if evening.state.row else 'play'} burn2")

    with Evening(tmp_path) as evening:
        evening.start("gobomb", 2, fuse="hidden")
        assert evening.undo().why == "There is nothing to undo."
        explode()
        played = evening.moves
        assert [move.split()[0] for move in (played[0], played[-1])] == ["fuse", "fuse"]
        evening.undo()
        assert evening.moves == played[:-2]
        evening.choose(REDO)
        assert evening.moves == played
        evening.send(Rewind(0, evening.revision))
        assert evening.moves == played[:1]
        evening.restart()
        explode()
        assert evening.moves == played
        evening.send(ChangeMove(2, Move(2, "play", ("copy",)), evening.revision))
        assert evening.moves[2:] == played[2:]


def test_dealt_scores_are_played_by_the_table_and_undone_with_the_last_card(evening):
    evening.start("gobomb", 2, ["2 play burn2"], explosions=1, tokens="dealt")
    evening.play("1 reveal burn2")
    assert (len(evening.moves), bool(evening.game.winners)) == (4, True)
    evening.undo()
    assert evening.moves == ["2 play burn2"]
