from companion.core.parts.guide import Source
from companion.games.gobomb import GAME, events, guide
from tests.games.gobomb.playing import after, setup_of
from tests.games.manual import page, printed_topics, rules_section


def test_all_about_the_cards_is_marked_as_reconstructed():
    cards = next(topic for topic in printed_topics(GAME) if topic.title == "The cards")
    assert {point.source for point in cards.points} == {Source.RECONSTRUCTED}


def test_the_manual_has_the_same_rules_as_the_screen():
    assert rules_section(GAME) in page(GAME)


def test_the_set_up_follows_the_players_and_the_mode():
    assert [piece.amount for piece in guide.spread(setup_of(6), False).middle] == ["7…0", "", "×5", "×5"]
    assert [piece.amount for piece in guide.spread(setup_of(2, mode="blow-up"), False).middle] == ["3…0", ""]
    assert [piece.art for piece in guide.spread(setup_of(6), True).middle] == ["fuse", "burst", "shrapnel"]


def test_the_pictures_of_copy_show_what_the_rules_do():
    for option in guide.box_questions()[1].options:
        first, second, copy, _equals, shown = option.art
        position = after(f"2 play {second}, 3 play {copy}, 1 reveal {first}", copy=option.value)
        assert [event for event in position.events if isinstance(event, events.CardActed)][
            -1
        ].acts_as == shown
