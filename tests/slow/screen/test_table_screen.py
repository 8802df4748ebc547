"""The frame round any board: the instruction card, hints, Redo and the demo."""

from companion.clients.screen.boards.tray import OfferKey
from companion.engine.commands import OfferHints, StartDemo
from companion.engine.view.model import Instruction, InstructionCard
from tests.slow.screen.inspection import faults


def test_a_tap_on_the_card_says_that_its_steps_are_done(ui):
    ui.start("race", 2)
    ui.tap("1 fire 2")
    (step,) = (step for step in ui.app.view.game.card.steps if not step.done)
    assert {step.text, step.total} <= set(ui.texts(ui.screen.card))
    ui.tap(ui.screen.card.face)
    assert ui.app.view.game.card.steps == ()
    assert "Ana fires at Bo. Bo’s wall falls to 2." in ui.texts(ui.screen.card)


def test_any_number_of_steps_can_be_read_whole_before_the_card_is_done(ui):
    ui.start("race", 4)
    card, done = ui.screen.card, []
    card.bind(on_done=done.append)
    steps = tuple(
        Instruction(f"Step {n}: " + "take a coin " * (n % 9), f"Total {n}", "coin") for n in range(30)
    )
    card.show(InstructionCard("Set the table like this", steps))
    ui.settle()
    read = []
    while not done:
        assert not faults(ui)
        read += ui.texts(card)
        ui.tap(card.face)
    assert [text for text in read if text.startswith("Step")] == [step.text for step in steps]


def test_a_step_and_the_ticked_one_before_it_keep_to_the_cards_own_height(ui):
    ui.start("race", 4)
    card = ui.screen.card
    steps = (
        Instruction("Bo: take 2 gold", "Bo 20", done=True),
        Instruction("Cy: hand 2 gold to Bo", "Cy 3 · Bo 22"),
    )
    card.show(InstructionCard("Plunder!", steps))
    ui.settle()
    sizes = {writing.text: writing.size for writing in card.face.writings}
    assert (card.face.height, [sizes[step.text] for step in steps]) == (card.height, [18, 28])


def test_a_hint_rings_its_key_and_covers_none_until_the_move_is_made(ui):
    ui.start("race", 2, ["1 set agents engineer general strategist", "1 set gold 25"])
    ui.send(OfferHints(True))
    ui.tap("hint")
    assert [str(key.meaning) for key in ui.widgets(OfferKey) if key.highlighted] == ["1 hire treasurer"]
    assert (ui.message, "That wins the game." in " ".join(ui.texts(ui.screen.card))) == ("", True)
    ui.tap("1 build")
    assert not any(key.highlighted for key in ui.widgets(OfferKey))
    assert "That wins the game." not in " ".join(ui.texts())


def test_redo_moves_neither_the_hint_key_nor_undo(ui):
    ui.start("race", 2, ["1 funds"])
    ui.send(OfferHints(True))
    before = [tuple(ui.find(key).center) for key in ("hint", "undo")]
    ui.tap("undo")
    assert ui.find("redo")
    assert [tuple(ui.find(key).center) for key in ("hint", "undo")] == before


def test_the_demo_says_that_it_is_one_and_offers_its_game(ui):
    ui.engine.stand_ins.seconds = 1
    ui.send(StartDemo(("gobomb",), True))
    assert "This is a demo" in ui.texts()
    ui.tap("Play now")
    ui.wait(20)
    assert (ui.where, ui.lobby.key) == ("seating", "gobomb")
