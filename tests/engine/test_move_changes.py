from unittest.mock import patch

import pytest

from companion.bots import EASY
from companion.core.move import Move
from companion.engine.commands import (
    ChangeMove,
    ClearCard,
    NoteToken,
    Pause,
    ReadAlternatives,
    ReadLog,
    Redo,
    Resume,
    Rewind,
    Seal,
    Undo,
)
from companion.engine.view.model import Viewer, as_json
from companion.storage.model import HUMAN
from tests.engine.company import Company

RACE = ["1 funds", "1 build", "2 funds", "2 fire 1", "1 funds", "1 build"]
DECK = ("left1", "left2", "right1", "burn1", "copy")


@pytest.fixture
def table():
    with Company() as table:
        yield table


def change(table, number, move):
    return table.aim(ChangeMove, number, move and Move.from_spelling(move))


def log(table):
    return table.send(ReadLog(range(99), Viewer()))


def test_later_moves_are_kept_and_the_card_gives_the_net_change(table):
    table.start("race", 2, RACE)
    table.aim(ClearCard)
    change(table, 3, "2 build")
    game = table.view.game
    assert table.moves == [*RACE[:2], "2 build", *RACE[3:]]
    assert (game.change.dropped, game.card.outcome) == (0, "Put right")
    assert {step.text for step in game.card.steps} == {"Bo: return 2 gold", "Bo: add 2 blocks"}
    assert [line.number for line in log(table) if line.changed] == [3]


def test_the_first_illegal_move_and_all_after_it_are_dropped_and_named(table):
    table.start("race", 2, RACE)
    change(table, 3, "2 fire 1")
    assert table.moves == [*RACE[:2], "2 fire 1"]
    dropped = [line.text for line in log(table) if line.dropped]
    assert dropped == ["Bo fires at Ana", "Ana raises funds", "Ana builds"]


def test_a_change_is_one_commit_and_undo_takes_each_back_after_a_restart(tmp_path):
    with Company(tmp_path) as table:
        table.start("race", 2, RACE)
        database = table.engine.store.database
        with patch.object(database, "commit", wraps=database.commit) as commit:
            change(table, 3, "2 build")
        assert commit.call_count == 1
        once = table.moves
        change(table, 1, "1 build")
    with Company(tmp_path) as table:
        table.send(Resume())
        assert (table.moves, table.view.game.undo) == (["1 build"], "the change to move 1")
        for expected in (once, RACE, RACE[:-1]):
            table.aim(Undo)
            assert table.moves == expected


def test_undo_reaches_a_change_past_a_stand_in_s_answers_but_not_past_a_person_s_move(table):
    table.begin("race", HUMAN, EASY, moves=RACE[:2])
    table.aim(ClearCard)
    change(table, 2, "1 fire 2")
    table.pass_time(10)
    assert len(table.moves) == 4
    assert change(table, 3, "2 pass").why == "A stand-in’s move cannot be changed."
    table.aim(Undo)
    assert table.moves == RACE[:2]
    change(table, 2, "1 fire 2")
    table.pass_time(10)
    table.play("1 funds")
    table.aim(Undo)
    table.aim(Undo)
    assert table.moves == RACE[:1]


def test_undone_moves_stay_undone_and_can_still_be_redone(table):
    table.start("race", 2, RACE)
    table.aim(Rewind, 3)
    change(table, 3, "2 build")
    table.aim(Redo)
    assert table.moves == [*RACE[:2], "2 build", "2 fire 1"]


def test_a_correction_can_be_taken_out_even_while_paused(table):
    table.start("race", 2, ["1 set gold 9", *RACE])
    table.send(Pause(True))
    assert [each.move for each in table.send(ReadAlternatives(1, Viewer()))] == [None]
    change(table, 1, None)
    assert table.moves == RACE
    assert table.aim(Undo) is None
    assert table.aim(Undo).kind == "paused"
    assert table.moves == ["1 set gold 9", *RACE]


def test_a_stale_illegal_or_misplaced_change_is_refused(table):
    table.start("race", 2, RACE)
    assert table.send(ChangeMove(1, Move(1, "build"), table.table.revision - 1)).kind == "stale"
    for number, move in ((1, "2 build"), (0, "1 build"), (7, "2 build"), (-1, None)):
        assert change(table, number, move).kind == "illegal"
    assert (table.moves, table.view.game.change) == (RACE, None)


def test_a_change_tells_nothing_of_a_card_that_lies_face_down_again():
    def told(face_down):
        with Company() as table:
            moves = ["2 play left2", "1 reveal left2", "2 play right1", f"1 reveal {face_down}"]
            table.start("gobomb", 2, moves, deck=DECK)
            table.aim(Undo)
            alternatives = table.send(ReadAlternatives(2, Viewer()))
            change(table, 2, "1 reveal copy")
            return alternatives, log(table), as_json(table.view.game._replace(id=None, setup=None))

    assert told("copy") == told("burn1")
    assert told("copy")[1][-1].text == "Ana’s secret move"


def test_the_alternatives_do_not_say_what_is_left_in_a_hand(table):
    table.start("gobomb", 2, ["2 play left2", "1 reveal left2", "2 play right1"], deck=DECK)
    assert "2 play left2" in [str(each.move) for each in table.send(ReadAlternatives(3, Viewer()))]
    assert change(table, 3, "2 play left2").kind == "illegal"


def test_a_hidden_total_cannot_be_changed_and_is_not_named_when_dropped(table):
    moves = ["2 holds 0", "1 set explosions 1", "2 holds 0", "1 score 7"]
    table.start("gobomb", 2, moves, entry="count", explosions=3)
    assert change(table, 4, "1 score 3").why == "A secret move cannot be changed."
    change(table, 3, "1 holds 0")
    assert log(table)[-1].text == "Ana’s secret move"


def own_view(table, seat):
    moments = []
    table.engine.watch(moments.append)
    table.settle()
    return moments[-1].own(seat)


def test_a_card_stays_sealed_when_an_earlier_round_is_changed_or_changed_back(table):
    table.start("gobomb", 2, ["2 play left2", "1 reveal left2"])
    first, second = (Move(1, "reveal", (card,)) for card in ("left1", "copy"))
    table.aim(Seal, first)
    assert change(table, 1, "2 play burn1") is None
    assert own_view(table, 1).sealed == first
    table.aim(Seal, second)
    table.aim(Undo)
    table.play("2 play right1")
    assert table.moves == ["2 play left2", "1 reveal left2", "2 play right1", str(second)]


def test_a_seal_does_not_go_back_to_an_earlier_round_with_a_change(table):
    moves = ["2 play left2", "1 reveal left2", "set timer 3", "2 play burn1", "1 reveal copy"]
    table.start("gobomb", 2, [*moves, "set timer 3"], deck=DECK)
    holder = table.state.boomy
    assert table.aim(Seal, Move(holder, "reveal", ("right1",))) is None
    change(table, 1, "2 play burn1")
    assert (table.view.game.change.dropped, table.state.boomy) == (3, holder)
    assert own_view(table, holder).sealed is None


def test_a_token_keeps_its_value_when_a_change_leaves_it_with_its_owner(table):
    table.start("gobomb", 2, ["set timer 2", "2 holds 0"], entry="count")
    (token,) = own_view(table, 2).tokens
    table.send(NoteToken(2, token.id, 7))
    change(table, 1, None)
    assert [token.value for token in own_view(table, 2).tokens] == [7]


def test_a_seal_that_a_change_makes_due_waits_so_that_the_change_can_be_undone(table):
    table.start("gobomb", 3, ["2 play left1"])
    table.aim(Seal, Move(1, "reveal", ("copy",)))
    table.play("3 play left1")
    table.aim(Rewind, 2)
    change(table, 1, "2 play burn1")
    assert (table.moves, table.view.game.change.dropped) == (["2 play burn1", "3 play left1"], 1)
    table.aim(Undo)
    table.aim(Redo)
    assert table.moves == ["2 play left1", "3 play left1", "1 reveal copy"]
