"""What the instruction card says, and what is marked beside the numbers."""

from companion.bots import EASY
from companion.core.rules import Move
from companion.engine.commands import GO_ON, REMATCH, ChangeMove
from companion.engine.view.card import layout


def lines(evening):
    card = evening.game.card
    return [
        " ".join(filter(None, (line.lead, line.text, line.total))) for line in (*card.steps, *card.totals)
    ]


def test_both_steps_of_a_turn_stay_until_the_next_turn_begins(evening):
    evening.start("race", 2)
    evening.play("1 funds", "1 fire 2")
    assert [line.sets for line in evening.game.card.steps] == [{(1, "gold"): 2}, {(2, "wall"): 2}]
    evening.play("2 funds")
    assert [line.sets for line in evening.game.card.steps] == [{(2, "gold"): 2}]


def test_a_changed_move_orders_no_gold_again(evening):
    evening.start("race", 2, ["1 build", "1 funds"])
    evening.play("2 funds")
    evening.send(ChangeMove(1, Move(1, "fire", (2,)), evening.revision))
    card = evening.game.card
    assert (card.heading, card.steps, set(card.rings)) == ("Put right", (), {(1, "wall"), (2, "wall")})


def test_totals_add_up_over_undos_and_stay_until_a_whole_turn_has_ended(evening):
    evening.start("race", 4)
    evening.play("1 funds", "1 fire 2")
    evening.undo()
    evening.play("1 fire 4")
    assert evening.game.card.rings == ((2, "wall"),)
    evening.play("2 funds", "2 fire 3")
    assert (2, "wall") in evening.game.card.rings
    evening.play("3 funds")
    assert evening.game.card.rings == ()
    for _ in range(2):
        evening.undo()
    assert set(evening.game.card.rings) == {(3, "gold"), (3, "wall")}


def test_a_resume_and_a_rematch_are_one_line(evening):
    evening.start("gobomb", 2, ["2 play burn2", "1 reveal burn2"], explosions=1)
    assert (evening.game.card.notice, lines(evening)) == ("Check the table against the screen", [])
    evening.play("1 score 1", "2 score 2")
    evening.choose(REMATCH)
    card = evening.game.card
    assert (card.notice, card.set_up, lines(evening)) == ("Set up again, and shuffle the tokens", True, [])


def test_what_has_changed_since_my_last_turn_stays_through_stand_ins_and_undos(evening):
    evening.start("race", 3, ["1 funds", "1 build", "2 fire 1", "2 funds"], {3: EASY})
    assert evening.game.changes[1] == {"wall": -2}
    evening.undo()
    assert evening.game.changes[1] == {"wall": -2}
    evening.undo()
    assert 1 not in evening.game.changes


def test_what_a_stand_in_did_stays_beside_its_numbers_while_people_play_on(evening):
    evening.start("race", 3, ["1 funds", "1 fire 2"], {2: EASY, 3: EASY})
    before = layout(evening.live, evening.live.position, evening.view.settings)
    evening.choose(GO_ON)
    evening.wait(30, step=1)
    after = layout(evening.live, evening.live.position, evening.view.settings)
    evening.play("1 funds")
    for seat in (2, 3):
        made = {what: after[seat, what] - before[seat, what] for what in ("gold", "wall")}
        assert evening.game.changes[seat] == {what: amount for what, amount in made.items() if amount} != {}


def test_undoing_the_first_face_up_card_does_not_order_the_holders_card_down_again(evening):
    evening.start("gobomb", 3)
    evening.press(1)
    evening.by_button(2, "2 play left2")
    evening.by_button(2, "undo")
    game = evening.game
    assert (game.wait, game.acting, game.card.prompt.text) == (None, 2, "Bo: lay a card face up")
