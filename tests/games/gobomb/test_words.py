import pytest

from companion.core.rules import Move
from companion.games.gobomb import rules, words
from tests.games.gobomb.playing import DECK, NAMES, after

ROUND = "2 play left1, 3 play copy, 1 reveal left1"
BLAST = "2 play burn2, 3 play left1, 1 reveal burn1"
SCORING = {"script": "1 holds 0", "entry": "count", "explosions": 1}


@pytest.mark.parametrize(
    ("position", "prompt"),
    [
        (after(), "Ana has Boomy"),
        (after("2 play copy"), "Cy, play a card"),
        (after("2 play copy, 3 play copy"), "Ana, reveal your card"),
        (after(entry="count"), "Who ends up with Boomy?"),
        (after(**SCORING), "Add up your tokens"),
        (
            after("1 holds 0, 1 score 0, 2 score 0", 4, entry="count", explosions=1),
            "Cy and Dai share the win!",
        ),
    ],
)
def test_the_prompt_says_who_does_what(position, prompt):
    assert words.prompt(position.state, NAMES) == prompt


def test_a_round_is_told_with_what_each_copy_did():
    assert words.outcome(after(ROUND), NAMES) == [
        "Ana reveals Left 1.",
        "Cy’s Copy acts as Left 1.",
        "Ana holds Boomy, and the timer is at 3.",
    ]


def test_the_picture_shows_this_round_and_keeps_earlier_ones_secret():
    assert words.picture(after(f"{ROUND}, 2 play burn2", deck=DECK).state, NAMES) == [
        "Explosion 1 of 5. The timer is at 3. Hands began this round with 4 cards.",
        "1 Ana: holds Boomy, a card face down, 0 explosions, 0 shrapnel",
        "2 Bo: played Burn 2, 0 explosions, 0 shrapnel",
        "3 Cy: 0 explosions, 0 shrapnel",
    ]


@pytest.mark.parametrize(
    ("position", "move", "why"),
    [
        (after(), "3 play copy", "It is Bo’s turn, not Cy’s."),
        (after(), "1 reveal copy", "Ana holds Boomy and reveals last. It is Bo’s turn."),
        (after(), "2 reveal copy", "Only Ana has a card to reveal. Bo plays one face up."),
        (after("2 play copy", 2), "1 play copy", "Ana holds Boomy, and reveals the face-down card instead."),
        (after(), "7 leave", "There is no seat 7: seats go from 1 to 3."),
        (after(), "2 play right2", "Right 2 is not among this game’s cards."),
        (after(ROUND, deck=DECK), "2 play left1", "Bo has already played Left 1."),
        (after("3 leave"), "3 set boomy", "Cy is out of the game."),
        (after("3 leave"), "2 leave", "The last two players cannot leave."),
        (after(), "set timer 8", "The timer goes from 1 to 7."),
        (after(entry="count"), "1 holds 4", "The fuse always burns, so the timer ends below 4."),
        (after(), "2 join", "Bo is in the game already."),
        (after(), "2 late", "This game has no clock."),
        (after(clock=8), "1 late", "The clock runs only for face-up cards."),
        (after("2 late", clock=8), "2 late", "Bo is already late with this card."),
        (after(fuse="hidden"), "fuse 7", "This fuse is 2 to 6 long."),
        (after(fuse="hidden"), "2 play copy", "The length of the fuse must be drawn first."),
        (after(**SCORING), "3 score 1", "Cy has no tokens, and scores 0."),
    ],
)
def test_a_refusal_says_why(position, move, why):
    assert words.refusal(rules.check(position.state, Move.from_spelling(move)), NAMES) == why


def test_a_hidden_fuse_is_told_by_its_range_and_its_length_only_at_the_explosion():
    lit = "fuse 5, 2 late, 2 play left1, 3 play burn1, 1 reveal left1"
    assert words.outcome(after(lit, fuse="hidden", clock=8), NAMES)[1:] == [
        "Boomy jumps to Bo, who was too slow.",
        "Bo holds Boomy.",
        "The fuse is 2 to 6 long, and has burned 2.",
    ]
    blast = after(f"{lit}, 3 play burn2, 1 play burn2, 2 reveal burn2", fuse="hidden", clock=8)
    assert words.outcome(blast, NAMES)[-1] == "That fuse was 5 long."


def test_an_explosion_is_told_without_the_timer_that_it_has_outdated():
    assert words.outcome(after(BLAST, mode="blow-up"), NAMES)[1:] == [
        "Boomy explodes on Bo!",
        "Bo is out.",
        "The timer goes back to 3.",
    ]
