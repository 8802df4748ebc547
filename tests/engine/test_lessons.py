"""Whatever the learner chooses, a lesson goes on and reaches its end."""

from random import Random

import pytest

from companion.core.parts.guide import guide_of
from companion.core.parts.view import final_offers
from companion.engine.commands import GO_ON, REDO, StartLesson
from companion.games import GAMES
from tests.harness import Evening

LESSONS = [(key, number) for key, game in GAMES.items() for number in range(len(guide_of(game).lessons()))]


def go_along(evening, dice, *, wandering):
    game = evening.game
    offers = [offer for offer in final_offers(game.offers) if not offer.why]
    suggested = [offer for offer in offers if offer.move in game.lesson.coaching.suggested]
    if game.wait:
        evening.choose(GO_ON)
    elif evening.live.lesson.reply(evening.live.position) is not None:
        evening.wait(30, step=30)
    else:
        offer = dice.choice(offers if wandering else suggested or offers)
        assert evening.choose(offer.id, 3, insist=True) is None


@pytest.mark.parametrize(("key", "number"), LESSONS)
@pytest.mark.parametrize("seed", range(6))
def test_no_move_of_the_learners_is_refused_and_the_coach_still_leads_to_the_end(key, number, seed):
    dice = Random(seed)
    with Evening() as evening:
        evening.send(StartLesson(key, number))
        for step in range(200):
            if evening.game.lesson.over:
                break
            if step < 5 * seed and dice.random() < 0.15:
                evening.undo() if dice.random() < 0.7 else evening.choose(REDO)
            else:
                go_along(evening, dice, wandering=step < 5 * seed)
        assert (evening.game.lesson.over, evening.refusals, evening.store.last_played()) == (True, [], None)


def test_a_rival_cannot_be_played_for(evening):
    evening.send(StartLesson("race"))
    while evening.live.lesson.reply(evening.live.position) is None:
        go_along(evening, Random(0), wandering=False)
    refusal = evening.attempt(str(evening.live.game.rules.legal(evening.state)[0]))
    assert refusal.why == "The others play by themselves here. Watch for a moment."
