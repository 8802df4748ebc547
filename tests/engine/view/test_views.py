"""What holds for every view: it is plain data, in its own language, and keeps every secret."""

import json
from random import Random

import pytest

from companion.bots import EASY
from companion.core.move import Move
from companion.core.parts.view import final_offers
from companion.engine.commands import Pause, Play, ReadLog, Redo, Undo
from companion.engine.view.game_view import game_view
from companion.engine.view.model import TOUCHSCREEN, Viewer, as_json
from companion.storage.model import HUMAN, PlayedMove
from tests.engine.company import Company
from tests.engine.evening import Evening
from tests.games.every_game import EVERY_GAME

DECK = ("left1", "left2", "right1", "burn2", "copy")


def sent(views):
    """As text, without the ids and dates that tell two tables apart."""
    games = (
        view.game._replace(id=None, setup=view.game.setup._replace(date=None)) for view in views if view.game
    )
    return json.dumps([as_json(game) for game in games], ensure_ascii=False)


@pytest.mark.parametrize("key", EVERY_GAME)
def test_every_game_offers_exactly_its_legal_moves_as_json_with_the_same_ids_in_two_languages(key):
    dice = Random(key)
    with Evening(games=EVERY_GAME) as evening:
        english, portuguese = evening.watch(TOUCHSCREEN), evening.watch(Viewer(language="pt_BR"))
        evening.start(key, 3)
        for _move in range(60):
            now, game = evening.table.now, english[-1].game
            legal = now.game.rules.legal(now.state)
            offers = list(final_offers(game.offers))
            assert {offer.move for offer in offers if not offer.why and not offer.takes_number} == set(legal)
            assert len({offer.id for offer in offers}) == len(offers)
            assert [offer.id for offer in game.offers] == [offer.id for offer in portuguese[-1].game.offers]
            assert json.loads(json.dumps(as_json(english[-1])))["game"]["moves"] == now.position.number
            if not legal:
                break
            evening.aim(Play, dice.choice(legal))
        assert evening.table.now.position.number > 3


def test_two_views_in_two_languages_exist_at_once_and_each_is_answered_in_its_own(evening):
    portuguese, answers = evening.watch(Viewer(2, "pt_BR")), []
    evening.start("race", 2)
    assert (evening.view.game.headline, portuguese[-1].game.headline) == ("Ana’s turn", "Vez de Ana")
    evening.send(Pause(True))
    for language in ("pt_BR", None):
        evening.engine.submit(Undo(evening.view.game.revision), answers.append, language)
    evening.settle()
    assert [answer.why for answer in answers] == ["A partida está em pausa.", "The game is paused."]


@pytest.mark.parametrize("seed", range(6))
def test_tables_that_differ_only_in_a_face_down_card_show_everyone_else_the_same(seed):
    def watched(card):
        dice = Random(seed)
        with Company() as company:
            company.begin("gobomb", EASY, HUMAN, HUMAN, HUMAN, deck=DECK)
            (key,) = company.table.now.notes
            company.table.note(key, f"1 reveal {card}")
            company.play(*(f"{seat} play {dice.choice(DECK)}" for seat in (2, 3, 4)))
            company.table.play(PlayedMove(Move(1, "reveal", (card,))))
            viewers = [TOUCHSCREEN, *(Viewer(seat) for seat in (2, 3, 4))]
            seen = [company.watch(viewer) for viewer in viewers]
            for views in seen:
                views.clear()
            company.aim(Undo)
            for _step in range(12):
                company.aim(Redo if company.table.now.position.number < 2 and dice.random() < 0.6 else Undo)
            logs = [company.send(ReadLog(range(9), viewer)) for viewer in viewers]
            # What the revealed round did to the pieces was seen by all, and has to be put back.
            return [
                sent(view._replace(game=view.game._replace(card=None)) for view in views) for views in seen
            ], logs

    assert watched("left1") == watched("copy")


def test_only_its_owner_is_told_what_an_undone_reveal_was(evening):
    own = evening.watch(Viewer(1))
    evening.start("gobomb", 2, ["2 play left1", "1 reveal copy"])
    evening.aim(Undo)
    assert (evening.view.game.redo, own[-1].game.redo) == ("Ana’s secret move", "Ana reveals Copy")
    assert "Copy" not in " ".join(
        (*evening.view.game.told, *(step.text for step in evening.view.game.card.steps))
    )


@pytest.mark.parametrize("seed", range(10))
def test_what_is_left_in_a_hand_changes_no_view_but_its_owners(evening, seed):
    dice = Random(seed)
    evening.start("gobomb", 3, deck=DECK)
    for _move in range(dice.choice((4, 5, 7, 8))):
        evening.aim(Play, dice.choice(evening.table.now.game.rules.legal(evening.state)))
    now, settings = evening.table.now, evening.view.settings
    owner = now.turn
    played = now.state.player(owner).played
    others = tuple(card for card in DECK if card not in played)[: len(played)]

    def view(viewer, cards):
        state = now.state.with_player(owner, now.state.player(owner)._replace(played=cards))
        position = type(now.position)(state, now.position.move, now.position.events, now.position.before)
        return as_json(game_view(now._replace(position=position), viewer, settings))

    for viewer in (TOUCHSCREEN, *map(Viewer, (1, 2, 3))):
        assert (view(viewer, played) == view(viewer, others)) is (viewer.seat != owner)


def test_a_total_is_its_owners_secret_until_all_are_in():
    def watched(total):
        with Evening() as evening:
            evening.start("gobomb", 2, ["2 play burn2", "1 reveal burn2"], explosions=1)
            shared, other, own = map(evening.watch, (TOUCHSCREEN, Viewer(2), Viewer(1)))
            evening.play(f"1 score {total}")
            evening.aim(Undo)
            evening.aim(Redo)
            secret = sent(shared), sent(other), evening.send(ReadLog(range(9), TOUCHSCREEN))
            assert f"scores {total}" in sent(own)
            evening.play("2 score 3")
            assert f"total {total}" in sent(shared)
            return secret

    assert watched(17) == watched(41)
