from itertools import product

import pytest

from companion.core.rules import Move
from companion.games.gobomb import events, rules
from companion.games.gobomb.events import Refusal, Why
from companion.games.gobomb.state import USUAL_CARDS, Fuse
from tests.games.gobomb.playing import DECK, after

ROUND = "2 play left1, 3 play right1, 1 reveal left2"


@pytest.mark.parametrize("copy", ["first", "previous"])
def test_every_row_told_card_by_card_ends_where_it_resolves(copy):
    for revealed, second, third in product(USUAL_CARDS, repeat=3):
        position = after(f"2 play {second}, 3 play {third}, 1 reveal {revealed}", copy=copy)
        holder, timer = 1, 4
        for event in position.events:
            if isinstance(event, events.BoomyMoved):
                holder = event.target
            if isinstance(event, events.TimeBurned):
                timer -= 1
        assert events.RoundEnded(holder, timer) in position.events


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
    assert rules.check(after().state, Move.from_spelling(spelling)) == Refusal(Why.NOT_A_MOVE)


@pytest.mark.parametrize(("players", "lengths"), [(2, (2, 5)), (3, (2, 6)), (4, (3, 7)), (6, (5, 9))])
def test_a_fuse_is_from_one_less_than_the_players_to_three_more(players, lengths):
    draws = [move.args[0] for move in rules.legal(after("", players, fuse="hidden").state)]
    assert draws == list(range(lengths[0], lengths[1] + 1))


def test_a_hidden_fuse_burns_alike_through_the_row_however_early_it_ends():
    def up_to_the_end(length):
        happened = after(f"fuse {length}, 2 play burn2, 3 play burn1, 1 reveal burn1", fuse="hidden").events
        return happened[: happened.index(events.RoundEnded(1, None))]

    assert len({up_to_the_end(length) for length in range(2, 7)}) == 1
    assert up_to_the_end(2)[-1] == events.FuseBurned(1, 1, Fuse(2, 6, burned=5))


def test_people_know_that_a_fuse_which_has_not_gone_off_has_some_left():
    state = after("fuse 6, 2 play burn2, 3 play left1, 1 reveal left1", fuse="hidden").state
    assert state.possible_timers == range(1, 4)
