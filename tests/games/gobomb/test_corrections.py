from companion.games.gobomb.corrections import controls
from tests.games.gobomb.playing import DECK, NAMES, after


def test_every_correction_has_a_dial():
    boomy, *steppers = controls(after("2 set shrapnel 1").state, 2, NAMES)
    assert (boomy.on, str(boomy.move)) == (False, "2 set boomy")
    assert [(dial.value, str(dial.down), str(dial.up)) for dial in steppers] == [
        ("0", "2 set explosions -1", "2 set explosions 1"),
        ("1", "2 set shrapnel 0", "2 set shrapnel 2"),
        ("4", "set timer 3", "set timer 5"),
        ("5", "set cards 4", "set cards 6"),
    ]


def test_what_the_house_rules_leave_out_has_none():
    state = after(mode="blow-up", deck=DECK).state
    assert [dial.label for dial in controls(state, 1, NAMES)] == ["Holds Boomy", "Timer", "Cards in hand"]
