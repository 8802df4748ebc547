from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.bots import LEVELS, STRONG, play_out
from companion.core.rules import Move
from companion.games.gobomb import GAME, rules, standin
from companion.games.gobomb.secrets import blind_choice
from companion.games.gobomb.state import CARDS, LIKELY_HAND
from tests.benchmarks.strength.matches import random_player, shares, stepping
from tests.bots.support import advice
from tests.games.every_game import random_game
from tests.games.gobomb.playing import after


def test_it_objects_to_counting_only():
    assert standin.objection(GAME.setup(("", "")).house_rules) is None
    assert "count" in standin.objection(GAME.setup(("", ""), {"entry": "count"}).house_rules)


def test_it_remembers_what_was_played_and_keeps_clear_of_the_shrapnel_too():
    deck = ("left1", "left1", "left1", "left1", "right1")
    position = after(
        "2 play left1, 3 play left1, 1 reveal right1, 1 set boomy, set timer 1, 2 play left1", deck=deck
    )
    assert advice(GAME, position) == (
        "3 play left1",
        "The chance of an explosion is 100% on Ana and 0% on you.",
    )


def test_in_a_round_that_cannot_end_in_an_explosion_it_says_so():
    position = after("set timer 7", players=2)
    assert advice(GAME, position)[1] == "With this card, Boomy should not explode in this round."


@settings(max_examples=50, deadline=None, derandomize=True, database=None)
@given(players=st.integers(2, 6), moves=st.integers(0, 25), dice=st.randoms(use_true_random=True))
def test_the_holders_view_is_the_same_whatever_is_laid_face_up(players, moves, dice):
    position = random_game(GAME, GAME.setup(("",) * players), dice, moves - moves % players)
    if rules.turn(position.state) is None:
        return
    holder = position.state.boomy
    blind = standin.view(position, holder), blind_choice(position)
    while rules.turn(position.state) != holder:
        position = position.after(rules, dice.choice(rules.legal(position.state)))
        if dice.random() < 0.2:
            position = position.after(rules, Move(None, "set timer", (dice.randint(1, 7),)))
        assert (standin.view(position, holder), blind_choice(position)) == blind


@settings(max_examples=30, deadline=None, derandomize=True, database=None)
@given(
    players=st.integers(2, 5),
    deck=st.just("any") | st.tuples(*[st.sampled_from(CARDS)] * 5),
    level=st.sampled_from(LEVELS),
    seed=st.integers(),
)
def test_it_plays_only_cards_that_are_in_its_real_hand(players, deck, level, seed):
    player = stepping(GAME, level, 3)(Random(seed))
    real_hand = Counter(LIKELY_HAND if deck == "any" else deck)
    for position in play_out(GAME, after("", players, deck=deck), [player] * players).line():
        assert all(Counter(each.played) <= real_hand for each in position.state.players)


def test_it_wins_well_over_its_share_against_random_players():
    strong, deck = stepping(GAME, STRONG, 200), {"deck": LIKELY_HAND}
    assert sum(shares(GAME, strong, lambda chance: random_player(GAME, chance), 4, 60, deck)) > 1.5 * 15
