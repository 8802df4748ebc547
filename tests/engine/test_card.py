"""The instruction card keeps the real pieces in step with the game, whatever slips are made."""

import re
from random import Random

import pytest

from companion.bots import EASY
from companion.core.move import Move
from companion.engine.commands import GO_ON, REDO, REMATCH, Arrive, ChangeMove, NewGame, Play, Resume, Rewind
from companion.engine.view.card import layout
from companion.engine.view.log import alternatives
from companion.engine.view.model import Viewer
from companion.games import GAMES
from tests.games.every_game import accepted, random_setup
from tests.harness import Evening


class RealTable:
    """Pieces that are moved only as the card says."""

    def __init__(self, evening):
        self.evening = evening
        self.pieces = {}

    @property
    def screen(self):
        return layout(self.evening.live, self.evening.live.position, self.evening.view.settings)

    def obey(self):
        card = self.evening.game.card
        if card.notice:
            self.pieces = dict(self.screen)
        for line in (*card.steps, *card.totals):
            self.pieces |= line.sets
        for line in card.totals:
            assert not re.search(r"\b(draw|return|remove|add|hand|pay)\b \w+ (gold|block|token)", line.text)

    def assert_matches(self, story):
        assert {spot: self.pieces.get(spot) or None for spot in self.screen} == {
            spot: amount or None for spot, amount in self.screen.items()
        }, story


def any_move(evening, dice, corrections):
    live = evening.live
    moves = [] if corrections else live.game.rules.legal(live.state)
    moves = moves or [
        m for m in accepted(live.game, live.setup, live.state) if m.is_correction == corrections
    ]
    if moves:
        verb = dice.choice(sorted({move.verb for move in moves}))
        evening.send(Play(dice.choice([move for move in moves if move.verb == verb]), evening.revision))


def slip(evening, dice):
    """Does one thing that people do, and names it."""
    live, what = evening.live, dice.choice(["move"] * 12 + ["undos", "undos", "change", "correct", "other"])
    if live.winners and dice.random() < 0.5:
        evening.choose(REMATCH)
    elif what in ("move", "correct"):
        any_move(evening, dice, what == "correct")
    elif what == "undos":
        for _ in range(dice.randint(1, 5)):
            evening.undo()
        if dice.random() < 0.7:
            any_move(evening, dice, False)
    elif what == "change":
        number, insert = dice.randint(max(1, live.number - 6), live.number + 1), dice.random() < 0.3
        if found := alternatives(evening.engine.state, Viewer(), number, insert=insert):
            evening.send(ChangeMove(number, dice.choice(found).move, evening.revision, insert))
    else:
        what = dice.choice(["restart", "redo", "rewind", "arrive", "count"])
        {
            "restart": lambda: evening.send(Resume(live.id)),
            "redo": lambda: evening.choose(REDO),
            "rewind": lambda: evening.send(Rewind(dice.randint(0, len(live.entries)), evening.revision)),
            "arrive": lambda: evening.send(Arrive(len(live.seats))),
            "count": lambda: evening.change(count_on=dice.choice(["table", "screen"])),
        }[what]()
    return what


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize("seed", range(12))
def test_pieces_that_obey_the_card_always_match_the_position(key, seed):
    dice, story = Random(seed), []
    with Evening(seed=seed) as evening:
        evening.send(NewGame(random_setup(GAMES[key], dice)))
        table = RealTable(evening)
        for _step in range(120):
            for _again in range(dice.randint(1, 2)):
                table.obey()
            table.assert_matches((story[-3:], evening.moves[-4:], evening.game.card))
            story.append(slip(evening, dice))


def lines(evening):
    card = evening.game.card
    return [
        " ".join(filter(None, (line.lead, line.text, line.total))) for line in (*card.steps, *card.totals)
    ]


def test_both_steps_of_a_turn_stay_until_the_next_turn_begins(evening):
    evening.start("race", 2)
    evening.play("1 funds", "1 fire 2")
    assert [line.sets for line in evening.game.card.steps] == [{(1, "gold"): 2}, {(2, "wall"): 2}]
    evening.play("2 funds")
    assert [line.sets for line in evening.game.card.steps] == [{(2, "gold"): 2}]


def test_a_changed_move_orders_no_gold_again(evening):
    evening.start("race", 2, ["1 build", "1 funds"])
    evening.play("2 funds")
    evening.send(ChangeMove(1, Move(1, "fire", (2,)), evening.revision))
    card = evening.game.card
    assert (card.heading, card.steps, set(card.rings)) == ("Put right", (), {(1, "wall"), (2, "wall")})


def test_totals_add_up_over_undos_and_stay_until_a_whole_turn_has_ended(evening):
    evening.start("race", 4)
    evening.play("1 funds", "1 fire 2")
    evening.undo()
    evening.play("1 fire 4")
    assert evening.game.card.rings == ((2, "wall"),)
    evening.play("2 funds", "2 fire 3")
    assert (2, "wall") in evening.game.card.rings
    evening.play("3 funds")
    assert evening.game.card.rings == ()
    for _ in range(2):
        evening.undo()
    assert set(evening.game.card.rings) == {(3, "gold"), (3, "wall")}


def test_a_resume_and_a_rematch_are_one_line(evening):
    evening.start("gobomb", 2, ["2 play burn2", "1 reveal burn2"], explosions=1)
    assert (evening.game.card.notice, lines(evening)) == ("Check the table against the screen", [])
    evening.play("1 score 1", "2 score 2")
    evening.choose(REMATCH)
    card = evening.game.card
    assert (card.notice, card.set_up, lines(evening)) == ("Set up again, and shuffle the tokens", True, [])


def test_what_has_changed_since_my_last_turn_stays_through_stand_ins_and_undos(evening):
    evening.start("race", 3, ["1 funds", "1 build", "2 fire 1", "2 funds"], {3: EASY})
    assert evening.game.changes[1] == {"wall": -2}
    evening.undo()
    assert evening.game.changes[1] == {"wall": -2}
    evening.undo()
    assert 1 not in evening.game.changes


def test_what_a_stand_in_did_stays_beside_its_numbers_while_people_play_on(evening):
    evening.start("race", 3, ["1 funds", "1 fire 2"], {2: EASY, 3: EASY})
    before = layout(evening.live, evening.live.position, evening.view.settings)
    evening.choose(GO_ON)
    evening.wait(30, step=1)
    after = layout(evening.live, evening.live.position, evening.view.settings)
    evening.play("1 funds")
    for seat in (2, 3):
        made = {what: after[seat, what] - before[seat, what] for what in ("gold", "wall")}
        assert evening.game.changes[seat] == {what: amount for what, amount in made.items() if amount} != {}
