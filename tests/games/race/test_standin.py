from random import Random

import pytest

from companion.bots import LEVELS, STRONG, play_out
from companion.core.rules import Move
from companion.games.race import GAME, rules, standin
from companion.games.race.rules.state import PRICES
from companion.games.race.standin import explain
from tests.benchmarks.strength.matches import stepping
from tests.bots.support import advice
from tests.games.race.play import NAMES, after, moves

STALEMATE = "1 fire 2; 1 build; 2 fire 1; 2 build"


def saver(position, seat):
    """The one rival that the judge's weights were tuned against."""
    state = position.state
    nation = state.nation(seat)
    missing = sorted((agent for agent in PRICES if agent not in nation.agents), key=PRICES.get)
    agent = "treasurer" if "treasurer" in missing else missing[0]
    hiring = nation.gold + state.house.funds >= PRICES[agent]
    funds, hire = Move(seat, "funds"), Move(seat, "hire", (agent,))
    wishes = [*([] if hiring else [Move(seat, "tax")]), funds, hire, Move(seat, "build")]
    return next(move for move in wishes if rules.check(state, move) is None)


@pytest.mark.parametrize("level", LEVELS)
def test_it_takes_a_win_even_with_no_time_to_think(level):
    position = after("1 set agents engineer treasurer strategist; 1 set gold 23", players=2)
    assert advice(GAME, position, level, thought=0) == ("1 funds", "Then you can win in this turn.")


def test_it_captures_an_agent_that_it_needs():
    position = after("3 set wall 0; 3 set agents general; 1 funds", players=3)
    assert advice(GAME, position) == (
        "1 fire 3 take general",
        "Cy is breached and holds the General that you need.",
    )


def test_it_takes_the_gold_that_a_rival_would_win_with():
    line = "2 set agents engineer treasurer strategist; 2 set gold 23; 2 set wall 0; 1 funds"
    assert advice(GAME, after(line, players=2))[0] == "1 fire 2"


@pytest.mark.parametrize("level", LEVELS)
def test_meeting_a_position_again_it_takes_gold(level):
    position = after(f"{STALEMATE}; {STALEMATE}", players=2)
    for seed in range(10):
        move, why = advice(GAME, position, level, seed=seed)
        assert (move, why) == ("1 funds", "The game has been here before, and gold moves it on.")


def test_a_new_position_is_no_repetition():
    assert not standin.view(after(STALEMATE + "; 1 funds", players=2), 1).repeated


def test_it_expects_a_player_to_go_on_saving_until_they_fire():
    peace = "; ".join(["1 funds; 1 build; 2 funds; 2 build"] * 4)
    assert standin.view(after(peace, players=2), 1).savers == {2}
    assert not standin.view(after(f"{peace}; {STALEMATE}", players=2), 1).savers


def test_the_saver_wins_on_its_26th_turn():
    end = play_out(GAME, after("", players=2), [saver, saver])
    assert end.state.winner == 1
    assert sum(position.move.seat == 1 != position.state.turn.seat for position in end.line()[1:]) + 1 == 26


@pytest.mark.parametrize("seat", [1, 2])
def test_it_beats_the_saver_from_either_seat(seat):
    players = [saver, saver]
    players[seat - 1] = stepping(GAME, STRONG, 80)(Random(0))
    assert play_out(GAME, after("", players=2), players).state.winner == seat


@pytest.mark.parametrize(
    ("line", "plan", "why"),
    [
        ("1 set gold 10", "1 funds", "You are 80 gold short of all the agents that you need."),
        ("1 set gold 18", "1 funds; 1 hire engineer", "Then you can hire the Engineer in this turn."),
        ("1 set gold 25", "1 hire treasurer", "The Treasurer raises gold faster than Funds."),
        ("1 set gold 25", "1 hire general", "You need the General, and gold that is spent cannot be taken."),
        ("2 set wall 2", "1 fire 2", "This shot breaches Bo’s wall."),
        ("2 set wall 0; 2 set gold 4", "1 fire 2", "Bo’s wall cannot stop the shot, so it takes gold."),
        (
            "2 set agents engineer general treasurer",
            "1 fire 2",
            "Bo is one agent from winning, and must be slowed.",
        ),
        (
            "1 set wall 0; 1 set agents general",
            "1 build",
            "With no wall and no gold, you could lose an agent.",
        ),
        ("1 set wall 2", "1 build", "Only 2 blocks stand between a cannon and your gold."),
        ("", "1 defend 3", "Cy is your neighbour, and could fire at you."),
    ],
)
def test_a_reason_comes_from_the_position(line, plan, why):
    assert explain(after(line, players=3).state, tuple(moves(plan)), NAMES, repeated=False) == why
