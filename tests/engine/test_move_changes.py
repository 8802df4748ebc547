from dataclasses import replace
from unittest.mock import patch

from companion.bots import EASY
from companion.core.rules import Move
from companion.engine.commands import GO_ON, REDO, ChangeMove, Pause, Resume, Rewind
from companion.engine.notes import SECRET
from companion.engine.view.log import alternatives, log_lines
from companion.engine.view.model import as_json
from tests.harness import Evening

RACE = ["1 funds", "1 build", "2 funds", "2 fire 1", "1 funds", "1 build"]
DECK = ("left1", "left2", "right1", "burn1", "copy")


def change(evening, number, move, insert=False):
    return evening.send(ChangeMove(number, move and Move.from_spelling(move), evening.revision, insert))


def log(evening):
    return log_lines(evening.engine.state, range(99))


def test_later_moves_are_kept_and_the_card_gives_the_totals(evening):
    evening.start("race", 2, RACE)
    change(evening, 3, "2 build")
    game = evening.game
    assert evening.moves == [*RACE[:2], "2 build", *RACE[3:]]
    assert (game.change.dropped, game.card.heading) == (0, "Put right")
    assert set(game.card.rings) == {(2, "gold"), (2, "wall")}
    assert [line.number for line in log(evening) if line.changed] == [3]


def test_the_first_illegal_move_and_all_after_it_are_dropped_and_named(evening):
    evening.start("race", 2, RACE)
    change(evening, 3, "2 fire 1")
    assert evening.moves == [*RACE[:2], "2 fire 1"]
    dropped = [line.text for line in log(evening) if line.dropped]
    assert dropped == ["Bo fires at Ana", "Ana raises funds", "Ana builds"]


def test_a_change_is_one_commit_and_undo_takes_each_back_after_a_restart(tmp_path):
    with Evening(tmp_path) as evening:
        evening.start("race", 2, RACE)
        store = evening.store
        with patch.object(store, "commit", wraps=store.commit) as commit:
            change(evening, 3, "2 build")
        assert commit.call_count == 1
        once = evening.moves
        change(evening, 1, "1 build")
    with Evening(tmp_path) as evening:
        evening.send(Resume())
        assert (evening.moves, evening.game.undo) == (["1 build"], "the change to move 1")
        for expected in (once, RACE, RACE[:-1]):
            evening.undo()
            assert evening.moves == expected


def test_undo_reaches_a_change_past_a_stand_in_s_answers_but_not_past_a_person_s_move(evening):
    evening.start("race", 2, RACE[:2], {2: EASY})
    change(evening, 2, "1 fire 2")
    evening.choose(GO_ON)
    evening.wait(10, step=0.5)
    assert len(evening.moves) == 4
    assert change(evening, 3, "2 pass").why == "A stand-in’s move cannot be changed."
    evening.undo()
    assert evening.moves == RACE[:2]
    change(evening, 2, "1 fire 2")
    evening.choose(GO_ON)
    evening.wait(10, step=0.5)
    evening.play("1 funds")
    evening.undo()
    evening.undo()
    assert evening.moves == RACE[:1]


def test_undone_moves_stay_undone_and_can_still_be_redone(evening):
    evening.start("race", 2, RACE)
    evening.send(Rewind(3, evening.revision))
    change(evening, 3, "2 build")
    evening.choose(REDO)
    assert evening.moves == [*RACE[:2], "2 build", "2 fire 1"]


def test_a_correction_can_be_taken_out_even_while_paused(evening):
    evening.start("race", 2, ["1 set gold 9", *RACE])
    evening.send(Pause(True))
    assert [each.move for each in alternatives(evening.engine.state, 1)] == [None]
    change(evening, 1, None)
    assert evening.moves == RACE
    assert evening.undo() is None
    assert evening.undo().kind == "paused"
    assert evening.moves == ["1 set gold 9", *RACE]


def test_a_stale_illegal_or_misplaced_change_is_refused(evening):
    evening.start("race", 2, RACE)
    assert evening.send(ChangeMove(1, Move(1, "build"), evening.revision - 1)).kind == "stale"
    for number, move in ((1, "2 build"), (0, "1 build"), (7, "2 build"), (-1, None)):
        assert change(evening, number, move).kind == "illegal"
    assert (evening.moves, evening.game.change) == (RACE, None)


def test_a_change_tells_nothing_of_a_card_that_lies_face_down_again():
    def told(face_down):
        with Evening() as evening:
            moves = ["2 play left2", "1 reveal left2", "2 play right1", f"1 reveal {face_down}"]
            evening.start("gobomb", 2, moves, deck=DECK)
            evening.undo()
            found = alternatives(evening.engine.state, 2)
            change(evening, 2, "1 reveal copy")
            return (
                found,
                log(evening),
                as_json(evening.game._replace(id=None, setup=None, revision=0, turn_id=0, card=None)),
            )

    assert told("copy") == told("burn1")
    assert told("copy")[1][-1].text == "Ana’s secret move"


def test_the_alternatives_do_not_say_what_is_left_in_a_hand(evening):
    evening.start("gobomb", 2, ["2 play left2", "1 reveal left2", "2 play right1"], deck=DECK)
    assert "2 play left2" in [str(each.move) for each in alternatives(evening.engine.state, 3)]
    assert change(evening, 3, "2 play left2").kind == "illegal"


def test_a_hidden_total_cannot_be_changed_and_is_not_named_when_dropped(evening):
    moves = ["2 holds 0", "1 set explosions 1", "2 holds 0", "1 score 7"]
    evening.start("gobomb", 2, moves, entry="count", explosions=3)
    assert change(evening, 4, "1 score 3").why == "A secret move cannot be changed."
    change(evening, 3, "1 holds 0")
    assert log(evening)[-1].text == "Ana enters a total"


def sealed(phone):
    return next((offer.move for offer in phone.own.offers if offer.chosen), None)


def test_a_card_stays_sealed_when_an_earlier_round_is_changed_or_changed_back(evening):
    evening.start("gobomb", 2, ["2 play left2", "1 reveal left2"])
    first, second = (Move(1, "reveal", (card,)) for card in ("left1", "copy"))
    ana = evening.phone(1)
    ana.seal(str(first))
    assert change(evening, 1, "2 play burn1") is None
    assert sealed(ana) == first
    ana.seal(str(second))
    evening.undo()
    evening.play("2 play right1")
    assert evening.moves == ["2 play left2", "1 reveal left2", "2 play right1", str(second)]


def test_a_seal_does_not_go_back_to_an_earlier_round_with_a_change(evening):
    moves = ["2 play left2", "1 reveal left2", "set timer 3", "2 play burn1", "1 reveal copy"]
    evening.start("gobomb", 2, [*moves, "set timer 3"], deck=DECK)
    holder = evening.state.boomy
    phone = evening.phone(holder)
    assert phone.seal(f"{holder} reveal right1") is None
    change(evening, 1, "2 play burn1")
    assert (evening.game.change.dropped, evening.state.boomy) == (3, holder)
    assert sealed(phone) is None


def test_a_token_keeps_its_value_when_a_change_leaves_it_with_its_owner(evening):
    evening.start("gobomb", 2, ["set timer 2", "2 holds 0"], entry="count")
    bo = evening.phone(2)
    bo.choose(bo.own.tokens[0].id, 7)
    change(evening, 1, None)
    assert [token.detail for token in bo.own.tokens] == ["7"]


def test_a_seal_that_a_change_makes_due_waits_so_that_the_change_can_be_undone(evening):
    evening.start("gobomb", 3, ["2 play left1"])
    evening.phone(1).seal("1 reveal copy")
    evening.play("3 play left1")
    evening.send(Rewind(2, evening.revision))
    change(evening, 1, "2 play burn1")
    assert (evening.moves, evening.game.change.dropped) == (["2 play burn1", "3 play left1"], 1)
    evening.undo()
    evening.choose(REDO)
    assert evening.moves == ["2 play left1", "3 play left1", "1 reveal copy"]


def test_a_forgotten_turn_goes_in_move_by_move_and_the_later_moves_come_back(evening):
    evening.start("race", 2, [*RACE[:2], "1 set turn", *RACE[4:]])
    change(evening, 3, None)
    assert evening.moves == RACE[:2]
    change(evening, 3, RACE[2], insert=True)
    change(evening, 4, RACE[3], insert=True)
    assert (evening.moves, evening.game.change.dropped) == (RACE, 0)


def test_dealt_totals_follow_the_tokens_when_the_last_round_is_changed(evening):
    moves = ["set timer 1", "2 play left2", "1 reveal left2"]
    evening.start("gobomb", 2, moves, explosions=1, tokens="dealt")
    explosion, shrapnel = (player.score for player in evening.state.players)
    assert explosion != shrapnel
    change(evening, 2, "2 play left1")
    assert evening.moves[3:] == [f"1 score {shrapnel}", f"2 score {explosion}"]


def test_a_change_keeps_the_fuses_of_an_opened_record(evening):
    burns = ["2 play burn2", "1 reveal burn2"]
    evening.start("gobomb", 2, ["fuse 2", *burns, "fuse 3", *burns, "fuse 4"], fuse="hidden")
    change(evening, 2, "2 play copy")
    assert evening.moves == ["fuse 2", "2 play copy", burns[1], "fuse 3", *burns, "fuse 4"]
    assert [each.number for each in log(evening) if each.insertable] == [2, 3, 5, 6]


def test_a_change_that_delays_an_explosion_does_not_show_the_next_fuse_in_its_place(evening):
    evening.start("gobomb", 2, ["fuse 5"], fuse="hidden")
    evening.engine.state = replace(evening.engine.state, live=evening.live.noting({SECRET: "fixed"}))
    evening.play(*["2 play burn2", "1 reveal burn2"] * 2)
    second, third = evening.moves[3], evening.moves[6]
    assert second != third
    change(evening, 2, "2 play left2")
    assert evening.moves[5:] == [second]
