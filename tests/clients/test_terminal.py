"""The text table beside buttons and phones."""

import threading

import pytest

from companion.clients.terminal.narrator import Narrator
from companion.clients.terminal.table import TextTable
from companion.engine.commands import Ask
from tests.games.every_game import EVERY_GAME
from tests.harness import Evening

DECK = ("left1", "left2", "right1", "burn2", "copy")


class AtATerminal(Evening):
    def __init__(self):
        super().__init__(games=EVERY_GAME)
        self.flowing, self.lines = threading.Event(), []
        self.flowing.set()
        self.narrator = Narrator(self.engine, self.buttons, self.write)
        self.table = TextTable(self.engine, self.narrator)

    def write(self, *lines):
        assert self.flowing.wait(10)
        self.lines += lines

    def printed(self):
        """What is new."""
        self.narrator.wait()
        lines, self.lines = self.lines, []
        return lines

    def type(self, *lines):
        """Returns what the last line printed."""
        for line in lines:
            self.printed()
            self.table.take(line)
        return self.printed()


@pytest.fixture
def evening():
    with AtATerminal() as evening:
        yield evening
        evening.narrator.close()


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("race", ["funds", "fire 2", "undo", "2 set gold 30", "build", "hire general"]),
        ("gobomb", ["play burn2", "play burn2", "reveal burn2", "undo", "set timer 2"]),
    ],
)
def test_all_that_is_on_the_card_has_been_printed(evening, game, lines):
    evening.start(game, 3)
    printed = ""
    for line in lines:
        printed += "\n".join(evening.type(line))
        card = evening.game.card
        instructions = [each for each in (*card.steps, *card.totals, card.prompt) if each and each.text]
        assert instructions
        assert all(each.text in printed and each.total in printed for each in instructions)


def test_an_undo_gives_totals(evening):
    evening.start("race", 2)
    assert evening.type("funds", "undo")[1:3] == ["Undone: Ana raises funds", "* Ana should have 0 gold"]


def test_a_press_prints_its_highlight(evening):
    evening.start("race", 2)
    evening.printed()
    evening.press(1)
    assert evening.printed() == [f"Ana, hold your button for: {evening.game.highlights[0].title}"]
    assert str(evening.highlight(1).move) == "1 fire 2"


def test_go_says_that_the_holders_card_is_down(evening):
    evening.start("gobomb", 2)
    assert evening.printed()[-1] == "Type “go” for: Ana’s card is down"
    assert evening.type("go")[0] == "* Bo: lay a card face up"
    assert evening.game.wait is None


def test_a_refused_card_can_be_insisted_on(evening):
    evening.start("gobomb", 3, ["2 play copy", "3 play left1", "1 reveal left2"], deck=DECK)
    seat, card = evening.game.turn, {1: "left2", 2: "copy", 3: "left1"}[evening.game.turn]
    assert evening.type("insist") == ["Nothing is waiting for that."]
    assert evening.type(f"play {card}")[-1] == "Type “insist” for: It is in my hand"
    evening.type("insist")
    assert evening.moves[3:] == ["set cards 4", f"{seat} play {card}"]


@pytest.mark.parametrize(
    ("typed", "players"),
    [("arrive Dai Li after Ana", ("Ana", "Dai Li", "Bo")), ("Arrive Dai", ("Ana", "Bo", "Dai"))],
)
def test_a_latecomer_is_seated(evening, typed, players):
    evening.start("race", 2, ["1 funds"])
    evening.type(typed)
    assert (evening.game.setup.players, evening.game.seats_in) == (players, (1, 2, 3))


def test_a_latecomer_whom_the_game_cannot_take_is_in_the_rematch(evening):
    evening.start("straws", 2, heap=1)
    assert evening.type("arrive Cy") == ["Cy has a seat in the next game."]
    evening.type("take 1", "rematch")
    assert evening.game.setup.players == ("Ana", "Bo", "Cy")


@pytest.mark.parametrize(("typed", "verdict"), [("allow", "allowed"), ("refuse", "refused")])
@pytest.mark.parametrize("request_", ["watch", "backup"])
def test_the_tables_question_is_printed_and_answered(evening, request_, typed, verdict):
    evening.start("race", 2)
    phone = evening.phone()
    phone.do(Ask, request_)
    assert evening.printed()[-2:] == [evening.view.question.text, "Type “allow” or “refuse”."]
    evening.type(typed)
    assert phone.own.question.verdict == verdict


def test_a_seat_passes_to_another_phone_or_is_freed(evening):
    evening.start("race", 2)
    old, new = evening.phone(2), evening.phone()
    new.sit(2, ask=True)
    evening.type("allow")
    assert (old.own.seat, new.own.seat) == (None, 2)
    evening.type("free Bo")
    assert new.own.seat is None


def test_a_stopped_terminal_holds_up_no_move_and_misses_none(evening):
    evening.start("race", 2)
    evening.printed()
    evening.flowing.clear()
    evening.phone(1).play("1 funds", "1 build")
    assert (evening.moves, evening.lines) == (["1 funds", "1 build"], [])
    evening.flowing.set()
    printed = evening.printed()
    assert printed.index("Ana raises funds") < printed.index("Ana builds")


def test_a_lines_lead_is_printed_unless_the_move_has_just_said_it(evening):
    evening.start("race", 2, ["2 set wall 0", "2 set gold 5"])
    assert "* Ana: take 2 gold (Ana 2)" in evening.type("funds")
    assert "* Ana plunders Bo! Bo: hand 2 gold to Ana (Bo 3 · Ana 4)" in evening.type("fire Bo")
