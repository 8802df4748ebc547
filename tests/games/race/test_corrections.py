import pytest

from companion.games.race import pieces, rules
from tests.games.race.play import NAMES, after


def dial(position, label):
    return next(dial for dial in pieces.controls(position.state, 2, NAMES) if dial.label == label)


@pytest.mark.parametrize(
    ("gold", "reached"), [(10, [5, 9, 11, 15]), (3, [0, 2, 4, 8]), (997, [992, 996, 998, 999])]
)
def test_gold_steps_and_leaps_as_far_as_its_limits(gold, reached):
    stepper = dial(after(f"2 set gold {gold}"), "Gold")
    assert sorted(move.args[0] for move in (stepper.down, stepper.up, *stepper.leaps)) == reached


def test_a_step_past_a_limit_is_left_for_the_rules_to_refuse():
    position = after("2 set wall 6")
    assert rules.check(position.state, dial(position, "Wall").up)
    assert rules.check(position.state, dial(position, "Gold").down)


def test_gold_won_beyond_the_limit_steps_down_to_it():
    position = after("2 set gold 999; 2 set turn; 2 funds")
    assert str(dial(position, "Gold").down) == "2 set gold 999"
    assert rules.check(position.state, dial(position, "Gold").up)


def test_the_compass_turns_round_those_in_the_game_and_is_then_put_away():
    position, shown = after("4 leave"), []
    for _ in range(3):
        position = position.after(rules, dial(position, "Compass").up)
        shown.append(dial(position, "Compass").value)
    assert shown == ["Cy", "Ana", "put away"]


def test_an_agent_is_switched_without_touching_the_others():
    position = after("2 set agents general")
    assert str(dial(position, "Engineer").move) == "2 set agents engineer general"
    assert str(dial(position, "General").move) == "2 set agents none"
    assert dial(position, "General").on


def test_the_turn_can_be_given():
    position = after()
    assert dial(position.after(rules, dial(position, "Has the turn").move), "Has the turn").on
