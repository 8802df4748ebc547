import pytest

from companion.core.parts.cues import WIN
from companion.games.race import cues
from companion.games.race.cues import BREACH, CANNON, CAPTURE, CUES, HIRE, PLUNDER, STOPPED, WARNING
from tests.games.race.play import DEFENCELESS, after, example_game


@pytest.mark.parametrize(
    ("line", "heard"),
    [
        ("1 funds", []),
        ("1 fire 4", [(CANNON, (1, 4))]),
        ("2 set compass 1; 1 fire 2", [(STOPPED, (1, 2))]),
        (
            "2 set wall 1; 2 set gold 1; 1 fire 2",
            [(CANNON, (1, 2)), (BREACH, (1, 2)), (PLUNDER, (1, 2))],
        ),
        (
            f"{DEFENCELESS}; 1 set agents engineer strategist; 1 fire 2 take general",
            [(CANNON, (1, 2)), (CAPTURE, (1, 2)), (WARNING, (1,))],
        ),
        (
            "1 set agents engineer strategist general; 1 set gold 25; 1 hire treasurer",
            [(HIRE, (1,)), (WIN, (1,))],
        ),
    ],
)
def test_a_move_plays_its_cues_in_order(line, heard):
    assert [(beat.cue, beat.seats) for beat in cues.beats(after(line), None) if beat.cue] == heard


def test_the_light_of_the_turn_is_on_and_then_the_winner_s():
    assert cues.glow(after("1 funds; 1 build").state, None, 2).steady == (2,)
    assert cues.glow(
        after("3 set agents engineer strategist general treasurer").state, None, None
    ).steady == (3,)


def test_the_example_game_shows_every_cue_of_race():
    heard = {beat.cue for position in example_game().line() for beat in cues.beats(position, None)}
    assert heard - {None} == {*CUES, WIN}
