"""What the instruction card says, and when a stand-in waits for it."""

import pytest

from companion.bots import EASY
from companion.core.move import Move
from companion.engine.autoplay.stand_ins import LONGEST_WAIT
from companion.engine.commands import ChangeMove, ClearCard, PutAside, Rematch, Resume, Undo
from companion.storage.model import HUMAN
from tests.engine.company import Company

BLAST = ["2 play burn2", "3 play left1", "1 reveal burn1"]


@pytest.fixture
def table():
    with Company() as company:
        yield company


def begin(table, game, *controllers, moves=(), **house_rules):
    table.begin(game, *(controllers or [HUMAN] * 3), moves=moves, **house_rules)
    if not controllers:
        table.aim(ClearCard)


def card(table):
    shown = table.view.game.card
    steps = (f"{'✓ ' * step.done}{step.text}{f' ({step.total})' * bool(step.total)}" for step in shown.steps)
    return " | ".join(filter(None, (shown.outcome, *steps)))


@pytest.mark.parametrize(
    ("before", "move", "told"),
    [
        ([], "1 funds", "Ana: take 2 gold (Ana 2)"),
        (["1 set wall 5"], "1 build", "Ana: add 1 block (Ana 6)"),
        (["1 set wall 6"], "1 build", ""),
        ([], "1 fire 2", "Hit! | Bo: remove 2 blocks (Bo 2)"),
        (["2 set compass 1"], "1 fire 2", "Blocked!"),
        (["2 set wall 0", "2 set gold 5"], "1 fire 2", "Plunder! | Bo: hand 2 gold to Ana (Bo 3 · Ana 2)"),
        (
            ["2 set wall 0", "2 set agents general"],
            "1 fire 2 take general",
            "Captured! | Bo: hand the General to Ana",
        ),
        (["1 set gold 21"], "1 hire engineer", "Hired! | Ana: pay 20 gold, take the Engineer (Ana 1)"),
        (
            ["1 set agents treasurer"],
            "1 tax",
            "Ana: move the Treasurer forward and back | Ana: take 6 gold (Ana 6)",
        ),
        (["1 set agents general"], "1 guard", "Ana: stand the General in front"),
        (["1 set agents general", "1 guard"], "1 withdraw", "Ana: move the General back"),
        (["3 set compass 2"], "2 leave", "Bo: put all your pieces away | Cy: put your compass away"),
        ([], "1 set gold 7", ""),
    ],
)
def test_a_move_of_race(table, before, move, told):
    begin(table, "race", moves=before)
    table.play(move)
    assert card(table) == told


def test_an_earlier_step_of_the_turn_is_ticked_and_stays_until_another_person_moves(table):
    begin(table, "race")
    table.play("1 funds", "1 build")
    table.pass_time(60)
    assert card(table) == "✓ Ana: take 2 gold (Ana 2) | Ana: add 2 blocks (Ana 6)"
    table.play("2 funds")
    assert card(table) == "Bo: take 2 gold (Bo 2)"


def test_three_undos_give_the_net_change(table):
    begin(table, "race", moves=["1 funds", "1 build", "2 fire 3"])
    for _undo in range(3):
        table.aim(Undo)
        table.pass_time(4)
    assert (
        card(table)
        == "Undone | Cy: add 2 blocks (Cy 4) | Ana: remove 2 blocks (Ana 4) | Ana: return 2 gold (Ana 0)"
    )


def test_funds_build_undo_fire_does_not_ask_for_the_gold_again(table):
    begin(table, "race")
    table.play("1 funds")
    table.pass_time(4)
    table.play("1 build")
    table.aim(Undo)
    assert card(table) == "Undone | ✓ Ana: take 2 gold (Ana 2) | Ana: check your wall (Ana 4)"
    table.play("1 fire 2")
    assert [step.text for step in table.view.game.card.steps if not step.done] == ["Bo: remove 2 blocks"]


def test_changing_an_earlier_move_does_not_ask_again_for_a_payment_made_after_an_undo(table):
    begin(table, "race", moves=["1 funds", "1 build"], start_gold=45)
    for act in ("2 hire engineer", Undo, "2 hire treasurer"):
        table.aim(act) if act is Undo else table.play(act)
        table.clock.now += 20
    table.aim(ChangeMove, 1, Move(1, "hire", ("general",)))
    assert {step.seats for step in table.view.game.card.steps if not step.done} == {(1,)}


def test_a_rematch_starts_from_the_last_games_pieces(table):
    begin(
        table,
        "race",
        moves=["2 set wall 6", "1 set gold 3", "1 set agents engineer general strategist treasurer"],
    )
    table.aim(Rematch)
    assert "Bo: remove 2 blocks (Bo 4)" in card(table)
    assert "add" not in card(table)
    assert "Everyone: return your agents" in card(table)
    assert "Engineer" not in card(table)


def test_a_game_that_was_put_aside_says_how_to_set_the_table(table):
    begin(table, "race", moves=["1 funds", "1 defend 3", "2 set agents treasurer"])
    game_id = table.view.game.id
    table.send(PutAside())
    table.send(Resume(game_id))
    assert card(table) == (
        "Set the table like this | Ana: 4 blocks, 2 gold and compass against Cy"
        " | Bo: 4 blocks, 0 gold and Treasurer | Cy: 4 blocks and no gold"
    )


def test_counting_on_screen_leaves_gold_and_blocks_in_the_box_and_can_be_switched_back(table):
    begin(table, "race", moves=["1 set agents treasurer"])
    table.change(count_on="screen")
    assert card(table).endswith("Put all gold and blocks back in the box")
    table.play("1 tax")
    assert card(table) == ""
    table.play("2 fire 1")
    assert card(table) == "Hit!"
    table.change(count_on="table")
    assert "Ana: 2 blocks, 6 gold and Treasurer" in card(table)


def test_a_round_of_stand_ins_leaves_every_step_on_the_card(table):
    begin(table, "race", HUMAN, EASY, EASY)
    table.play("1 funds", "1 build")
    table.pass_time(60)
    assert table.view.game.turn == 1
    assert {seat for step in table.view.game.card.steps for seat in step.seats} == {1, 2, 3}


def test_an_explosion_and_its_undo(table):
    begin(table, "gobomb", moves=BLAST[:2])
    table.play(BLAST[2])
    assert card(table) == (
        "Boom! | Bo: draw an explosion token (Bo 1) | Cy: draw a shrapnel token (Cy 1) | Bo: take Boomy"
    )
    assert table.view.game.card.waits_for == "explosion"
    table.pass_time(20)
    table.aim(Undo)
    assert "Bo: return an explosion token (Bo 0)" in card(table)
    assert "Ana: lay your card face down again | Bo: lay Burn 2 face up | Cy: lay Left 1 face up" in card(
        table
    )
    assert "Burn 1" not in card(table)


@pytest.mark.parametrize(("buttons", "moves_by_itself"), [("common", True), ("every", False)])
def test_a_stand_in_waits_for_the_holders_face_down_card(table, buttons, moves_by_itself):
    table.change(buttons=buttons)
    begin(table, "gobomb", HUMAN, EASY, HUMAN)
    assert table.view.game.card.prompt.text == "Ana: lay a card face down"
    table.pass_time(LONGEST_WAIT - 1)
    assert table.moves == []
    table.pass_time(2)
    assert bool(table.moves) is moves_by_itself


def test_once_the_card_is_cleared_the_stand_in_plays_and_says_which_card_to_lay(table):
    begin(table, "gobomb", HUMAN, EASY, HUMAN, deck=("left2",) * 5)
    table.aim(ClearCard)
    table.pass_time(2)
    assert card(table) == "Lay Left 2 for Bo"


def test_two_who_say_done_to_an_explosion_leave_the_face_down_card_its_wait(table):
    table.begin("gobomb", HUMAN, EASY, HUMAN, deck=("burn2",) * 5)
    table.aim(ClearCard)
    table.pass_time(5)
    table.play("3 play burn2", "1 reveal burn2")
    seen = table.view.game
    for _player in range(2):
        table.send(ClearCard(seen.revision, seen.card.waits_for))
    assert (seen.card.waits_for, table.view.game.card.waits_for) == ("explosion", "face-down")


def test_between_people_the_face_down_card_needs_no_input(table):
    table.begin("gobomb", HUMAN, HUMAN)
    assert not table.view.game.card.waits
