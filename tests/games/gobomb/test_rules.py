from itertools import product

import pytest

from companion.core.move import Move
from companion.games.gobomb import rules
from companion.games.gobomb.rules import events
from companion.games.gobomb.rules.reasons import Barred
from tests.games.gobomb.playing import DECK, after

ROUND = "2 play left1, 3 play right1, 1 reveal left2"


@pytest.mark.parametrize("copy", ["first", "previous"])
def test_every_row_told_card_by_card_ends_where_it_resolves(copy):
    for revealed, second, third in product(rules.cards.USUAL_CARDS, repeat=3):
        position = after(f"2 play {second}, 3 play {third}, 1 reveal {revealed}", copy=copy)
        holder, timer = 1, 4
        for event in position.events:
            if isinstance(event, events.BoomyMoved):
                holder = event.target
            if isinstance(event, events.TimeBurned):
                timer -= 1
        assert (holder, timer) == rules.resolve((revealed, second, third), copy, (1, 2, 3), 1, 4)


def test_played_cards_are_remembered_with_any_deck():
    assert [player.played for player in after(ROUND).state.players] == [("left2",), ("left1",), ("right1",)]


def test_a_known_hand_is_the_deck_less_what_was_played():
    assert after(ROUND, deck=DECK).state.hand(2) == ("left2", "right1", "burn2", "copy")


def test_correcting_hands_upwards_forgets_the_oldest_cards():
    two_rounds = f"{ROUND}, 1 play copy, 2 play copy, 3 reveal copy"
    assert after(f"{two_rounds}, set cards 4").state.player(1).played == ("copy",)
    assert after(f"{two_rounds}, set cards 5").state.player(1).played == ()


@pytest.mark.parametrize("spelling", ["play left1", "2 play", "2 play fuse", "2 set timer 3", "1 dance", ""])
def test_a_misshapen_move_is_refused(spelling):
    assert rules.check(after().state, Move.from_spelling(spelling)) is Barred.NOT_A_MOVE
