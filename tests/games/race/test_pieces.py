from random import Random

import pytest

from companion.core.parts.view import Scene
from companion.games.race import GAME, pieces
from tests.games.every_game import random_game, random_setup
from tests.games.race.play import DEFENCELESS, NAMES, after

THREE = "1 set agents engineer treasurer strategist"


def read(lines):
    return [" | ".join(filter(None, (line.lead, line.text, line.total))) for line in lines]


def differing(first, second, on_screen=False):
    old, new = (pieces.layout(position.state, on_screen) for position in (first, second))
    return {spot: amount for spot, amount in new.items() if old[spot] != amount}


@pytest.mark.parametrize(
    ("line", "card"),
    [
        ("1 funds", ["Funds! | Ana: take 2 gold | Ana 2"]),
        ("1 set wall 5; 1 build", ["Build! | Ana: add 1 block | Ana 6"]),
        ("1 set wall 6; 1 build", ["Build! | Ana’s wall is already full"]),
        ("1 fire 4", ["Ana fires at Dai. | Dai: remove 2 blocks | Dai 2"]),
        ("2 set compass 1; 1 fire 2", ["Ana fires at Bo. | Bo’s compass stops the shot"]),
        ("2 set wall 0; 1 fire 2", ["Ana fires at Bo. | Bo has nothing to lose"]),
        (
            "2 set wall 0; 2 set gold 5; 1 fire 2",
            ["Ana plunders Bo! | Bo: hand 2 gold to Ana | Bo 3 · Ana 2"],
        ),
        (
            "2 set wall 1; 2 set gold 5; 1 fire 2",
            ["Ana plunders Bo! | Bo: remove 1 block | Bo 0", "Bo: hand 1 gold to Ana | Bo 4 · Ana 1"],
        ),
        (f"{DEFENCELESS}; 1 fire 2 take general", ["Ana raids Bo! | Bo: hand the General to Ana"]),
        (
            f"{THREE}; 1 set gold 26; 1 hire general",
            ["Ana builds the bomb! | Ana: pay 25 gold, take the General | Ana 1"],
        ),
        (
            "1 set agents general; 1 guard; 1 set turn; 2 set compass 3; 1 defend 2",
            [
                "Defend! | Ana: point your compass at Bo",
                "Ana: move the General back · Bo: put your compass away",
            ],
        ),
    ],
)
def test_a_move_gives_who_did_what_the_change_and_the_total(line, card):
    assert read(pieces.steps(Scene(after(line), NAMES))) == card


def test_where_the_screen_counts_nobody_is_told_to_move_gold():
    scene = Scene(after("2 set wall 0; 2 set gold 5; 1 fire 2"), NAMES, count_on_screen=True)
    assert read(pieces.steps(scene)) == ["Ana plunders Bo! | Bo loses 2 gold | Bo 3 · Ana 2"]


@pytest.mark.parametrize(
    ("before", "then", "card"),
    [
        ("", "2 set gold 20; 3 set gold 5", ["Bo should have 20 gold · Cy 5"]),
        (
            "",
            "2 set wall 1; 2 set compass 1",
            ["Bo should have 1 block", "Bo should have the compass at Ana"],
        ),
        (
            "2 set agents engineer",
            "1 set agents general; 1 guard; 2 set agents none",
            ["Ana should have the General in front · Bo no Engineer"],
        ),
        ("", "1 set agents general; 3 set agents general", ["Ana and Cy should have the General"]),
        ("2 set gold 4", "2 leave", ["Bo should have no pieces on the table"]),
        ("2 leave", "2 join", ["Bo should have 4 blocks", "Bo should have a leader"]),
    ],
)
def test_anything_else_gives_totals_only(before, then, card):
    now = after(f"{before}; {then}")
    assert read(pieces.totals(differing(after(before), now), Scene(now, NAMES))) == card


@pytest.mark.parametrize("on_screen", [False, True])
def test_the_lines_state_exactly_what_has_changed(on_screen):
    for seed in range(12):
        dice = Random(seed)
        setup = random_setup(GAME, dice)
        line = random_game(GAME, setup, dice, 120, corrections=0.1 * (seed % 2)).line()
        for position in line[1:]:
            scene = Scene(position, setup.names, count_on_screen=on_screen)
            changed = differing(dice.choice(line), position, on_screen)
            assert stated(pieces.totals(changed, scene)) == changed
            if not position.move.is_correction:
                assert stated(pieces.steps(scene)) == differing(position.before, position, on_screen)


def stated(lines):
    return {spot: amount for line in lines for spot, amount in line.sets.items()}


@pytest.mark.parametrize(
    ("line", "since"),
    [
        ("1 funds", 0),
        ("1 funds; 1 build; 2 fire 1", 2),
        ("1 funds; 1 build; 2 fire 1; 1 set turn; 1 funds", 2),
        ("1 funds; 1 build; 2 fire 1; 1 set turn; 1 funds; 1 build", 6),
        ("1 leave; 2 funds; 1 join; 2 fire 1", 3),
    ],
)
def test_changes_count_from_the_end_of_ones_last_turn(line, since):
    assert pieces.baseline(after(line), 1).number == since
