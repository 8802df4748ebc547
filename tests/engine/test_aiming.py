"""`--buttons every`: a press makes the obvious move, and a hold aims."""

from itertools import pairwise
from random import Random

import pytest

from companion.bots import EASY
from companion.core.move import Move
from companion.core.parts.buttons import buttons_of
from companion.engine.commands import OpenLobby, Pause, SeeStop, Undo
from companion.engine.view.model import Mode, Viewer, as_json
from companion.games import GAMES
from companion.storage.model import HUMAN
from tests.engine.aimers import aim_at, make, stops_of
from tests.engine.company import Company
from tests.engine.evening import Evening
from tests.engine.wire import Wire
from tests.hardware.support import FakeClock

RICH = ["1 set gold 50", "1 set agents treasurer general", "2 set wall 0", "2 set agents engineer strategist"]


@pytest.fixture
def evening(evening):
    evening.change(buttons="every")
    return evening


def spelled(stops):
    return [str(stop.move._replace(seat=None)) if stop.move else stop.word for stop in stops]


def hold_for(evening, seconds, button=1):
    evening.press(button, seconds)
    evening.wait(0.1)


def kinds(evening):
    return [refusal.kind for refusal in evening.refusals]


def test_races_stops_come_commonest_first_without_what_a_press_does(evening):
    evening.start("race", 4, RICH, free_pass="yes")
    assert ", ".join(spelled(stops_of(evening, 1))) == (
        "tax, fire 2 take engineer, fire 2 take strategist, fire 2, fire 4, hire engineer, hire strategist, "
        "guard, defend 2, defend 4, defend 3, build, pass, Nothing"
    )
    assert (evening.moves, evening.refusals, evening.view.game.aim) == (RICH, [], None)


def test_a_press_is_funds_then_build_unless_the_wall_is_full(evening):
    evening.start("race", 2, ["2 set wall 6"])
    for button in (1, 1, 2, 2):
        evening.press(button)
    assert evening.moves[1:] == ["1 funds", "1 build", "2 funds"]
    assert evening.refusals.pop().why == "Bo, hold your button, and let go on your move."
    make(evening, "2 build")


@pytest.mark.parametrize(("pace", "step"), [("usual", 0.7), ("slow", 1.54)])
@pytest.mark.parametrize(
    ("steps", "late", "move"),
    [(0, 0.01, "1 fire 2"), (1, -0.01, "1 fire 2"), (1, 0.01, "1 fire 4"), (4, 0.6, "1 defend 3")],
)
def test_letting_go_plays_the_stop_of_that_very_moment(evening, pace, step, steps, late, move):
    evening.change(pace=pace)
    evening.start("race", 4)
    hold_for(evening, 0.6 + steps * step + late)
    assert evening.moves == [move]


def test_a_standing_agent_is_withdrawn_in_anothers_turn_but_never_over_their_aim(evening):
    evening.start("race", 3, ["1 set agents general", "1 guard"])
    evening.press(1)
    assert evening.refusals.pop().why == "Ana, it is not your turn."
    assert spelled(stops_of(evening, 1)) == ["withdraw", "Nothing"]
    evening.box.push(2)
    evening.wait(0.1)
    hold_for(evening, 0.8)
    assert (evening.view.game.aim.seat, kinds(evening)) == (2, ["illegal"])
    evening.box.release(2)
    evening.wait(0.1)
    evening.refusals.clear()
    make(evening, "1 withdraw")


def test_played_cards_are_not_skipped_even_with_the_memory_aid(evening):
    evening.change(memory_aid=True)
    evening.start("gobomb", 2, deck=("left1", "left2", "right1", "burn2", "copy"))
    fresh = spelled(stops_of(evening, 2))
    assert fresh == [*(f"play {offer.id}" for offer in evening.view.game.offers), "Nothing"]
    evening.play("2 play left2", "1 reveal left2")
    evening.wait(4)
    assert spelled(stops_of(evening, 2)) == fresh
    aim_at(evening, 2, Move(2, "play", ("left2",)))
    assert (len(evening.moves), kinds(evening)) == (2, ["illegal"])


def test_in_go_bomb_a_press_says_to_hold_and_counting_is_as_ever(evening):
    evening.start("gobomb", 3)
    evening.press(2)
    assert (evening.table.now.draft, evening.refusals[0].why) == (
        None,
        "Bo, hold your button, and let go on your move.",
    )
    evening.start("gobomb", 3, entry="count")
    evening.press(2)
    evening.hold(2)
    assert evening.moves == ["2 holds 3"]


def test_a_stuck_button_ends_on_nothing_and_keeps_nobody_from_playing(evening):
    evening.start("race", 3, ["1 set agents general", "1 guard"])
    evening.box.push(1)
    evening.wait(10)
    assert evening.view.game.aim.word == "Nothing"
    make(evening, "2 fire 3")
    evening.box.release(1)
    evening.wait(0.1)
    assert evening.moves[2:] == ["2 fire 3"]


def test_bounce_in_mid_hold_and_others_mashing_change_nothing(evening):
    evening.start("race", 4)
    dice = Random(2)
    evening.box.push(1)
    for tick in range(160):
        dice.choice([evening.box.push, evening.box.release])(dice.randint(2, 6))
        if tick in (30, 80, 128):
            evening.box.release(1)
        if tick in (31, 84, 131):
            evening.box.push(1)
        evening.wait(0.01)
    evening.box.release(1)
    evening.wait(0.1)
    assert evening.moves == ["1 fire 4"]


@pytest.mark.parametrize("commands", [[Undo], [Pause(True)], [Pause(True), Pause(False)]])
def test_an_undo_or_the_menu_ends_the_aim_and_the_release_is_answered(evening, commands):
    evening.start("race", 4, ["1 funds"])
    evening.box.push(1)
    evening.wait(0.8)
    for command in commands:
        evening.aim(Undo) if command is Undo else evening.send(command)
    moves = evening.moves
    evening.wait(1)
    assert (evening.view.game.aim, evening.lit) == (None, [1])
    evening.seen.clear()
    evening.box.release(1)
    evening.wait(0.1)
    assert (evening.moves, kinds(evening), evening.tones()) == (moves, ["stale"], [165])


def test_a_hold_during_a_slow_commit_plays_nothing_that_was_not_shown(evening):
    evening.start("race", 4)
    evening.box.push(1)
    evening.clock.now += 1.0
    evening.box.release(1)
    evening.clock.now += 0.2
    evening.wait(1)
    assert (evening.moves, kinds(evening), evening.view.game.aim) == ([], ["illegal"], None)


def test_a_release_that_is_heard_late_plays_the_stop_that_was_showing(evening):
    evening.start("race", 4)
    evening.box.push(1)
    evening.wait(0.7)
    evening.clock.now += 2.0
    evening.box.release(1)
    evening.clock.now += 0.2
    evening.wait(0.1)
    assert evening.moves == ["1 fire 2"]


@pytest.mark.parametrize(("lag", "moves"), [(0.1, ["1 fire 2"]), (2.0, [])])
def test_a_stop_that_the_screen_has_not_drawn_is_neither_played_nor_left(evening, lag, moves):
    evening.arcade.presses.watching = True
    evening.start("race", 4)
    evening.box.push(1)
    evening.wait(0.6)
    evening.send(SeeStop(evening.view.game.aim.number, evening.clock()))
    evening.wait(0.7 + lag)
    assert evening.view.game.aim.at == 1
    evening.box.release(1)
    evening.wait(0.1)
    assert (evening.moves, len(evening.refusals)) == (moves, 1 - len(moves))


@pytest.mark.parametrize(
    ("buttons", "script", "moves"),
    [
        ("common", [], []),
        ("every", [], []),
        ("common", [(0.3, "PONG")], ["1 tax"]),
        ("common", [(0.9, "UP 1")], ["1 tax"]),
        ("common", [(0.9, "BOX 1 6"), (0.1, "UP 1")], []),
        ("every", [(0.3, "PONG")], []),
        ("every", [(0.3, "PONG"), (0.5, "BOX 1 6\nHELD 1"), (0.1, "UP 1")], []),
        ("every", [(0.3, "PONG"), (0.5, "UP 1")], ["1 tax"]),
    ],
)
def test_a_hold_needs_a_line_after_its_down_and_an_aim_needs_its_up(buttons, script, moves):
    clock = FakeClock()
    wire = Wire(clock)
    with Evening(panel=wire, clock=clock) as evening:
        evening.change(buttons=buttons)
        evening.start("race", 2, ["1 set agents treasurer"])
        wire.hear(b"BOX 1 6\nDOWN 1\n")
        for seconds, line in script:
            evening.wait(seconds)
            wire.hear(f"{line}\n".encode())
        evening.wait(2.1)
        wire.tick()
        evening.wait(0.1)
        assert not wire.status.connected
        assert (evening.moves[1:], evening.view.game.aim) == (moves, None)


def test_with_eyes_shut_each_kind_of_stop_has_its_own_sound_and_light(evening):
    evening.start("race", 4, ["1 set gold 20"])
    evening.box.push(1)
    evening.wait(0.6)
    heard = {}
    while (aim := evening.view.game.aim).move:
        evening.seen.clear()
        while evening.view.game.aim == aim:
            evening.wait(0.01)
        lights = {light: set(evening.levels(light)) for light in (2, 3, 4) if any(evening.levels(light))}
        heard[str(aim.move)] = tuple(evening.tones()), lights
    assert len({tones for tones, _ in heard.values()}) == len(heard) == 8
    assert all(tones[0] > 2300 for tones, _ in heard.values())
    for left, right in (("1 fire 2", "1 fire 4"), ("1 defend 2", "1 defend 4")):
        assert all(high > low for high, low in pairwise(heard[left][0][1:]))
        assert all(low < high for low, high in pairwise(heard[right][0][1:]))
    assert [heard[move][1] for move in ("1 fire 4", "1 defend 3", "1 hire engineer")] == [
        {4: {255}},
        {3: {90, 20}},
        {},
    ]


def test_the_last_moves_lights_do_not_hide_the_target(evening):
    evening.start("race", 3, ["2 set wall 1", "2 set gold 9", "2 set agents general"])
    evening.change(pace="slow")
    make(evening, "1 fire 2")
    evening.box.push(1)
    evening.wait(0.65)
    assert evening.clock() < evening.table.now.ends
    assert evening.lit == [1, *evening.view.game.aim.beat.seats[1:]]


def test_every_viewer_gets_the_stop_in_their_own_language(evening):
    evening.start("race", 2)
    views = evening.watch(Viewer(seat=2, language="pt_BR"))
    evening.box.push(1)
    evening.wait(0.7)
    assert as_json(views[-1])["game"]["aim"]["text"] == "Solte para atirar em Bo"


def test_a_group_joins_starts_and_has_a_rematch_by_button(evening):
    evening.send(OpenLobby("race"))
    evening.press(1)
    evening.hold(1)
    assert evening.refusals.pop().why == "At least 2 players must join first."
    evening.hold(3)
    for _ in range(2):
        evening.press(2)
    assert [seat.button for seat in evening.view.lobby.seats] == [1, 3]
    evening.hold(3)
    assert evening.view.mode is Mode.PLAYING
    evening.play("1 set agents engineer treasurer general", "1 set gold 20", "1 set turn")
    make(evening, "1 hire strategist")
    won = evening.view.game
    evening.press(3)
    assert (evening.view.game.winners, evening.refusals[0].why.partition(", ")[2]) == (
        (1,),
        "hold your button for a rematch.",
    )
    evening.hold(3)
    assert (evening.view.game.id != won.id, evening.view.game.seats, evening.moves) == (True, won.seats, [])


def test_by_default_a_hold_neither_starts_a_game_nor_a_rematch(evening):
    evening.change(buttons="common")
    evening.send(OpenLobby("race"))
    for button in (1, 2, 3, 3):
        evening.hold(button)
    assert [seat.button for seat in evening.view.lobby.seats] == [1, 2]
    evening.start(
        "race", 2, ["1 set agents engineer treasurer general", "1 set gold 20", "1 hire strategist"]
    )
    evening.hold(2)
    assert evening.view.game.winners == (1,)


def test_every_stops_word_is_one_that_the_voice_makes_ahead(evening):
    for game, moves, button in (("race", RICH, 1), ("gobomb", [], 2)):
        evening.start(game, 4, moves)
        known = {*buttons_of(GAMES[game]).stop_words(), "Nothing"}
        assert {stop.word for stop in stops_of(evening, button)} <= known


@pytest.mark.parametrize("buttons", ["common", "every"])
def test_anyones_press_clears_a_card_that_waits_and_lets_the_stand_in_play(buttons):
    with Company() as company:
        company.change(buttons=buttons)
        company.begin("gobomb", HUMAN, EASY, HUMAN)
        company.pass_time(5)
        assert (company.view.game.card.waits, company.moves) == (True, [])
        company.press(6)
        assert company.view.game.card.waits
        company.press(3)
        company.pass_time(3)
        assert (len(company.moves), company.refusals) == (1, [])


@pytest.mark.parametrize(
    ("buttons", "hold", "whys"),
    [("common", "Left 1", []), ("every", "Aim", ["Bo, hold your button, and let go on your move."])],
)
def test_a_press_in_turn_clears_a_card_and_keeps_its_meaning(evening, buttons, hold, whys):
    evening.change(buttons=buttons)
    evening.start("gobomb", 3, ["set timer 1", "2 play burn1", "3 play burn1"])
    evening.play("1 reveal burn1")
    evening.wait(5)
    assert (evening.view.game.card.waits, evening.view.game.turn) == (True, 2)
    evening.press(2)
    assert evening.table.now.ledger.cleared == 1
    assert (evening.view.game.buttons[2].hold, [refusal.why for refusal in evening.refusals]) == (hold, whys)
