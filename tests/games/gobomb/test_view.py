from companion.core.parts.view import Scene
from companion.core.position import Position
from companion.games.gobomb import secrets, view
from tests.games.gobomb.playing import NAMES, after

DECK = ("left1", "left1", "right1", "burn2", "copy")


def board(position, seat=None):
    seen = Position(
        secrets.visible(position.state, seat, False), position.move, position.events, position.before
    )
    return view.board(Scene(seen, None, NAMES, seat, (), False, False))


def test_a_seat_sees_its_own_hand_and_no_other():
    position = after("2 play left1, 3 play copy, 1 reveal right1, 1 play burn2", deck=DECK)
    hands = [[held.card for held in place.hand if not held.played] for place in board(position, 2).seats]
    assert hands == [[], ["left1", "right1", "burn2", "copy"], []]
    assert not any(place.hand for place in board(position).seats)


def test_the_row_says_what_each_card_did_and_which_one_was_fatal():
    row = board(after("set timer 3, 2 play burn2, 3 play copy, 1 reveal right1")).last_round
    assert [(card.seat, card.did, card.fatal) for card in row] == [
        (None, "timer 2", False),
        (1, "Boomy to Cy", False),
        (2, "timer 0", True),
        (3, "Boomy to Bo", False),
    ]


def test_copies_alone_have_no_effect():
    row = board(after("2 play copy, 3 play copy, 1 reveal copy")).last_round
    assert [card.did for card in row[1:]] == ["no effect"] * 3


def test_an_entered_total_is_known_only_to_its_player():
    position = after("1 holds 0, 1 score 4", entry="count", explosions=1)
    assert [board(position, seat).seats[0].total for seat in (1, 2, None)] == [4, None, None]
    assert board(position).seats[0].entered
