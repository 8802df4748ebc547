"""Whatever the learner chooses, a lesson goes on and can be won."""

from itertools import combinations_with_replacement
from random import Random

import pytest

from companion.core.parts.guide import LEARNER, Retry
from companion.core.rules import Move
from companion.games.gobomb import GAME, guide, rules, secrets
from companion.games.gobomb.state import CARDS

FIRST, LIVE = guide.lessons()
BOXES = [
    {"deck": deck, "copy": copy}
    for deck in ("any", *combinations_with_replacement(CARDS, 5))
    for copy in ("first", "previous")
]


def opening(lesson, box):
    return GAME.opening(GAME.setup(lesson.PLAYERS, lesson.house_rules(box))._replace(first=lesson.FIRST))


def taken(lesson, dice, box=BOXES[0], *, obedient=True):
    """Plays a lesson through, and returns all that its coach said and its last position."""
    position, said, retrying = opening(lesson, box), [], False
    for _step in range(400):
        while move := secrets.due(position, lambda name: Random(f"{lesson.SECRET} {name}")):
            position = position.after(rules, move)
        said.append(lesson.coach(position, retrying, False))
        if rules.winners(position.state):
            return said, position
        reply = lesson.reply(position)
        if isinstance(reply, Retry):
            position, retrying = position.line()[reply.moves], True
            continue
        limit = secrets.time_limit(position.state)
        anything = [*rules.legal(position.state), *([limit.move] * 3 if limit else [])]
        position = position.after(
            rules, reply or dice.choice(said[-1].suggested if obedient or retrying else anything)
        )
    pytest.fail("the lesson does not end")


@pytest.mark.parametrize("obedient", [True, False])
def test_the_coach_leads_to_a_win_with_no_text_that_must_be_tapped_away(obedient):
    for seed in range(25):
        dice = Random(seed)
        said, end = taken(FIRST, dice, dice.choice([*BOXES, *BOXES[:2] * 400]), obedient=obedient)
        assert rules.winners(end.state) == (LEARNER,)
        assert not any(coaching.waits for coaching in said)


def test_it_offers_five_cards_and_has_the_learner_enter_a_friends():
    said, end = taken(FIRST, Random(1))
    assert len(end.state.house.offered) == 5
    assert [move.seat for each in said if "friend" in each.text for move in each.suggested] == [3]


def test_a_thing_is_shown_when_it_is_first_named():
    said, _end = taken(FIRST, Random(1))
    for term, part in {"Boomy": "seat-2", "timer": "timer", "flame": "burn2"}.items():
        assert part in next(each for each in said if term in each.text).shows, term


def test_a_loss_goes_back_to_a_choice_that_can_win():
    texts = [each.text for seed in range(30) for each in taken(FIRST, Random(seed), obedient=False)[0]]
    after_a_loss = {texts[at + 1] for at, text in enumerate(texts) if text.startswith("Ouch!")}
    assert "Try again! A ringed card can still win." in after_a_loss


def test_the_live_fuse_lesson_is_two_rounds_that_end_on_a_late_rival():
    ends = [taken(LIVE, Random(seed), obedient=False)[1] for seed in range(40)]
    assert {(rules.winners(end.state), end.state.cards) for end in ends} == {((LEARNER,), 3)}
    assert {Move(LEARNER, "late") in end.moves() for end in ends} == {True, False}
