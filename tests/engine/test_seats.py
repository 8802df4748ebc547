"""Who has which seat: phones' claims, joining, latecomers and rematches."""

import pytest

from companion.bots import EASY
from companion.engine.commands import (
    CHANGE_SEATS,
    REDO,
    REMATCH,
    UNDO,
    Answer,
    Arrive,
    Ask,
    Claim,
    Leave,
    OpenLobby,
    Plan,
    PutAside,
    Resume,
    Sit,
    Start,
)
from companion.engine.seats import PATIENCE_SECONDS
from companion.storage.players import saved_players
from tests.harness import Evening

WIN = "1 set agents general treasurer engineer strategist"


def joins(evening, name=""):
    phone = evening.phone()
    assert phone.do(Claim, None, place=True) is None
    assert not name or phone.do(Sit, name=name) is None
    return phone


def allow(evening):
    assert evening.send(Answer(evening.view.question.id, True)) is None


def test_a_nameless_leavers_phone_does_not_become_whoever_is_named_in_that_place(evening):
    evening.send(OpenLobby("race"))
    leaver, _other = joins(evening), joins(evening)
    evening.send(Start())
    evening.send(OpenLobby("race"))
    evening.press(1)
    assert leaver.own.place is None
    evening.send(Sit(1, "Bo"))
    bo = evening.phone()
    assert (bo.do(Claim, 1, place=True), bo.own.place, leaver.own.place) == (None, 1, None)


def test_a_newcomer_cannot_be_named_in_a_leavers_seat(evening):
    evening.start("race", 3, ["1 funds", "1 leave"])
    assert evening.send(Sit(1, "Dai")).why == "Ana has left. Seat a newcomer as a latecomer."


def test_a_phone_keeps_its_seat_when_it_gets_a_name_but_not_when_someone_else_is_named_there(evening):
    evening.send(OpenLobby("race"))
    typing, named = joins(evening), joins(evening, "Bo")
    named.do(Start)
    assert typing.do(Sit, name="Ana") is None
    assert (evening.game.setup.players, typing.own.seat) == (("Ana", "Bo"), 1)
    evening.send(Sit(2, "Cy"))
    assert named.own.seat is None


def test_a_claim_follows_its_person_through_a_restart_and_into_the_next_game(tmp_path):
    with Evening(tmp_path) as evening:
        evening.start("race", 3)
        cy = evening.phone(3)
        evening.restart()
        assert cy.own.seat == 3
        evening.send(OpenLobby("gobomb"))
        evening.send(Sit(1, "cy"))
        assert cy.own.place == 1


def test_a_name_is_saved_only_when_its_game_starts_and_each_has_its_own_look(evening):
    evening.send(OpenLobby("race"))
    joins(evening, "Anna").do(Sit, name="Ana")
    joins(evening, "Bo")
    assert saved_players(evening.store) == []
    evening.send(Start())
    assert [(each.name, each.colour) for each in saved_players(evening.store)] == [("Ana", 0), ("Bo", 1)]


def test_a_player_who_brings_another_places_look_leaves_each_free_place_one_of_its_own(evening):
    evening.do(OpenLobby, "race")
    evening.do(Sit, 3, "Cy")
    evening.press(1)
    evening.do(Start)
    evening.do(OpenLobby, "race")
    evening.do(Sit, 2, "Cy")
    assert [place.seat.colour for place in evening.view.lobby.places] == [0, 2, 1, 3]


def test_a_held_seat_is_asked_for_and_one_press_allows_it(evening):
    evening.start("race", 2)
    old, new = evening.phone(1), evening.phone()
    assert new.sit(1).kind == "taken"
    new.sit(1, ask=True)
    evening.play("1 funds")
    assert (evening.view.question.text, new.own.seat) == ("A phone asks for Ana’s seat.", None)
    evening.wait(1.5, step=0.5)
    evening.press(2)
    assert (old.own.seat, new.own.seat, new.own.question.verdict) == (None, 1, "allowed")


def test_a_question_names_who_asks_and_expires_and_a_refused_phone_must_wait(evening):
    evening.start("race", 2)
    phone = evening.phone(2)
    phone.do(Ask, "backup")
    assert evening.view.question.text.startswith("Bo’s phone asks for a backup")
    assert phone.do(Answer, evening.view.question.id, True).kind == "not-yours"
    evening.wait(PATIENCE_SECONDS, step=10)
    assert (evening.view.question, phone.own.question.verdict) == (None, "expired")
    phone.do(Ask, "backup")
    evening.send(Answer(evening.view.question.id, False))
    assert phone.do(Ask, "record").kind == "taken"


def test_leaving_a_lobby_keeps_the_seat_in_a_game_that_was_put_aside(evening):
    evening.start("race", 2)
    ana, put_aside = evening.phone(1), evening.game.id
    evening.send(PutAside())
    evening.send(OpenLobby("race"))
    evening.send(Sit(1, "Ana"))
    ana.do(Leave)
    assert evening.view.lobby.seats == ()
    evening.send(Resume(put_aside))
    assert ana.own.seat == 1


def test_tapping_the_wrong_name_and_leaving_gives_it_back(evening):
    evening.send(OpenLobby("race"))
    evening.send(Sit(1, "Bo"))
    wrong, bo = evening.phone(), evening.phone()
    wrong.do(Claim, 1, place=True)
    wrong.do(Leave)
    assert (bo.do(Claim, 1, place=True), bo.own.place) == (None, 1)


def test_same_as_last_time_keeps_a_newcomer_who_joined_by_phone(evening):
    evening.start("race", 2)
    evening.send(OpenLobby("race"))
    newcomer = joins(evening, "Zed")
    evening.send(Plan(as_last_time=True))
    assert (evening.view.lobby.setup.players, newcomer.own.place) == (("Ana", "Bo", "Zed"), 3)


def test_same_as_last_time_says_when_there_is_no_room(evening):
    evening.start("race", 4)
    evening.send(OpenLobby("race"))
    joins(evening, "Zed")
    assert evening.send(Plan(as_last_time=True)).why == "This game has room for 4 players."


def test_start_on_a_phone_waits_for_the_question_about_the_box(evening):
    evening.send(OpenLobby("gobomb"))
    phone, _other = joins(evening), joins(evening)
    phone.do(Start, True)
    assert evening.view.lobby.box_asked
    assert phone.do(Start).why == "First answer the question on the table’s screen."
    evening.send(Start(skip_box=True))
    evening.send(OpenLobby("gobomb"))
    evening.press(1, 2)
    evening.hold(1)
    assert evening.view.lobby is None


def test_a_latecomer_sits_in_their_place_and_every_later_seat_rises(tmp_path):
    with Evening(tmp_path) as evening:
        evening.start("race", 3, ["1 fire 3", "1 defend 2", "2 funds"])
        bo = evening.phone(2)
        evening.send(Arrive(1, "Zed"))
        evening.restart()
        assert evening.moves == ["1 fire 4", "1 defend 3", "3 funds", "2 join"]
        assert (evening.game.setup.players, evening.game.setup.arrives) == (("Ana", "Zed", "Bo", "Cy"), (2,))
        assert (bo.own.seat, evening.game.turn) == (3, 3)
        assert evening.send(Arrive(1, "Eve")).why == "This game has room for 4 players."


def test_after_the_first_explosion_a_latecomer_gets_a_seat_in_the_rematch(evening):
    evening.start("gobomb", 2, ["1 holds 0"], entry="count", explosions=2)
    evening.send(Arrive(1, "Zed"))
    assert (evening.view.notice, len(evening.game.seats)) == ("Zed has a seat in the next game.", 2)
    evening.play("1 holds 0", "1 score 5", "2 score 1")
    evening.choose(REMATCH)
    assert evening.game.setup.players == ("Ana", "Zed", "Bo")


def test_someone_who_left_comes_back_to_their_own_seat(evening):
    evening.start("race", 3, ["2 leave"])
    evening.send(Arrive(3, "bo"))
    assert evening.moves == ["2 leave", "2 join"]


def test_a_rematch_does_not_recall_a_player_who_left(evening):
    evening.start("race", 3, ["2 leave", WIN])
    evening.choose(CHANGE_SEATS)
    assert evening.view.lobby.setup.players == ("Ana", "Cy")
    evening.send(OpenLobby(None))
    evening.choose(REMATCH)
    assert evening.game.setup.players == ("Ana", "Cy")


def test_the_fewest_agents_among_those_who_stayed_start_the_rematch(evening):
    evening.start("race", 4, ["2 leave", "3 set agents general", WIN])
    evening.choose(REMATCH)
    assert evening.game.setup.first == 3


def test_a_rematch_is_refused_in_mid_game_and_undone_before_its_first_move(evening):
    evening.start("race", 2)
    phone, first = evening.phone(2), evening.game.id
    assert evening.choose(REMATCH).why == "The game is not over yet."
    evening.play(WIN)
    phone.choose(REMATCH)
    rematch = evening.game.id
    assert phone.undo() is None
    assert (evening.game.id, evening.game.winners) == (first, (1,))
    assert evening.send(Resume(rematch)).why == "That game is no longer in the history."


def test_rules_that_conflict_are_refused(evening):
    evening.send(OpenLobby("gobomb"))
    evening.send(Plan({"entry": "count"}))
    assert "needs" in evening.send(Plan({"fuse": "hidden"})).why


def test_undo_takes_a_latecomers_seat_away_so_that_a_wrong_place_can_be_mended(evening):
    evening.start("race", 3, ["1 fire 3", "1 defend 2"])
    cy, before = evening.phone(3), evening.engine.record()
    evening.send(Arrive(1, "Zed"))
    evening.undo()
    assert (evening.engine.record(), cy.own.seat) == (before, 3)
    assert (evening.view.notice, evening.game.card.totals) == ("Zed no longer has a seat.", ())
    evening.send(Arrive(3, "Zed"))
    assert evening.game.setup.players == ("Ana", "Bo", "Cy", "Zed")


def test_undoing_past_a_latecomer_who_has_played_keeps_their_moves_for_redo(evening):
    evening.start("race", 2, ["1 funds"])
    evening.send(Arrive(1, "Zed"))
    evening.play("1 build", "2 funds")
    for offer in [UNDO] * 4 + [REDO] * 4:
        assert evening.choose(offer) is None
    assert evening.moves == ["1 funds", "2 join", "1 build", "2 funds"]


def test_seals_outlast_a_latecomer_who_is_undone(evening):
    evening.start("gobomb", 3, ["3 set boomy"])
    cy = evening.phone(3)
    cy.seal("3 reveal left2")
    evening.play("1 play left1")
    evening.send(Arrive(1, "Zed"))
    assert not any(offer.chosen for offer in cy.own.offers)
    evening.undo()
    evening.play("2 play left1")
    assert evening.moves[-1] == "3 reveal left2"


def test_a_second_hold_starts_without_an_answer_about_the_box_which_is_asked_again(evening):
    for _game in range(2):
        evening.send(OpenLobby("gobomb"))
        evening.press(1, 2)
        evening.hold(1)
        assert evening.view.lobby.box_asked
        evening.hold(2)
        assert (evening.view.lobby, evening.game.setup.house_rules["deck"]) == (None, "any")


@pytest.mark.parametrize("move", ["2 holds 0", "2 set boomy", "2 leave"])
def test_a_phone_cannot_enter_a_missed_round_or_a_correction(evening, move):
    evening.start("gobomb", 3)
    assert evening.phone(2).attempt(move).why == "Corrections are made on the table’s screen."
    evening.play(move)


def test_undo_does_not_delete_a_rematch_that_stand_ins_have_finished(evening):
    evening.start("race", 2, [WIN], {1: EASY, 2: EASY}, start_gold=99)
    evening.choose(REMATCH)
    rematch = evening.game.id
    while not evening.game.winners:
        evening.wait(50, step=5)
    evening.undo()
    assert (evening.game.id, evening.game.winners) == (rematch, ())
