import pytest

from companion.bots import EASY
from companion.clients.screen.screens.house_rules import RuleCard
from companion.core.parts.guide import guide_of
from companion.core.parts.standin import standin_of
from companion.core.setup import defaults
from companion.engine.commands import Sit
from companion.engine.view.lobby import remembered_rules
from companion.games import GAMES
from tests.games.every_game import EVERY_GAME
from tests.slow.screen.driver import Driver
from tests.slow.screen.inspection import faults


@pytest.fixture
def ui():
    with Driver(games=EVERY_GAME) as driver:
        yield driver


def open_form(ui, key, *controllers, **changed):
    ui.join(key, **changed)
    for place, controller in enumerate(controllers, 1):
        ui.send(Sit(place, controller=controller))
    ui.go("house_rules")
    return ui.engine.games[key]


def said(ui):
    """The last message, which is then put away."""
    message = ui.message
    ui.app.say("")
    return message


def turn(ui, pages):
    ui.screen.ids.pager.turn(pages)
    ui.rest()


def pick(ui, title, *keys):
    turn(ui, 0 if title in ui.texts() else 1)
    (card,) = (card for card in ui.widgets(RuleCard) if card.title == title)
    for key in keys:
        ui.tap(ui.find(key, card))


@pytest.mark.parametrize("key", EVERY_GAME)
def test_every_rule_that_a_game_declares_has_a_card(ui, key):
    game = open_form(ui, key)
    titles = {game.words.house_rule(rule.name)[0] for rule in game.rules.HOUSE_RULES}
    seen = set()
    for _page in range(ui.screen.ids.pager.pages):
        seen |= {card.title for card in ui.widgets(RuleCard)}
        assert not faults(ui)
        turn(ui, 1)
    assert seen == {*titles, "Who starts", "Keep count on", "Hints"} - {"Copy acts as"}


def test_numbers_step_and_leap_within_their_range_and_each_change_is_remembered(ui):
    game = open_form(ui, "race")
    pick(ui, "Starting gold", "+10", "+10", "plus")
    pick(ui, "Free pass", "Yes")
    pick(ui, "Funds", "minus", "minus")
    assert said(ui) == "It goes no lower."
    assert ui.lobby.house_rules == {"start-gold": 21, "funds": 1, "free-pass": "yes", "capture-to-win": "yes"}
    assert remembered_rules(ui.engine.state, game) == ui.lobby.house_rules


def test_as_printed_leaves_what_is_in_the_box_alone(ui):
    game = open_form(ui, "gobomb", copy="previous", mode="blow-up", entry="count")
    ui.tap("As printed")
    assert ui.lobby.house_rules == {**defaults(game.rules.HOUSE_RULES), "copy": "previous"}


def test_a_choice_that_rules_out_stand_ins_says_so_and_takes_the_hints_with_it(ui):
    game = open_form(ui, "gobomb")
    pick(ui, "Hints", "Yes")
    assert ui.lobby.hints
    turn(ui, -1)
    assert "no stand-ins" in ui.texts(ui.find("Counting only"))
    ui.tap("Counting only")
    assert said(ui) == standin_of(game).objection(ui.lobby.house_rules)
    pick(ui, "Hints", "Yes")
    assert (ui.lobby.hints, said(ui)) == (False, "There are no hints with these house rules.")


def test_it_is_dimmed_once_a_stand_in_has_joined(ui):
    open_form(ui, "gobomb", EASY)
    ui.tap("Counting only")
    assert ui.lobby.house_rules["entry"] == "cards"
    assert said(ui).startswith("Stand-ins need every card")


def test_the_box_is_checked_from_pictures_and_remembered(ui):
    game = open_form(ui, "gobomb")
    ui.tap("Check your box")
    hand, cards = ui.screen.ids.hand, ui.screen.ids.options
    ui.tap(ui.find("Burn 1", cards))
    assert said(ui).startswith("The hand is full")
    ui.tap(ui.find("Right 1", hand))
    ui.tap("Next")
    assert said(ui) == "Add 1 more card."
    ui.tap(ui.find("Left 1", cards))
    ui.tap("Next")
    ui.tap(guide_of(GAMES["gobomb"]).box_questions()[1].options[1].text)
    ui.tap("Done")
    kept = remembered_rules(ui.engine.state, game)
    assert (kept["deck"], kept["copy"]) == (("left1", "left1", "left2", "burn2", "copy"), "previous")
    assert (ui.where, ui.lobby.house_rules) == ("house_rules", kept)


def test_a_hand_with_no_copy_is_not_asked_about_it_and_can_be_given_up_again(ui):
    open_form(ui, "gobomb")
    ui.tap("Check your box")
    ui.tap(ui.find("Copy", ui.screen.ids.hand))
    ui.tap(ui.find("Burn 1", ui.screen.ids.options))
    ui.tap("Done")
    assert ui.lobby.house_rules["deck"] == ("left1", "left2", "right1", "burn1", "burn2")
    ui.tap("Any")
    assert ui.lobby.house_rules["deck"] == "any"


def test_a_rule_that_needs_another_says_so(ui):
    open_form(ui, "gobomb", entry="count")
    pick(ui, "Fuse", "Hidden")
    assert (ui.lobby.house_rules["fuse"], said(ui)) == ("open", "“Fuse” needs “Entry: Every card”.")


def test_a_number_that_can_be_off_steps_from_off_to_its_lowest(ui):
    open_form(ui, "gobomb")
    pick(ui, "Seconds for a card", "plus")
    assert ui.lobby.house_rules["clock"] == 3
