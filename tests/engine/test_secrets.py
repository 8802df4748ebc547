"""Seals, tokens' values and totals belong to the person who entered them."""

import json
from dataclasses import replace
from random import Random

import pytest

from companion.core.rules import Move
from companion.engine.commands import (
    REDO,
    Answer,
    ChangeMove,
    Claim,
    Leave,
    OpenLobby,
    Play,
    PutAside,
    Resume,
    Rewind,
    Sit,
)
from companion.engine.view.log import log_lines
from companion.engine.view.model import TOUCHSCREEN, Viewer, as_json
from companion.engine.view.projection import view
from companion.engine.view.veil import without_secrets
from companion.games import GAMES
from tests.harness import Evening

DECK = ("left1", "left2", "right1", "burn2", "copy")
BOOM = ["2 play burn2", "1 reveal burn2"]
"""Ana draws an explosion token, and Bo a shrapnel token."""


def sealed(phone):
    return [str(offer.move) for offer in phone.own.offers if offer.chosen]


def values(phone):
    return [token.detail for token in phone.own.tokens]


def note(phone, value, index=0):
    assert phone.choose(phone.own.tokens[index].id, value) is None


def everything_shown(evening, *viewers):
    """As text, less what tells two tables apart."""
    state = replace(evening.engine.state, revision=0).with_game(id=None, turn_id=0)
    state = state.with_game(setup=state.live.setup._replace(date=None))
    return json.dumps([as_json((view(state, each), log_lines(state, range(99)))) for each in viewers])


def test_a_seal_is_played_in_the_same_commit_as_the_last_card_and_undone_with_it(evening):
    evening.start("gobomb", 2)
    ana, bo, seen = evening.phone(1), evening.phone(2), evening.revision
    ana.seal("1 reveal left1")
    ana.seal("1 reveal copy")
    assert (evening.revision, evening.game.acting, sealed(ana)) == (seen, 2, ["1 reveal copy"])
    published = evening.watch(TOUCHSCREEN)
    bo.play("2 play left2")
    assert [each.game.moves for each in published] == [0, 2]
    ana.undo()
    assert (evening.moves, sealed(ana)) == ([], ["1 reveal copy"])
    evening.choose(REDO)
    assert evening.moves == ["2 play left2", "1 reveal copy"]


def test_a_seal_is_stale_only_from_another_round(evening):
    evening.start("gobomb", 3)
    ana, seen = evening.phone(1), evening.revision
    evening.play("2 play copy")
    assert ana.do(Play, Move(1, "reveal", ("copy",)), seen, sealed=True) is None
    evening.play("3 play copy")
    assert ana.do(Play, Move(1, "reveal", ("left1",)), seen, sealed=True).kind == "stale"


def test_another_phone_that_becomes_ana_in_a_later_game_gets_none_of_her_secrets(evening):
    evening.start("gobomb", 2, BOOM)
    ana, put_aside = evening.phone(1), evening.game.id
    ana.seal("1 reveal copy")
    note(ana, 6)
    evening.send(PutAside())
    evening.send(OpenLobby("gobomb"))
    other = evening.phone()
    other.do(Claim, None, place=True)
    assert other.do(Sit, name="ana").kind == "taken"
    other.do(Sit, name="ana", ask=True)
    evening.send(Answer(evening.view.question.id, True))
    evening.send(Resume(put_aside))
    assert (other.own.seat, sealed(other), values(other)) == (1, [], [""])


def test_giving_up_a_seat_forgets_the_card_and_no_other_can_be_sealed_after_a_card_is_face_up(evening):
    evening.start("gobomb", 3)
    ana = evening.phone(1)
    ana.seal("1 reveal copy")
    evening.play("2 play left1")
    assert ana.seal("1 reveal left1").why == "A card is face up, so yours cannot be changed."
    assert ana.own.leaving
    ana.do(Leave)
    ana.sit(1)
    assert ana.seal("1 reveal left1").why == "A card is face up, so yours cannot be changed."
    evening.play("3 play left1")
    assert (len(evening.moves), ana.own.title) == (2, "Your turn")


def test_a_reveal_that_is_changed_undone_and_replayed_is_the_new_card(evening):
    evening.start("gobomb", 2)
    evening.phone(1).seal("1 reveal copy")
    evening.play("2 play left2")
    evening.send(ChangeMove(2, Move(1, "reveal", ("left2",)), evening.revision))
    evening.send(Rewind(0, evening.revision))
    evening.play("2 play left2")
    assert evening.moves == ["2 play left2", "1 reveal left2"]


def test_after_a_rewind_to_just_before_a_sealed_reveal_the_holders_phone_asks_for_it(evening):
    evening.start("gobomb", 2)
    ana = evening.phone(1)
    ana.seal("1 reveal copy")
    evening.play("2 play left2")
    evening.send(Rewind(1, evening.revision))
    assert (ana.own.title, ana.own.urgent, ana.choose("copy")) == ("Your turn", True, None)


def test_that_was_not_my_card_mends_a_seal_and_keeps_the_next_rounds_cards(evening):
    evening.start("gobomb", 3)
    ana = evening.phone(1)
    ana.seal("1 reveal copy")
    evening.play("2 play left1", "3 play right1")
    assert evening.phone(2).own.repairs == ()
    (repair,) = ana.own.repairs
    assert ana.choose(next(each.id for each in repair.choices if each.move.args == ("left1",))) is None
    assert evening.moves == ["2 play left1", "3 play right1", "1 reveal left1"]


def test_a_value_changed_after_the_total_is_in_counts(evening):
    evening.start("gobomb", 3, ["2 holds 0", "3 holds 0"], entry="count", explosions=2)
    ana, bo, cy = map(evening.phone, (1, 2, 3))
    note(bo, 1)
    bo.choose("total")
    seen = evening.revision
    ana.play("1 score 4")
    note(bo, 9)
    assert cy.do(Play, Move(3, "score", (7,)), seen) is None
    assert (evening.moves[2:], evening.game.winners) == (["2 score 9", "1 score 4", "3 score 7"], (1,))


def test_a_total_that_disagrees_with_the_noted_values_is_queried_and_can_be_changed(evening):
    evening.start("gobomb", 2, BOOM, explosions=1)
    ana = evening.phone(1)
    note(ana, 12)
    refusal = ana.attempt("1 score 1")
    assert (refusal.why, refusal.remedy) == ("The values that you noted add up to 12.", "Enter 1 anyway")
    ana.attempt("1 score 1", insist=True)
    change = next(offer for offer in ana.own.repairs if offer.takes_number)
    assert (change.detail, ana.choose(change.id, 12)) == ("1", None)
    assert evening.moves[2:] == ["1 score 12"]


def test_a_value_outlasts_undo_and_redo_but_not_a_token_drawn_afresh(evening):
    evening.start("gobomb", 2, BOOM)
    ana = evening.phone(1)
    note(ana, 6)
    evening.undo()
    evening.choose(REDO)
    assert values(ana) == ["6"]
    evening.undo()
    evening.play(BOOM[1])
    assert values(ana) == [""]


def test_only_its_owner_is_told_what_an_undone_reveal_was():
    def shown(card):
        with Evening() as evening:
            evening.start("gobomb", 2, ["2 play burn1", f"1 reveal {card}"])
            bo = evening.phone(2)
            evening.undo()
            assert evening.game.redo == "Ana’s secret move"
            return everything_shown(evening, TOUCHSCREEN, Viewer(bo.key))

    assert shown("copy") == shown("burn1")


def test_a_total_is_its_owners_secret_until_all_are_in():
    def shown(total):
        with Evening() as evening:
            evening.start("gobomb", 2, BOOM, explosions=1)
            ana, bo = evening.phone(1), evening.phone(2)
            ana.play(f"1 score {total}")
            secret = everything_shown(evening, TOUCHSCREEN, Viewer(bo.key), Viewer("watcher"))
            assert ana.own.position["players"][0]["score"] == total
            bo.play("2 score 3")
            assert bo.own.position["players"][0]["score"] == total
            return secret

    assert shown(17) == shown(41)


@pytest.mark.parametrize("seed", range(6))
def test_what_is_left_in_a_hand_changes_no_view_but_its_owners(evening, seed):
    dice = Random(seed)
    evening.start("gobomb", 3, deck=DECK)
    keys = {seat: evening.phone(seat).key for seat in (1, 2, 3)}
    for _move in range(dice.choice((4, 5, 7, 8))):
        evening.play(str(dice.choice(GAMES["gobomb"].rules.legal(evening.state))))
    position, owner = evening.live.position, evening.live.turn
    played = position.state.player(owner).played
    others = tuple(card for card in DECK if card not in played)[: len(played)]

    def seen(viewer, cards):
        state = position.state.with_player(owner, position.state.player(owner)._replace(played=cards))
        changed = type(position)(state, position.move, position.events, position.before)
        return as_json(view(evening.engine.state.with_game(position=changed), viewer))

    for viewer in (TOUCHSCREEN, *map(Viewer, keys.values())):
        assert (seen(viewer, played) == seen(viewer, others)) is (viewer.phone != keys[owner])


def test_a_download_has_no_secret_of_an_unfinished_game(evening):
    def downloaded():
        saved = without_secrets(evening.store.load_with_end(evening.game.id)[0], GAMES)
        return [str(entry.move) for entry in saved.entries], dict(saved.notes)

    evening.start("gobomb", 2, BOOM, explosions=2)
    ana = evening.phone(1)
    note(ana, 6)
    ana.seal("1 reveal burn2")
    assert downloaded() == (BOOM, {})
    evening.play("2 play burn2", "2 score 7")
    assert downloaded() == (BOOM * 2, {})
    evening.start("gobomb", 2, fuse="hidden")
    assert downloaded() == ([], {})


def test_a_total_changed_on_a_phone_leaves_the_one_being_added_up_at_the_table(evening):
    evening.start("gobomb", 2, BOOM * 2, explosions=2)
    ana = evening.phone(1)
    ana.play("1 score 5")
    evening.choose("digit 3")
    assert ana.choose(ana.own.repairs[0].id, 6) is None
    evening.choose("digit 1")
    assert evening.moves[4:] == ["1 score 6", "2 score 4"]


def test_a_seal_can_be_changed_after_someone_is_late_since_no_card_is_face_up(evening):
    evening.start("gobomb", 3, clock=8)
    ana = evening.phone(1)
    ana.seal("1 reveal left1")
    evening.wait(10, step=1)
    assert (evening.moves, ana.seal("1 reveal copy")) == (["2 late"], None)


def test_an_undo_does_not_announce_a_secret_draw(evening):
    evening.start("gobomb", 2, ["fuse 2", *BOOM], fuse="hidden")
    evening.undo()
    assert evening.game.told == ("Undone: Ana’s secret move",)
